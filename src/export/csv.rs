//! CSV: numbers only, unless a graph's names are asked for. Board-shaped maps follow one another, row by row.
//! A square's four headings stand side by side.

use super::array::Array;
use crate::escape::csv_cell;

/// The names of a graph's columns, after an empty corner.
pub(super) fn header(array: &Array<'_>) -> Vec<u8> {
    let nodes = array.listed_goals().unwrap_or_else(|| (0..array.cells.numbering.goals()).collect());
    let names: String = array.names(nodes).iter().map(|name| format!(",{}", csv_cell(name))).collect();
    (names + "\n").into_bytes()
}

/// Each row starts with the name of the next of the `nodes`, if there are any.
pub(super) fn write(array: &Array<'_>, cells: &[u8], nodes: &[u32], text: &mut Vec<u8>) {
    let mut names = array.names(nodes.iter().copied()).into_iter();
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
