//! The vector code: written once, for every lane width and instruction set.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch, prelude::*};

use crate::tile::{Chunk, Lane, Patterns, with_lane};

/// What a node could have by moving to one neighbour: that pattern, plus a cost in every lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offer {
    pub kind: u8,
    /// Where the pattern starts among all the chunks.
    pub start: usize,
    /// `cost + base[neighbour] - base[node]`, which is never negative.
    pub reduced: u64,
    /// The same for the move back, in a mirrored graph.
    pub reduced_back: u64,
}

#[inline(always)]
pub(super) fn load<S: Simd, L: Lane>(simd: S, chunk: &Chunk) -> L::Vector<S> {
    L::Vector::<S>::from_slice(simd, cast_slice(std::slice::from_ref(chunk)))
}

#[inline(always)]
pub(super) fn store<S: Simd, L: Lane>(vector: L::Vector<S>, chunk: &mut Chunk) {
    vector.store_slice(cast_slice_mut(std::slice::from_mut(chunk)));
}

#[inline(always)]
pub(super) fn splat<S: Simd, L: Lane>(simd: S, value: u64) -> L::Vector<S> {
    L::Vector::<S>::splat(simd, L::clamped(value))
}

/// Evaluates `$body` over `$length` chunks, with `$n` of them from `$at` on each time. Four at a
/// time share the cost of fetching an offer, and still fit in registers.
macro_rules! in_blocks {
    ($length:expr, $at:ident, $n:ident => $body:expr) => {{
        let whole = $length / 4 * 4;
        for $at in (0..whole).step_by(4) {
            const $n: usize = 4;
            $body
        }
        for $at in whole..$length {
            const $n: usize = 1;
            $body
        }
    }};
}

#[inline(always)]
fn load_block<S: Simd, L: Lane, const N: usize>(simd: S, chunks: &[Chunk], at: usize) -> [L::Vector<S>; N] {
    let (block, mut vectors) = (&chunks[at..at + N], [splat::<S, L>(simd, 0); N]);
    for index in 0..N {
        vectors[index] = load::<S, L>(simd, &block[index]);
    }
    vectors
}

/// Sets `best` to the least that is offered in each lane.
pub(super) fn take_offers(level: Level, patterns: &Patterns, offers: &[Offer], best: &mut [Chunk]) {
    #[inline(always)]
    fn run<S: Simd, L: Lane>(simd: S, all: &[Chunk], offers: &[Offer], out: &mut [Chunk]) {
        in_blocks!(out.len(), at, N => {
            let mut best = [splat::<S, L>(simd, u64::MAX); N];
            for offer in offers {
                let cost = splat::<S, L>(simd, offer.reduced);
                for (best, theirs) in best.iter_mut().zip(load_block::<S, L, N>(simd, all, offer.start + at)) {
                    *best = theirs.saturating_add(cost).min(*best);
                }
            }
            for (best, out) in best.into_iter().zip(&mut out[at..at + N]) {
                store::<S, L>(best, out);
            }
        });
    }
    let all = patterns.all_chunks();
    dispatch!(level, simd => with_lane!(patterns.width(), L => run::<_, L>(simd, all, offers, best)));
}

/// A bit for each kind of move whose neighbour would gain, in some lane, by moving to `ours`.
pub(super) fn who_gains(level: Level, patterns: &Patterns, offers: &[Offer], ours: &[Chunk]) -> u32 {
    #[inline(always)]
    fn run<S: Simd, L: Lane>(simd: S, all: &[Chunk], offers: &[Offer], ours: &[Chunk]) -> u32 {
        let (zero, mut gainers) = (splat::<S, L>(simd, 0), 0);
        for offer in offers {
            let (cost, mut gain) = (splat::<S, L>(simd, offer.reduced_back), zero);
            in_blocks!(ours.len(), at, N => {
                let theirs = load_block::<S, L, N>(simd, all, offer.start + at);
                for (theirs, ours) in theirs.into_iter().zip(load_block::<S, L, N>(simd, ours, at)) {
                    gain |= theirs.saturating_sub(ours.saturating_add(cost));
                }
            });
            gainers |= u32::from(!gain.simd_eq(zero).all_true()) << offer.kind;
        }
        gainers
    }
    let all = patterns.all_chunks();
    dispatch!(level, simd => with_lane!(patterns.width(), L => run::<_, L>(simd, all, offers, ours)))
}

/// Sets each byte of `parents` to the first kind of move whose offer equals `ours`, or 0 if the
/// lane has none. `kinds` is room for a pattern.
pub(super) fn first_matches(
    level: Level,
    patterns: &Patterns,
    offers: &[Offer],
    ours: &[Chunk],
    kinds: &mut [Chunk],
    parents: &mut [Chunk],
) {
    #[inline(always)]
    fn run<S: Simd, L: Lane>(simd: S, all: &[Chunk], offers: &[Offer], ours: &[Chunk], out: &mut [Chunk]) {
        let (zero, unreachable) = (splat::<S, L>(simd, 0), splat::<S, L>(simd, u64::MAX));
        in_blocks!(ours.len(), at, N => {
            let (ours, mut kinds) = (load_block::<S, L, N>(simd, ours, at), [zero; N]);
            for offer in offers.iter().rev() {
                let (cost, kind) = (splat::<S, L>(simd, offer.reduced), splat::<S, L>(simd, offer.kind.into()));
                let theirs = load_block::<S, L, N>(simd, all, offer.start + at);
                for index in 0..N {
                    kinds[index] = theirs[index].saturating_add(cost).simd_eq(ours[index]).select(kind, kinds[index]);
                }
            }
            for (index, out) in out[at..at + N].iter_mut().enumerate() {
                store::<S, L>(ours[index].simd_eq(unreachable).select(zero, kinds[index]), out);
            }
        });
    }
    let all = patterns.all_chunks();
    dispatch!(level, simd => with_lane!(patterns.width(), L => {
        run::<_, L>(simd, all, offers, ours, kinds);
        narrow::<L>(kinds, cast_slice_mut(parents));
    }));
}

/// Copies lanes that are known to be small into bytes.
#[inline(always)]
pub(super) fn narrow<L: Lane>(lanes: &[Chunk], bytes: &mut [u8]) {
    for (byte, &lane) in bytes.iter_mut().zip(cast_slice::<_, L>(lanes)) {
        *byte = lane.into() as u8;
    }
}

/// Whether `ours` is at its maximum in a lane where `theirs`, one move away, is not.
/// Such a lane has a path, so it has overflowed.
#[inline(always)]
pub(super) fn has_overflowed<L: Lane>(ours: &[L], theirs: &[L]) -> bool {
    ours.iter()
        .zip(theirs)
        .fold(false, |found, (&ours, &theirs)| found | ((ours == L::MAX) & (theirs != L::MAX)))
}
