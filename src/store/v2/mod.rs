//! Version 2. Workers cut tiles into pieces (`encode`), and those that are new are kept (`dictionary`).

mod column;
mod dictionary;
mod encode;
mod front;
mod pieces;
mod records;
mod squeeze;
mod tiles;
mod writer;

pub(super) use dictionary::MEMORY_BYTES;
pub(super) use encode::Encoder;
pub(super) use front::front;
pub(super) use pieces::TilePieces;
pub(super) use writer::Writer;

use super::Version;

pub(super) const VERSION: Version = Version {
    number: 2,
    refusal: |_| None,
    keeps_ties: false,
    group_sites: Some(32),
    writer_bytes: MEMORY_BYTES as u64,
};
