//! The header.

use serde::Deserialize;

use crate::format::contents::{Contents, Part};
use crate::format::stored_rules::{StoredBoard, decode};
use crate::graph::Scale;
use crate::space::Outline;

/// In place of a node, for a wall; in place of a tile, for a square that no move touches.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Deserialize)]
struct Header {
    pub board: StoredBoard,
    pub fingerprint: u64,
    pub tie_scale: i64,
    pub nodes: u32,
    pub components: u32,
    pub pairs: u64,
    pub tiles: u32,
    pub part: Option<Part>,
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Contents> {
    let Header { board, fingerprint, tie_scale, nodes, components, pairs, tiles, part } = decode(bytes)?;
    let board = board.outline(Default::default())?;
    let scale = Scale { unit: board.step_units().ok()?.0, tie_scale };
    let outline = Outline::Board(board);
    Some(Contents { outline, fingerprint, scale, sites: nodes, components, pairs, tiles, part })
        .filter(Contents::is_possible)
}
