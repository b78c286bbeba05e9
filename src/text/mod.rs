//! The one way that text is read: files as people save them, turned into clean lines and fields.

mod decode;
mod fields;
mod lines;
mod numbers;

pub(crate) use fields::{
    Field, empty_cell, fields, is_blank, is_separator, might_be_thousands, whole_number,
};
pub(crate) use lines::{Line, Lines, open};
pub use numbers::Numbers;
