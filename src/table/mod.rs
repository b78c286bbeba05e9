//! The table file: writing it, opening it, and answering from it. `docs/format.md` gives the bytes.

mod bits;
mod blocks;
mod encode;
mod entry;
mod header;
mod matrix;
mod reader;
mod stored;
mod verify;
mod walk;
mod warm;
mod writer;

pub(crate) use encode::EncodedTiles;
pub(crate) use header::{Header, NONE, Part};
pub use matrix::Matrix;
pub use reader::{Info, Table};
pub use walk::Walk;
pub(crate) use writer::{TableWriter, board_sections};

#[cfg(test)]
mod tests;
