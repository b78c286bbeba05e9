//! Packing a fragment's fields many at a time.
//!
//! A fragment has a few dozen fields, too few for the compiler's own vector loops to get going. These go a
//! whole vector at a time instead. The last vector reads on into whatever follows, and its excess is cut off.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::fragments::Packed;
use super::packer::Packer;
use crate::format::bits::ones;
use crate::tile::{Lane, LaneVec};

/// The least lane, and the greatest once `added` is added to each, wrapping.
#[inline(always)]
pub(super) fn extremes<S: Simd, L: Lane>(simd: S, lanes: &[L], added: L) -> (L, L) {
    if let Some((least, most)) = lanewise_extremes(simd, lanes, added) {
        return (least.reduce_min(), most.reduce_max());
    }
    let widen = |(least, most): (L, L), &lane: &L| (least.min(lane), most.max(lane.wrapping_add(&added)));
    lanes.iter().fold((L::MAX, L::ZERO), widen)
}

/// The least and the greatest base. Few processors compare 64 bits at once, so the halves are tried first.
#[inline(always)]
pub(super) fn extreme_bases<S: Simd>(simd: S, bases: &[u64]) -> (u64, u64) {
    if let Some((least, most)) = lanewise_extremes::<S, u32>(simd, cast_slice(bases), 0) {
        let least = cast::<_, [u64; 4]>(least.to_array()).into_iter().fold(u64::MAX, u64::min);
        let most = cast::<_, [u64; 4]>(most.to_array()).into_iter().fold(0, u64::max);
        if least >> 32 == most >> 32 {
            return (least, most);
        }
    }
    extremes(simd, bases, 0)
}

/// `None` for less than a vector.
#[inline(always)]
fn lanewise_extremes<S: Simd, L: Lane>(
    simd: S,
    lanes: &[L],
    added: L,
) -> Option<(L::Vector<S>, L::Vector<S>)> {
    let length = size_of::<LaneVec>() / size_of::<L>();
    let added = L::Vector::<S>::splat(simd, added);
    let mut least = L::Vector::<S>::from_slice(simd, &lanes[lanes.len().checked_sub(length)?..]);
    let mut most = least + added;
    for lanes in lanes[..lanes.len() - 1].chunks_exact(length) {
        let lanes = L::Vector::<S>::from_slice(simd, lanes);
        least = least.min(lanes);
        most = most.max(lanes + added);
    }
    Some((least, most))
}

/// A fragment to pack: the low `bits` bits, at most 56, of the `field` of the first `count` pairs of values.
pub(super) struct Fields<'a, A, B, F> {
    pub bits: u8,
    pub count: usize,
    /// It is faster if these run on.
    pub values: (&'a [A], &'a [B]),
    /// It is also given values past the count, and must not overflow on them.
    pub field: F,
}

impl<A: Lane, B: Lane, F: Fn(A, B) -> u64> Fields<'_, A, B, F> {
    /// Adds the fragment, after `head`.
    #[inline(always)]
    pub fn pack(&self, simd: impl Simd, head: &[u8], into: &mut Packed) {
        let length_in_bits = self.count * usize::from(self.bits);
        let bytes = into.start(head, length_in_bits.div_ceil(8));
        match self.bits {
            0 => {}
            1..=7 => self.pack_as::<u8, 32>(simd, bytes),
            8..=14 => self.pack_as::<u16, 16>(simd, bytes),
            15..=28 => self.pack_as::<u32, 8>(simd, bytes),
            _ => self.pack_as::<u64, 4>(simd, bytes),
        }
        bytes[length_in_bits / 8] &= ones(length_in_bits as u8 % 8) as u8;
        into.finish();
    }

    /// Lays `N` fields out in lanes of `L`, then closes the gaps in each word by halves.
    #[inline(always)]
    fn pack_as<L: Lane, const N: usize>(&self, simd: impl Simd, bytes: &mut [u8]) {
        let in_a_word = N / 4;
        let mut packer = Packer::new(bytes);
        let mut spare = ([A::ZERO; N], [B::ZERO; N]);
        for first in (0..self.count).step_by(N) {
            let mut lanes = [0u64; 4];
            let pairs = group(self.values.0, first, &mut spare.0).iter().zip(group(
                self.values.1,
                first,
                &mut spare.1,
            ));
            for (lane, (&a, &b)) in cast_slice_mut::<_, L>(&mut lanes).iter_mut().zip(pairs) {
                *lane = L::truncated((self.field)(a, b) & ones(self.bits));
            }
            let mut words = u64x4::from_slice(simd, &lanes);
            for round in 0..in_a_word.ilog2() {
                let width = (8 * size_of::<L>() as u8) << round;
                let lower = u64::MAX / (ones(width) + 2);
                words = (words & lower) | (words & !lower) >> u32::from(width - (self.bits << round));
            }
            match in_a_word {
                8 => packer.push_whole_bytes(words.to_array(), self.bits),
                _ => words
                    .to_array()
                    .into_iter()
                    .for_each(|word| packer.push(word, in_a_word as u8 * self.bits)),
            }
        }
    }
}

/// `N` values from `first` on. Where there are fewer, they are copied to `spare`.
#[inline(always)]
fn group<'a, T: Copy, const N: usize>(values: &'a [T], first: usize, spare: &'a mut [T; N]) -> &'a [T; N] {
    let rest = &values[first..];
    rest.first_chunk().unwrap_or_else(|| {
        std::hint::cold_path();
        spare[..rest.len()].copy_from_slice(rest);
        spare
    })
}
