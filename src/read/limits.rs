//! The largest files that are read.

use crate::limits::Limit;

/// Boards in one list of sizes.
pub const BOARDS: Limit = Limit { what: "boards in one range", most: 100_000 };
/// Bytes in a line of any text input.
pub const LINE_BYTES: Limit = Limit { what: "bytes in a line", most: 4 << 20 };
/// Bytes in a map file.
pub const MAP_BYTES: Limit = Limit { what: "bytes in a map file", most: 256 << 20 };
/// Bytes in a rules file.
pub const RULES_BYTES: Limit = Limit { what: "bytes in a rules file", most: 1 << 20 };
/// Bytes in a piece file.
pub const PIECE_BYTES: Limit = Limit { what: "bytes in a piece file", most: 1 << 20 };
/// Bytes in a graph, or in a file of edges, weights or changes.
pub const LIST_BYTES: Limit = Limit { what: "bytes in a file of edges or weights", most: 2 << 30 };
