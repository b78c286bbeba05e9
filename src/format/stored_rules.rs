//! A board and a piece as headers hold them, and their fingerprint. No other module touches bincode.

use bincode::config::{self, Config};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::container::MAX_HEADER_BYTES;
use super::fault::Damage;
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::rules::{Board, Corners, Move, Piece, Shape, Wrap};
use crate::space::{BoardOutline, Mover, Outline, Space};

// A code is a place in one of these lists.
const CORNERS: [Corners; 3] = [Corners::Never, Corners::OneSide, Corners::Always];
const WRAPS: [Wrap; 4] = [Wrap::None, Wrap::Horizontal, Wrap::Vertical, Wrap::Both];

/// These structs are the format: they keep their fields whatever becomes of the public types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredBoard {
    rows: u32,
    cols: u32,
    wrap: u8,
    corners: u8,
    has_terrain: bool,
    entry_unit: (i64, u64),
    board_name: String,
    piece_name: String,
    moves: Vec<StoredMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredMove {
    name: String,
    offset: (i32, i32),
    cost: (i64, u64),
    slides: bool,
    blockers: Vec<(i32, i32)>,
}

fn bincode_config() -> impl Config {
    config::standard().with_fixed_int_encoding().with_limit::<MAX_HEADER_BYTES>()
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    // Encoding plain structs into memory has no way to fail.
    bincode::serde::encode_to_vec(value, bincode_config()).unwrap_or_default()
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::serde::decode_from_slice(bytes, bincode_config()).ok().map(|(value, _)| value)
}

/// Differs, short of a one in 2^64 chance, whenever the rules or the board do.
pub(crate) fn fingerprint(space: Space<'_>) -> u64 {
    let Space::Board(rules) = space;
    let mut hasher = Xxh3::new();
    hasher.update(&encode(&StoredBoard::new(&BoardOutline::of(rules))));
    hasher.update(bytemuck::cast_slice(&rules.board().walls));
    rules.board().entries.iter().for_each(|entry| hasher.update(&entry.to_le_bytes()));
    hasher.digest()
}

/// The kind of state, and the outline as version 2's header holds it.
pub(super) fn describe(outline: &Outline) -> (&'static str, Vec<u8>) {
    match outline {
        Outline::Board(board) => ("square", encode(&StoredBoard::new(board))),
    }
}

/// The reverse of `describe`.
pub(super) fn outline_from(kind: &str, description: &[u8]) -> Result<Outline> {
    let outline = match kind {
        "square" => decode(description).and_then(StoredBoard::outline).map(Outline::Board),
        _ => return Err(Error::NewerKind { what: excerpt(kind) }),
    };
    Ok(outline.ok_or(Damage::Header)?)
}

/// What version 2's body holds of the rules, beside the walls, which its map tells.
pub(super) fn columns(space: Space<'_>) -> Vec<(&'static str, Vec<i64>)> {
    let Space::Board(rules) = space;
    let mut columns = vec![("entries", rules.board().entries.clone())];
    columns.retain(|(_, values)| !values.is_empty());
    columns
}

impl StoredBoard {
    pub fn new(outline: &BoardOutline) -> Self {
        let BoardOutline { shape, piece, .. } = outline;
        let stored = |each: &Move| StoredMove {
            name: each.name.clone(),
            offset: each.offset,
            cost: each.cost.to_fraction(),
            slides: each.slides,
            blockers: each.blockers.clone(),
        };
        Self {
            rows: shape.rows,
            cols: shape.cols,
            wrap: WRAPS.iter().take_while(|&&wrap| wrap != shape.wrap).count() as u8,
            corners: CORNERS.iter().take_while(|&&corners| corners != piece.corners()).count() as u8,
            has_terrain: outline.has_terrain,
            entry_unit: outline.entry_unit.to_fraction(),
            board_name: outline.name.clone(),
            piece_name: piece.name().into(),
            moves: piece.moves().iter().map(stored).collect(),
        }
    }

    /// What was stored, if it is possible.
    pub fn outline(self) -> Option<BoardOutline> {
        let restored = |StoredMove { name, offset, cost, slides, blockers }| {
            Some(Move { name, offset, cost: Cost::fraction(cost.0, cost.1)?, slides, blockers })
        };
        let moves: Vec<Move> = self.moves.into_iter().map(restored).collect::<Option<_>>()?;
        let corners = *CORNERS.get(usize::from(self.corners))?;
        Board::open(self.rows, self.cols).ok()?;
        let shape = Shape { rows: self.rows, cols: self.cols, wrap: *WRAPS.get(usize::from(self.wrap))? };
        let piece = Piece::new(&self.piece_name, moves).ok()?.with_corners(corners);
        Some(BoardOutline {
            name: self.board_name,
            mover: Mover::new(shape, &piece),
            shape,
            piece,
            entry_unit: Cost::fraction(self.entry_unit.0, self.entry_unit.1)
                .filter(|&unit| unit > Cost::ZERO)?,
            has_terrain: self.has_terrain,
        })
    }
}
