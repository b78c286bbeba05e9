//! One board from the maps of its floors, or from a single map.

use hashbrown::HashMap;

use crate::error::{Error, Result};
use crate::read::{Legend, Notes};
use crate::rules::{Board, Square};

/// What one file or array holds.
pub(in crate::read) struct Sheet {
    pub board: Board,
    /// Each symbol, and how often it stands there. A picture or an array has none.
    pub symbols: Vec<(String, u32)>,
}

impl From<Board> for Sheet {
    fn from(board: Board) -> Self {
        Self { board, symbols: Vec::new() }
    }
}

/// One sheet is its own board. Of several, each is a floor, and the board has the first's name.
pub(in crate::read) fn stacked(sheets: Vec<Sheet>, legend: &Legend, notes: &mut Notes) -> Result<Board> {
    let mut counts = HashMap::<String, u32>::new();
    let mut floors = Vec::new();
    for Sheet { board, symbols } in sheets {
        symbols.into_iter().for_each(|(symbol, count)| *counts.entry(symbol).or_default() += count);
        floors.push(board);
    }
    for symbol in legend.unused(counts.keys().map(String::as_str)).into_iter().filter(|_| !counts.is_empty())
    {
        notes.push(format!("{symbol:?} of the legend is not on the map; a legend is case-sensitive"));
    }
    let floors = match <[Board; 1]>::try_from(floors) {
        Ok([board]) => return Ok(board),
        Err(floors) => floors,
    };
    let first = floors
        .first()
        .ok_or_else(|| Error::Options { problem: "the list of maps is empty; name one".into() })?;
    if let Some(odd) =
        floors.iter().find(|floor| floor.floors().is_some() || floor.topology() != first.topology())
    {
        let described = |board: &Board| {
            format!("{}{}", board.topology(), board.hex.map(|hex| format!(", {hex}")).unwrap_or_default())
        };
        let problem = match odd.floors() {
            Some(_) => "it has floors of its own; give it alone".into(),
            None => format!(
                "it is {}, and floor 0 is {}; make all floors alike, with walls to fill them",
                described(odd),
                described(first)
            ),
        };
        return Err(Error::invalid("floor", &odd.name, problem));
    }
    let shape = Board::of_size(Some(floors.len() as u32), first.rows, first.cols)?.topology();
    let within = |square: Square| (&floors[(square.row / first.rows) as usize], shape.floor_of(square).1);
    let mut board =
        Board::from_fn(shape.rows, shape.cols, |square| within(square).0.entry_cost(within(square).1))?;
    if floors.iter().any(|floor| !floor.water.is_empty()) {
        board.water = shape.squares().map(within).map(|(floor, square)| floor.is_water(square)).collect();
    }
    for (top, floor) in (0..).step_by(first.rows as usize).zip(&floors) {
        let unique = floor.markers.iter().filter(|(symbol, _)| counts.get(&symbol.to_string()) == Some(&1));
        board
            .markers
            .extend(unique.map(|&(symbol, square)| (symbol, Square { row: top + square.row, ..square })));
    }
    board.markers.sort_unstable();
    board.laid_out_as(first).with_floors(shape.floors)
}
