//! Lines of text, divided into a symbol for each square.

use super::symbols::{Defaults, Symbols};
use crate::error::{Error, Result};
use crate::read::Line;
use crate::text::{Field, empty_cell, fields, is_separator};

/// How a row divides into squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// One character a square.
    Packed,
    /// One character a square, and blanks count, so a row may have lost some at its end.
    Blanks,
    /// Values with separators between them.
    Separated,
}

impl Layout {
    pub fn cells(self, row: &str) -> Vec<Field<'_>> {
        let inner = match self {
            Self::Separated => return fields(row).collect(),
            Self::Blanks => row,
            Self::Packed => unquoted(row),
        };
        let start = inner.as_ptr().addr() - row.as_ptr().addr();
        let cell = |(at, symbol): (usize, char)| Field {
            text: &inner[at..at + symbol.len_utf8()],
            offset: start + at,
        };
        inner.char_indices().map(cell).collect()
    }
}

/// A row without its indent, or the quotes and empty cells that a spreadsheet adds.
fn unquoted(row: &str) -> &str {
    let row = row.trim_start().trim_end_matches([',', ';']);
    row.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(row)
}

pub(super) struct Grid<'a> {
    pub rows: &'a [Line],
    /// The cells that start each row and are no squares: an indent, or an index.
    pub skipped: usize,
    pub width: usize,
    /// What set the width, for the message about a ragged row.
    pub width_from: String,
    pub layout: Layout,
    pub defaults: Defaults,
}

impl Grid<'_> {
    /// `is_known` says whether a symbol has a meaning.
    pub fn symbols(&self, is_known: impl Fn(&str) -> bool) -> Result<Symbols> {
        let mut symbols = Symbols::new(self.rows.len(), self.width)?;
        for line in self.rows {
            let mut cells = self.layout.cells(&line.text);
            cells.drain(..self.skipped.min(cells.len()));
            if self.layout == Layout::Blanks {
                cells.resize(self.width, Field { text: " ", offset: line.text.len() });
            }
            if self.layout == Layout::Separated {
                self.check_separators(
                    line,
                    cells.first().filter(|_| self.skipped > 0).map_or(0, |cell| cell.offset),
                )?;
            }
            if cells.len() != self.width {
                return Err(self.ragged(line, &cells, is_known));
            }
            // Columns are counted as the row goes, since a row of costs can have a new symbol in each cell.
            let mut offset = 0;
            let mut column = 1;
            for cell in cells {
                symbols.push(cell.text, || {
                    column +=
                        line.text[std::mem::replace(&mut offset, cell.offset)..cell.offset].chars().count();
                    (line.number, column)
                });
            }
        }
        Ok(symbols)
    }

    /// An index, which may be the only cell in quotes, ends before `past_index`.
    fn check_separators(&self, line: &Line, past_index: usize) -> Result<()> {
        let row = &line.text;
        let mixed =
            || decimal_comma(&row[past_index..]).map(|(offset, problem)| (past_index + offset, problem));
        let fault = empty_cell(row)
            .or_else(mixed)
            .or_else(|| second_row(row))
            .or_else(|| extra_tab(row, &self.rows[0].text));
        let refuse = |line: &Line, (offset, problem)| {
            Err(Error::syntax(line.number, Field { text: "", offset }.column(&line.text), problem))
        };
        match (fault, extra_tab(&self.rows[0].text, row)) {
            (Some(fault), _) => refuse(line, fault),
            (_, Some(fault)) => refuse(&self.rows[0], fault),
            _ => Ok(()),
        }
    }

    fn ragged(&self, line: &Line, cells: &[Field<'_>], is_known: impl Fn(&str) -> bool) -> Error {
        let found = cells.len();
        let width = self.width;
        let source = &self.width_from;
        let problem = format!("this row has {found} squares, but {source} has {width}");
        match cells.iter().find(|cell| {
            self.layout == Layout::Packed && cell.text.contains(is_separator) && !is_known(cell.text)
        }) {
            Some(stray) if stray.text == " " => Error::syntax(
                line.number,
                stray.column(&line.text),
                format!("{problem}; if spaces are squares, use the legend 'space=1'"),
            ),
            Some(stray) => Error::syntax(
                line.number,
                stray.column(&line.text),
                format!("{problem}; cells are empty, or {:?} is stray", stray.text),
            ),
            None => {
                let column =
                    cells.get(width).map_or(line.text.chars().count() + 1, |cell| cell.column(&line.text));
                Error::syntax(line.number, column, format!("{problem}; make every row as long"))
            }
        }
    }
}

/// Where a value follows more tabs than the same value of `other`. Tabs that only align do so in every row.
fn extra_tab(row: &str, other: &str) -> Option<(usize, &'static str)> {
    fn tabs_before_each(row: &str) -> impl Iterator<Item = (usize, usize)> {
        fields(row).scan(0, |end, field| {
            let gap = &row[std::mem::replace(end, field.offset + field.text.len())..field.offset];
            Some((field.offset, gap.matches('\t').count()))
        })
    }
    if !row.starts_with('\t') && !row.contains("\t\t") {
        return None;
    }
    let mut gaps = tabs_before_each(row).zip(tabs_before_each(other)).enumerate();
    let (_, ((offset, _), _)) =
        gaps.find(|&(index, ((_, ours), (_, theirs)))| ours > theirs.max(index.min(1)))?;
    Some((row[..offset].rfind('\t')?, "this cell is empty; put a value in every one"))
}

/// Where a comma stands between digits in a row that something else divides: `1,5;2,5`.
fn decimal_comma(row: &str) -> Option<(usize, &'static str)> {
    let is_inside_number = |&[before, comma, after]: &[u8; 3]| {
        comma == b',' && before.is_ascii_digit() && after.is_ascii_digit()
    };
    let offset = row.as_bytes().array_windows().position(is_inside_number)? + 1;
    let is_mixed = row.trim_matches(is_separator).contains([';', '\t', '|', '"', ' ']);
    is_mixed
        .then_some((offset, "commas and other separators are mixed; use one kind, and write decimals as 2.5"))
}

/// Where another row starts on the same line, as in JSON's `[[0,1],[0,0]]`.
fn second_row(row: &str) -> Option<(usize, &'static str)> {
    let closed = row.find([']', ')'])?;
    Some((closed + row[closed..].find(['[', '('])?, "another row starts here; put each on a line of its own"))
}
