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
/// Bytes in a graph, or in a file of edges, weights, changes or places.
pub const LIST_BYTES: Limit = Limit { what: "bytes in a file of edges or weights", most: 2 << 30 };
/// Elements of a Tiled map.
pub const ELEMENTS: Limit = Limit { what: "layers, objects and other parts of a level", most: 1 << 21 };
/// How deep those lie in each other.
pub const NESTING: Limit = Limit { what: "groups inside each other", most: 32 };
/// Squares near an object of one layer, times its sides.
pub const COVER_TESTS: Limit = Limit { what: "tests of a square against a side of an object", most: 1 << 30 };
