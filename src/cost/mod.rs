//! Exact costs and distances.

mod arithmetic;
mod exact;
mod list;
pub(crate) mod text;

pub use exact::Cost;
pub(crate) use exact::{common_unit, gcd};
pub(crate) use list::CostList;
pub(crate) use text::Rounding;
