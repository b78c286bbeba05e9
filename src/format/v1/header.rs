//! The header.

use serde::{Deserialize, Serialize};

use crate::format::contents::{Contents, Part};
use crate::format::stored_rules::{StoredBoard, decode, encode};
use crate::graph::Scale;
use crate::space::Outline;

/// In place of a node, for a wall; in place of a tile, for a square that no move touches.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Serialize, Deserialize)]
struct Header {
    board: StoredBoard,
    fingerprint: u64,
    tie_scale: i64,
    nodes: u32,
    components: u32,
    pairs: u64,
    tiles: u32,
    part: Option<Part>,
}

pub(super) fn to_bytes(contents: &Contents) -> Vec<u8> {
    let Contents { outline, fingerprint, scale, sites, components, pairs, tiles, part } = contents.clone();
    // No other rules get as far as a writer of this version.
    let Some(board) = outline.board().map(StoredBoard::new) else { return Vec::new() };
    encode(&Header {
        board,
        fingerprint,
        tie_scale: scale.tie_scale,
        nodes: sites,
        components,
        pairs,
        tiles,
        part,
    })
}

pub(super) fn from_bytes(bytes: &[u8]) -> Option<Contents> {
    let Header { board, fingerprint, tie_scale, nodes, components, pairs, tiles, part } = decode(bytes)?;
    let board = board.outline(None)?;
    let scale = Scale { unit: board.step_units().ok()?.0, tie_scale };
    let outline = Outline::Board(board);
    Some(Contents { outline, fingerprint, scale, sites: nodes, components, pairs, tiles, part })
        .filter(Contents::is_possible)
}
