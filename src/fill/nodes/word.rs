//! A node's base and pattern id, packed into one integer.
//!
//! With the base in the high bits, one subtraction turns a neighbour's word into its part of a
//! memo key: its pattern id, and its **rise**, which is its base less ours. Only rises are ever taken,
//! so a word may drop the high bits of a base that no rise needs.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not};

use bytemuck::Pod;

use crate::graph::Node;

pub(super) trait Word:
    Pod + Debug + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const BITS: u32;
    fn shifted_in(value: u64, shift: u32) -> Self;
    fn shifted_out(self, shift: u32) -> u64;
    fn signed_above(self, shift: u32) -> i64;
    fn minus(self, other: Self) -> Self;

    /// A memo takes a key 64 bits at a time. This is how many such limbs so many words make.
    #[inline(always)]
    fn limbs(words: usize) -> usize {
        (words * Self::BITS as usize).div_ceil(64)
    }

    #[inline(always)]
    fn limb(key: &[Self], index: usize) -> u64 {
        match Self::BITS {
            32 => {
                key[2 * index].shifted_out(0)
                    | key.get(2 * index + 1).map_or(0, |high| high.shifted_out(0) << 32)
            }
            64 => key[index].shifted_out(0),
            _ => key[index / 2].shifted_out(64 * (index % 2) as u32),
        }
    }
}

macro_rules! impl_word {
    ($($word:ident),*) => {$(
        impl Word for $word {
            const BITS: u32 = $word::BITS;

            #[inline(always)]
            fn shifted_in(value: u64, shift: u32) -> Self {
                (value as Self) << shift
            }

            #[inline(always)]
            fn shifted_out(self, shift: u32) -> u64 {
                (self >> shift) as u64
            }

            #[inline(always)]
            fn signed_above(self, shift: u32) -> i64 {
                (self.cast_signed() >> shift) as i64
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

impl_word!(u32, u64, u128);

/// Where the words of one pass divide.
#[derive(Clone, Copy)]
pub(super) struct Split<W> {
    pub id_bits: u32,
    id_mask: W,
}

impl Split<u64> {
    /// What `new` gives for the rise between any two bases of 32 bits.
    pub const BESIDE_32_BITS: Self = Self { id_bits: 31, id_mask: (1 << 31) - 1 };
}

impl<W: Word> Split<W> {
    pub fn new(rise_bits: u32) -> Self {
        let id_bits = (W::BITS - rise_bits).min(31);
        Self { id_bits, id_mask: W::shifted_in((1 << id_bits) - 1, 0) }
    }

    #[inline(always)]
    pub fn id(self, word: W) -> u32 {
        (word & self.id_mask).shifted_out(0) as u32
    }

    /// The base of `theirs` less that of `ours`, which is a neighbour's word.
    #[inline(always)]
    pub fn rise(self, ours: W, theirs: W) -> i64 {
        theirs.minus(ours & !self.id_mask).signed_above(self.id_bits)
    }

    #[inline(always)]
    pub fn with_id(self, word: W, id: u32) -> W {
        (word & !self.id_mask) | W::shifted_in(id.into(), 0)
    }

    /// For each of a node's `hops`, that neighbour's pattern id and its base less ours.
    #[inline(always)]
    pub fn neighbourhood(self, words: &[W], node: Node, hops: &[Node], key: &mut [W]) {
        let base = words[node as usize] & !self.id_mask;
        for (word, &to) in key.iter_mut().zip(hops) {
            *word = words[to as usize].minus(base);
        }
    }
}

/// Evaluates `$body` with `$degree` as a constant for the usual numbers of moves,
/// so that the loops over moves inlined into it are unrolled.
macro_rules! with_degree {
    ($count:expr, $degree:ident => $body:expr) => {
        match $count {
            3 => with_degree!(@as $degree = 3, $body),
            4 => with_degree!(@as $degree = 4, $body),
            6 => with_degree!(@as $degree = 6, $body),
            8 => with_degree!(@as $degree = 8, $body),
            $degree => $body,
        }
    };
    (@as $degree:ident = $count:literal, $body:expr) => {{
        let $degree = $count;
        $body
    }};
}

pub(super) use with_degree;
