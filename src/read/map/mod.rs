//! Boards from map files. The kind of file is told from its content.

mod advice;
mod code;
mod editors;
mod esri;
mod floors;
mod grid;
mod moving_ai;
mod picture;
mod plain;
mod ros;
mod surroundings;
mod symbols;

use std::io::Read;
use std::path::{Path, PathBuf};

use code::Code;
pub(super) use floors::{Sheet, stacked};
use picture::Picture;
use ros::Ros;
use symbols::{Defaults, Symbols};

use super::given::check_shape;
use super::input::{read_bytes, read_to_limit, stem};
use super::kind::Kind;
use super::limits::MAP_BYTES;
use super::rows::{Line, Lines, Source, decoded, is_blank};
use super::{Encoding, Legend, Loader, Notes, npy};
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::rules::Board;

/// A board read from a Moving AI map, a grid of text or numbers, a list in code, a `.npy` array, a picture, or a
/// map of Tiled, LDtk, ROS or ESRI.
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
        Self::noted(|loader| loader.map(path, legend))
    }

    /// Reads a map from any source of bytes.
    pub fn from_reader(source: impl Read, legend: &Legend) -> Result<Self> {
        Self::noted(|loader| loader.parse_map(source, legend))
    }

    /// Reads a map from text.
    pub fn parse(text: &str, legend: &Legend) -> Result<Self> {
        Self::from_reader(text.as_bytes(), legend)
    }

    fn noted(read: impl FnOnce(&mut Loader) -> Result<Board>) -> Result<Self> {
        let mut loader = Loader::new();
        Ok(Self {
            board: read(&mut loader)?,
            notes: loader.take_notes().iter().map(ToString::to_string).collect(),
        })
    }
}

impl Loader {
    /// The board of a map file, under the file's name.
    pub fn map(&mut self, path: impl AsRef<Path>, legend: &Legend) -> Result<Board> {
        let path = path.as_ref();
        let sheet = parse(&read_bytes(path, MAP_BYTES)?, Some(path), legend, self)?;
        Ok(stacked(vec![sheet], legend, &mut self.notes)?.named(&stem(path)))
    }

    /// The board of a map from any source of bytes.
    pub fn parse_map(&mut self, source: impl Read, legend: &Legend) -> Result<Board> {
        let sheet = parse(&read_to_limit(source, Path::new("the map"), MAP_BYTES)?, None, legend, self)?;
        stacked(vec![sheet], legend, &mut self.notes)
    }
}

/// The other files that the map at `path` names, if it is of a kind that can.
pub(super) fn files_named(bytes: &[u8], path: &Path, encoding: Option<Encoding>) -> Option<Vec<PathBuf>> {
    let text = || decoded(bytes, encoding).ok();
    let names = match Kind::of(Source { bytes, encoding }).ok()? {
        Kind::Ros => return Some(vec![Ros::parse(&text()?).ok()?.picture(path).ok()?]),
        Kind::Tiled => editors::files_of_tiled(&text()?),
        Kind::Ldtk => editors::files_of_ldtk(&text()?),
        _ => return None,
    };
    names.ok()?.iter().map(|name| Some(path.parent()?.join(name))).collect()
}

/// `path` is where the bytes are from. Without one, no other file is read.
pub(super) fn parse(
    bytes: &[u8],
    path: Option<&Path>,
    legend: &Legend,
    loader: &mut Loader,
) -> Result<Sheet> {
    let kind = Kind::of(Source { bytes, encoding: loader.encoding })?;
    let Loader { rounding, notes, encoding, layers, metres, .. } = loader;
    let misplaced = |problem| Err(Error::Options { problem });
    match kind {
        _ if *metres && !matches!(kind, Kind::Ros | Kind::Esri) => misplaced(message!(
            "only a ROS map or an ESRI raster has a scale; leave out {}",
            option("metres")
        )),
        Kind::Tiled => editors::read_tiled(&decoded(bytes, *encoding)?, path, legend, loader),
        Kind::Ldtk => editors::read_ldtk(&decoded(bytes, *encoding)?, path, legend, loader),
        _ if !layers.is_empty() => {
            misplaced(message!("only a level of Tiled or LDtk has layers; leave out {}", option("layer")))
        }
        Kind::Picture(_) => Ok(Picture::board(bytes, legend, rounding, notes)?.into()),
        Kind::Npy => {
            let (shape, values) = npy::parse(bytes, |shape| Symbols::of_shape(shape).map(drop))?;
            let sheet = of_array(&shape, &values, legend, loader)?;
            loader.notes.extend(sheet.board.floors().map(|_| message!(
                "read the array as floors, rows and columns, {}; if it has a cost for each step, give it as {}",
                sheet.board.topology().to_string(),
                option("weights")
            )));
            Ok(sheet)
        }
        Kind::Esri => {
            let (symbols, frame) = esri::parse(&decoded(bytes, *encoding)?)?;
            let sheet = symbols.board(Defaults::Numbers, &legend.of_costs(), rounding, notes)?;
            Ok(if *metres { Sheet { board: sheet.board.in_metres(frame?)?, ..sheet } } else { sheet })
        }
        Kind::Ros => {
            let ros = Ros::parse(&decoded(bytes, *encoding)?)?;
            let board = ros.board(path, legend, rounding)?;
            notes.extend((!*metres).then(|| ros.scale_note()));
            Ok(if *metres { ros.frame(board.rows).and_then(|frame| board.in_metres(frame))? } else { board }
                .into())
        }
        _ => {
            let mut ours = Notes::default();
            let sheet =
                of_text(&decoded(bytes, *encoding)?, legend, rounding, &mut ours).map_err(|error| {
                    kind.instead_of_a_map().map_or(error, |problem| Error::syntax(1, 1, problem))
                })?;
            notes.extend(ours.take());
            Ok(sheet)
        }
    }
}

/// The board of an array's numbers, in row-major order.
pub(super) fn of_array(
    shape: &[usize],
    values: &[f64],
    legend: &Legend,
    loader: &mut Loader,
) -> Result<Sheet> {
    let mut symbols = Symbols::of_shape(shape)?;
    check_shape(shape, values)?;
    for (cost, value) in loader.rounding.floats("", shape, values).zip(values) {
        // What is no cost, such as NaN, may still have a meaning in the legend.
        let symbol =
            cost.map_or_else(|_| format!("{value:e}"), |cost| cost.map_or("#".into(), Cost::as_written));
        symbols.push(&symbol, || (0, 0));
    }
    symbols.board(Defaults::Numbers, legend, &mut loader.rounding, &mut loader.notes)
}

fn of_text(text: &str, legend: &Legend, rounding: &mut Rounding, notes: &mut Notes) -> Result<Sheet> {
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
        None => {
            Lines::new(text.as_bytes(), Path::new("the map"), None)?.keeping_spaces(has_blanks).read_all()?
        }
    };
    code::unbrace(&mut lines, legend);
    // A row of separators is blank, unless the legend makes squares of them.
    lines.retain(|line| !is_blank(&line.text) || legend.names_a_separator_in(&line.text));
    let notes_before = notes.clone();
    match of_lines(&lines, legend, has_blanks, rounding, notes) {
        // Spaces are squares only where they can be nothing else.
        Err(_) if !has_blanks && plain::has_only_blank_floor(&lines) => {
            *notes = notes_before;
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
    notes: &mut Notes,
) -> Result<Sheet> {
    let grid = match moving_ai::header_start(lines) {
        _ if lines.is_empty() => {
            return Err(Error::syntax(1, 1, "the map is empty; give it rows such as ..#."));
        }
        Some(start) => {
            lines[..start].iter().for_each(|line| notes.skip(line.number, "title", &line.text, ""));
            moving_ai::grid(&lines[start..])?
        }
        None => plain::grid(lines, legend, has_blanks, notes)?,
    };
    let sheet =
        grid.symbols(|symbol| legend.covers(symbol))?.board(grid.defaults, legend, rounding, notes)?;
    Ok(Sheet { indented_as: grid.indented_as(), ..sheet })
}
