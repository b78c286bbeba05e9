//! The one reader of rows and columns: files as people save them, as numbered lines of values or of cells.
//!
//! A **value** is a number or a symbol, and anything may stand between two. A **cell** may hold a name, or be
//! empty, so a file of cells keeps to one [`Divider`].

mod cells;
mod encoding;
mod lines;

pub use cells::Divider;
pub(super) use encoding::decoded;
pub use encoding::{Encoding, undecodable};
pub use lines::{Line, Lines};

use crate::text::{is_separator, values};

/// Whether a line holds no value, like a spreadsheet's empty row.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// The byte at which a value starts in the line that it was taken from.
pub(super) fn offset(line: &str, value: &str) -> usize {
    value.as_ptr().addr() - line.as_ptr().addr()
}

/// The same as a column, in characters from 1.
pub fn column(line: &str, value: &str) -> usize {
    line[..offset(line, value)].chars().count() + 1
}

/// What stands before each value of a row.
pub(super) fn gaps(row: &str) -> impl Iterator<Item = &str> {
    values(row).scan(0, |end, value| {
        let start = offset(row, value);
        Some(&row[std::mem::replace(end, start + value.len())..start])
    })
}

pub(super) const EMPTY_CELL: &str = "this cell is empty; put a value in every one";

/// The divider after which a row skips a cell, which would shift the values after it.
pub(super) fn empty_cell(row: &str) -> Option<&str> {
    gaps(row).enumerate().find_map(|(index, gap)| gap.matches([',', ';']).nth(index.min(1)))
}

/// Whether a line starts as a comment does. Where names are any text, it may still be a row.
pub fn might_be_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '%'])
}

/// Whether a row's last cell is there, but empty.
pub(super) fn ends_empty(row: &str) -> bool {
    row.strip_suffix("\"\"").unwrap_or(row).trim_end().ends_with([',', ';', '|'])
}
