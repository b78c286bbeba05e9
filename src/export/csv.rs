//! CSV: numbers only, unless names are asked for. Board-shaped maps follow one another, row by row.
//! A square's four headings stand side by side.

use super::array::Array;
use crate::escape::csv_cell;
use crate::rules::Heading;

/// The names of the columns, after an empty corner. With headings, each is followed by the start's.
pub(super) fn header(array: &Array<'_>, names: &[String]) -> Vec<u8> {
    let headings = if array.cells.numbering.headings() > 1 {
        Heading::ALL.map(|heading| format!(" {heading}")).into()
    } else {
        vec![String::new()]
    };
    let cells = names.iter().flat_map(|name| {
        headings.iter().map(move |heading| format!(",{}", csv_cell(&format!("{name}{heading}"))))
    });
    cells.chain(["\n".into()]).collect::<String>().into_bytes()
}

/// Each row starts with the next of the `names`, if there are any.
pub(super) fn write(array: &Array<'_>, cells: &[u8], names: &[String], text: &mut Vec<u8>) {
    let mut names = names.iter();
    let element = array.element;
    let poses = array.cells.numbering.headings() as usize;
    let columns = array.shape[array.shape.len() - 1 - usize::from(poses > 1)] * poses;
    for row in cells.chunks_exact(columns * element.bytes()) {
        text.extend(names.next().iter().flat_map(|name| (csv_cell(name) + ",").into_bytes()));
        for value in element.values(row) {
            match value {
                Some(value) => element.print(value, text),
                // Readers skip an empty line, which would shift the rows below.
                None if columns == 1 => text.extend(b"\"\""),
                None => {}
            }
            text.push(b',');
        }
        text.pop();
        text.push(b'\n');
    }
}
