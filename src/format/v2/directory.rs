//! The records that say where a tile's entries and a dictionary's fragments are, and how wide their fields.

use std::ops::Range;

use crate::format::decoder::Layer;
use crate::graph::Level;

pub(crate) const TILE_BYTES: usize = 64;
pub(crate) const POOLS_BYTES: usize = 40;
/// A block's tile, and its first site.
pub(crate) const BLOCK_BYTES: usize = 8;

/// The widths of the fields of an entry, an item of a list, or a part of a row. Each takes whole bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Widths<const N: usize> {
    pub bytes: u8,
    pub bits: [u8; N],
}

impl<const N: usize> Default for Widths<N> {
    fn default() -> Self {
        Self { bytes: 0, bits: [0; N] }
    }
}

impl<const N: usize> Widths<N> {
    fn from_bytes(bytes: &[u8]) -> Self {
        Self { bytes: bytes[0], bits: bytes[1..].first_chunk().copied().unwrap_or([0; N]) }
    }
}

/// Which blocks a tile has as targets, and which its paths start from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blocks {
    pub targets: Range<u32>,
    pub group: Range<u32>,
}

/// One layer's entries for one tile: a shape, a list and a base for each block of the group.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entries {
    pub at: u64,
    pub widths: Widths<3>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TileRecord {
    /// Where its dictionary's two [`Pools`] are.
    pub dictionary_at: u64,
    pub blocks: Blocks,
    /// Added to every base of a level.
    pub baseline: Level,
    pub entries: [Entries; 2],
}

/// One layer of a dictionary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pools {
    pub shapes_at: u64,
    pub lists_at: u64,
    pub rows_at: u64,
    pub chunks_at: u64,
    /// A row.
    pub item: Widths<1>,
    /// A chunk, and the least delta.
    pub part: Widths<2>,
}

fn u64_at(bytes: &[u8], at: usize) -> u64 {
    bytes[at..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word))
}

fn u32_at(bytes: &[u8], at: usize) -> u32 {
    bytes[at..].first_chunk().map_or(0, |word| u32::from_le_bytes(*word))
}

impl TileRecord {
    pub fn from_bytes(bytes: &[u8; TILE_BYTES]) -> Self {
        let run = |at: usize| u32_at(bytes, at)..u32_at(bytes, at + 4);
        let entries =
            |at: usize| Entries { at: u64_at(bytes, at), widths: Widths::from_bytes(&bytes[at + 8..]) };
        Self {
            dictionary_at: u64_at(bytes, 0),
            blocks: Blocks { targets: run(8), group: run(16) },
            baseline: u64_at(bytes, 24).cast_signed(),
            entries: [entries(32), entries(48)],
        }
    }

    pub fn pools_at(&self, layer: Layer) -> u64 {
        self.dictionary_at.wrapping_add(layer as u64 * POOLS_BYTES as u64)
    }
}

impl Pools {
    pub fn from_bytes(bytes: &[u8; POOLS_BYTES]) -> Self {
        Self {
            shapes_at: u64_at(bytes, 0),
            lists_at: u64_at(bytes, 8),
            rows_at: u64_at(bytes, 16),
            chunks_at: u64_at(bytes, 24),
            item: Widths::from_bytes(&bytes[32..]),
            part: Widths::from_bytes(&bytes[34..]),
        }
    }
}
