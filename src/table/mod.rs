//! The faces of a table: squares in, costs and steps out. `format` does the reading.

mod board;
mod info;
mod matrix;
mod search;
mod trail;
mod verify;
mod walk;

pub use board::Table;
pub use info::Info;
pub use matrix::Matrix;
pub use search::{Route, Search};
pub(crate) use verify::verify;
pub use walk::Walk;
