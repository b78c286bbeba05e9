#![cfg_attr(not(read_only), doc = include_str!("../README.md"))]
#![cfg_attr(read_only, doc = include_str!("../reader/README.md"))]
// The package `tablewalk-reader` compiles this with `read_only`, and needs only part of what is left.
#![cfg_attr(read_only, allow(dead_code, unused_imports))]
#![cfg(not(all(read_only, test)))]

// Lets the unit tests share the random cases of the integration tests.
#[cfg(test)]
extern crate self as tablewalk;

// Runs the manual's example with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
mod manual {}

#[cfg(not(read_only))]
mod atomic;
#[cfg(not(read_only))]
mod build;
mod cost;
mod error;
#[cfg(not(read_only))]
pub mod export;
mod format;
mod graph;
mod human;
mod limits;
mod memory;
mod parallel;
mod rules;
mod search;
mod simd;
mod space;
#[cfg(not(read_only))]
mod stats;
mod table;
mod text;
mod tile;

pub use error::{Error, Result};
pub use rules::{
    AnyRules, Board, Corners, Cost, EdgeList, Heading, Move, Piece, Pose, Rules, Square, Step, Weights, Wrap,
};
pub use space::{AnyStep, Numbering};
pub use table::{
    AnyGoal, AnyRoute, AnySearch, AnyTable, AnyWalk, Goal, Info, Number, Place, Route, Search, Table, Walk,
};
#[cfg(not(read_only))]
pub use {
    build::{Builder, Built, Estimate, Merged, Progress, Shard, merge},
    rules::{Legend, Loader, Map, parse_sizes},
    search::Algorithm,
    stats::{Stats, Total},
};

/// What the `tablewalk` binary and the fuzzers share with the library.
/// It is no part of the public API, and may change in any release.
#[doc(hidden)]
#[cfg(not(read_only))]
pub mod internal {
    pub use crate::atomic::{AtomicFile, abandon_all, check_disk, clear_leftovers, descriptor_named};
    pub use crate::human::human;
    pub use crate::limits::{LIST_BYTES, THREADS};
    pub use crate::rules::{Entry, NamedQuestions, Notation, Question, Questions, Scenario};
    pub use crate::text::Numbers;
}
