//! Rules as headers hold them, and their fingerprint. No other module touches bincode.

use bincode::config::{self, Config};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::container::MAX_HEADER_BYTES;
use super::fault::Damage;
use super::sections::{Section, columns};
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::rules::{AnyRules, Board, Corners, Hex, Move, Piece, Topology, Wrap};
use crate::space::{BoardOutline, GraphOutline, Mover, Outline};

// A code is a place in one of these lists.
const CORNERS: [Corners; 3] = [Corners::Never, Corners::OneSide, Corners::Always];
const LAYOUTS: [Hex; 4] = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ];
pub(super) const WRAPS: [Wrap; 4] = [Wrap::None, Wrap::Horizontal, Wrap::Vertical, Wrap::Both];

/// These structs are the format: they keep their fields whatever becomes of the public types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredBoard {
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

/// What follows a board's description, where its kind has it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Additions {
    floors: u32,
    layout: Option<u8>,
    /// These two have one for each move.
    climbs: Option<Vec<i32>>,
    turns: Option<Vec<i8>>,
}

fn bincode_config() -> impl Config {
    config::standard().with_fixed_int_encoding().with_limit::<MAX_HEADER_BYTES>()
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    // Encoding plain structs into memory has no way to fail.
    bincode::serde::encode_to_vec(value, bincode_config()).unwrap_or_default()
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::serde::decode_from_slice(bytes, bincode_config()).ok().map(|(value, _)| value)
}

impl AnyRules {
    /// The hash that their table has as its [`Info::fingerprint`](crate::Info::fingerprint). Short of a one in
    /// 2^64 chance, it differs whenever the rules do. Markers change no path, and are left out; so is whether a graph
    /// was undirected.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::new();
        let mut outline = self.outline();
        if let Outline::Graph(graph) = &mut outline {
            graph.is_undirected = false;
        }
        hasher.update(&describe(&outline).1);
        if let Self::Board(rules) = self {
            hasher.update(bytemuck::cast_slice(&rules.board().walls));
        }
        for (section, values) in columns(self).into_iter().filter(|&(section, _)| section != Section::Markers)
        {
            if section != Section::Entries {
                hasher.update(&encode(&(section.name(), values.len() as u64)));
            }
            for values in values.chunks(1024) {
                hasher.update(Vec::from_iter(values.iter().map(|value| value.to_le_bytes())).as_flattened());
            }
        }
        hasher.digest()
    }
}

/// The kind of state, and the outline as version 2's header holds it.
pub(crate) fn describe(outline: &Outline) -> (&'static str, Vec<u8>) {
    match outline {
        Outline::Board(outline @ BoardOutline { topology, piece, .. }) => {
            let board = StoredBoard::new(outline);
            let turns =
                piece.has_headings().then(|| piece.moves().iter().map(|each| each.turn as i8).collect());
            let layout =
                topology.hex.map(|hex| LAYOUTS.iter().take_while(|&&other| other != hex).count() as u8);
            match (topology.floors, layout, turns) {
                (0, None, None) => ("square", encode(&board)),
                (0, None, Some(turns)) => ("pose", encode(&(board, turns))),
                (0, Some(layout), _) => ("hexagon", encode(&(board, layout))),
                (floors, layout, turns) => {
                    let climbs = Some(piece.moves().iter().map(Move::climb).collect());
                    ("floor", encode(&(board, Additions { floors, layout, climbs, turns })))
                }
            }
        }
        Outline::Graph(GraphOutline { name, nodes, edges, first_number, is_undirected }) => {
            let mut description = encode(&(name, nodes, edges, first_number));
            description.extend(is_undirected.then_some(1));
            ("node", description)
        }
    }
}

/// The reverse of `describe`.
pub(crate) fn outline_from(kind: &str, description: &[u8]) -> Result<Outline> {
    let of_board = |(board, additions): (StoredBoard, _)| board.outline(additions).map(Outline::Board);
    let none = Additions::default();
    let outline = match kind {
        "square" => decode(description).and_then(|board| of_board((board, none))),
        "pose" => decode(description)
            .and_then(|(board, turns)| of_board((board, Additions { turns: Some(turns), ..none }))),
        "hexagon" => decode(description)
            .and_then(|(board, layout)| of_board((board, Additions { layout: Some(layout), ..none }))),
        "floor" => {
            decode(description).filter(|(_, more): &(_, Additions)| more.floors > 0).and_then(of_board)
        }
        "node" => decode(description)
            .map(|(name, nodes, edges, first_number)| {
                // The last byte is there only if it is 1.
                let is_undirected = description.len() > encode(&(&name, nodes, edges, first_number)).len();
                GraphOutline { name, nodes, edges, first_number, is_undirected }
            })
            .filter(|graph| limits::NODES.check(graph.nodes.into()).is_ok())
            .map(Outline::Graph),
        _ => return Err(Error::NewerKind { what: excerpt(kind) }),
    };
    Ok(outline.ok_or(Damage::Header)?)
}

impl StoredBoard {
    pub fn new(outline: &BoardOutline) -> Self {
        let BoardOutline { topology, piece, .. } = outline;
        let stored = |each: &Move| StoredMove {
            name: each.name.clone(),
            offset: each.offset,
            cost: each.cost.to_fraction(),
            slides: each.slides,
            blockers: each.blockers.clone(),
        };
        Self {
            rows: topology.rows,
            cols: topology.cols,
            wrap: WRAPS.iter().take_while(|&&wrap| wrap != topology.wrap).count() as u8,
            corners: CORNERS.iter().take_while(|&&corners| corners != piece.corners()).count() as u8,
            has_terrain: outline.has_terrain,
            entry_unit: outline.entry_unit.to_fraction(),
            board_name: outline.name.clone(),
            piece_name: piece.name().into(),
            moves: piece.moves().iter().map(stored).collect(),
        }
    }

    /// What was stored, if it is possible.
    pub fn outline(self, Additions { floors, layout, climbs, turns }: Additions) -> Option<BoardOutline> {
        let (has_headings, count) = (turns.is_some(), self.moves.len());
        let (climbs, turns) = (climbs.unwrap_or(vec![0; count]), turns.unwrap_or(vec![0; count]));
        if climbs.len() != count || turns.len() != count || !self.rows.is_multiple_of(floors.max(1)) {
            return None;
        }
        let restored = |(StoredMove { name, offset, cost, slides, blockers }, (floors, turn))| {
            Some(Move {
                name,
                floors,
                offset,
                cost: Cost::fraction(cost.0, cost.1)?,
                slides,
                turn: i32::from(turn),
                blockers,
            })
        };
        let moves: Vec<Move> =
            self.moves.into_iter().zip(climbs.into_iter().zip(turns)).map(restored).collect::<Option<_>>()?;
        let corners = *CORNERS.get(usize::from(self.corners))?;
        Board::open(self.rows, self.cols).ok()?;
        let hex = layout.map_or(Some(None), |layout| LAYOUTS.get(usize::from(layout)).copied().map(Some))?;
        let topology = Topology {
            rows: self.rows,
            cols: self.cols,
            floors,
            hex,
            wrap: *WRAPS.get(usize::from(self.wrap))?,
        };
        let piece = Piece::of_moves(&self.piece_name, moves, has_headings).ok()?.with_corners(corners);
        Some(BoardOutline {
            name: self.board_name,
            mover: Mover::new(topology, &piece),
            topology,
            piece,
            entry_unit: Cost::fraction(self.entry_unit.0, self.entry_unit.1)
                .filter(|&unit| unit > Cost::ZERO)?,
            has_terrain: self.has_terrain,
        })
    }
}
