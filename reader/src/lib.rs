#![doc = include_str!("../README.md")]
// The unit tests of these modules build tables, and run with `tablewalk`.
#![cfg(not(test))]

#[path = "../../src/cost/mod.rs"]
mod cost;
#[path = "../../src/error.rs"]
mod error;
#[path = "../../src/format/mod.rs"]
mod format;
#[path = "../../src/graph/mod.rs"]
mod graph;
#[path = "../../src/limits.rs"]
mod limits;
#[path = "../../src/memory.rs"]
mod memory;
#[path = "../../src/message.rs"]
mod message;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/search/mod.rs"]
mod search;
#[path = "../../src/simd.rs"]
mod simd;
#[path = "../../src/space/mod.rs"]
mod space;
mod system;
#[path = "../../src/table/mod.rs"]
mod table;
#[path = "../../src/text.rs"]
mod text;

pub use error::{Error, Result};
pub use message::{Message, Remedy};
pub use rules::{
    AnyRules, Board, Corners, Cost, EdgeList, Heading, Hex, Move, Piece, Pose, Rules, Square, Step, Weights,
    Wrap,
};
pub use space::{AnyStep, Numbering};
pub use table::{
    Answerer, AnyField, AnyGoal, AnyRoute, AnySearch, AnyTable, AnyWalk, Changed, Changes, Field, Goal, Info,
    Number, Place, Route, Search, Spot, Table, Walk,
};
