//! Filling one tile, by the engine that its graph was prepared for.

use std::ops::Range;

use super::blocks::BlockEngine;
use super::dense::Dense;
use super::nodes::{NodeEngine, Task, fill_by_rays};
use super::prepared::{Prepared, Shared};
use crate::graph::Site;
use crate::simd::InstructionSet;
use crate::tile::{BlockPools, Filled, PatternSet, Tile, Wanted};
use crate::tuning::Tuning;

/// One thread's workspace. Its memory is reused from tile to tile.
#[derive(Debug)]
pub(crate) struct Filler {
    tuning: Tuning,
    simd: InstructionSet,
    blocks: BlockEngine,
    node_engine: NodeEngine,
    dense: Dense,
    tile: Tile,
    divided: PatternSet,
}

impl Filler {
    pub fn new(tuning: Tuning) -> Self {
        Self::with_simd(tuning, InstructionSet::new())
    }

    pub fn with_simd(tuning: Tuning, simd: InstructionSet) -> Self {
        let (blocks, node_engine, dense, tile, divided) = Default::default();
        Self { tuning, simd, blocks, node_engine, dense, tile, divided }
    }

    /// The last tile again, with the counts of moves taken out of its levels.
    pub fn without_ties(&mut self, tie_scale: i64) -> &Tile {
        self.tile.levels.remove_ties(tie_scale, &mut self.divided);
        &self.tile
    }

    /// The targets must be whole blocks, if the graph has been cut into any.
    pub fn fill(&mut self, prepared: &Prepared, targets: Range<Site>, wanted: Wanted) -> Filled<'_> {
        self.blocks.tidy(self.tuning);
        if let Shared::Moves(moves, Some(block_graph)) = &prepared.shared
            && self.blocks.fill(
                Task::new(self.simd, self.tuning, prepared.graph(), moves, targets.clone()),
                block_graph,
                wanted,
            )
        {
            return Filled::Blocks(self.blocks.tile());
        }
        Filled::Nodes(self.fill_nodes(prepared, targets, wanted))
    }

    /// What the ids of all the tiles since the last tidying stand for.
    pub fn pools(&self) -> &BlockPools {
        self.blocks.pools()
    }

    /// Whether the next fill will forget some of the pools.
    pub fn is_untidy(&self) -> bool {
        self.blocks.is_untidy(self.tuning)
    }

    pub fn fill_nodes(&mut self, prepared: &Prepared, targets: Range<Site>, wanted: Wanted) -> &Tile {
        let graph = prepared.graph();
        self.tile.levels.first_target = targets.start;
        match &prepared.shared {
            Shared::Moves(moves, _) => {
                let task = Task::new(self.simd, self.tuning, graph, moves, targets);
                self.node_engine.fill(task, moves, wanted, &mut self.tile);
            }
            Shared::Rays(rays) => fill_by_rays(self.simd, graph, rays, targets, &mut self.dense),
            Shared::Searches(algorithm) => {
                self.dense.fill_by_lane(graph, targets, |target| prepared.levels_to(target, *algorithm))
            }
        }
        if prepared.engine.is_dense() {
            self.dense.compress_levels(&mut self.tile);
            if wanted == Wanted::LevelsAndParents {
                self.dense.compress_parents(&mut self.tile);
            }
        }
        self.tile.levels.remove_potentials(graph);
        &self.tile
    }

    /// Roughly what the block engine remembers.
    pub fn memo_bytes(&self) -> usize {
        self.blocks.bytes()
    }

    /// Roughly the bytes that the last tile took to fill, allowing for vectors that double.
    pub fn memory(&self) -> usize {
        let (levels, parents) = (&self.tile.levels, &self.tile.parents);
        let patterns = levels.patterns.bytes()
            + parents.patterns.bytes()
            + self.node_engine.pattern_bytes()
            + self.blocks.bytes();
        40 * levels.ids.len() + 2 * patterns + self.dense.levels.bytes() + 2 * self.dense.parents.bytes()
    }
}
