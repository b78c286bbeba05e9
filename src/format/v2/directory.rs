//! The records that say where a tile's entries and a dictionary's pieces are, and how wide their fields.

use std::ops::Range;

use crate::format::bits::bits_for;
use crate::format::decoder::Layer;
use crate::graph::Level;

pub(super) const TILE_BYTES: usize = 64;
pub(super) const POOLS_BYTES: usize = 40;
/// A block's tile, and its first site.
pub(super) const BLOCK_BYTES: usize = 8;

/// The widths of the fields of an entry, an item of a list, or a part of a row. Each takes whole bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Widths<const N: usize> {
    pub bytes: u8,
    pub bits: [u8; N],
}

impl<const N: usize> Default for Widths<N> {
    fn default() -> Self {
        Self::holding([0; N])
    }
}

impl<const N: usize> Widths<N> {
    /// The narrowest that hold these values.
    pub fn holding(largest: [u64; N]) -> Self {
        let bits = largest.map(bits_for);
        Self { bytes: bits.iter().sum::<u8>().div_ceil(8), bits }
    }

    pub fn append(&self, records: impl ExactSizeIterator<Item = [u64; N]>, bytes: &mut Vec<u8>) {
        let mut at = bytes.len();
        let stride = usize::from(self.bytes);
        bytes.resize(at + records.len() * stride + 16, 0);
        for fields in records {
            let fields = fields.into_iter().zip(self.bits).rev();
            if stride <= 8 {
                let record = fields.fold(0u64, |record, (field, bits)| record << bits | field);
                bytes[at..at + 8].copy_from_slice(&record.to_le_bytes());
            } else {
                let record = fields.fold(0, |record, (field, bits)| record << bits | u128::from(field));
                bytes[at..at + 16].copy_from_slice(&record.to_le_bytes());
            }
            at += stride;
        }
        bytes.truncate(at);
    }

    fn to_bytes(self) -> impl Iterator<Item = u8> {
        [self.bytes].into_iter().chain(self.bits)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        Self { bytes: bytes[0], bits: bytes[1..].first_chunk().copied().unwrap_or([0; N]) }
    }
}

/// Which blocks a tile has as targets, and which its paths start from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Blocks {
    pub targets: Range<u32>,
    pub group: Range<u32>,
}

/// One layer's entries for one tile: a shape, a list and a base for each block of the group.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entries {
    pub at: u64,
    pub widths: Widths<3>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct TileRecord {
    /// Where its dictionary's two [`Pools`] are.
    pub dictionary_at: u64,
    pub blocks: Blocks,
    /// Added to every base of a level.
    pub floor: Level,
    pub entries: [Entries; 2],
}

/// One layer of a dictionary.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pools {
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
    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        let Blocks { targets, group } = &self.blocks;
        let runs =
            [targets.start, targets.end, group.start, group.end].into_iter().flat_map(u32::to_le_bytes);
        let of_layer = |entries: Entries| {
            entries.at.to_le_bytes().into_iter().chain(entries.widths.to_bytes()).chain([0; 4])
        };
        let head = self.dictionary_at.to_le_bytes().into_iter().chain(runs).chain(self.floor.to_le_bytes());
        head.chain(self.entries.into_iter().flat_map(of_layer))
    }

    pub fn from_bytes(bytes: &[u8; TILE_BYTES]) -> Self {
        let run = |at: usize| u32_at(bytes, at)..u32_at(bytes, at + 4);
        let entries =
            |at: usize| Entries { at: u64_at(bytes, at), widths: Widths::from_bytes(&bytes[at + 8..]) };
        Self {
            dictionary_at: u64_at(bytes, 0),
            blocks: Blocks { targets: run(8), group: run(16) },
            floor: u64_at(bytes, 24).cast_signed(),
            entries: [entries(32), entries(48)],
        }
    }

    pub fn pools_at(&self, layer: Layer) -> u64 {
        self.dictionary_at.wrapping_add(layer as u64 * POOLS_BYTES as u64)
    }
}

impl Pools {
    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let places = [self.shapes_at, self.lists_at, self.rows_at, self.chunks_at]
            .into_iter()
            .flat_map(u64::to_le_bytes);
        places.chain(self.item.to_bytes()).chain(self.part.to_bytes()).chain([0; 3])
    }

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
