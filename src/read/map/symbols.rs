//! A map as a symbol for each square, whatever file it came from, and the board that a legend makes of it.

use hashbrown::HashMap;

use super::advice::{Seen, unknown_symbols, unknown_tiles};
use super::floors::Sheet;
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::message::{message, setting};
use crate::read::Legend;
use crate::read::Notes;
use crate::read::legend::{Terrain, as_number};
use crate::rules::board::check_size;
use crate::rules::{Board, Square};
use crate::sort::Sort;

/// The symbols that need no legend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Defaults {
    MovingAi,
    Text,
    /// Text in which a blank is floor.
    Spaced,
    /// 0 is open and 1 a wall; the markers of a text map are open too.
    Numbers,
    /// A tile's id says nothing of what it shows.
    Tiles,
}

impl Defaults {
    pub fn meaning(self, symbol: &str) -> Option<Terrain> {
        let is_open = match (self, &*symbol.to_ascii_uppercase()) {
            (Self::Tiles, _) => return None,
            (_, "." | "S" | "E" | "G") | (Self::Spaced, " ") => true,
            (_, "@") | (Self::MovingAi, "O" | "T" | "W") => false,
            (Self::MovingAi, _) => return None,
            (_, "A" | "B") => true,
            (_, "#" | "X") => false,
            (Self::Numbers, _) => {
                as_number(symbol).filter(|n| [Cost::ZERO, Cost::ONE].contains(n))? == Cost::ZERO
            }
            _ => return None,
        };
        Some(if is_open { Terrain::FLOOR } else { Terrain::Wall })
    }
}

/// Squares are added in row-major order.
pub(super) struct Symbols {
    /// Of all floors together.
    rows: u32,
    cols: u32,
    floors: u32,
    /// For each square, its symbol's place in `seen`.
    ids: Vec<u32>,
    seen: Vec<Seen>,
    id_of: HashMap<String, u32>,
    /// What some symbols mean by another name, such as a tile's property.
    pub named: HashMap<String, Terrain>,
}

impl Symbols {
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        let [rows, cols] = [rows, cols].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        check_size(rows, cols)?;
        Ok(Self {
            rows,
            cols,
            floors: 0,
            ids: Vec::new(),
            seen: Vec::new(),
            id_of: HashMap::new(),
            named: HashMap::new(),
        })
    }

    /// For an array.
    pub fn of_shape(shape: &[usize]) -> Result<Self> {
        if let [_, 0] = shape {
            return Err(Error::syntax(0, 0, "the rows are empty; give them squares"));
        }
        let problem = || {
            format!("the array has the shape {shape:?}; save one of rows and columns, or of floors of those")
        };
        let board = Board::of_shape(shape).ok_or_else(|| Error::syntax(0, 0, problem()))??;
        Ok(Self { floors: board.floors, ..Self::new(board.rows as usize, board.cols as usize)? })
    }

    /// `position` gives its line and column in the file.
    #[inline]
    pub fn push(&mut self, symbol: &str, position: impl FnOnce() -> (u64, usize)) {
        let id = *self.id_of.entry_ref(symbol).or_insert_with(|| {
            let first =
                Square { row: self.ids.len() as u32 / self.cols, col: self.ids.len() as u32 % self.cols };
            self.seen.push(Seen { symbol: symbol.into(), count: 0, first, position: position() });
            self.seen.len() as u32 - 1
        });
        self.seen[id as usize].count += 1;
        self.ids.push(id);
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.id_of.contains_key(symbol)
    }

    pub fn board(
        &self,
        defaults: Defaults,
        legend: &Legend,
        rounding: &mut Rounding,
        notes: &mut Notes,
    ) -> Result<Sheet> {
        // Where the map holds a star, that is all that the legend means by one.
        let rest = legend.rest().filter(|_| !self.has("*"));
        // That 0 is open and 1 a wall is only a guess, which the star overrules.
        let assumed = |symbol: &str| {
            defaults.meaning(symbol).filter(|_| {
                !legend.doubts(symbol)
                    && !self.named.contains_key(symbol)
                    && (rest.is_none() || as_number(symbol).is_none())
            })
        };
        let meaning = |Seen { symbol, .. }: &Seen| {
            legend
                .meaning(symbol, rounding)
                .or(self.named.get(symbol).copied())
                .or_else(|| assumed(symbol))
                .or(rest)
        };
        let meanings: Vec<Option<Terrain>> = self.seen.iter().map(meaning).collect();
        let terrains: Vec<Terrain> =
            meanings.iter().copied().collect::<Option<_>>().ok_or_else(|| match defaults {
                Defaults::Tiles => unknown_tiles(&self.seen, &meanings, legend),
                _ => unknown_symbols(&self.seen, &meanings, legend),
            })?;

        let mut board = Board::of_terrain(self.rows, self.cols, |index| terrains[self.ids[index] as usize])?;
        board.floors = self.floors;

        let marker = |(seen, &terrain): (&Seen, &Terrain)| {
            let symbol: char = seen.symbol.parse().ok()?;
            let is_marker =
                seen.count == 1 && terrain != Terrain::Wall && !matches!(symbol, '0'..='9' | '.' | ' ');
            (is_marker && defaults != Defaults::MovingAi).then_some((symbol, seen.first))
        };
        board.markers = self.seen.iter().zip(&terrains).filter_map(marker).collect();
        board.markers.order_unstable();

        let by_default =
            self.seen.iter().filter(|seen| assumed(&seen.symbol).is_some() && !legend.covers(&seen.symbol));
        self.note_assumptions(by_default.collect(), notes)?;
        Ok(Sheet {
            symbols: self.seen.iter().map(|seen| (seen.symbol.clone(), seen.count)).collect(),
            ..board.into()
        })
    }

    fn note_assumptions(&self, by_default: Vec<&Seen>, notes: &mut Notes) -> Result<()> {
        let reading = |(number, what): (Cost, &str)| {
            let symbol = &by_default.iter().find(|seen| as_number(&seen.symbol) == Some(number))?.symbol;
            let is_word = symbol.starts_with(char::is_alphabetic);
            Some(format!("{} as {what}", if is_word { symbol.clone() } else { number.to_string() }))
        };
        let readings: Vec<String> =
            [(Cost::ZERO, "open"), (Cost::ONE, "a wall")].into_iter().filter_map(reading).collect();
        if !readings.is_empty() {
            notes.push(message!(
                "read {}; {} reads them the other way",
                readings.join(" and "),
                setting("terrain", "0=wall,1=1")
            ));
        }
        for Seen { symbol, count, first, position } in by_default {
            notes.push(match &**symbol {
                "@" | "X" | "x" if *count == 1 && self.has("#") => {
                    let [open, wall] = ["1", "wall"].map(|meaning| setting("terrain", format!("{symbol}={meaning}")));
 let problem = message!("the lone {symbol} at {first} could mark a player or a goal, or be a wall; say which with {} or {}", open, wall);
 return Err(Error::syntax(position.0, position.1, problem));
                }
                "W" | "w" => message!(
                    "read {symbol} as a wall; to go from water to water, use {}",
                    setting("terrain", format!("{symbol}=water"))
                ),
                " " => "read spaces as floor".into(),
                _ => continue,
 });
        }
        Ok(())
    }
}
