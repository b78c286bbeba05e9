//! Whole tiles into a file, and back out of one.

mod container;
mod packer;
mod v1;
mod v2;
mod writer;

pub(crate) use writer::{Batch, Version, Writer};

#[cfg(test)]
mod tests;
