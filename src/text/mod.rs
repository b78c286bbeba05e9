//! The one way that text is read: files as people save them, turned into clean lines and fields.

mod array;
mod cells;
mod decode;
mod fields;
mod lines;
mod locator;
mod npy;
mod numbers;

pub(crate) use array::CostArray;
pub(crate) use cells::Divider;
pub(crate) use decode::decoded;
pub(crate) use fields::{
    Field, empty_cell, fields, is_blank, is_separator, might_be_thousands, whole_number,
};
pub(crate) use lines::{Line, Lines, open, read_bytes, read_to_limit};
pub(crate) use locator::Locator;
pub(crate) use npy::MAGIC as NPY_MAGIC;
pub use numbers::Numbers;
