//! Filling tiles by blocks, for as long as that pays.

use std::sync::atomic::Ordering::Relaxed;

use super::block_graph::BlockGraph;
use super::memo::Memo;
use super::workspace::{Frontier, Overflow, Scratch, Sweep};
use crate::fill::nodes::Task;
use crate::tile::{BlockPools, BlockTile, Generation, Wanted};
use crate::tuning::Tuning;

/// One thread's memo and workspace.
#[derive(Debug, Default)]
pub(in crate::fill) struct BlockEngine {
    memo: Memo,
    frontier: Frontier,
    scratch: Scratch,
    /// The last tile's family.
    family: usize,
    /// The last block graph, and by how many nodes its latest tiles have overdrawn their allowance.
    account: (Generation, u64),
    /// Whether that block graph was given up, so that the node engine should have the memory.
    is_spent: bool,
}

impl BlockEngine {
    /// Whether it filled the tile. If not, the node engine must.
    pub fn fill(&mut self, mut task: Task, block_graph: &BlockGraph, wanted: Wanted) -> bool {
        while !block_graph.is_given_up.load(Relaxed) {
            match self.sweep(&task, block_graph, wanted) {
                Ok(()) => {
                    if task.tuning.gives_up {
                        self.settle_account(
                            block_graph,
                            task.graph.len() as u64 * if wanted == Wanted::Levels { 1 } else { 2 },
                        );
                    }
                    return true;
                }
                Err(Overflow::Lanes) => task.width = task.width.wider(),
                Err(Overflow::Bases) => block_graph.is_given_up.store(true, Relaxed),
            }
        }
        self.is_spent = self.account.0 == block_graph.generation;
        false
    }

    /// With misses on about a quarter of a tile's nodes, the node engine is as fast. So a tile is allowed misses on three
    /// tenths of the nodes of its layers, and the first few, which fill the memo, may overdraw that by two tiles between them.
    fn settle_account(&mut self, block_graph: &BlockGraph, nodes: u64) {
        let debt = if self.account.0 == block_graph.generation { self.account.1 } else { 0 };
        let debt = (debt + self.scratch.patched_nodes).saturating_sub(3 * nodes / 10);
        self.account = (block_graph.generation, debt);

        if debt > 2 * nodes {
            block_graph.is_given_up.store(true, Relaxed);
        }
    }

    fn sweep(&mut self, task: &Task, block_graph: &BlockGraph, wanted: Wanted) -> Result<(), Overflow> {
        self.family = self.memo.open(task, block_graph);
        self.scratch.search.prepare(task.graph.len());
        (self.scratch.is_patch_ready, self.scratch.patched_nodes) = (false, 0);
        let Memo { pools, shared, family_memo, .. } = &mut self.memo;
        let mut sweep = Sweep {
            task,
            block_graph,
            targets: block_graph.blocks_of(&task.targets),
            shared,
            shapes: &mut pools.shapes,
            family: &mut pools.families[self.family],
            family_memo: &mut family_memo[self.family],
            frontier: &mut self.frontier,
            scratch: &mut self.scratch,
        };
        let outcome = sweep.run().and_then(|()| sweep.finish(wanted));
        self.memo.close(self.family);
        outcome
    }

    /// The tile that was last filled.
    pub fn tile(&self) -> BlockTile<'_> {
        let Frontier { levels, parents, .. } = &self.frontier;
        BlockTile { pools: &self.memo.pools, family: self.family, levels, parents }
    }

    pub fn pools(&self) -> &BlockPools {
        &self.memo.pools
    }

    pub fn is_untidy(&self, tuning: Tuning) -> bool {
        self.is_spent || self.memo.is_untidy(tuning)
    }

    pub fn tidy(&mut self, tuning: Tuning) {
        if self.is_spent { *self = Self::default() } else { self.memo.tidy(tuning) }
    }

    pub fn bytes(&self) -> usize {
        self.memo.bytes() + self.scratch.patch.bytes()
    }
}
