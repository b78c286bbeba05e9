//! The pieces of one layer that some tiles share, numbered in order of first use.

use std::io;

use bytemuck::{Pod, cast_slice};

use super::pieces::LayerPieces;
use crate::format::v2::directory::{Pools, Widths};
use crate::tile::{Index, hash};

/// A dictionary is written out, and a new one begun, once its two layers take this much memory.
/// The unit tests' tables are small, so they get a size that they can reach.
pub(crate) const MEMORY_BYTES: usize = if cfg!(test) { 48 << 10 } else { 64 << 20 };

/// About what a piece takes in an index.
const INDEX_BYTES: usize = 24;

/// Distinct pieces, end to end. A piece is known by where it starts.
struct Pool<T> {
    items: Vec<T>,
    index: Index,
    /// Where each piece starts, and the last ends.
    starts: Vec<u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), index: Index::default(), starts: vec![0] }
    }
}

impl<T: Pod> Pool<T> {
    #[inline(always)]
    fn intern(&mut self, piece: &[T], hash: u32) -> u32 {
        let Self { items, index, starts } = self;
        let is_piece = |number: u32| {
            let theirs = items.get(starts[number as usize] as usize..starts[number as usize + 1] as usize);
            theirs.map(cast_slice::<T, u8>) == Some(cast_slice(piece))
        };
        let number = index.find_or_add(hash, is_piece).unwrap_or_else(|number| {
            if items.capacity() < items.len() + piece.len() {
                // Each move touches fresh pages, which costs more than the copying. So there are few.
                items.reserve(piece.len() + (7 * items.len()).min(MEMORY_BYTES / 4 / size_of::<T>()));
            }
            items.extend_from_slice(piece);
            starts.push(items.len() as u32);
            number
        });
        starts[number as usize]
    }

    fn memory(&self) -> usize {
        size_of_val(&*self.items) + INDEX_BYTES * self.index.len()
    }

    fn clear(&mut self) {
        self.items.clear();
        self.index.clear();
        self.starts.truncate(1);
    }
}

#[derive(Default)]
pub(super) struct Dictionary {
    shapes: Pool<u8>,
    /// A row for each class.
    lists: Pool<u32>,
    /// A chunk and the least delta for each block of targets.
    rows: Pool<[u64; 2]>,
    chunks: Pool<u8>,
    largest_least: u64,
    /// Room for one tile's parts, rows, list and entries.
    parts: Vec<[u64; 2]>,
    row_of: Vec<u32>,
    list: Vec<u32>,
    /// For each pattern, the list of it alone, which is what most blocks have.
    list_of_one: Vec<Option<u32>>,
    entries: Vec<[u64; 3]>,
}

impl Dictionary {
    /// Adds the new pieces of a tile with `blocks` blocks of targets, and appends its entries to `bytes`.
    pub fn add(&mut self, pieces: &LayerPieces, blocks: usize, bytes: &mut Vec<u8>) -> io::Result<Widths<3>> {
        self.parts.clear();
        self.chunks.index.warm(pieces.chunks.hashes());
        for ((chunk, hash), &least) in pieces.chunks.iter().zip(&pieces.leasts) {
            self.parts.push([self.chunks.intern(chunk, hash).into(), least]);
            self.largest_least = self.largest_least.max(least);
        }
        self.row_of.clear();
        self.row_of.extend(self.parts.chunks_exact(blocks).map(hash));
        self.rows.index.warm(self.row_of.iter().copied());
        for (hash_then_start, row) in self.row_of.iter_mut().zip(self.parts.chunks_exact(blocks)) {
            *hash_then_start = self.rows.intern(row, *hash_then_start);
        }

        self.list_of_one.clear();
        self.list_of_one.resize(self.row_of.len(), None);
        self.entries.clear();
        let mut lists = &pieces.lists[..];
        let mut largest = [0; 3];
        for (((shape, shape_hash), &classes), &base) in
            pieces.shapes.iter().zip(&pieces.classes).zip(&pieces.bases)
        {
            let patterns;
            (patterns, lists) = lists.split_at(classes as usize);
            let mut intern = || {
                self.list.clear();
                self.list.extend(patterns.iter().map(|&pattern| self.row_of[pattern as usize]));
                self.lists.intern(&self.list, hash(&self.list))
            };
            let list = match patterns {
                &[only] => *self.list_of_one[only as usize].get_or_insert_with(intern),
                _ => intern(),
            };
            let entry = [self.shapes.intern(shape, shape_hash).into(), list.into(), base];
            largest = std::array::from_fn(|field| largest[field] | entry[field]);
            self.entries.push(entry);
        }
        let lengths =
            [self.shapes.items.len(), self.lists.items.len(), self.rows.items.len(), self.chunks.items.len()];
        if lengths.into_iter().any(|length| u32::try_from(length).is_err()) {
            return Err(io::Error::other("one tile takes more than 4 GB; use a smaller board"));
        }
        let widths = Widths::holding(largest);
        widths.append(self.entries.iter().copied(), bytes);
        Ok(widths)
    }

    pub fn memory(&self) -> usize {
        self.shapes.memory() + self.lists.memory() + self.rows.memory() + self.chunks.memory()
    }

    /// Where the pools would be if they were written from `at` on, and where they would end.
    pub fn pools(&self, at: u64) -> (Pools, u64) {
        let last = |length: usize| length.saturating_sub(1) as u64;
        let item = Widths::holding([last(self.rows.items.len())]);
        let part = Widths::holding([last(self.chunks.items.len()), self.largest_least]);
        let lists_at = at + self.shapes.items.len() as u64;
        let rows_at = lists_at + self.lists.items.len() as u64 * u64::from(item.bytes);
        let chunks_at = rows_at + self.rows.items.len() as u64 * u64::from(part.bytes);
        (
            Pools { shapes_at: at, lists_at, rows_at, chunks_at, item, part },
            chunks_at + self.chunks.items.len() as u64,
        )
    }

    /// Writes the pools from `at` on, and forgets them.
    pub fn drain(&mut self, at: u64, mut write: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<Pools> {
        let (pools, _) = self.pools(at);
        write(&self.shapes.items)?;
        let mut bytes = Vec::new();
        pools.item.append(self.lists.items.iter().map(|&row| [row.into()]), &mut bytes);
        pools.part.append(self.rows.items.iter().copied(), &mut bytes);
        write(&bytes)?;
        write(&self.chunks.items)?;
        self.shapes.clear();
        self.lists.clear();
        self.rows.clear();
        self.chunks.clear();
        self.largest_least = 0;
        Ok(pools)
    }
}
