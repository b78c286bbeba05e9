//! Whole tiles into a file, and back out of one.

mod container;
mod packer;
mod v1;
mod v2;
mod version;
mod writer;

pub(crate) use version::Version;
pub(crate) use writer::{Batch, Encoder, Writer};

#[cfg(test)]
mod tests;
