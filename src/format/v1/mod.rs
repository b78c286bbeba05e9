//! Version 1: each tile has bit-packed arrays of its own. It holds boards whose pieces have no heading.

mod decoder;
mod encode;
mod entry;
mod header;
mod reader;
mod writer;

pub(crate) use decoder::{Reader, View};
pub(crate) use encode::EncodedTiles;
pub(crate) use writer::{Writer, front};
