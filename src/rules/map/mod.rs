//! Boards from map files. The kind of file is told from its content.

mod grid;
mod moving_ai;
mod plain;

use std::io::Read;
use std::path::Path;

use super::{Board, Legend};
use crate::cost::Rounding;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::{self, Lines};

/// A board read from a Moving AI, text or number map.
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
        let Self { board, notes } = Self::with_rounding_noted(text::open(path, limits::MAP_BYTES)?, legend)?;
        Ok(Self { board: board.named(&path.file_stem().unwrap_or_default().to_string_lossy()), notes })
    }

    /// Reads a map from any source of bytes.
    pub fn from_reader(source: impl Read, legend: &Legend) -> Result<Self> {
        Self::with_rounding_noted(Lines::new(source, Path::new("the map")), legend)
    }

    /// Reads a map from text.
    pub fn parse(text: &str, legend: &Legend) -> Result<Self> {
        Self::from_reader(text.as_bytes(), legend)
    }

    fn with_rounding_noted(lines: Lines<impl Read>, legend: &Legend) -> Result<Self> {
        let mut rounding = Rounding::default();
        let mut map = Self::from_lines(lines, legend, &mut rounding)?;
        map.notes.extend(rounding.take_note());
        Ok(map)
    }

    pub(super) fn from_lines(
        lines: Lines<impl Read>,
        legend: &Legend,
        rounding: &mut Rounding,
    ) -> Result<Self> {
        let mut lines = lines.keeping_spaces(legend.meaning(" ").is_some()).read_all(limits::MAP_BYTES)?;
        // A row of separators is blank, unless the legend makes squares of them.
        lines.retain(|line| !text::is_blank(&line.text) || legend.names_a_separator_in(&line.text));
        if lines.is_empty() {
            return Err(Error::syntax(1, 1, "the map is empty; give it rows such as ..#."));
        }
        let mut notes = Vec::new();
        let grid = match moving_ai::header_start(&lines) {
            Some(start) => {
                notes.extend(lines[..start].iter().map(plain::title_note));
                moving_ai::grid(&lines[start..])?
            }
            None => plain::grid(&lines, legend, &mut notes)?,
        };
        Ok(Self { board: grid.board(legend, rounding, &mut notes)?, notes })
    }
}
