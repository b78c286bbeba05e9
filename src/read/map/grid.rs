//! Lines of text, divided into a symbol for each square.

use super::symbols::{Defaults, Symbols};
use crate::error::{Error, Result};
use crate::message::{message, setting};
use crate::read::Locator;
use crate::read::costs::Marks;
use crate::read::legend::is_numeric;
use crate::read::rows::{Divider, EMPTY_CELL, Line, column, empty_cell, gaps, offset};
use crate::rules::Hex;
use crate::text::{is_separator, values};

/// How a row divides into squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// One character a square.
    Packed,
    /// One character a square, and blanks count, so a row may have lost some at its end.
    Blanks,
    /// Values with separators between them; or cells, which may hold spaces or decimal commas, with this one between them.
    Separated(Option<char>),
}

impl Layout {
    pub fn cells(self, row: &str) -> Vec<&str> {
        match self {
            Self::Separated(None) => values(row).collect(),
            Self::Separated(Some(divider)) => row
                .split(divider)
                .map(|cell| cell.trim_matches(is_separator))
                .filter(|cell| !cell.is_empty())
                .collect(),
            Self::Blanks => row.matches(|_| true).collect(),
            Self::Packed => unquoted(row).matches(|_| true).collect(),
        }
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
        let (mut symbols, mut marks) = (Symbols::new(self.rows.len(), self.width)?, Marks::default());
        for line in self.rows {
            let mut cells = self.layout.cells(&line.text);
            cells.drain(..self.skipped.min(cells.len()));
            if let Layout::Separated(_) = self.layout {
                self.check_separators(
                    line,
                    cells.first().filter(|_| self.skipped > 0).map_or(0, |cell| offset(&line.text, cell)),
                )?;
            }
            if cells.len() != self.width && self.layout != Layout::Blanks {
                return Err(self.ragged(line, &cells, is_known));
            }
            // Columns are counted as the row goes, since a row of costs can have a new symbol in each cell.
            let mut locator = Locator::new(&line.text);
            for cell in (0..self.width).map(|index| cells.get(index)) {
                let at = cell.map_or(line.text.len(), |cell| offset(&line.text, cell));
                let cell = match (cell, self.layout) {
                    (Some(cell), Layout::Separated(Some(';'))) if is_numeric(&cell.replacen(',', ".", 1)) => {
                        marks
                            .with_point(cell, Divider::Symbol(';'))
                            .map_err(|error| Error::at(line.number, column(&line.text, cell))(error))?
                    }
                    _ => (*cell.unwrap_or(&" ")).into(),
                };
                symbols.push(&cell, || (line.number, locator.at(at).1));
            }
        }
        Ok(symbols)
    }

    /// The hexagons that it is drawn as, if every other row is pushed right.
    pub fn indented_as(&self) -> Option<Hex> {
        let shape =
            |line: &Line| (line.text.len() - line.text.trim_start().len(), line.text.trim().chars().count());
        let [even, odd] =
            self.rows.first_chunk().filter(|_| self.layout != Layout::Blanks)?.each_ref().map(shape);
        let alternates =
            self.rows.iter().zip([even, odd].iter().cycle()).all(|(line, &wanted)| shape(line) == wanted);
        (alternates && even.1 == odd.1 && even.0 != odd.0).then_some(if odd.0 > even.0 {
            Hex::OddR
        } else {
            Hex::EvenR
        })
    }

    /// An index, which may be the only cell in quotes, ends before `past_index`.
    fn check_separators(&self, line: &Line, past_index: usize) -> Result<()> {
        let (row, first) = (&line.text, &self.rows[0]);
        let faults = [
            (line, empty_cell(row), EMPTY_CELL),
            (
                line,
                decimal_comma(&row[past_index..]).filter(|_| self.layout == Layout::Separated(None)),
                "commas and other separators are mixed; use one kind, and write decimals as 2.5",
            ),
            (line, second_row(row), "another row starts here; put each on a line of its own"),
            (line, extra_tab(row, &first.text), EMPTY_CELL),
            (first, extra_tab(&first.text, row), EMPTY_CELL),
        ];
        let error = |(line, at, problem): (&Line, Option<&str>, &str)| {
            Some(Error::syntax(line.number, column(&line.text, at?), problem))
        };
        faults.into_iter().find_map(error).map_or(Ok(()), Err)
    }

    fn ragged(&self, line: &Line, cells: &[&str], is_known: impl Fn(&str) -> bool) -> Error {
        let is_stray =
            |cell: &&&str| self.layout == Layout::Packed && cell.contains(is_separator) && !is_known(cell);
        let stray = cells.iter().find(is_stray);
        let fix = match stray {
            Some(&" ") => message!("if spaces are squares, use {}", setting("terrain", "space=1")),
            Some(stray) => format!("cells are empty, or {stray:?} is stray").into(),
            None => "make every row as long".into(),
        };
        let problem =
            format!("this row has {} squares, but {} has {}; ", cells.len(), self.width_from, self.width);
        let at = stray.or(cells.get(self.width)).copied().unwrap_or(&line.text[line.text.len()..]);
        Error::syntax(line.number, column(&line.text, at), message!("{}{}", problem, fix))
    }
}

/// The tab before a value that follows more of them than the same value of `other`. Tabs that only align do so
/// in every row.
fn extra_tab<'a>(row: &'a str, other: &str) -> Option<&'a str> {
    let tabs = |gap: &str| gap.matches('\t').count();
    let mut gaps = gaps(row).zip(gaps(other)).enumerate();
    let is_wider =
        |&(index, (ours, theirs)): &(usize, (&str, &str))| tabs(ours) > tabs(theirs).max(index.min(1));
    let (_, (gap, _)) = (row.starts_with('\t') || row.contains("\t\t")).then(|| gaps.find(is_wider))??;
    gap.rmatches('\t').next()
}

/// A comma that stands between digits in a row that something else divides: `1,5;2,5`.
fn decimal_comma(row: &str) -> Option<&str> {
    let is_inside_number = |&[before, comma, after]: &[u8; 3]| {
        comma == b',' && before.is_ascii_digit() && after.is_ascii_digit()
    };
    let at = row.as_bytes().array_windows().position(is_inside_number)? + 1;
    row.trim_matches(is_separator).contains([';', '\t', '|', '"', ' ']).then(|| &row[at..])
}

/// The bracket where another row starts on the same line, as in JSON's `[[0,1],[0,0]]`.
fn second_row(row: &str) -> Option<&str> {
    row[row.find([']', ')'])?..].matches(['[', '(']).next()
}
