//! Writing the records of the directory and of a dictionary.

use super::packer::bits_for;
use crate::format::v2::directory::{Blocks, Entries, Pools, TileRecord, Widths};

impl<const N: usize> Widths<N> {
    /// The narrowest that hold these values.
    pub fn holding(largest: [u64; N]) -> Self {
        let bits = largest.map(bits_for);
        Self { bytes: bits.iter().sum::<u8>().div_ceil(8), bits }
    }

    #[inline(always)]
    pub fn append(&self, records: impl ExactSizeIterator<Item = [u64; N]>, bytes: &mut Vec<u8>) {
        let (start, stride) = (bytes.len(), usize::from(self.bytes));
        let length = records.len() * stride;
        bytes.resize(start + length + 16, 0);
        let room = &mut bytes[start..];
        let mut at = 0;
        for fields in records {
            if stride < 8 {
                let mut record = 0;
                (0..N).rev().for_each(|field| record = record << self.bits[field] | fields[field]);
                room[at..at + 8].copy_from_slice(&record.to_le_bytes());
            } else {
                let mut record = 0;
                (0..N)
                    .rev()
                    .for_each(|field| record = record << self.bits[field] | u128::from(fields[field]));
                room[at..at + 16].copy_from_slice(&record.to_le_bytes());
            }
            at += stride;
        }
        bytes.truncate(start + length);
    }

    fn to_bytes(self) -> impl Iterator<Item = u8> {
        [self.bytes].into_iter().chain(self.bits)
    }
}

impl TileRecord {
    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        let Blocks { targets, group } = &self.blocks;
        let runs =
            [targets.start, targets.end, group.start, group.end].into_iter().flat_map(u32::to_le_bytes);
        let of_layer = |entries: Entries| {
            entries.at.to_le_bytes().into_iter().chain(entries.widths.to_bytes()).chain([0; 4])
        };
        let head =
            self.dictionary_at.to_le_bytes().into_iter().chain(runs).chain(self.baseline.to_le_bytes());
        head.chain(self.entries.into_iter().flat_map(of_layer))
    }
}

impl Pools {
    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let places = [self.shapes_at, self.lists_at, self.rows_at, self.chunks_at]
            .into_iter()
            .flat_map(u64::to_le_bytes);
        places.chain(self.item.to_bytes()).chain(self.part.to_bytes()).chain([0; 3])
    }
}
