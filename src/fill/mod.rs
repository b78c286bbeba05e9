//! Filling a tile with levels and parents: by one of the two engines, or by a textbook search for each target.

mod algorithm;
mod bellman_ford;
mod blocks;
mod dense;
mod filler;
mod floyd_warshall;
mod nodes;
mod pool;
mod prepared;
mod strategy;

pub use algorithm::Algorithm;
pub(crate) use filler::Filler;
pub(crate) use pool::FillerPool;
pub(crate) use prepared::Prepared;
pub(crate) use strategy::{Bounds, Engine, Strategy};

#[cfg(test)]
mod tests;
