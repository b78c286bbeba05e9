//! Exact shortest paths between all squares of a board, or all nodes of a graph, precomputed into small tables.
//!
//! ```
//! use tablewalk::{Board, Builder, Piece, Rules};
//!
//! let rules = Rules::new(Board::open(8, 8)?, Piece::named("knight")?);
//! let table = Builder::new().to_table(&rules)?; // or `to_file`, and later `Table::open`
//! assert_eq!(table.distance((7, 0), (0, 7))?, Some(6.into()));
//! # Ok::<(), tablewalk::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Describe a board or a graph | [`Rules`], [`EdgeList`]; from files, [`Loader`] or [`Description`] |
//! | Build | [`Builder`] |
//! | Ask by squares; by numbers or names | [`Table`]; [`AnyTable`] and its [`Questions`] |
//! | Ask about one goal in an inner loop | [`Field`] |
//! | Open doors and close aisles | [`Changed`] |
//! | Ask with no table | [`Search`], [`AnySearch`] |
//! | Explore | [`Stats`], [`Measures`], [`export`] |
//!
//! The manual is the folder `docs` of the source.

// Lets the unit tests share the random cases of the integration tests.
#[cfg(test)]
extern crate self as tablewalk;

// Runs the manual's examples with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
mod manual {}

mod atomic;
mod build;

mod cost;
mod dissect;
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
mod sort;
mod space;
mod stats;
mod store;
mod system;
mod table;
mod text;
mod tile;
mod tuning;

pub use build::{Builder, Built, Estimate, Merged, Progress, Shard, merge};
pub use error::{Error, Result};
pub use fill::Algorithm;
pub use message::{Message, Remedy};
pub use read::{Description, Encoding, GraphFormat, Input, Legend, Loader, Map, Places};
pub use rules::{
    AnyRules, Board, Corners, Cost, EdgeList, Heading, Hex, Layout, Move, Piece, Pose, Rules, Square, Step,
    Weights, Wrap,
};
pub use space::{AnyStep, Numbering};
pub use stats::{Column, Components, Formula, Measures, Metric, PathCount, Paths, Stats, Total, Weighted};
pub use table::{
    Answerer, AnyField, AnyGoal, AnyRoute, AnySearch, AnyTable, AnyWalk, BySquares, Changed, Changes, Field,
    Goal, Info, Number, Place, Questions, Route, Search, Spot, Straight, Table, Walk,
};

/// What the `tablewalk` binary, the packages for Python and JavaScript, and the fuzzers share with the library.
/// It is no part of the public API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::atomic::{AtomicFile, abandon_all, check_disk, clear_leftovers, descriptor_named};
    pub use crate::build::{THREADS, TableOnDemand, on_new_pool};
    pub use crate::error::{excerpt, human};
    pub use crate::escape::{csv_cell, printable};
    pub use crate::memory::filled;
    pub use crate::read::{Columns, Entry, Form, Lines, List, Notes, Numbers};
    #[cfg(tablewalk_small)]
    pub use crate::rules::node_names::NORMALISE;
    pub use crate::rules::{Frame, Notation};
    pub use crate::table::UNSHARED_ANSWERS;
}
