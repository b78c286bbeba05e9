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
pub(super) use answerer::Sealed;
pub(super) use batches::check_length;
pub use field::AnyField;
pub(super) use field::in_goals;
pub use goal::AnyGoal;
pub(super) use next::by_goal;
pub use number::Number;
pub use search::AnySearch;
pub(super) use table::kept;
pub use table::{AnyTable, Place};
pub use walk::{AnyRoute, AnyWalk};
