//! Version 1, for readers that were written from its description.

mod encode;
mod tiles;
mod writer;

pub(super) use encode::EncodedTiles;
pub(super) use writer::{Writer, front};
