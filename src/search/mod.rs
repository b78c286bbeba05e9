//! Finding levels and parents: the tile engine, and the textbook searches that check it.

mod algorithm;
mod dense;
mod engine;
mod filler;
mod single;
pub(crate) mod textbook;

pub use algorithm::Algorithm;
pub(crate) use filler::{Filler, Subject, Wanted};
pub use single::{Route, Search};

#[cfg(test)]
mod tests;
