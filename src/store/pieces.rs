//! A tile cut into pieces.

use crate::format::v2::directory::Blocks;
use crate::graph::Level;
use crate::tile::hash;

/// Room past a piece's end for one vector of fields, and the word that a packer writes ahead.
const SPILL_BYTES: usize = 40;

/// Pieces of one sort, end to end.
#[derive(Debug, Default)]
pub(super) struct Packed {
    /// It may run on past `end`.
    bytes: Vec<u8>,
    end: usize,
    /// Where each piece ends, and its hash.
    pieces: Vec<(usize, u32)>,
}

impl Packed {
    /// Begins a piece of `head` and `length` more bytes. Returns those, and some that may be spilt into.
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
        self.pieces.push((self.end, 0));
    }

    pub fn push(&mut self, piece: &[u8]) {
        self.start(piece, 0);
        self.finish();
    }

    /// Hashes every piece. Doing each as it is packed would stall on the stores just made.
    pub fn hash_all(&mut self) {
        let mut start = 0;
        for (end, piece_hash) in &mut self.pieces {
            *piece_hash = hash(&self.bytes[std::mem::replace(&mut start, *end)..*end]);
        }
    }

    pub fn clear(&mut self) {
        self.end = 0;
        self.pieces.clear();
    }

    pub fn hashes(&self) -> impl Iterator<Item = u32> {
        self.pieces.iter().map(|&(_, hash)| hash)
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    /// A piece, with its hash.
    #[inline(always)]
    pub fn get(&self, piece: u32) -> (&[u8], u32) {
        let start = piece.checked_sub(1).map_or(0, |last| self.pieces[last as usize].0);
        let (end, hash) = self.pieces[piece as usize];
        (&self.bytes[start..end], hash)
    }
}

/// One layer of a tile, with its repeats still in it. Patterns are numbered by first use.
#[derive(Debug, Default)]
pub(super) struct LayerPieces {
    /// For each block of starts: its base above the floor, its shape, and the length of its list.
    pub bases: Vec<u64>,
    pub shapes: Packed,
    pub classes: Vec<u32>,
    /// The lists, end to end: a pattern for each class.
    pub lists: Vec<u32>,
    /// For each pattern and each block of targets: the least delta, and the chunk.
    pub leasts: Vec<u64>,
    pub chunks: Packed,
}

impl LayerPieces {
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
pub(crate) struct TilePieces {
    pub(super) blocks: Blocks,
    pub(super) floor: Level,
    pub(super) layers: [LayerPieces; 2],
}

impl TilePieces {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let of_layer = |layer: &LayerPieces| {
            let records = 28 * layer.bases.len() + 4 * layer.lists.len() + 24 * layer.leasts.len();
            records + layer.shapes.bytes.len() + layer.chunks.bytes.len()
        };
        self.layers.iter().map(of_layer).sum()
    }
}
