//! The rayon driver: planning a table, filling its tiles on all cores, and writing them in order.

mod boards;
mod builder;
mod compact;
mod compact_sample;
mod driver;
mod estimate;
mod files;
mod layouts;
mod merge;
mod on_demand;
mod plan;
mod planner;
mod progress;
mod room;
mod sample;
mod shard;

pub use builder::{Builder, THREADS, on_new_pool};
pub(crate) use driver::{each_table, in_order, on_idle_threads};
pub use estimate::Estimate;
pub use files::Built;
#[cfg(test)]
pub(crate) use merge::merge_with;
pub use merge::{Merged, merge};
pub use on_demand::TableOnDemand;
pub(crate) use plan::Plan;
pub(crate) use planner::Planner;
pub(crate) use progress::Advance;
pub use progress::Progress;
pub use shard::Shard;
