//! Whole tiles into a file, and back out of one.
//!
//! Workers cut tiles into fragments (`encode`, `signatures`) and intern them (`interning`) in an `interner`. One thread at a time
//! places those that are new (`dictionary`). That is the full layout; `compact` writes the other.

mod batch;
mod column;
mod compact;
mod container;
mod dictionary;
mod encode;
mod fragments;
mod front;
mod interner;
mod interning;
mod pack;
mod packer;
mod records;
mod signatures;
mod squeeze;
mod tiles;
mod writer;

pub(crate) use batch::Batch;
pub(crate) use compact::{HubEncoder, Hubs};
pub(crate) use encode::Encoder;
pub(crate) use front::Front;
pub(crate) use writer::Writer;

#[cfg(test)]
mod tests;
