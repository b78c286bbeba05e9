//! Distributions and measures, counted pattern by pattern from tiles, stored or just filled; formulas; counts of paths;
//! betweenness.

mod betweenness;
mod block_sums;
mod counts;
mod distribution;
mod formula;
mod histogram;
mod lattice;
mod measures;
mod paths;
mod signatures;
mod summary;
mod sums;
mod tally;
mod terms;
mod tiles;
mod total;
mod weights;

pub use distribution::Components;
pub use formula::{Formula, Metric};
pub use measures::{Column, Measures, Weighted};
pub use paths::{PathCount, Paths};
pub use summary::Stats;
pub use total::Total;
