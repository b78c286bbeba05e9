//! The fragments of one dictionary, where workers intern them side by side.
//!
//! Finding out whether a fragment is new is most of storing it, so workers do that. The ids that they get depend on
//! which came first, and never reach a file: the writer places fragments in the order of the tiles.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::fragments::Packed;
use crate::tile::{Generation, INDEX_BYTES, Pool, hash};

const MAX_STRIPES: usize = 64;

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

/// A fragment in an interner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Interned {
    pub id: u32,
    pub bytes: u32,
}

/// The fragments of one sort and one layer. The low bits of a fragment's hash choose its stripe, and are those of its id.
#[derive(Debug)]
pub(super) struct Stripes {
    stripes: Vec<Mutex<Pool<u8>>>,
    bits: u32,
}

/// All the stripes, held for reading.
pub(super) struct Held<'a> {
    stripes: Vec<MutexGuard<'a, Pool<u8>>>,
    bits: u32,
}

impl Default for Stripes {
    fn default() -> Self {
        let count = rayon::current_num_threads().next_power_of_two().min(MAX_STRIPES);
        Self { stripes: (0..count).map(|_| Mutex::default()).collect(), bits: count.ilog2() }
    }
}

impl Stripes {
    fn move_into(&self, spare: Self) {
        for (pool, spare) in self.hold().stripes.iter_mut().zip(spare.stripes) {
            pool.move_into(spare.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
    }

    /// Sets `interned` to each fragment's entry. `turns` is room to work in.
    pub fn intern(&self, fragments: &Packed, turns: &mut Vec<Vec<u32>>, interned: &mut Vec<Interned>) {
        turns.resize_with(self.stripes.len(), Vec::new);
        for (fragment, hash) in (0..).zip(fragments.hashes()) {
            turns[hash as usize & (self.stripes.len() - 1)].push(fragment);
        }
        interned.resize(fragments.len(), Interned::default());
        // Threads start at different stripes, so that they seldom wait for each other.
        let first = rayon::current_thread_index().unwrap_or(0);
        for stripe in (first..first + self.stripes.len()).map(|stripe| stripe & (self.stripes.len() - 1)) {
            if turns[stripe].is_empty() {
                continue;
            }
            let mut pool = self.stripes[stripe].lock().unwrap_or_else(PoisonError::into_inner);
            pool.warm(turns[stripe].iter().map(|&fragment| fragments.get(fragment).1));
            for fragment in turns[stripe].drain(..) {
                let (bytes, hash) = fragments.get(fragment);
                let id = pool.intern_hashed(bytes, hash) << self.bits | stripe as u32;
                interned[fragment as usize] = Interned { id, bytes: bytes.len() as u32 };
            }
        }
    }

    pub fn intern_one(&self, fragment: &[u8]) -> u32 {
        let hash = hash(fragment);
        let stripe = hash as usize & (self.stripes.len() - 1);
        self.stripes[stripe].lock().unwrap_or_else(PoisonError::into_inner).intern_hashed(fragment, hash)
            << self.bits
            | stripe as u32
    }

    /// The bytes of all the fragments, and how many there are.
    pub fn totals(&self) -> (u64, u64) {
        let held = self.hold();
        let count = held.stripes.iter().map(|pool| pool.len()).sum::<usize>();
        (
            (held.stripes.iter().map(|pool| pool.bytes()).sum::<usize>() - INDEX_BYTES * count) as u64,
            count as u64,
        )
    }

    pub fn hold(&self) -> Held<'_> {
        let stripes = self.stripes.iter().map(|stripe| stripe.lock().unwrap_or_else(PoisonError::into_inner));
        Held { stripes: stripes.collect(), bits: self.bits }
    }
}

impl Held<'_> {
    /// More than any id.
    pub fn ids(&self) -> usize {
        self.stripes.iter().map(|pool| pool.len()).max().unwrap_or(0) << self.bits
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> &[u8] {
        self.stripes[id as usize & (self.stripes.len() - 1)].get(id >> self.bits)
    }

    /// The ids in a list.
    pub fn items(&self, list: u32) -> impl ExactSizeIterator<Item = u32> {
        self.get(list).as_chunks().0.iter().map(|&id| u32::from_ne_bytes(id))
    }

    /// The parts of a row.
    pub fn parts(&self, row: u32) -> impl ExactSizeIterator<Item = Part> {
        self.get(row).as_chunks::<16>().0.iter().map(|&part| bytemuck::cast(part))
    }
}

#[derive(Debug, Default)]
pub(super) struct Interner {
    pub generation: Generation,
    /// For levels and for parents, for each [`Sort`].
    pub layers: [[Stripes; 4]; 2],
}

impl Interner {
    /// Takes over the memory of one that is written, since fresh pages cost more than interning does.
    pub fn move_into(&self, spare: Self) {
        let stripes = self.layers.iter().flatten().zip(spare.layers.into_iter().flatten());
        stripes.for_each(|(stripes, spare)| stripes.move_into(spare));
    }
}

/// Where workers find the interner of the dictionary that a writer is filling.
#[derive(Clone, Debug, Default)]
pub(crate) struct CurrentInterner(Arc<Mutex<Arc<Interner>>>);

impl CurrentInterner {
    pub(super) fn get(&self) -> Arc<Interner> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Begins a new interner, and returns the last.
    pub(super) fn renew(&self) -> Arc<Interner> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Packed {
    /// Sets `interned` to each fragment's entry, and is then empty. `turns` is room to work in.
    pub fn intern_all(&mut self, stripes: &Stripes, turns: &mut Vec<Vec<u32>>, interned: &mut Vec<Interned>) {
        self.hash_all();
        stripes.intern(self, turns, interned);
        self.clear();
    }
}
