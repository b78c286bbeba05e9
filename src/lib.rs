#![doc = include_str!("../README.md")]

// Lets the unit tests share the random cases of the integration tests.
#[cfg(test)]
extern crate self as tablewalk;

// Runs the manual's example with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
mod manual {}

mod atomic;
mod build;
mod control_groups;
mod cost;
mod error;
mod escape;
pub mod export;
mod fill;
mod format;
mod graph;
mod limits;
mod memory;
mod message;
mod read;
mod rules;
mod search;
mod simd;
mod space;
mod stats;
mod store;
mod system;
mod table;
mod text;
mod tile;

pub use build::{Builder, Built, Estimate, Merged, Progress, Shard, merge};
pub use error::{Error, Result};
pub use fill::Algorithm;
pub use message::{Message, Remedy};
pub use read::{Description, Encoding, GraphFormat, Input, Legend, Loader, Map, parse_sizes};
pub use rules::{
    AnyRules, Board, Corners, Cost, EdgeList, Heading, Hex, Move, Piece, Pose, Rules, Square, Step, Weights,
    Wrap,
};
pub use space::{AnyStep, Numbering};
pub use stats::{Column, Components, Formula, Measures, Metric, PathCount, Paths, Stats, Total};
pub use table::{
    Answerer, AnyField, AnyGoal, AnyRoute, AnySearch, AnyTable, AnyWalk, Changed, Changes, Field, Goal, Info,
    Number, Place, Route, Search, Spot, Table, Walk,
};

/// What the `tablewalk` binary and the fuzzers share with the library.
/// It is no part of the public API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::atomic::{AtomicFile, abandon_all, check_disk, clear_leftovers, descriptor_named};
    pub use crate::build::THREADS;
    pub use crate::error::{excerpt, human};
    pub use crate::escape::{csv_cell, printable};
    pub use crate::read::{Choice, Columns, Form, Notes, Pair, Pairs, column_names, rows};
    pub use crate::rules::Notation;
    pub use crate::text::{values, whole_number};
}
