//! What a table is about: squares, boards, pieces and costs, and how they are written.

mod board;
mod corners;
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

pub use crate::cost::Cost;
pub(crate) use crate::cost::{common_unit, write_fraction};
pub use board::Board;
pub use corners::Corners;
pub use legend::Legend;
pub use map::Map;
pub use moves::{Move, Step};
pub use piece::Piece;
pub use questions::{Entry, Question, Questions, Scenario};
pub use ruleset::Rules;
pub(crate) use shape::Shape;
pub use shape::Wrap;
pub use sizes::parse_sizes;
pub use square::{Notation, Square};
