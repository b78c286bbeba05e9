//! The compact layout: levels to and from the hubs on nested cuts, and no parents.
//!
//! Each region has some **tiles** of hubs. A block has an **entry** for each tile of each region that holds it, from the
//! root down, so the tiles that two blocks have in common are the first few of each. A shortest path passes a hub of one of
//! those, inside that tile's region:
//!
//! ```text
//! level(s, t)   = the least, over their common tiles and each lane of those, of to(s, lane) + from(lane, t)
//! to(s, lane)   = entry.base + cell.offset + entry.list[cell.class][lane],  where cell = entry.shape[place of s]
//! ```
//!
//! `from` is read in the same way, from entries of its own unless every step can be undone at its own cost. The two bases
//! bound a tile from below, so most tiles are never opened.
//!
//! `pair` finds one level, `fan` the levels between one end and whole blocks, and `walker` the moves of a path.

mod decoder;
mod fan;
pub(crate) mod fragments;
mod pair;
mod reader;
pub(crate) mod records;
mod regions;
mod walker;

pub(crate) use reader::Reader;
pub(crate) use regions::{Region, for_each_entry};

/// The most hubs in a tile, each of which has a lane.
pub(crate) const TILE_HUBS: usize = 32;
/// The most nodes in a block.
pub(crate) const BLOCK_NODES: usize = 64;
/// A step says of so many of the next steps whether they can follow it.
pub(crate) const SKIP_BITS: usize = 12;
