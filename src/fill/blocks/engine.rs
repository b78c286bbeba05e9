//! Filling tiles by blocks, for as long as that pays.

use std::sync::atomic::Ordering::Relaxed;

use super::memo::Memo;
use super::mosaic::Mosaic;
use super::workspace::{Bench, Front, Overflow, Sweep};
use crate::fill::nodes::Task;
use crate::tile::{BlockTile, Edition, Stock, Wanted};
use crate::tuning::Tuning;

/// One thread's memo and workspace.
#[derive(Debug, Default)]
pub(in crate::fill) struct BlockEngine {
    memo: Memo,
    front: Front,
    bench: Bench,
    /// That of the last tile.
    family: usize,
    /// The last mosaic, and by how many nodes its latest tiles have overdrawn their allowance.
    account: (Edition, u64),
    /// Whether that mosaic was given up, so that the node engine should have the memory.
    is_spent: bool,
}

impl BlockEngine {
    /// Whether it filled the tile. If not, the node engine must.
    pub fn fill(&mut self, mut task: Task, mosaic: &Mosaic, wanted: Wanted) -> bool {
        while !mosaic.is_given_up.load(Relaxed) {
            match self.sweep(&task, mosaic, wanted) {
                Ok(()) => {
                    if task.tuning.gives_up {
                        self.settle_account(
                            mosaic,
                            task.graph.len() as u64 * if wanted == Wanted::Levels { 1 } else { 2 },
                        );
                    }
                    return true;
                }
                Err(Overflow::Lanes) => task.width = task.width.wider(),
                Err(Overflow::Bases) => mosaic.is_given_up.store(true, Relaxed),
            }
        }
        self.is_spent = self.account.0 == mosaic.edition;
        false
    }

    /// A node takes about twice as long in a miss as in the node engine. So a tile is allowed misses on half of
    /// the nodes of its layers, and the first few may overdraw that by a whole tile between them.
    fn settle_account(&mut self, mosaic: &Mosaic, nodes: u64) {
        let debt = if self.account.0 == mosaic.edition { self.account.1 } else { 0 };
        let debt = (debt + self.bench.patched_nodes).saturating_sub(nodes / 2);
        self.account = (mosaic.edition, debt);

        if debt > nodes {
            mosaic.is_given_up.store(true, Relaxed);
        }
    }

    fn sweep(&mut self, task: &Task, mosaic: &Mosaic, wanted: Wanted) -> Result<(), Overflow> {
        self.family = self.memo.open(task, mosaic);
        self.bench.search.prepare(task.graph.len());
        (self.bench.is_patch_ready, self.bench.patched_nodes) = (false, 0);
        let Memo { stock, common, lore, .. } = &mut self.memo;
        let mut sweep = Sweep {
            task,
            mosaic,
            targets: mosaic.blocks_of(&task.targets),
            common,
            shapes: &mut stock.shapes,
            family: &mut stock.families[self.family],
            lore: &mut lore[self.family],
            front: &mut self.front,
            bench: &mut self.bench,
        };
        let outcome = sweep.run().and_then(|()| sweep.finish(wanted));
        self.memo.close(self.family);
        outcome
    }

    /// The tile that was last filled.
    pub fn tile(&self) -> BlockTile<'_> {
        let Front { levels, parents, .. } = &self.front;
        BlockTile { stock: &self.memo.stock, family: self.family, levels, parents }
    }

    pub fn stock(&self) -> &Stock {
        &self.memo.stock
    }

    pub fn is_untidy(&self, tuning: Tuning) -> bool {
        self.is_spent || self.memo.is_untidy(tuning)
    }

    pub fn tidy(&mut self, tuning: Tuning) {
        if self.is_spent { *self = Self::default() } else { self.memo.tidy(tuning) }
    }

    pub fn bytes(&self) -> usize {
        self.memo.bytes() + self.bench.patch.bytes()
    }
}
