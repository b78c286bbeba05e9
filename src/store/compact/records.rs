//! Writing an array of records in as few bits as they need.

use crate::store::packer::{Packer, bits_for};

/// The least and the greatest of each field, and how many records there are.
pub(super) struct Extent<const N: usize> {
    pub least: [i64; N],
    pub most: [i64; N],
    count: usize,
}

impl<const N: usize> Extent<N> {
    pub fn new() -> Self {
        Self { least: [i64::MAX; N], most: [i64::MIN; N], count: 0 }
    }

    /// Makes room for a value in a field, with no more records.
    #[inline(always)]
    pub fn widen(&mut self, field: usize, value: i64) {
        (self.least[field], self.most[field]) = (self.least[field].min(value), self.most[field].max(value));
    }

    #[inline(always)]
    pub fn count_one(&mut self) {
        self.count += 1;
    }

    /// The section. `each` must hand over every record that was counted.
    #[inline(always)]
    pub fn pack(&self, each: impl FnOnce(&mut dyn FnMut([i64; N]))) -> Vec<u8> {
        let least: [i64; N] =
            std::array::from_fn(
                |field| if self.least[field] > self.most[field] { 0 } else { self.least[field] },
            );
        let bits: [u8; N] = std::array::from_fn(|field| {
            bits_for(self.most[field].max(least[field]).abs_diff(least[field])).max(1)
        });
        let head = least.iter().zip(bits).flat_map(|(&least, bits)| [least, bits.into()]);
        let mut bytes = Vec::from_iter(head.flat_map(i64::to_le_bytes));
        let start = bytes.len();
        let end = start + (self.count * bits.iter().copied().map(usize::from).sum::<usize>()).div_ceil(8);
        bytes.resize(end + 8, 0);
        let mut packer = Packer::new(&mut bytes[start..]);
        each(&mut |record| {
            (0..N).for_each(|field| packer.push_any(record[field].abs_diff(least[field]), bits[field]))
        });
        bytes.truncate(end);
        bytes
    }
}

/// The section of these records.
pub(super) fn section<const N: usize>(records: impl Iterator<Item = [i64; N]> + Clone) -> Vec<u8> {
    let mut extent = Extent::new();
    for record in records.clone() {
        (0..N).for_each(|field| extent.widen(field, record[field]));
        extent.count_one();
    }
    extent.pack(|put| records.for_each(put))
}
