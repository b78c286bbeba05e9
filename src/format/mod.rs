//! The table file, over numbered sites. `docs/format.md` gives the bytes.
//!
//! `container` and `body` are what every version shares. Each version has one writer, and one
//! [`Decoder`](decoder::Decoder) through which every answer is read. [`TableFile`] picks the version.

mod bits;
mod body;
mod container;
mod contents;
mod cross;
mod decoder;
mod fault;
mod file;
mod lookups;
mod sections;
mod stored_rules;
mod v1;
mod v2;
mod writer;

pub(crate) use contents::{Contents, Part};
pub(crate) use cross::{Goal, Start};
pub(crate) use decoder::Layer;
pub(crate) use fault::{Damage, Fault};
pub(crate) use file::{TableFile, Towards};
pub(crate) use sections::Section;
pub(crate) use stored_rules::fingerprint;
pub(crate) use v2::MapSink;
pub(crate) use writer::{Batch, Version, Writer};

#[cfg(test)]
mod tests;
