//! CSV: numbers only, with no header. Board-shaped maps follow one another, row by row.
//! A square's four headings stand side by side.

use super::array::Array;

pub(super) fn write(array: &Array<'_>, cells: &[u8], text: &mut Vec<u8>) {
    let element = array.element;
    let poses = array.cells.numbering.headings() as usize;
    let columns = array.shape[array.shape.len() - 1 - usize::from(poses > 1)] * poses;
    for row in cells.chunks_exact(columns * element.bytes()) {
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
