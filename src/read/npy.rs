//! Reading NumPy's `.npy`.

use npyz::{NpyFile, Order};

use crate::error::{Error, Result, excerpt};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

/// The shape, and the values in row-major order, each with the shortest decimal that it had.
/// `check` may refuse the shape before any value is read.
pub(super) fn parse(bytes: &[u8], check: impl Fn(&[usize]) -> Result<()>) -> Result<(Vec<usize>, Vec<f64>)> {
    super::rare::needs("a .npy file", "give its numbers as an array")?;
    let refuse = |problem: String| Error::syntax(0, 0, problem);
    let damaged = || {
        refuse(
            "the .npy header is damaged, or is not that of plain numbers; save the array with astype(float)"
                .into(),
        )
    };
    let length = data_of(bytes).ok_or_else(damaged)?.len();
    let file = NpyFile::new(bytes).map_err(|_| damaged())?;
    let shape = Vec::from_iter(file.shape().iter().map(|&side| side as usize));
    let kind = file.dtype().descr();
    if file.dtype().num_bytes().ok_or_else(damaged)?.checked_mul(file.len() as usize) != Some(length) {
        return Err(refuse(format!(
            "the shape is {shape:?}, but {length} bytes follow; save the array again"
        )));
    }
    check(&shape)?;
    let strides = (file.order() == Order::Fortran).then(|| file.strides().to_vec());
    macro_rules! read_as {
        ($($name:literal $kind:ty => $float:expr),*) => {
            match kind.trim_matches(['\'', '<', '>', '|', '=']) {
                $($name => file.into_vec::<$kind>().map_err(|_| damaged())?.into_iter().map($float).collect::<Option<Vec<f64>>>(),)*
                _ => return Err(refuse(format!("the array holds {}; save it with astype(float)", excerpt(&kind)))),
            }
        };
    }
    let values = read_as!("b1" bool => whole, "i1" i8 => whole, "i2" i16 => whole, "i4" i32 => whole, "i8" i64 => whole,
        "u1" u8 => whole, "u2" u16 => whole, "u4" u32 => whole, "u8" u64 => whole,
        "f4" f32 => |value| format!("{value:e}").parse().ok(), "f8" f64 => Some);
    let values = values.ok_or_else(|| {
        refuse("the array holds a number that is too large to add exactly; use smaller ones, or inf".into())
    })?;
    let Some(strides) = strides else { return Ok((shape, values)) };
    let place = |index: usize| {
        let axes = shape.iter().zip(&strides).rev();
        axes.fold((0, index), |(place, index), (side, &stride)| {
            (place + index % side * stride as usize, index / side)
        })
        .0
    };
    let values = (0..values.len()).map(|index| values[place(index)]).collect();
    Ok((shape, values))
}

fn whole(value: impl Into<i128>) -> Option<f64> {
    Some(value.into()).filter(|&value| value as f64 as i128 == value).map(|value| value as f64)
}

/// What follows the header, if that is safe to parse. npyz allocates the length that a header states, recurses
/// into its brackets, and multiplies its numbers unchecked.
fn data_of(bytes: &[u8]) -> Option<&[u8]> {
    let (header, data) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => rest.split_at_checked(u16::from_le_bytes([a, b]).into()),
        [_, _, a, b, c, d, ref rest @ ..] => rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize),
        _ => None,
    }?;
    let count = |symbols: &[u8]| header.iter().filter(|byte| symbols.contains(byte)).count();
    (count(b"{[(") == 2 && count(b"0123456789") < 20 && count(b"xX+-") == 0).then_some(data)
}
