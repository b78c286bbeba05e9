//! What a table is about: squares, boards, pieces and costs, and how they are written.

mod board;
mod cost;
mod legend;
mod map;
mod moves;
mod piece;
mod piece_file;
mod questions;
mod ruleset;
mod shape;
mod sizes;
mod square;

pub use board::{Board, Wrap};
pub use cost::Cost;
pub(crate) use cost::{common_unit, write_fraction};
pub use legend::Legend;
pub use map::Map;
pub use moves::{Move, Step};
pub use piece::{Corners, Piece};
pub use questions::{Entry, Question, Questions, Scenario};
pub use ruleset::Rules;
pub(crate) use shape::Shape;
pub use sizes::parse_sizes;
pub use square::{Notation, Square};
