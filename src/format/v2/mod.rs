//! Version 2: tiles are made of small pieces, and each piece is stored once.
//!
//! Sites are cut into **blocks**, and a tile is a run of whole blocks. Seen from afar, a block looks
//! the same from many tiles, and like many other blocks.
//!
//! ```text
//! entry = entries[tile of goal][block of start]     a base, a shape and a list
//! cell  = entry.shape[place of start, pose]         an offset and a class
//! part  = entry.list[cell.class][block of goal]     a least delta and a chunk
//! value = entry.base + cell.offset + part.least + part.chunk[place of goal]
//! ```
//!
//! Workers cut tiles into pieces (`encode`), and one thread keeps those that are new (`dictionary`).
//! `view` has the steps from one piece to the next. `decoder` reads any value with them; `shortcut`, `pairs`,
//! `follow` and `goal_map` take them in the order that suits one kind of question; `reader` and `tiles`
//! read whole things.

mod column;
mod decoder;
mod dictionary;
mod directory;
mod encode;
mod follow;
mod front;
mod goal_map;
mod header;
mod packed;
mod pairs;
mod pieces;
mod reader;
mod shortcut;
mod site_map;
mod squeeze;
mod tiles;
mod view;
mod writer;

pub(crate) use decoder::Reader;
pub(crate) use dictionary::MEMORY_BYTES;
pub(crate) use encode::Encoder;
pub(crate) use front::front;
pub(crate) use goal_map::MapSink;
pub(crate) use pieces::TilePieces;
pub(crate) use view::{Lane, View};
pub(crate) use writer::Writer;
