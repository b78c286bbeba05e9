//! A node's base and pattern id, packed into one integer.
//!
//! With the base in the high bits, one subtraction turns a neighbour's word into its part of a
//! memo key: its pattern id, and its base relative to ours.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::Pod;

use crate::graph::Node;

pub(super) trait Word:
    Pod
    + Debug
    + Default
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const BITS: u32;
    fn shifted_in(value: u64, shift: u32) -> Self;
    fn shifted_out(self, shift: u32) -> u64;
    fn minus(self, other: Self) -> Self;
    /// Something of every bit, for hashing.
    fn folded(self) -> u32;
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
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn folded(self) -> u32 {
                (0..Self::BITS).step_by(32).fold(0u32, |hash, shift| hash.wrapping_mul(0x2C1B_3C6D) ^ (self >> shift) as u32)
            }
        }
    )*};
}

impl_word!(u32, u64, u128);

/// Where the words of one sweep divide.
#[derive(Clone, Copy)]
pub(super) struct Split<W> {
    pub id_bits: u32,
    id_mask: W,
}

impl<W: Word> Split<W> {
    pub fn new(base_bits: u32) -> Self {
        let id_bits = (W::BITS - base_bits).min(31);
        Self { id_bits, id_mask: W::shifted_in((1 << id_bits) - 1, 0) }
    }

    #[inline(always)]
    pub fn id(self, word: W) -> u32 {
        (word & self.id_mask).shifted_out(0) as u32
    }

    #[inline(always)]
    pub fn base(self, word: W) -> u64 {
        word.shifted_out(self.id_bits)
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
