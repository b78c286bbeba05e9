//! The pieces of one dictionary, where workers file them side by side.
//!
//! Finding out whether a piece is new is most of storing it, so workers do that. The ids that they get depend on
//! which came first, and never reach a file: the writer places pieces in the order of the tiles.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::pieces::Packed;
use crate::tile::{Edition, Pool};

const MAX_SHELVES: usize = 64;

/// A list is the ids of its rows, and a row is a [`Part`] for each block of targets.
#[derive(Clone, Copy)]
pub(super) enum Sort {
    Shape,
    List,
    Row,
    Chunk,
}

/// The id of a chunk, and the least delta.
pub(super) type Part = [u64; 2];

/// A piece in a catalogue.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Filed {
    pub id: u32,
    pub bytes: u32,
}

/// The pieces of one sort and one layer. The low bits of a piece's hash choose its shelf, and are those of its id.
#[derive(Debug)]
pub(super) struct Shelves {
    shelves: Vec<Mutex<Pool<u8>>>,
    bits: u32,
}

/// All the shelves, held for reading.
pub(super) struct Held<'a> {
    shelves: Vec<MutexGuard<'a, Pool<u8>>>,
    bits: u32,
}

impl Shelves {
    fn new(count: usize) -> Self {
        Self { shelves: (0..count).map(|_| Mutex::default()).collect(), bits: count.ilog2() }
    }

    fn move_into(&self, spare: Self) {
        for (pool, spare) in self.hold().shelves.iter_mut().zip(spare.shelves) {
            pool.move_into(spare.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
    }

    /// Sets `filed` to each piece's entry. `turns` is room to work in.
    pub fn file(&self, pieces: &Packed, turns: &mut Vec<Vec<u32>>, filed: &mut Vec<Filed>) {
        turns.resize_with(self.shelves.len(), Vec::new);
        for (piece, hash) in (0..).zip(pieces.hashes()) {
            turns[hash as usize & (self.shelves.len() - 1)].push(piece);
        }
        filed.resize(pieces.len(), Filed::default());
        // Threads start at different shelves, so that they seldom wait for each other.
        let first = rayon::current_thread_index().unwrap_or(0);
        for shelf in (first..first + self.shelves.len()).map(|shelf| shelf & (self.shelves.len() - 1)) {
            if turns[shelf].is_empty() {
                continue;
            }
            let mut pool = self.shelves[shelf].lock().unwrap_or_else(PoisonError::into_inner);
            pool.warm(turns[shelf].iter().map(|&piece| pieces.get(piece).1));
            for piece in turns[shelf].drain(..) {
                let (bytes, hash) = pieces.get(piece);
                let id = pool.intern_hashed(bytes, hash) << self.bits | shelf as u32;
                filed[piece as usize] = Filed { id, bytes: bytes.len() as u32 };
            }
        }
    }

    pub fn hold(&self) -> Held<'_> {
        let shelves = self.shelves.iter().map(|shelf| shelf.lock().unwrap_or_else(PoisonError::into_inner));
        Held { shelves: shelves.collect(), bits: self.bits }
    }
}

impl Held<'_> {
    #[inline(always)]
    pub fn get(&self, id: u32) -> &[u8] {
        self.shelves[id as usize & (self.shelves.len() - 1)].get(id >> self.bits)
    }

    /// The rows of a list.
    pub fn rows(&self, list: u32) -> impl ExactSizeIterator<Item = u32> {
        self.get(list).as_chunks().0.iter().map(|&id| u32::from_ne_bytes(id))
    }

    /// The parts of a row.
    pub fn parts(&self, row: u32) -> impl ExactSizeIterator<Item = Part> {
        self.get(row).as_chunks::<16>().0.iter().map(|&part| bytemuck::cast(part))
    }
}

#[derive(Debug)]
pub(super) struct Catalogue {
    pub edition: Edition,
    /// For levels and for parents, for each [`Sort`].
    pub layers: [[Shelves; 4]; 2],
}

impl Default for Catalogue {
    fn default() -> Self {
        let count = rayon::current_num_threads().next_power_of_two().min(MAX_SHELVES);
        let layer = |_| std::array::from_fn(|_| Shelves::new(count));
        Self { edition: Edition::default(), layers: std::array::from_fn(layer) }
    }
}

impl Catalogue {
    /// Takes over the memory of one that is written, since fresh pages cost more than filing does.
    pub fn move_into(&self, spare: Self) {
        let shelves = self.layers.iter().flatten().zip(spare.layers.into_iter().flatten());
        shelves.for_each(|(shelves, spare)| shelves.move_into(spare));
    }
}

/// Where workers find the catalogue of the dictionary that a writer is filling.
#[derive(Clone, Debug, Default)]
pub(crate) struct Desk(Arc<Mutex<Arc<Catalogue>>>);

impl Desk {
    pub(super) fn catalogue(&self) -> Arc<Catalogue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Begins a new catalogue, and returns the last.
    pub(super) fn renew(&self) -> Arc<Catalogue> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
