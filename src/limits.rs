//! The largest rules that are accepted. `docs/guarantees.md` lists the same figures.

use crate::error::{Error, Result};

/// A named upper bound.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub(crate) what: &'static str,
    /// The largest value allowed.
    pub most: u64,
}

impl Limit {
    /// Refuses a value above the limit.
    pub fn check(self, found: u64) -> Result<()> {
        if found <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    /// The error for passing this limit.
    pub fn exceeded(self) -> Error {
        Error::Limit { what: self.what, limit: self.most }
    }
}

/// Rows or columns of a board, and the reach of a move.
pub const SIDE: Limit = Limit { what: "squares along one side of a board or a move", most: 1_000_000 };
/// Squares of a board, walls included: 8192 x 8192.
pub const SQUARES: Limit = Limit { what: "squares on a board", most: 1 << 26 };
/// A parent is one byte. A sliding direction counts once.
pub const MOVES: Limit = Limit { what: "moves of a piece", most: 255 };
/// Squares on which a wall can block one move.
pub const BLOCKERS: Limit = Limit { what: "squares that can block one move", most: 64 };
/// Squares from the centre of a round piece to its rim.
pub const RADIUS: Limit = Limit { what: "squares in a radius", most: 200 };
/// Footprints, radii and cells that one board is made with, one after another.
pub const SHAPINGS: Limit = Limit { what: "footprints, radii and cells of one board", most: 16 };
/// Bytes in the name of a move, a piece or a map.
pub const NAME_BYTES: Limit = Limit { what: "bytes in a name", most: 255 };
/// Shards of one build.
pub const SHARDS: Limit = Limit { what: "shards", most: 10_000 };
/// Nodes of a graph.
pub const NODES: Limit = Limit { what: "nodes in a graph", most: 1 << 25 };
/// Edges of a graph or a board. One that goes both ways counts twice.
pub const EDGES: Limit = Limit { what: "edges", most: 1 << 27 };
/// Bytes in the name of a graph's node.
pub const NODE_NAME_BYTES: Limit = Limit { what: "bytes in the name of a node", most: 4096 };

/// Targets of one tile.
pub(crate) const MAX_LANES: usize = 4096;
/// Nodes of one block, so that a byte can number its patterns.
pub(crate) const MAX_BLOCK_NODES: usize = 256;
/// No level is larger than this, so that a stored field is always one 64-bit load.
pub(crate) const MAX_LEVEL: i64 = 1 << 54;
/// Tiles that one block of a compact table has entries for, and entries in all.
pub(crate) const BLOCK_TILES: Limit =
    Limit { what: "tiles of hubs for one block of a compact table", most: 1 << 16 };
pub(crate) const ENTRIES: Limit = Limit { what: "entries of a compact table", most: u32::MAX as u64 };
