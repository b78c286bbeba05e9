//! NumPy's `.npy`, and the small files that go beside one.

use npyz::{DType, WriteOptions, WriterBuilder};

use super::array::Array;
use super::cells::Selection;
use super::element::Element;
use super::options::What;

pub(super) fn header(element: Element, shape: &[usize]) -> Vec<u8> {
    let kind = format!(
        "{}{}{}",
        if element.bytes() == 1 { '|' } else { '<' },
        &element.name()[..1],
        element.bytes()
    );
    let shape = Vec::from_iter(shape.iter().map(|&side| side as u64));
    let options =
        |kind| WriteOptions::new_header_only().dtype(DType::Plain(kind)).shape(&shape).writer(Vec::new());
    // Every element is a type of NumPy's, and writing to memory cannot fail.
    kind.parse().ok().and_then(|kind| options(kind).write_header_only().ok()).unwrap_or_default()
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
    let squares = |goals: &[u32]| {
        pairs(array.squares(goals).iter().map(|square| [square.row.into(), square.col.into()]))
    };
    let mut files = vec![("squares.npy", squares(&cells.firsts))];
    files.extend(goals.map(|goals| ("goals.npy", squares(&goals))));
    if cells.what != What::Distance {
        files.push(("moves.npy", pairs(cells.moves.moves.iter().map(|&(_, offset)| offset))));
    }
    files
}

fn pairs(pairs: impl ExactSizeIterator<Item = [i64; 2]>) -> Vec<u8> {
    let mut bytes = header(Element::Signed(64), &[pairs.len(), 2]);
    bytes.extend(pairs.flatten().flat_map(i64::to_le_bytes));
    bytes
}
