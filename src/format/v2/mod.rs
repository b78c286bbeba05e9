//! Version 2's header and front, and its full layout, in which tiles are made of small fragments, and each fragment is stored once.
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
//! `view` has the steps from one fragment to the next. `shortcut`, `pairs`, `cross`, `follow`, `goal_map`, `fields` and
//! `within` take them in the order that suits one kind of question, and `decoder` says which serves what.

mod cross;
mod decoder;
pub(crate) mod directory;
mod fields;
mod follow;
mod front;
mod goal_map;
pub(crate) mod header;
pub(crate) mod packed;
mod pairs;
mod reader;
mod shortcut;
pub(crate) mod site_map;
pub(crate) mod tiles;
pub(crate) mod view;
mod within;

pub(crate) use front::FrontReader;
pub(crate) use reader::Reader;
