//! Finding levels and parents: the tile engine, and the textbook searches that check it.

mod algorithm;
mod dense;
mod engine;
mod filler;
mod prepared;
pub(crate) mod textbook;

pub use algorithm::Algorithm;
pub(crate) use filler::Filler;
pub(crate) use prepared::{Prepared, levels_from};

#[cfg(test)]
mod tests;
