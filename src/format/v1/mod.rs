//! Version 1, which is read and no longer written. Each tile has bit-packed arrays of its own. It holds boards whose
//! pieces have no heading.

mod decoder;
mod entry;
mod header;

pub(super) use decoder::Reader;
