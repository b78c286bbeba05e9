//! A tile cut into fragments.

use crate::format::v2::directory::Blocks;
use crate::graph::Level;
use crate::tile::hash;

/// Room past a fragment's end for one vector of fields, and the word that a packer writes ahead.
const SPILL_BYTES: usize = 40;

/// Fragments of one sort, end to end.
#[derive(Debug, Default)]
pub(super) struct Packed {
    /// It may run on past `end`.
    bytes: Vec<u8>,
    end: usize,
    /// Where each fragment ends, and its hash.
    fragments: Vec<(usize, u32)>,
}

impl Packed {
    /// Begins a fragment of `head` and `length` more bytes. Returns those, and some that may be spilt into.
    #[inline(always)]
    pub fn start(&mut self, head: &[u8], length: usize) -> &mut [u8] {
        let start = self.end;
        self.end += head.len() + length;
        if self.bytes.len() < self.end + SPILL_BYTES {
            self.bytes.resize(self.end + 4096, 0);
        }
        let (ours, rest) = self.bytes[start..self.end + SPILL_BYTES].split_at_mut(head.len());
        ours.copy_from_slice(head);
        rest
    }

    #[inline(always)]
    pub fn finish(&mut self) {
        self.fragments.push((self.end, 0));
    }

    pub fn push(&mut self, fragment: &[u8]) {
        self.start(fragment, 0);
        self.finish();
    }

    /// Hashes every fragment. Doing each as it is packed would stall on the stores just made.
    pub fn hash_all(&mut self) {
        let mut start = 0;
        for (end, fragment_hash) in &mut self.fragments {
            *fragment_hash = hash(&self.bytes[std::mem::replace(&mut start, *end)..*end]);
        }
    }

    pub fn clear(&mut self) {
        self.end = 0;
        self.fragments.clear();
    }

    pub fn hashes(&self) -> impl Iterator<Item = u32> {
        self.fragments.iter().map(|&(_, hash)| hash)
    }

    pub fn len(&self) -> usize {
        self.fragments.len()
    }

    /// A fragment, with its hash.
    #[inline(always)]
    pub fn get(&self, fragment: u32) -> (&[u8], u32) {
        let start = fragment.checked_sub(1).map_or(0, |last| self.fragments[last as usize].0);
        let (end, hash) = self.fragments[fragment as usize];
        (&self.bytes[start..end], hash)
    }
}

/// One layer of a tile, with its repeats still in it. Patterns are numbered by first use.
#[derive(Debug, Default)]
pub(super) struct LayerFragments {
    /// For each block of starts: its base above the baseline, its shape, and the length of its list.
    pub bases: Vec<u64>,
    pub shapes: Packed,
    pub classes: Vec<u32>,
    /// The lists, end to end: a pattern for each class.
    pub lists: Vec<u32>,
    /// For each pattern and each block of targets: the least delta, and the chunk.
    pub leasts: Vec<u64>,
    pub chunks: Packed,
}

impl LayerFragments {
    pub fn hash_all(&mut self) {
        self.shapes.hash_all();
        self.chunks.hash_all();
    }

    pub fn clear(&mut self) {
        self.bases.clear();
        self.shapes.clear();
        self.classes.clear();
        self.lists.clear();
        self.leasts.clear();
        self.chunks.clear();
    }
}

#[derive(Debug, Default)]
pub(crate) struct TileFragments {
    pub(super) blocks: Blocks,
    pub(super) baseline: Level,
    pub(super) layers: [LayerFragments; 2],
}

impl TileFragments {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let of_layer = |layer: &LayerFragments| {
            let records = 28 * layer.bases.len() + 4 * layer.lists.len() + 24 * layer.leasts.len();
            records + layer.shapes.bytes.len() + layer.chunks.bytes.len()
        };
        self.layers.iter().map(of_layer).sum()
    }
}
