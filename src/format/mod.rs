//! Reading the table file, over numbered sites. `docs/format.md` gives the bytes.
//!
//! [`TableFile`] is the one door for questions. It hands each to the [`Decoder`](decoder::Decoder) of the file's
//! layout. `container` and `body` are what every layout shares. Only `store`, which writes them, knows a layout's records.

pub(crate) mod bits;
pub(crate) mod body;
mod column;
pub(crate) mod compact;
pub(crate) mod container;
mod contents;
mod decoder;
mod fault;
mod field_levels;
mod file;
mod gathered_field;
mod lookups;
mod map_sections;
pub(crate) mod sections;
pub(crate) mod stored_rules;
mod v1;
pub(crate) mod v2;

pub(crate) use container::NEWEST_VERSION;
pub(crate) use contents::{Contents, Part};
pub(crate) use decoder::{Address, End, Layer, MapSink, PAIRS_AT_ONCE};
pub(crate) use fault::{Damage, Fault};
pub(crate) use field_levels::{FieldLevels, FoldedArrays};
pub(crate) use file::{TableFile, Towards};
pub(crate) use sections::Section;
