//! Boards from map files. The kind of file is told from its content.

mod advice;
mod code;
mod grid;
mod moving_ai;
mod picture;
mod plain;
mod surroundings;
mod symbols;

use std::io::Read;
use std::path::Path;

use code::Code;
use picture::Picture;
use symbols::{Defaults, Symbols};

use crate::cost::Rounding;
use crate::error::{Error, Result};
use crate::read::Legend;
use crate::read::limits::MAP_BYTES;
use crate::read::{CostArray, Line, Lines};
use crate::rules::Board;

/// A board read from a Moving AI map, a grid of text or numbers, a list in code, a `.npy` array or a picture.
///
/// ```
/// use tablewalk::{Legend, Map};
///
/// let map = Map::parse("0,1,0\n0,0,0\n", &Legend::default())?;
/// assert_eq!(map.board.open_squares().count(), 5);
/// assert!(map.notes[0].contains("1 as a wall"));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The board.
    pub board: Board,
    /// What was assumed in reading it, to show to whoever wrote the file.
    pub notes: Vec<String>,
}

impl Map {
    /// Reads a map file. The board takes the file's name.
    pub fn read(path: impl AsRef<Path>, legend: &Legend) -> Result<Self> {
        let path = path.as_ref();
        let Self { board, notes } =
            Self::with_rounding_noted(&crate::read::lines::read_bytes(path, MAP_BYTES)?, legend)?;
        Ok(Self { board: board.named(&path.file_stem().unwrap_or_default().to_string_lossy()), notes })
    }

    /// Reads a map from any source of bytes.
    pub fn from_reader(source: impl Read, legend: &Legend) -> Result<Self> {
        Self::with_rounding_noted(
            &crate::read::lines::read_to_limit(source, Path::new("the map"), MAP_BYTES)?,
            legend,
        )
    }

    /// Reads a map from text.
    pub fn parse(text: &str, legend: &Legend) -> Result<Self> {
        Self::from_reader(text.as_bytes(), legend)
    }

    fn with_rounding_noted(bytes: &[u8], legend: &Legend) -> Result<Self> {
        let mut rounding = Rounding::default();
        let mut map = Self::from_bytes(bytes, legend, &mut rounding)?;
        map.notes.extend(rounding.take_note());
        Ok(map)
    }

    pub(super) fn from_bytes(bytes: &[u8], legend: &Legend, rounding: &mut Rounding) -> Result<Self> {
        let mut notes = Vec::new();
        let board = if let Some(picture) = Picture::parse(bytes)? {
            picture.board(legend, rounding, &mut notes)?
        } else if bytes.starts_with(super::npy::MAGIC) {
            of_array(&CostArray::parse(bytes, rounding)?)?.board(
                Defaults::Numbers,
                legend,
                rounding,
                &mut notes,
            )?
        } else {
            let text = super::decoded(bytes)?;
            of_text(&text, legend, rounding, &mut notes)
                .map_err(|error| advice::other_kind(&text).map_or(error, |kind| Error::syntax(1, 1, kind)))?
        };
        Ok(Self { board, notes })
    }
}

fn of_array(CostArray { shape, costs }: &CostArray) -> Result<Symbols> {
    let &[rows, cols] = &shape[..] else {
        let hint =
            if shape.len() == 3 { ", or if it has a cost for each step, give it as the weights" } else { "" };
        return Err(Error::syntax(
            0,
            0,
            format!("the array has the shape {shape:?}; save one of rows and columns{hint}"),
        ));
    };
    let mut symbols = Symbols::new(rows, cols)?;
    for index in 0..costs.len() {
        let value = costs.multiple(index).and_then(|multiple| costs.unit.times(multiple));
        symbols.push(&value.map_or_else(|| "#".into(), |value| value.to_string()), || (0, 0));
    }
    Ok(symbols)
}

fn of_text(text: &str, legend: &Legend, rounding: &mut Rounding, notes: &mut Vec<String>) -> Result<Board> {
    let has_blanks = legend.covers(" ");
    let mut lines = match code::parse(text, notes)? {
        Some(Code::Cells(symbols)) => {
            let defaults = match (symbols.has(".") || symbols.has("#"), symbols.has(" ")) {
                (true, true) => Defaults::Spaced,
                (true, false) => Defaults::Text,
                (false, _) => Defaults::Numbers,
            };
            return symbols.board(defaults, legend, rounding, notes);
        }
        Some(Code::Rows(rows)) => rows,
        None => Lines::new(text.as_bytes(), Path::new("the map"))
            .keeping_spaces(has_blanks)
            .read_all(MAP_BYTES)?,
    };
    // A row of separators is blank, unless the legend makes squares of them.
    lines.retain(|line| !crate::text::is_blank(&line.text) || legend.names_a_separator_in(&line.text));
    let notes_before = notes.len();
    match of_lines(&lines, legend, has_blanks, rounding, notes) {
        // Spaces are squares only where they can be nothing else.
        Err(_) if !has_blanks && plain::has_only_blank_floor(&lines) => {
            notes.truncate(notes_before);
            of_lines(&lines, legend, true, rounding, notes)
        }
        board => board,
    }
}

fn of_lines(
    lines: &[Line],
    legend: &Legend,
    has_blanks: bool,
    rounding: &mut Rounding,
    notes: &mut Vec<String>,
) -> Result<Board> {
    let grid = match moving_ai::header_start(lines) {
        _ if lines.is_empty() => {
            return Err(Error::syntax(1, 1, "the map is empty; give it rows such as ..#."));
        }
        Some(start) => {
            notes.extend(lines[..start].iter().map(surroundings::title_note));
            moving_ai::grid(&lines[start..])?
        }
        None => plain::grid(lines, legend, has_blanks, notes)?,
    };
    grid.symbols(|symbol| legend.covers(symbol))?.board(grid.defaults, legend, rounding, notes)
}
