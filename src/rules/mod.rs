//! What a table is about: boards, pieces, graphs and costs, and how they are written.

mod any;
mod board;
#[cfg(not(read_only))]
mod built_in;
#[cfg(not(read_only))]
mod column_names;
mod corners;
#[cfg(not(read_only))]
mod edge_file;
mod edge_list;
mod edges;
#[cfg(not(read_only))]
mod graph_file;
mod legend;
#[cfg(not(read_only))]
mod loader;
#[cfg(not(read_only))]
mod map;
mod moves;
mod notation;
mod piece;
#[cfg(not(read_only))]
mod piece_file;
mod pose;
#[cfg(not(read_only))]
mod questions;
mod ruleset;
mod shape;
mod sizes;
mod square;
mod weights;

pub use any::AnyRules;
pub use board::Board;
pub use corners::Corners;
pub use edge_list::EdgeList;
pub(crate) use edge_list::{Names, counted_from, no_such_number};
pub(crate) use edges::Edges;
pub use legend::Legend;
pub(crate) use moves::LINK;
pub use moves::{Move, Step};
pub use notation::{Marker, Notation};
pub use piece::Piece;
pub use pose::{Heading, Pose};
pub use ruleset::Rules;
pub(crate) use shape::Shape;
pub use shape::Wrap;
pub use sizes::parse_sizes;
pub use square::Square;
pub use weights::Weights;
#[cfg(not(read_only))]
pub use {
    loader::Loader,
    map::Map,
    questions::{Entry, NamedQuestions, Question, Questions, Scenario},
};

pub use crate::cost::Cost;
