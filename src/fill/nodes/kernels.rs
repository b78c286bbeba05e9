//! The vector code: written once, for every lane width and instruction set.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;

use crate::simd::{InstructionSet, vectorised};
use crate::tile::{Lane, LaneVec, Patterns, Width, with_lane};

/// What a node could have by moving to one neighbour: that pattern, plus a cost in every lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offer {
    pub kind: u32,
    pub id: u32,
    /// `cost + base[neighbour] - base[node]`, which is never negative.
    pub reduced: u64,
}

#[inline(always)]
pub(super) fn load<S: Simd, L: Lane>(simd: S, vector: &LaneVec) -> L::Vector<S> {
    L::Vector::<S>::from_slice(simd, cast_slice(std::slice::from_ref(vector)))
}

#[inline(always)]
pub(super) fn store<S: Simd, L: Lane>(lanes: L::Vector<S>, vector: &mut LaneVec) {
    lanes.store_slice(cast_slice_mut(std::slice::from_mut(vector)));
}

#[inline(always)]
pub(super) fn splat<S: Simd, L: Lane>(simd: S, value: u64) -> L::Vector<S> {
    L::Vector::<S>::splat(simd, L::clamped(value))
}

/// Evaluates `$body` over `$length` vectors, with `$n` of them from `$at` on each time. Four at a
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
fn load_block<S: Simd, L: Lane, const N: usize>(
    simd: S,
    vectors: &[LaneVec],
    at: usize,
) -> [L::Vector<S>; N] {
    let block = &vectors[at..at + N];
    let mut vectors = [splat::<S, L>(simd, 0); N];
    for index in 0..N {
        vectors[index] = load::<S, L>(simd, &block[index]);
    }
    vectors
}

/// Sets `best` to the least that is offered in each lane.
pub(super) fn take_offers(set: InstructionSet, patterns: &Patterns, offers: &[Offer], best: &mut [LaneVec]) {
    #[inline(always)]
    fn run<S: Simd, L: Lane>(simd: S, all: &[LaneVec], offers: &[Offer], out: &mut [LaneVec]) {
        let stride = out.len();
        in_blocks!(stride, at, N => {
            let mut best = [splat::<S, L>(simd, u64::MAX); N];
            for offer in offers {
                let cost = splat::<S, L>(simd, offer.reduced);
                for (best, theirs) in best.iter_mut().zip(load_block::<S, L, N>(simd, all, offer.id as usize * stride + at)) {
                    *best = theirs.saturating_add(cost).min(*best);
                }
            }
            for (best, out) in best.into_iter().zip(&mut out[at..at + N]) {
                store::<S, L>(best, out);
            }
        });
    }
    let all = patterns.all_chunks();
    vectorised!(set, simd => with_lane!(patterns.width(), L => run::<_, L>(simd, all, offers, best)));
}

/// A bit for each neighbour that would gain, in some lane, by moving to the pattern `id`. Here an
/// offer holds that bit's number, the neighbour's pattern, and the reduced cost of the move from it.
pub(super) fn who_gains(set: InstructionSet, patterns: &Patterns, offers: &[Offer], id: u32) -> u32 {
    #[inline(always)]
    fn run<S: Simd, L: Lane>(simd: S, all: &[LaneVec], offers: &[Offer], ours: &[LaneVec]) -> u32 {
        let zero = splat::<S, L>(simd, 0);
        let mut gainers = 0;
        let stride = ours.len();
        for offer in offers {
            let cost = splat::<S, L>(simd, offer.reduced);
            let mut gain = zero;
            in_blocks!(ours.len(), at, N => {
                let theirs = load_block::<S, L, N>(simd, all, offer.id as usize * stride + at);
                for (theirs, ours) in theirs.into_iter().zip(load_block::<S, L, N>(simd, ours, at)) {
                    gain |= theirs.saturating_sub(ours.saturating_add(cost));
                }
            });
            gainers |= u32::from(!gain.simd_eq(zero).all_true()) << offer.kind;
        }
        gainers
    }
    let all = patterns.all_chunks();
    let ours = patterns.vectors(id);
    vectorised!(set, simd => with_lane!(patterns.width(), L => run::<_, L>(simd, all, offers, ours)))
}

/// The most by which a lane of the pattern `of` is above that of the pattern `over`, or 0.
pub(super) fn excess(set: InstructionSet, patterns: &Patterns, of: u32, over: u32) -> u64 {
    #[inline(always)]
    fn run<S: Simd, L: Lane>(simd: S, of: &[LaneVec], over: &[LaneVec]) -> u64 {
        let mut most = splat::<S, L>(simd, 0);
        for (of, over) in of.iter().zip(over) {
            most = most.max(load::<S, L>(simd, of).saturating_sub(load::<S, L>(simd, over)));
        }
        most.as_slice().iter().fold(L::ZERO, |most, &lane| most.max(lane)).into()
    }
    let (of, over) = (patterns.vectors(of), patterns.vectors(over));
    vectorised!(set, simd => with_lane!(patterns.width(), L => run::<_, L>(simd, of, over)))
}

/// Sets each lane of `parents` to the first kind of move whose offer equals the pattern `id`, or 0 if
/// the lane has none. `kinds` is room for a pattern.
pub(super) fn first_matches(
    set: InstructionSet,
    patterns: &Patterns,
    offers: &[Offer],
    id: u32,
    kinds: &mut [LaneVec],
    parents: &mut [LaneVec],
    parent_width: Width,
) {
    #[inline(always)]
    fn run<S: Simd, L: Lane>(
        simd: S,
        all: &[LaneVec],
        offers: &[Offer],
        ours: &[LaneVec],
        out: &mut [LaneVec],
    ) {
        let zero = splat::<S, L>(simd, 0);
        let unreachable = splat::<S, L>(simd, u64::MAX);
        let stride = ours.len();
        in_blocks!(stride, at, N => {
            let ours = load_block::<S, L, N>(simd, ours, at);
            let mut kinds = [zero; N];
            for offer in offers.iter().rev() {
                let cost = splat::<S, L>(simd, offer.reduced);
                let kind = splat::<S, L>(simd, offer.kind.into());
                let theirs = load_block::<S, L, N>(simd, all, offer.id as usize * stride + at);
                for index in 0..N {
                    kinds[index] = theirs[index].saturating_add(cost).simd_eq(ours[index]).select(kind, kinds[index]);
                }
            }
            for (index, out) in out[at..at + N].iter_mut().enumerate() {
                store::<S, L>(ours[index].simd_eq(unreachable).select(zero, kinds[index]), out);
            }
        });
    }
    if offers.last().is_some_and(|last| Width::holding(last.kind.into()) > patterns.width()) {
        return with_lane!(patterns.width(), L => with_lane!(parent_width, P => {
            first_matches_of_a_hub::<L, P>(patterns, offers, id, cast_slice_mut(parents));
        }));
    }
    let all = patterns.all_chunks();
    let ours = patterns.vectors(id);
    vectorised!(set, simd => with_lane!(patterns.width(), L => {
        let is_narrowed = parent_width != patterns.width();
        run::<_, L>(simd, all, offers, ours, if is_narrowed { kinds } else { parents });
        if is_narrowed {
            copy_kinds::<L>(kinds, parents, parent_width);
        }
    }));
}

/// For a node with more kinds of move than a lane of levels can number.
#[cold]
fn first_matches_of_a_hub<L: Lane, P: Lane>(
    patterns: &Patterns,
    offers: &[Offer],
    id: u32,
    parents: &mut [P],
) {
    parents.fill(P::ZERO);
    for offer in offers.iter().rev() {
        let lanes = patterns.row::<L>(id).iter().zip(patterns.row::<L>(offer.id));
        for (parent, (&ours, &theirs)) in parents.iter_mut().zip(lanes) {
            if ours != L::MAX && theirs.into().saturating_add(offer.reduced) == ours.into() {
                *parent = P::clamped(offer.kind.into());
            }
        }
    }
}

/// Copies kinds of move from lanes of levels into lanes of parents.
#[inline(always)]
pub(super) fn copy_kinds<L: Lane>(kinds: &[LaneVec], parents: &mut [LaneVec], parent_width: Width) {
    with_lane!(parent_width, P => {
        for (parent, &kind) in cast_slice_mut::<_, P>(parents).iter_mut().zip(cast_slice::<_, L>(kinds)) {
            *parent = Into::<u64>::into(kind) as P;
        }
    });
}

/// Whether `ours` is at its maximum in a lane where `theirs`, one move away, is not.
/// Such a lane has a path, so it has overflowed.
#[inline(always)]
pub(super) fn has_overflowed<L: Lane>(ours: &[L], theirs: &[L]) -> bool {
    ours.iter()
        .zip(theirs)
        .fold(false, |found, (&ours, &theirs)| found | ((ours == L::MAX) & (theirs != L::MAX)))
}
