//! Where the fragments of one layer that some tiles share will lie: in order of first use.

use std::io;

use super::interner::{Interned, Sort, Stripes};
use super::interning::InternedLayer;
use crate::format::v2::directory::{Pools, Widths};
use crate::tile::INDEX_BYTES;

/// For each [`Sort`], the bytes in an interner of one of the items that its places count, as a power of two.
const ITEM_SHIFTS: [u32; 4] = [0, 2, 4, 0];

/// Fragments are gathered into writes of about this many bytes, which stay in the cache.
const WRITE_BYTES: usize = 256 << 10;

const UNPLACED: u32 = u32::MAX;

/// The fragments of one sort.
#[derive(Default)]
struct Placed {
    /// By id.
    places: Vec<u32>,
    order: Vec<u32>,
    items: u64,
}

impl Placed {
    fn add(&mut self, fragments: &[Interned], item_shift: u32) {
        let ids = fragments.iter().map(|fragment| fragment.id as usize + 1).max().unwrap_or(0);
        self.places.resize(self.places.len().max(ids), UNPLACED);
        for fragment in fragments {
            let place = &mut self.places[fragment.id as usize];
            if *place == UNPLACED {
                *place = self.items as u32;
                self.items += u64::from(fragment.bytes >> item_shift);
                self.order.push(fragment.id);
            }
        }
    }

    #[inline(always)]
    fn place(&self, id: u32) -> u64 {
        self.places[id as usize].into()
    }
}

#[derive(Default)]
pub(super) struct Dictionary {
    /// For each [`Sort`].
    sorts: [Placed; 4],
    largest_least: u64,
}

impl Dictionary {
    /// Places a tile's new fragments, and appends its entries to `bytes`.
    pub fn add(&mut self, layer: &InternedLayer, bytes: &mut Vec<u8>) -> io::Result<Widths<3>> {
        for ((placed, fragments), item_shift) in self.sorts.iter_mut().zip(&layer.introduced).zip(ITEM_SHIFTS)
        {
            placed.add(fragments, item_shift);
            if placed.items >= UNPLACED.into() {
                return Err(io::Error::other("one tile takes more than 4 GB; use a smaller board"));
            }
        }
        self.largest_least = self.largest_least.max(layer.largest_least);
        let [shapes, lists, ..] = &self.sorts;
        let entries = layer
            .entries
            .iter()
            .map(|entry| [shapes.place(entry.shape), lists.place(entry.list), entry.base]);
        let all_bits =
            entries.clone().fold([0; 3], |all, entry| std::array::from_fn(|field| all[field] | entry[field]));
        let widths = Widths::holding(all_bits);
        widths.append(entries, bytes);
        Ok(widths)
    }

    /// What its fragments take in an interner.
    pub fn memory(&self) -> usize {
        let of_sort = |(placed, shift): (&Placed, u32)| {
            (placed.items << shift) as usize + INDEX_BYTES * placed.order.len()
        };
        self.sorts.iter().zip(ITEM_SHIFTS).map(of_sort).sum()
    }

    /// Where the pools would be if they were written from `at` on, and where they would end.
    pub fn pools(&self, at: u64) -> (Pools, u64) {
        let [shapes, lists, rows, chunks] = self.sorts.each_ref().map(|placed| placed.items);
        let item = Widths::holding([rows.saturating_sub(1)]);
        let part = Widths::holding([chunks.saturating_sub(1), self.largest_least]);
        let lists_at = at + shapes;
        let rows_at = lists_at + lists * u64::from(item.bytes);
        let chunks_at = rows_at + rows * u64::from(part.bytes);
        (Pools { shapes_at: at, lists_at, rows_at, chunks_at, item, part }, chunks_at + chunks)
    }

    /// Writes the pools from `at` on, and forgets them.
    pub fn drain(
        &mut self,
        at: u64,
        stripes: &[Stripes; 4],
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<Pools> {
        let (pools, _) = self.pools(at);
        let [_, _, rows, chunks] = &self.sorts;
        let mut bytes = Vec::new();
        for sort in [Sort::Shape, Sort::List, Sort::Row, Sort::Chunk] {
            let held = stripes[sort as usize].hold();
            for &id in &self.sorts[sort as usize].order {
                match sort {
                    Sort::Shape | Sort::Chunk => bytes.extend_from_slice(held.get(id)),
                    Sort::List => pools.item.append(held.items(id).map(|row| [rows.place(row)]), &mut bytes),
                    Sort::Row => {
                        let parts = held.parts(id).map(|[chunk, least]| [chunks.place(chunk as u32), least]);
                        pools.part.append(parts, &mut bytes);
                    }
                }
                if bytes.len() >= WRITE_BYTES {
                    write(&bytes)?;
                    bytes.clear();
                }
            }
        }
        write(&bytes)?;
        for placed in &mut self.sorts {
            placed.places.clear();
            placed.order.clear();
            placed.items = 0;
        }
        self.largest_least = 0;
        Ok(pools)
    }
}
