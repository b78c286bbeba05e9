//! Questions, in three layers. A `backend` is a stored table, a changed one or a search, and gives a few primitives.
//! `questions` has every question once, over those. The public types are thin faces: `answerer` by numbers and names,
//! and `squares` by squares and poses.

mod answerer;
pub(crate) mod backend;
mod questions;
mod squares;

pub use answerer::{Answerer, AnySearch, AnyTable, Changed};
pub use questions::UNSHARED_ANSWERS;
pub use questions::{
    AnyField, AnyGoal, AnyRoute, AnyWalk, Changes, Info, Number, Place, Questions, Spot, Straight,
};
pub use squares::{BySquares, Field, Goal, Route, Search, Table, Walk};
