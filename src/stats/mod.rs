//! Distributions and measures, counted pattern by pattern from tiles, stored or just filled; formulas; counts of paths.

mod counts;
mod formula;
mod histogram;
mod lattice;
mod measures;
mod paths;
mod sources;
mod states;
mod summary;
mod sums;
mod tally;
mod terms;
mod total;

pub use formula::{Formula, Metric};
pub use measures::{Column, Measures};
pub use paths::{PathCount, Paths};
pub use sources::Components;
pub use summary::Stats;
pub use total::Total;
