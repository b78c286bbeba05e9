//! Writing a compact table.
//!
//! Workers `encode` tiles in any order, into one `Hubs` in memory. `write` then places each fragment where a block's entries
//! first use it, so the bytes do not depend on that order, and what one question reads lies close together.

mod chunks;
mod copy;
mod encode;
mod front;
mod records;
mod steps;
mod write;

use std::sync::OnceLock;

pub(crate) use self::encode::HubEncoder;
use super::interner::Stripes;
use crate::format::compact::Region;
use crate::graph::Level;

/// What one tile has for one block, by ids.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// [`UNREACHABLE`](crate::graph::UNREACHABLE) if there is no path between the two.
    base: Level,
    shape: u32,
    /// The id of a list, or [`ONE_CHUNK`] plus the id of a chunk.
    list: u32,
}

const ONE_CHUNK: u32 = 1 << 31;

/// The tiles of a compact table that have been filled so far.
pub(crate) struct Hubs<'a> {
    regions: &'a [Region],
    /// For each set and each tile, an entry for each block of its region.
    sets: Vec<Vec<OnceLock<Box<[Entry]>>>>,
    shapes: Stripes,
    /// Each is the ids of its chunks.
    lists: Stripes,
    chunks: Stripes,
}

impl<'a> Hubs<'a> {
    pub fn new(regions: &'a [Region], sets: usize) -> Self {
        let tiles = regions.last().map_or(0, |region| region.tiles.end as usize);
        let [shapes, lists, chunks] = Default::default();
        Self { regions, sets: vec![vec![OnceLock::new(); tiles]; sets], shapes, lists, chunks }
    }

    pub fn has(&self, set: usize, tile: u32) -> bool {
        self.get(set, tile).is_some()
    }

    pub fn get(&self, set: usize, tile: u32) -> Option<&[Entry]> {
        self.sets[set][tile as usize].get().map(|entries| &**entries)
    }

    pub fn put(&self, set: usize, tile: u32, entries: Box<[Entry]>) {
        self.sets[set][tile as usize].get_or_init(|| entries);
    }

    /// About what the fragments take in a file, and how many there are.
    pub fn fragments(&self) -> (u64, u64) {
        let [shapes, lists, chunks] = [&self.shapes, &self.lists, &self.chunks].map(Stripes::totals);
        (shapes.0 + lists.0 * 3 / 4 + chunks.0, shapes.1 + lists.1 + chunks.1)
    }
}
