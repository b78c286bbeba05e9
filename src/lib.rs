#![doc = include_str!("../README.md")]

// Lets the unit tests share the random cases of the integration tests.
#[cfg(test)]
extern crate self as tablewalk;

mod atomic;
mod build;
mod cost;
mod error;
mod format;
mod graph;
mod human;
mod limits;
mod memory;
mod rules;
mod search;
mod space;
mod stats;
mod table;
mod text;
mod tile;

pub use build::{Builder, Built, Estimate, Progress};
pub use error::{Error, Result};
pub use rules::{Board, Corners, Cost, Legend, Map, Move, Piece, Rules, Square, Step, Wrap};
pub use search::Algorithm;
pub use stats::{Stats, Total};
pub use table::{Info, Route, Search, Table, Walk};

/// What the `tablewalk` binary and the fuzzers share with the library.
/// It is no part of the public API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::atomic::{AtomicFile, abandon_all, check_disk, clear_leftovers};
    pub use crate::build::{Merged, Shard, in_order, merge};
    pub use crate::human::human;
    pub use crate::limits::THREADS;
    pub use crate::rules::{Entry, Notation, Question, Questions, Scenario, parse_sizes};
    pub use crate::table::Matrix;
    pub use crate::text::Numbers;
}
