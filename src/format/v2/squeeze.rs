//! Packing a piece's fields many at a time.
//!
//! A piece has a few dozen fields, too few for the compiler's own vector loops to get going. These go
//! in groups of a fixed length instead, and the last group overlaps the one before.

use std::ops::Range;

use bytemuck::cast_slice_mut;
use fearless_simd::prelude::*;

use super::pieces::Packed;
use crate::format::bits::{Packer, ones};
use crate::tile::{Chunk, Lane};

const GROUP: usize = 16;

/// Calls `work` on ranges that cover `0..length`, and may overlap.
#[inline(always)]
fn in_groups(length: usize, mut work: impl FnMut(Range<usize>)) {
    let Some(last) = length.checked_sub(GROUP) else { return work(0..length) };
    let mut at = 0;
    while at < last {
        work(at..at + GROUP);
        at += GROUP;
    }
    work(last..last + GROUP);
}

/// The least lane, and the greatest once `added` is added to each, wrapping.
#[inline(always)]
pub(super) fn extremes<S: Simd, L: Lane>(simd: S, lanes: &[L], added: L) -> (L, L) {
    let length = size_of::<Chunk>() / size_of::<L>();
    let Some(last) = lanes.len().checked_sub(length) else {
        let (mut least, mut most) = (L::MAX, L::ZERO);
        for &lane in lanes {
            least = least.min(lane);
            most = most.max(lane.wrapping_add(added));
        }
        return (least, most);
    };
    let added = L::Vector::<S>::splat(simd, added);
    let mut least = L::Vector::<S>::from_slice(simd, &lanes[last..]);
    let mut most = least + added;
    for lanes in lanes[..lanes.len() - 1].chunks_exact(length) {
        let lanes = L::Vector::<S>::from_slice(simd, lanes);
        least = least.min(lanes);
        most = most.max(lanes + added);
    }
    (least.reduce_min(), most.reduce_max())
}

/// Room for one piece's fields.
#[derive(Debug, Default)]
pub(super) struct Squeezer {
    words: Vec<[u64; 4]>,
}

impl Squeezer {
    /// Adds a piece: `head`, then the low `bits` bits, at most 56, of the field of each pair of values.
    #[inline(always)]
    pub fn pack<A: Copy, B: Copy>(
        &mut self,
        into: &mut Packed,
        head: &[u8],
        bits: u8,
        values: (&[A], &[B]),
        field: impl Fn(A, B) -> u64,
    ) {
        let bytes = into.start(head, (values.0.len() * usize::from(bits)).div_ceil(8));
        match bits {
            0 => {}
            1..=7 => self.pack_as::<u8, A, B>(bytes, bits, values, field),
            8..=14 => self.pack_as::<u16, A, B>(bytes, bits, values, field),
            15..=28 => self.pack_as::<u32, A, B>(bytes, bits, values, field),
            _ => {
                let mut packer = Packer::new(bytes);
                values
                    .0
                    .iter()
                    .zip(values.1)
                    .for_each(|(&a, &b)| packer.push(field(a, b) & ones(bits), bits));
            }
        }
        into.finish();
    }

    /// Lays the fields out in lanes of `F`, then closes the gaps in each word by halves.
    #[inline(always)]
    fn pack_as<F: Lane, A: Copy, B: Copy>(
        &mut self,
        bytes: &mut [u8],
        bits: u8,
        (a, b): (&[A], &[B]),
        field: impl Fn(A, B) -> u64,
    ) {
        let (lane_bits, in_a_word) = (8 * size_of::<F>() as u8, 8 / size_of::<F>());
        let vectors = a.len().div_ceil(4 * in_a_word);
        if self.words.len() < vectors {
            self.words.resize(vectors, [0; 4]);
        }
        let words = &mut self.words[..vectors];
        words[vectors - 1] = [0; 4];
        let (fields, mask): (&mut [F], _) = (cast_slice_mut(words), ones(bits));
        in_groups(
            a.len(),
            #[inline(always)]
            |group| {
                let values = a[group.clone()].iter().zip(&b[group.clone()]);
                let mut narrowed = [F::ZERO; GROUP];
                for (narrowed, (&a, &b)) in narrowed.iter_mut().zip(values) {
                    *narrowed = F::truncated(field(a, b) & mask);
                }
                fields[group.clone()].copy_from_slice(&narrowed[..group.len()]);
            },
        );
        for vector in &mut *words {
            for round in 0..in_a_word.ilog2() {
                let (width, used) = (lane_bits << round, bits << round);
                let lower = u64::MAX / (ones(width) + 2);
                for word in &mut *vector {
                    *word = (*word & lower) | (*word & !lower) >> (width - used);
                }
            }
        }
        let words = &words.as_flattened()[..a.len().div_ceil(in_a_word)];
        if in_a_word == 8 {
            // Eight fields are whole bytes.
            for (index, word) in words.iter().enumerate() {
                bytes[index * usize::from(bits)..][..8].copy_from_slice(&word.to_le_bytes());
            }
        } else {
            let mut packer = Packer::new(bytes);
            words.iter().for_each(|&word| packer.push(word, in_a_word as u8 * bits));
        }
    }
}
