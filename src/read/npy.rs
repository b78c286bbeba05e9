//! Reading NumPy's `.npy`: a line of Python that describes an array, then its bytes.
//!
//! The line has three fixed keys, so it takes no general parser, whose depth a file could drive.

use hashbrown::HashMap;

use crate::cost::{Cost, CostList, Rounding};
use crate::error::{Error, Result};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

struct Header<'a> {
    /// Such as `<f8`: the byte order, the kind, and the bytes of a value.
    kind: &'a str,
    is_column_major: bool,
    shape: Vec<usize>,
}

/// The header, and the bytes after it.
fn split(file: &[u8]) -> Option<(Header<'_>, &[u8])> {
    let (length, rest) = match file.strip_prefix(MAGIC)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (text, data) = rest.split_at_checked(length as usize)?;
    let text = std::str::from_utf8(text).ok()?;
    let value = |key: &str| Some(text.split_once(key)?.1.trim_start_matches(['\'', '"', ':', ' ']));
    let sides = value("shape")?.strip_prefix('(')?.split_once(')')?.0.split(',').map(str::trim);
    let header = Header {
        kind: value("descr")?.split(['\'', '"']).next()?,
        is_column_major: value("fortran_order")?.starts_with("True"),
        shape: sides.filter(|side| !side.is_empty()).map(|side| side.parse().ok()).collect::<Option<_>>()?,
    };
    (header.shape.len() <= 64).then_some((header, data))
}

/// The shape, and the costs in row-major order.
pub(super) fn parse(file: &[u8], rounding: &mut Rounding) -> Result<(Vec<usize>, CostList)> {
    let refuse = |problem: String| Error::syntax(0, 0, problem);
    let (Header { kind, is_column_major, shape }, data) =
        split(file).ok_or_else(|| refuse("the .npy header is damaged; save the array again".into()))?;
    let (is_big_endian, letter, width) = match *kind.as_bytes() {
        [order, letter @ (b'b' | b'i' | b'u'), width @ (b'1' | b'2' | b'4' | b'8')]
        | [order, letter @ b'f', width @ (b'4' | b'8')] => (order == b'>', letter, usize::from(width - b'0')),
        _ => {
            return Err(refuse(format!(
                "the array holds {:?}; save it with astype(float)",
                crate::error::excerpt(kind)
            )));
        }
    };
    // Checked against the file before anything is allocated for it.
    if shape.iter().try_fold(width, |bytes, &side| bytes.checked_mul(side)) != Some(data.len()) {
        let problem = format!(
            "the header gives the shape {shape:?}, but {} bytes follow; save the array again",
            data.len()
        );
        return Err(refuse(problem));
    }
    // Last axis first.
    let coordinates = |mut index: usize| {
        shape.iter().rev().map(move |&side| {
            let at = index % side;
            index /= side;
            (at, side)
        })
    };
    let mut known: HashMap<u64, Option<Cost>> = HashMap::new();
    let costs = CostList::new((0..data.len() / width).map(|index| {
        let place = if is_column_major {
            coordinates(index).fold(0, |place, (at, side)| place * side + at)
        } else {
            index
        };
        let bytes = data[place * width..][..width].iter();
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if is_big_endian { bytes.fold(0, append) } else { bytes.rev().fold(0, append) };
        if let Some(&cost) = known.get(&bits) {
            return Ok(cost);
        }
        let cost = match (letter, width) {
            (b'f', 4) => rounding.float(f32::from_bits(bits as u32)),
            (b'f', _) => rounding.float(f64::from_bits(bits)),
            (b'i', _) => rounding.float((bits << (64 - 8 * width)).cast_signed() >> (64 - 8 * width)),
            _ => rounding.float(bits),
        };
        let cost = cost.map_err(|error| {
            let mut at: Vec<usize> = coordinates(index).map(|(at, _)| at).collect();
            at.reverse();
            refuse(format!("at index {at:?}: {error}"))
        })?;
        Ok(*known.entry(bits).or_insert(cost))
    }))?;
    Ok((shape, costs))
}
