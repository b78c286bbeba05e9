//! One board from the maps of its floors, or from a single map.

use hashbrown::HashMap;

use super::editors::Level;
use crate::error::{Error, Result};
use crate::read::{Legend, Notes};
use crate::rules::{Board, Hex, Square};
use crate::sort::Sort;

/// What one file or array holds.
pub(in crate::read) struct Sheet {
    pub board: Board,
    /// Each symbol, and how often it stands there. A picture or an array has none.
    pub symbols: Vec<(String, u32)>,
    /// The hexagons that its rows are indented as.
    pub indented_as: Option<Hex>,
    pub level: Option<Level>,
}

impl From<Board> for Sheet {
    fn from(board: Board) -> Self {
        Self { board, symbols: Vec::new(), indented_as: None, level: None }
    }
}

/// One sheet is its own board. Of several, each is a floor, and the board has the first's name.
pub(in crate::read) fn stacked(sheets: Vec<Sheet>, legend: &Legend, notes: &mut Notes) -> Result<Board> {
    let mut counts = HashMap::<String, u32>::new();
    let (mut floors, mut levels) = (Vec::new(), Vec::new());
    for Sheet { board, symbols, level, .. } in sheets {
        symbols.into_iter().for_each(|(symbol, count)| *counts.entry(symbol).or_default() += count);
        floors.push(board);
        levels.extend(level);
    }
    Level::check_floors(&levels, legend)?;
    let words = levels.iter().flat_map(|level| &level.words);
    for symbol in legend.unused(counts.keys().chain(words).map(String::as_str)) {
        let is_meant =
            |other: &&String| other.to_lowercase() == symbol.to_lowercase() && !legend.covers(other);
        if let Some(other) = counts.keys().filter(is_meant).min() {
            return Err(Error::invalid(
                "terrain",
                symbol,
                format!("the map has {other:?}, and a legend is case-sensitive; write that"),
            ));
        } else if levels.len() == floors.len() && symbol.starts_with(char::is_alphabetic) {
            return Err(Level::unknown_word(&levels, symbol));
        }
        notes.extend((!counts.is_empty()).then(|| format!("{symbol:?} of the legend is not on the map")));
    }
    let floors = match <[Board; 1]>::try_from(floors) {
        Ok([board]) => return Ok(board),
        Err(floors) => floors,
    };
    let first = floors
        .first()
        .ok_or_else(|| Error::Options { problem: "the list of maps is empty; name one".into() })?;
    let is_odd = |floor: &&Board| {
        floor.floors().is_some() || (floor.topology(), floor.frame) != (first.topology(), first.frame)
    };
    if let Some(odd) = floors.iter().find(is_odd) {
        let described = |board: &Board| {
            format!("{}{}", board.topology(), board.hex.map(|hex| format!(", {hex}")).unwrap_or_default())
        };
        let problem = match odd.floors() {
            Some(_) => "it has floors of its own; give it alone".into(),
            None if odd.topology() == first.topology() => {
                "its resolution or its origin is not floor 0's; save all floors in one frame".into()
            }
            None => format!(
                "it is {}, and floor 0 is {}; make all floors alike, with walls to fill them",
                described(odd),
                described(first)
            ),
        };
        return Err(Error::invalid("floor", &odd.name, problem));
    }

    let shape = Board::of_size(Some(floors.len() as u32), first.rows, first.cols)?.topology();
    let mut board = Board::of_grounds(shape.rows, shape.cols, |label| {
        floors[label / first.area()].ground(label % first.area())
    })?;
    for (top, floor) in (0..).step_by(first.rows as usize).zip(&floors) {
        let unique = floor.markers.iter().filter(|(symbol, _)| counts.get(&symbol.to_string()) == Some(&1));
        board
            .markers
            .extend(unique.map(|&(symbol, square)| (symbol, Square { row: top + square.row, ..square })));
    }
    board.markers.order_unstable();
    board.laid_out_as(first).with_floors(shape.floors)
}
