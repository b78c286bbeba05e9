//! Rows of symbols, turned into a board.

use hashbrown::HashMap;

use crate::cost::Rounding;
use crate::error::{Error, Result, excerpt};
use crate::rules::legend::{as_number, is_numeric};
use crate::rules::{Board, Cost, Legend, Square};
use crate::text::{Field, Line, empty_cell, fields, is_separator};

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

/// The symbols that need no legend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Defaults {
    MovingAi,
    Text,
    /// 0 is open and 1 a wall; the markers of a text map are open too.
    Numbers,
}

impl Defaults {
    /// The cost of a symbol or `None` for a wall, if it has a default.
    pub fn meaning(self, symbol: &str) -> Option<Option<Cost>> {
        let open = match (self, &*symbol.to_ascii_uppercase()) {
            (_, "." | "S" | "E" | "G") | (Self::Text | Self::Numbers, "A" | "B") => true,
            (_, "@") | (Self::MovingAi, "O" | "T" | "W") | (Self::Text | Self::Numbers, "#" | "X") => false,
            (Self::Numbers, _) => {
                as_number(symbol).filter(|n| [Cost::ZERO, Cost::ONE].contains(n))? == Cost::ZERO
            }
            _ => return None,
        };
        Some(open.then_some(Cost::ONE))
    }
}

pub(super) struct Grid<'a> {
    pub rows: &'a [Line],
    pub width: usize,
    /// What set the width, for the message about a ragged row.
    pub width_from: String,
    pub layout: Layout,
    pub defaults: Defaults,
}

impl Grid<'_> {
    pub fn board(&self, legend: &Legend, rounding: &mut Rounding, notes: &mut Vec<String>) -> Result<Board> {
        // Each symbol's cost, and its square for as long as it has only one.
        let mut meanings: HashMap<&str, (Option<Cost>, Option<Square>)> = HashMap::new();
        let mut cells = Vec::new();
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let mut board = Board::try_from_fn(side(self.rows.len()), side(self.width), |square| {
            let line = &self.rows[square.row as usize];
            if square.col == 0 {
                cells = self.cells_of(line, legend)?;
            }
            let cell = cells[square.col as usize];
            if let Some((meaning, only_square)) = meanings.get_mut(cell.text) {
                *only_square = None;
                return Ok(*meaning);
            }
            let listed = legend.rounded_meaning(cell.text, rounding);
            let meaning =
                listed.or_else(|| self.defaults.meaning(cell.text)).ok_or_else(|| unknown(cell, line))?;
            meanings.insert(cell.text, (meaning, Some(square)));
            Ok(meaning)
        })?;
        let marker = |(symbol, &(cost, square)): (&&str, &(Option<Cost>, Option<Square>))| {
            let symbol = symbol
                .parse()
                .ok()
                .filter(|symbol: &char| !symbol.is_ascii_digit() && !matches!(symbol, '.' | ' '));
            symbol.zip(cost.and(square).filter(|_| self.defaults != Defaults::MovingAi))
        };
        board.markers = meanings.iter().filter_map(marker).collect();
        board.markers.sort_unstable();
        let is_assumed = |&cost: &Cost| {
            meanings.keys().any(|symbol| as_number(symbol) == Some(cost) && legend.meaning(symbol).is_none())
        };
        let assumed = [(Cost::ZERO, "0 as open"), (Cost::ONE, "1 as a wall")]
            .into_iter()
            .filter(|(cost, _)| is_assumed(cost));
        let assumed: Vec<&str> = assumed.map(|(_, reading)| reading).collect();
        if !assumed.is_empty() {
            notes.push(format!(
                "read {}; the legend '0=wall,1=1' reads them the other way",
                assumed.join(" and ")
            ));
        }
        for symbol in legend.unused(meanings.keys().copied()) {
            notes.push(format!("{symbol:?} of the legend is not on the map; a legend is case-sensitive"));
        }
        Ok(board)
    }

    fn cells_of<'a>(&self, line: &'a Line, legend: &Legend) -> Result<Vec<Field<'a>>> {
        let mut cells = self.layout.cells(&line.text);
        if self.layout == Layout::Blanks {
            cells.resize(self.width, Field { text: " ", offset: line.text.len() });
        }
        if self.layout == Layout::Separated
            && let Some((offset, problem)) = empty_cell(&line.text)
                .or_else(|| decimal_comma(&line.text))
                .or_else(|| second_row(&line.text))
        {
            return Err(Error::syntax(line.number, Field { text: "", offset }.column(&line.text), problem));
        }
        if cells.len() == self.width {
            return Ok(cells);
        }
        let known = |cell: &&Field| legend.meaning(cell.text).or(self.defaults.meaning(cell.text)).is_some();
        if let Some(&stray) = cells.iter().find(|cell| !known(cell)) {
            return Err(unknown(stray, line));
        }
        let column =
            cells.get(self.width).map_or(line.text.chars().count() + 1, |cell| cell.column(&line.text));
        let (found, width, source) = (cells.len(), self.width, &self.width_from);
        let problem =
            format!("this row has {found} squares, but {source} has {width}; make every row as long");
        Err(Error::syntax(line.number, column, problem))
    }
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

fn unknown(cell: Field<'_>, line: &Line) -> Error {
    let symbol = excerpt(cell.text);
    let problem = match cell.text.parse::<Cost>() {
        _ if matches!(cell.text, "," | ";") => {
            "cells are empty, or hold unknown words; put a symbol such as . or # in each".into()
        }
        Err(error) if is_numeric(cell.text) => error.to_string(),
        Ok(_) => format!(
            "the number {symbol} has no meaning yet; use the legend 'numbers' to make each number its own cost, \
             or the legend '{symbol}=wall'"
        ),
        Err(_) => {
            let name = if symbol == " " { "space".into() } else { symbol.escape_debug().to_string() };
            format!(
                "unknown symbol {symbol:?}; say what it is with the legend '{name}=1' or the legend '{name}=wall'"
            )
        }
    };
    Error::syntax(line.number, cell.column(&line.text), problem)
}
