//! What a table is about: boards, pieces, graphs and costs.

mod any;
pub(crate) mod board;
mod corners;
pub(crate) mod edge_list;
mod edges;
mod edits;
mod frame;
mod ground;
mod hex;
mod layout;
mod moves;
pub(crate) mod node_names;
pub(crate) mod notation;
mod origin;
mod piece;
mod pose;
mod ruleset;
pub(crate) mod square;
mod topology;
mod weights;

pub use any::AnyRules;
pub use board::Board;
pub use corners::Corners;
pub use edge_list::EdgeList;
pub(crate) use edge_list::{Names, counted_from, no_such_number};
pub(crate) use edges::Edges;
pub(crate) use edits::{Edits, Grounds};
pub use frame::Frame;
pub(crate) use ground::{Exits, Ground, sector};
pub use hex::Hex;
pub use layout::Layout;
pub(crate) use moves::LINK;
pub use moves::{Move, Step};
pub use notation::Notation;
pub(crate) use origin::{Origin, Shaping};
pub use piece::Piece;
pub use pose::{Heading, Pose};
pub use ruleset::Rules;
pub use square::{Marker, Square};
pub(crate) use topology::Topology;
pub use topology::Wrap;
pub use weights::Weights;

pub use crate::cost::Cost;
