//! What a table is about: boards, pieces, graphs and costs.

mod any;
mod board;
mod corners;
mod edge_list;
mod edges;
mod moves;
mod notation;
mod piece;
mod pose;
mod ruleset;
mod shape;
mod square;
mod weights;

pub use any::AnyRules;
pub use board::Board;
pub(crate) use board::check_size;
pub use corners::Corners;
pub use edge_list::EdgeList;
pub(crate) use edge_list::{NamedEdges, Names, counted_from, no_such_number};
pub(crate) use edges::Edges;
pub(crate) use moves::LINK;
pub use moves::{Move, Step};
pub use notation::{Marker, Notation};
pub use piece::Piece;
pub use pose::{Heading, Pose};
pub use ruleset::Rules;
pub(crate) use shape::Shape;
pub use shape::Wrap;
pub use square::Square;
pub(crate) use square::file_and_rank;
pub use weights::Weights;

pub use crate::cost::Cost;
