//! The one reader of rows and columns: files as people save them, as numbered lines of values or of cells.
//!
//! A **value** is a number or a symbol, and anything may stand between two. A **cell** may hold a name, or be
//! empty, so a file of cells keeps to one [`Divider`].

mod cells;
mod encoding;
mod lines;
mod quotes;
mod source;
mod values;

pub(super) use cells::Divider;
pub use encoding::Encoding;
pub(super) use encoding::{decoded, undecodable};
pub(super) use lines::Line;
pub use lines::Lines;
pub(super) use source::{ROWS_LOOKED_AT, Row, Source};
pub(super) use values::{EMPTY_CELL, column, empty_cell, gaps, is_blank, might_be_comment, offset};
