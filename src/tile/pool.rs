//! Slices of any length, each stored once.

use bytemuck::{Pod, cast_slice};

use super::index::{Index, hash};

/// About what a slice takes besides its items.
pub(crate) const INDEX_BYTES: usize = 24;

/// Numbers slices in order of first use.
#[derive(Debug)]
pub(crate) struct Pool<T> {
    items: Vec<T>,
    index: Index,
    /// Where each slice starts, and the last ends.
    starts: Vec<usize>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), index: Index::default(), starts: vec![0] }
    }
}

impl<T: Pod> Pool<T> {
    /// Moves into the memory of one that is no longer needed.
    pub fn move_into(&mut self, mut spare: Self) {
        spare.clear();
        (0..self.len() as u32).for_each(|id| _ = spare.intern(self.get(id)));
        *self = spare;
    }

    #[inline]
    pub fn intern(&mut self, slice: &[T]) -> u32 {
        self.intern_hashed(slice, hash(slice))
    }

    #[inline(always)]
    pub fn intern_hashed(&mut self, slice: &[T], hash: u32) -> u32 {
        let Self { items, index, starts } = self;
        let is_slice = |id: u32| {
            cast_slice::<T, u8>(&items[starts[id as usize]..starts[id as usize + 1]])
                == cast_slice::<T, u8>(slice)
        };
        index.find_or_add(hash, is_slice).unwrap_or_else(|id| {
            items.extend_from_slice(slice);
            starts.push(items.len());
            id
        })
    }

    /// Prepares for slices with these hashes.
    #[inline]
    pub fn warm(&self, hashes: impl Iterator<Item = u32>) {
        self.index.warm(hashes);
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> &[T] {
        &self.items[self.starts[id as usize]..self.starts[id as usize + 1]]
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.items) + INDEX_BYTES * self.len()
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.index.clear();
        self.starts.truncate(1);
    }
}
