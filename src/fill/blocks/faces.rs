//! What blocks show each other, and the keys and outcomes that are made of it.

use bytemuck::{Pod, Zeroable, cast_slice, from_bytes};

use crate::tile::{BlockLevels, List, NONE, Signature, hash};

/// The values of the nodes that a block shows across one seam.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Face {
    /// The id of their bases less the least, each `NONE` if it is unreached.
    pub profile: u32,
    pub base: u32,
    /// Each one's pattern, or the one that all have that are reached.
    pub patterns: List,
}

impl Face {
    /// The face of nodes that are all unreached.
    pub const BLANK: Self = Self { profile: 0, base: NONE, patterns: List::UNREACHABLE };
}

/// The least base of these faces, and the one pattern that they have, if there is just one.
#[inline(always)]
pub(super) fn survey(faces: &[Face]) -> (u32, Option<List>) {
    let (mut least, mut lowest, mut highest) = (NONE, u32::MAX, 0);
    for face in faces {
        least = least.min(face.base);
        lowest = lowest.min(face.patterns.0.wrapping_sub(1)); // Which puts a blank face last.
        highest = highest.max(face.patterns.0);
    }
    let is_plain = highest != 0 && lowest == highest - 1 && List(highest).is_single();
    (least, is_plain.then_some(List(highest)))
}

/// What a key asks for.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Levels,
    Parents,
    NearField,
}

impl Question {
    /// The first word of a key. With `about`, it tells the key's length.
    #[inline(always)]
    fn head(self, about: u32) -> u32 {
        about << 2 | self as u32
    }
}

/// It is hashed as it is made, since reading it back at once would stall on the stores.
#[derive(Debug, Default)]
pub(super) struct Key {
    /// It may run on past `length`.
    words: Vec<u32>,
    length: usize,
    hash: u64,
}

#[inline(always)]
fn mixed_in(hash: u64, [low, high]: [u32; 2]) -> u64 {
    // No product waits for the one before.
    hash.rotate_left(23)
        .wrapping_add((u64::from(high) << 32 | u64::from(low)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

impl Key {
    #[inline(always)]
    fn start(&mut self, head: u32, most_words: usize) {
        if self.words.len() < most_words {
            self.words.resize(most_words, 0);
        }
        (self.words[0], self.length, self.hash) = (head, 1, mixed_in(0, [head, 0]));
    }

    /// Makes it a plain key, whose bases count from `zero`.
    #[inline(always)]
    pub fn plain(&mut self, question: Question, kind: u32, faces: &[Face], zero: u32) {
        self.start(question.head(kind), 3 + 3 * faces.len());
        let mut hash = self.hash;
        for (words, face) in self.words[1..].as_chunks_mut().0.iter_mut().zip(faces) {
            let pair = [face.profile, if face.profile == 0 { 0 } else { face.base.wrapping_sub(zero) }];
            (*words, hash) = (pair, mixed_in(hash, pair));
        }
        (self.length, self.hash) = (1 + 2 * faces.len(), hash);
    }

    /// Makes a plain key a mixed one. `own` is what the faces do not tell of a block that has targets.
    #[inline(always)]
    pub fn mixed(&mut self, faces: &[Face], own: Signature) {
        let words = &mut self.words[self.length..];
        (words[0], words[1]) = (own.shape, own.list.0);
        let mut hash = mixed_in(self.hash, [own.shape, own.list.0]);
        for (word, face) in words[2..].iter_mut().zip(faces) {
            (*word, hash) = (face.patterns.0, mixed_in(hash, [face.patterns.0, 0]));
        }
        (self.length, self.hash) = (self.length + 2 + faces.len(), hash);
    }

    /// Makes it the key of a near field of so many blocks, which these words describe.
    pub fn near_field(&mut self, blocks: usize, words: &[u32]) {
        self.start(Question::NearField.head(blocks as u32), 1 + words.len());
        self.words[1..][..words.len()].copy_from_slice(words);
        (self.length, self.hash) = (1 + words.len(), hash(words).into());
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        &self.words[..self.length]
    }

    #[inline(always)]
    pub fn hash(&self) -> u32 {
        ((self.hash ^ self.hash >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) as u32
    }
}

/// What a visit found. The faces that the block then shows follow it. Bases count from the key's zero.
///
/// In that of a plain visit, every bit of the one pattern is set.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Outcome {
    pub levels: BlockLevels,
    /// A bit for each seam whose neighbour gains.
    pub gainers: [u32; 2],
}

impl Outcome {
    /// Takes an outcome with so many faces from the start of some words.
    #[inline(always)]
    pub fn take<'a>(words: &mut &'a [u32], seams: usize) -> (&'a Self, &'a [Face]) {
        let (outcome, rest) = words.split_at(size_of::<Self>() / 4);
        let faces;
        (faces, *words) = rest.split_at(seams * size_of::<Face>() / 4);
        (from_bytes(cast_slice(outcome)), cast_slice(faces))
    }
}
