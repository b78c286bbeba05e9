//! Running a sweep in the narrowest words and lanes that hold a tile.

use std::ops::Range;

use super::bases::{Bases, own_level};
use super::kernels::Offer;
use super::moves::Moves;
use super::reuse::Terms;
use super::state::{Scratch, Sweep, TooNarrow, Words};
use super::task::Task;
use super::word::Word;
use crate::graph::{Graph, Site};
use crate::simd::InstructionSet;
use crate::tile::{Tile, Wanted, Width};

/// Fewer bits than this for pattern ids are not worth a try.
const MIN_ID_BITS: u32 = 15;

/// The memory that sweeps reuse.
#[derive(Debug, Default)]
pub(in crate::fill) struct Sweeper {
    bases: Bases,
    /// The second is for whole tiles, so that the odd ones between them disturb nothing.
    benches: [Bench; 2],
}

#[derive(Debug, Default)]
struct Bench {
    scratch: Scratch,
    words: (Words<u32>, Words<u64>, Words<u128>),
}

impl Sweeper {
    pub fn pattern_bytes(&self) -> usize {
        self.benches.iter().map(|bench| bench.scratch.levels.patterns().bytes()).sum()
    }

    #[cfg(test)]
    pub fn has_reused(&self) -> bool {
        self.benches[1].scratch.is_reusing
    }

    pub fn fill(
        &mut self,
        simd: InstructionSet,
        graph: &Graph,
        moves: &Moves,
        sites: Range<Site>,
        wanted: Wanted,
        tile: &mut Tile,
    ) {
        let targets = graph.nodes_of(sites.clone());
        self.bases.search(graph, moves, targets.clone());
        let longest_key = moves.keys.as_ref().map_or(0, |keys| keys.costs_back.len());
        let is_kept = graph.is_open_board && moves.keys.is_some() && sites.len().is_power_of_two();
        let Bench { scratch, words } = &mut self.benches[usize::from(is_kept)];
        scratch.offers.resize(graph.hops.most_kinds.max(longest_key), Offer::default());
        // A guess at the distance across the tile. Widths never show in the result.
        let across = moves.most_cost.saturating_mul(sites.len().isqrt() as u64);
        // Where a move can be undone, its ends' bases differ by no more than its cost.
        let steepest = if moves.are_mirrored() { moves.most_cost } else { self.bases.bound };
        let mut task = Task {
            simd,
            graph,
            out: moves.out(graph),
            back: moves.back(graph),
            keys: moves.keys.as_ref(),
            bases: &self.bases,
            is_kept,
            rise_bits: 1 + u64::BITS - steepest.leading_zeros(),
            width: Width::holding(
                targets.clone().map(|target| own_level(graph, target)).fold(across, u64::max),
            ),
            parent_width: Width::for_parents(graph),
            targets,
        };
        let done = attempt(&mut task, &mut words.0, scratch, wanted, tile)
            || attempt(&mut task, &mut words.1, scratch, wanted, tile)
            || attempt(&mut task, &mut words.2, scratch, wanted, tile);
        debug_assert!(done, "128 bits hold any rise beside any id");
        self.bases.swap_out(&mut tile.levels.bases);
    }
}

/// Fills the tile, widening lanes as needed. False if these words are too narrow.
fn attempt<W: Word>(
    task: &mut Task,
    words: &mut Words<W>,
    scratch: &mut Scratch,
    wanted: Wanted,
    tile: &mut Tile,
) -> bool {
    if task.rise_bits + MIN_ID_BITS > W::BITS {
        return false;
    }
    loop {
        let terms = Terms::of(task, W::BITS);
        scratch.is_reusing = scratch.last_terms.take().is_some_and(|last| Some(&last) == terms.as_ref());
        let mut sweep = Sweep::new(task, words, scratch);
        match sweep.run().and_then(|()| sweep.finish(wanted, tile)) {
            Ok(()) => {
                scratch.last_terms = terms;
                return true;
            }
            Err(TooNarrow::Words) => return false,
            Err(TooNarrow::Lanes) => task.width = task.width.wider(),
        }
    }
}
