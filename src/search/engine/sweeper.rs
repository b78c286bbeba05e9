//! Running a sweep in the narrowest words and lanes that hold a tile.

use std::ops::Range;

use super::bases::{Bases, own_level};
use super::kernels::Offer;
use super::moves::Moves;
use super::state::{Scratch, Sweep, Task, TooNarrow, Words};
use super::word::Word;
use crate::graph::{Graph, Site};
use crate::tile::{Tile, Wanted, Width};

/// Fewer bits than this for pattern ids are not worth a try.
const MIN_ID_BITS: u32 = 15;

/// The memory that sweeps reuse.
#[derive(Debug, Default)]
pub(in crate::search) struct Sweeper {
    bases: Bases,
    scratch: Scratch,
    words: (Words<u32>, Words<u64>, Words<u128>),
}

impl Sweeper {
    pub fn pattern_bytes(&self) -> usize {
        self.scratch.levels.patterns().bytes()
    }

    pub fn fill(
        &mut self,
        simd: fearless_simd::Level,
        graph: &Graph,
        moves: &Moves,
        sites: Range<Site>,
        wanted: Wanted,
        tile: &mut Tile,
    ) {
        let targets = graph.nodes_of(sites.clone());
        self.bases.search(graph, moves, targets.clone());
        let longest_key = moves.keys.as_ref().map_or(0, |keys| keys.costs_back.len());
        self.scratch.offers.resize(graph.most_kinds().max(longest_key), Offer::default());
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
            rise_bits: 1 + u64::BITS - steepest.leading_zeros(),
            width: Width::holding(
                targets.clone().map(|target| own_level(graph, target)).fold(across, u64::max),
            ),
            parent_width: Width::for_parents(graph),
            targets,
        };
        let done = attempt(&mut task, &mut self.words.0, &mut self.scratch, wanted, tile)
            || attempt(&mut task, &mut self.words.1, &mut self.scratch, wanted, tile)
            || attempt(&mut task, &mut self.words.2, &mut self.scratch, wanted, tile);
        debug_assert!(done, "128 bits hold any rise beside any id");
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
        let mut sweep = Sweep::new(task, words, scratch);
        match sweep.run().and_then(|()| sweep.finish(wanted, tile)) {
            Ok(()) => return true,
            Err(TooNarrow::Words) => return false,
            Err(TooNarrow::Lanes) => task.width = task.width.wider(),
        }
    }
}
