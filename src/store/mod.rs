//! Whole tiles into a file, and back out of one.
//!
//! Workers cut tiles into pieces (`encode`, `states`) and file them (`filing`) in a `catalogue`. One thread at a time
//! places those that are new (`dictionary`).

mod batch;
mod catalogue;
mod column;
mod container;
mod dictionary;
mod encode;
mod filing;
mod front;
mod pack;
mod packer;
mod pieces;
mod records;
mod squeeze;
mod states;
mod tiles;
mod writer;

pub(crate) use batch::Batch;
pub(crate) use encode::Encoder;
pub(crate) use front::Front;
pub(crate) use writer::Writer;

#[cfg(test)]
mod tests;
