//! Reading the table file, over numbered sites. `docs/format.md` gives the bytes.
//!
//! `container` and `body` are what every version shares. Each version has a [`Decoder`], by whose
//! steps any answer can be read; the newest has shorter ways too. [`TableFile`] picks the version.

pub(crate) mod bits;
pub(crate) mod body;
pub(crate) mod container;
mod contents;
mod cross;
mod decoder;
mod fault;
mod file;
mod lookups;
pub(crate) mod sections;
pub(crate) mod stored_rules;
pub(crate) mod v1;
pub(crate) mod v2;

pub(crate) use contents::{Contents, Part};
pub(crate) use cross::{Goal, Start};
pub(crate) use decoder::{Address, Decoder, Layer};
pub(crate) use fault::{Damage, Fault};
pub(crate) use file::{Reader, TableFile, Towards};
pub(crate) use sections::Section;
pub(crate) use stored_rules::fingerprint;
pub(crate) use v2::MapSink;
