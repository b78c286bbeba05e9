//! Lines of values, where anything may stand between two.

use crate::text::{is_separator, values};

/// Whether a line holds no value, like a spreadsheet's empty row.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// The byte at which a value starts in the line that it was taken from.
pub(in crate::read) fn offset(line: &str, value: &str) -> usize {
    value.as_ptr().addr() - line.as_ptr().addr()
}

/// Where a value starts as a column, in characters from 1.
pub fn column(line: &str, value: &str) -> usize {
    line[..offset(line, value)].chars().count() + 1
}

/// What stands before each value of a row.
pub(in crate::read) fn gaps(row: &str) -> impl Iterator<Item = &str> {
    values(row).scan(0, |end, value| {
        let start = offset(row, value);
        Some(&row[std::mem::replace(end, start + value.len())..start])
    })
}

pub(in crate::read) const EMPTY_CELL: &str = "this cell is empty; put a value in every one";

/// The divider after which a row skips a cell, which would shift the values after it.
pub(in crate::read) fn empty_cell(row: &str) -> Option<&str> {
    gaps(row).enumerate().find_map(|(index, gap)| gap.matches([',', ';']).nth(index.min(1)))
}

/// Whether a line starts as a comment does. Where names are any text, it may still be a row.
pub fn might_be_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '%'])
}
