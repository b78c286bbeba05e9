//! Tables and searches of any rules, asked by numbers. The faces for boards stand on these.

mod answerer;
mod batches;
mod derived;
mod field;
mod goal;
mod neighbours;
mod next;
mod number;
mod search;
mod table;
mod walk;
mod within;

pub use answerer::Answerer;
pub use field::AnyField;
pub use goal::AnyGoal;
pub use number::Number;
pub use search::AnySearch;
pub use table::{AnyTable, Place};
pub use walk::{AnyRoute, AnyWalk};
