//! The faces of a table: numbers, names or squares in; costs and steps out. `format` does the reading.

mod any;
mod board;
mod changed;
mod field;
mod goal;
mod info;
mod search;
mod trail;
pub(crate) mod verify;
mod walk;

pub use any::{Answerer, AnyField, AnyGoal, AnyRoute, AnySearch, AnyTable, AnyWalk, Number, Place};
pub use board::Table;
pub use changed::{Changed, Changes, Spot};
pub use field::Field;
pub use goal::Goal;
pub use info::Info;
pub use search::Search;
pub use walk::{Route, Walk};
