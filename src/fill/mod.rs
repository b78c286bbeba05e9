//! Filling a tile with levels and parents: by the engine, or by a textbook search for each target.

mod algorithm;
mod bellman_ford;
mod dense;
mod filler;
mod floyd_warshall;
mod nodes;
mod prepared;

pub use algorithm::Algorithm;
pub(crate) use filler::Filler;
pub(crate) use prepared::Prepared;

#[cfg(test)]
mod tests;
