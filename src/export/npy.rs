//! NumPy's `.npy`, version 1.0: a line of Python that describes the array, then its bytes.

use super::array::Array;
use super::cells::Selection;
use super::element::Element;
use super::options::What;

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The data starts on such a boundary, so that it can be mapped.
const ALIGNMENT: usize = 64;

pub(super) fn header(element: Element, shape: &[usize]) -> Vec<u8> {
    let shape: Vec<String> = shape.iter().map(usize::to_string).collect();
    let kind = format!(
        "{}{}{}",
        if element.bytes() == 1 { '|' } else { '<' },
        &element.name()[..1],
        element.bytes()
    );
    let text = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({}), }}", shape.join(", "));
    let length = (MAGIC.len() + 2 + text.len() + 1).next_multiple_of(ALIGNMENT) - MAGIC.len() - 2;
    [MAGIC, &(length as u16).to_le_bytes(), format!("{text:<0$}\n", length - 1).as_bytes()].concat()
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
