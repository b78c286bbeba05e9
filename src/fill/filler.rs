//! Filling one tile, by whichever method suits the graph and the chosen algorithm.

use std::ops::Range;

use super::algorithm::Algorithm;
use super::blocks::BlockEngine;
use super::dense::Dense;
use super::nodes::{Sweeper, Task, fill_by_rays};
use super::prepared::Prepared;
use crate::graph::Site;
use crate::simd::InstructionSet;
use crate::tile::{Filled, PatternSet, Stock, Tile, Wanted};

/// One thread's workspace. Its memory is reused from tile to tile.
#[derive(Debug)]
pub(crate) struct Filler {
    algorithm: Algorithm,
    simd: InstructionSet,
    blocks: BlockEngine,
    sweeper: Sweeper,
    dense: Dense,
    tile: Tile,
    divided: PatternSet,
}

impl Filler {
    pub fn new(algorithm: Algorithm) -> Self {
        Self::with_simd(algorithm, InstructionSet::new())
    }

    pub fn with_simd(algorithm: Algorithm, simd: InstructionSet) -> Self {
        let (blocks, sweeper, dense, tile, divided) = Default::default();
        Self { algorithm, simd, blocks, sweeper, dense, tile, divided }
    }

    /// The last tile again, with the counts of moves taken out of its levels.
    pub fn without_ties(&mut self, tie_scale: i64) -> &Tile {
        self.tile.levels.remove_ties(tie_scale, &mut self.divided);
        &self.tile
    }

    /// The targets must be whole blocks, if the graph has been cut into any.
    pub fn fill(&mut self, prepared: &Prepared, targets: Range<Site>, wanted: Wanted) -> Filled<'_> {
        self.blocks.tidy();
        let by_blocks = |(moves, mosaic)| {
            self.blocks.fill(Task::new(self.simd, prepared.graph(), moves, targets.clone()), mosaic, wanted)
        };
        match prepared.moves.as_ref().zip(prepared.mosaic.as_ref()).is_some_and(by_blocks) {
            true => Filled::Blocks(self.blocks.tile()),
            false => Filled::Nodes(self.fill_nodes(prepared, targets, wanted)),
        }
    }

    /// What the ids of all the tiles since the last tidying stand for.
    pub fn stock(&self) -> &Stock {
        self.blocks.stock()
    }

    /// Whether the next fill will forget some of the stock.
    pub fn is_untidy(&self) -> bool {
        self.blocks.is_untidy()
    }

    pub fn fill_nodes(&mut self, prepared: &Prepared, targets: Range<Site>, wanted: Wanted) -> &Tile {
        let graph = prepared.graph();
        self.tile.levels.first_target = targets.start;
        if let Some(moves) = &prepared.moves {
            self.sweeper.fill(self.simd, graph, moves, targets, wanted, &mut self.tile);
        } else {
            // A ray carries a running minimum, which unsigned lanes cannot do across negative steps.
            if self.algorithm == Algorithm::Auto && !graph.has_negative_steps() {
                fill_by_rays(self.simd, graph, prepared.rays(), targets, &mut self.dense);
            } else {
                self.dense.fill_by_lane(graph, targets, |target| prepared.levels_to(target, self.algorithm));
            }
            self.dense.compress_levels(&mut self.tile);
            if wanted == Wanted::LevelsAndParents {
                self.dense.compress_parents(&mut self.tile);
            }
        }
        self.tile.levels.remove_potentials(graph);
        &self.tile
    }

    /// Roughly the bytes that the last tile took to fill, allowing for vectors that double.
    pub fn memory(&self) -> usize {
        let (levels, parents) = (&self.tile.levels, &self.tile.parents);
        let patterns = levels.patterns.bytes()
            + parents.patterns.bytes()
            + self.sweeper.pattern_bytes()
            + self.blocks.bytes();
        40 * levels.ids.len() + 2 * patterns + self.dense.levels.bytes() + 2 * self.dense.parents.bytes()
    }
}
