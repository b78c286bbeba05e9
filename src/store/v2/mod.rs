//! Version 2. Workers cut tiles into pieces (`encode`, `states`) and file them (`filing`) in a `catalogue`. One
//! thread at a time places those that are new (`dictionary`).

mod catalogue;
mod column;
mod dictionary;
mod encode;
mod filing;
mod front;
mod pack;
mod pieces;
mod records;
mod squeeze;
mod states;
mod tiles;
mod writer;

pub(super) use catalogue::Desk;
pub(super) use dictionary::MEMORY_BYTES;
pub(super) use encode::Encoder;
pub(super) use filing::FiledTile;
pub(super) use front::front;
pub(super) use writer::Writer;

use super::Version;

pub(super) const VERSION: Version = Version {
    number: 2,
    refusal: |_| None,
    keeps_ties: false,
    has_blocks: true,
    group_sites: Some(32),
    batches_ahead: 16,
    writer_bytes: MEMORY_BYTES as u64,
};
