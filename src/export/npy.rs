//! NumPy's `.npy`, version 1.0: a line of Python that describes the array, then its bytes.

use super::array::{Array, What};
use super::element::Element;

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The data starts on such a boundary, so that it can be mapped.
const ALIGNMENT: usize = 64;

pub fn header(element: Element, shape: &[usize]) -> Vec<u8> {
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

/// The row and column of each first index and, for an array of moves, how far each goes.
pub fn companions(array: &Array<'_>) -> Vec<(&'static str, Vec<u8>)> {
    let squares = array.squares().iter().map(|square| [square.row.into(), square.col.into()]);
    let mut files = vec![("squares.npy", pairs(squares))];
    if array.what != What::Distance {
        files.push(("moves.npy", pairs(array.moves.moves.iter().map(|&(_, offset)| offset))));
    }
    files
}

fn pairs(pairs: impl ExactSizeIterator<Item = [i64; 2]>) -> Vec<u8> {
    let mut bytes = header(Element::Signed(64), &[pairs.len(), 2]);
    bytes.extend(pairs.flatten().flat_map(i64::to_le_bytes));
    bytes
}
