//! Distance distributions, counted pattern by pattern from tiles, stored or just filled.

mod counts;
mod histogram;
mod lattice;
mod sources;
mod states;
mod summary;
mod tally;

pub use summary::{Stats, Total};
