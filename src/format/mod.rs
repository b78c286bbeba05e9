//! Reading the table file, over numbered sites. `docs/format.md` gives the bytes.
//!
//! `container` and `body` are what every version shares. Each version has a [`Decoder`](decoder::Decoder), by whose
//! steps any answer can be read. Version 2 also has readers of its own for one distance (`shortcut`), a path (`follow`),
//! a goal's map (`goal_map`), a range (`within`) and `fields`. [`TableFile`] picks the version.

pub(crate) mod bits;
pub(crate) mod body;
pub(crate) mod container;
pub(crate) mod contents;
mod cross;
pub(crate) mod decoder;
mod fault;
mod field_levels;
pub(crate) mod file;
mod lookups;
pub(crate) mod sections;
pub(crate) mod stored_rules;
pub(crate) mod v1;
pub(crate) mod v2;

pub(crate) use contents::Contents;
pub(crate) use cross::{Goal, Start};
pub(crate) use decoder::Layer;
pub(crate) use fault::{Damage, Fault};
pub(crate) use field_levels::{FieldLevels, FoldedArrays};
pub(crate) use file::with_source;
pub(crate) use file::{TableFile, Towards};
pub(crate) use sections::Section;
pub(crate) use v2::{Fields, MapSink};
