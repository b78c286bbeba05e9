//! Version 1: each tile has bit-packed arrays of its own.

pub(crate) mod encode;
pub(crate) mod entry;
pub(crate) mod header;
pub(crate) mod stored;
pub(crate) mod writer;
