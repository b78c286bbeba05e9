//! Version 1: each tile has bit-packed arrays of its own. It holds boards whose pieces have no heading.

mod decoder;
pub(crate) mod entry;
pub(crate) mod header;
mod reader;

pub(crate) use decoder::Reader;
