//! The table file: writing it, opening it, and answering from it. `docs/format.md` gives the bytes.

mod matrix;
mod reader;
mod verify;
mod walk;
mod warm;

pub(crate) use crate::format::v1::encode::EncodedTiles;
pub(crate) use crate::format::v1::header::{Header, NONE, Part};
pub(crate) use crate::format::v1::writer::{TableWriter, board_sections};
pub use matrix::Matrix;
pub use reader::{Info, Table};
pub use walk::Walk;

#[cfg(test)]
mod tests;
