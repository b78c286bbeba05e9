//! The table file. `docs/format.md` gives the bytes.

pub(crate) mod bits;
pub(crate) mod blocks;
pub(crate) mod v1;
