//! NumPy's `.npy`: a line of Python that describes the array, then its bytes.

use npyz::{DType, WriteOptions, WriterBuilder};

use super::array::Array;
use super::cells::Selection;
use super::element::Element;
use super::options::What;

pub(super) fn header(element: Element, shape: &[usize]) -> Vec<u8> {
    let shape = Vec::from_iter(shape.iter().map(|&side| side as u64));
    let kind = format!(
        "{}{}{}",
        if element.bytes() == 1 { '|' } else { '<' },
        &element.name()[..1],
        element.bytes()
    );
    let write = |kind| {
        WriteOptions::new_header_only()
            .dtype(DType::Plain(kind))
            .shape(&shape)
            .writer(Vec::new())
            .write_header_only()
            .ok()
    };
    // Each element is one of NumPy's types, and writing to memory cannot fail.
    kind.parse().ok().and_then(write).unwrap_or_default()
}

/// What each index stands for and, for an array of a piece's moves, how far each goes.
pub(super) fn companions(array: &Array<'_>) -> Vec<(&'static str, Vec<u8>)> {
    let cells = &array.cells;
    let goals = array.listed_goals();
    if array.rules.as_graph().is_some() {
        let lines = |nodes: Vec<u32>| {
            let line = |name: String| name.replace('\n', "\\n").replace('\r', "\\r") + "\n";
            array.names(nodes).into_iter().map(line).collect::<String>().into_bytes()
        };
        let mut files = vec![("nodes.txt", lines((0..cells.numbering.goals()).collect()))];
        let firsts = if cells.selection == Selection::Goals { "goals.txt" } else { "sources.txt" };
        files.extend((cells.selection != Selection::Matrix).then(|| (firsts, lines(cells.firsts.clone()))));
        files.extend(goals.map(|goals| ("goals.txt", lines(goals))));
        return files;
    }
    let squares = |goals: &[u32]| rows(&array.squares(goals), array.axes());
    let mut files = vec![("squares.npy", squares(&cells.firsts))];
    files.extend(goals.map(|goals| ("goals.npy", squares(&goals))));
    if cells.what != What::Distance {
        files.push(("moves.npy", rows(&array.offsets(), array.axes())));
    }
    files
}

fn rows(numbers: &[i64], width: usize) -> Vec<u8> {
    let mut bytes = header(Element::Signed(64), &[numbers.len() / width, width]);
    bytes.extend(numbers.iter().copied().flat_map(i64::to_le_bytes));
    bytes
}
