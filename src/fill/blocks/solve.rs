//! Working through the nodes of blocks that the memo does not know.

use std::ops::Range;

use super::faces::Face;
use super::search::Ghost;
use super::workspace::{Scratch, Sweep, Visit};
use crate::graph::Node;
use crate::tile::NONE;

impl Sweep<'_> {
    /// Leaves the outcome of a visit in `scratch.outcomes`, with bases that count from `zero`.
    #[inline(never)]
    pub fn solve(&mut self, block: u32, zero: u32, visit: Visit) {
        let nodes = self.block_graph.nodes_of(block);
        let targets = if self.targets.contains(&block) { nodes.clone() } else { 0..0 };
        self.list_ghosts(block, zero);
        let Scratch { search, ghosts, outcomes, .. } = &mut *self.scratch;
        outcomes.clear();
        search.bases_mut(nodes.clone()).fill(NONE);
        search.run(self.task, targets.clone(), ghosts);
        if visit == Visit::Mixed {
            self.put_ghosts();
            self.settle(targets);
        }
        self.record(block, visit);
        if visit == Visit::Mixed {
            self.clear_patch(nodes.clone());
        }
        self.scratch.search.bases_mut(nodes).fill(0);
    }

    /// Leaves an outcome for each of these blocks, solved together as if there were no others.
    #[inline(never)]
    pub fn solve_near_field(&mut self, blocks: &[u32]) {
        let Scratch { search, ghosts, outcomes, .. } = &mut *self.scratch;
        outcomes.clear();
        ghosts.clear();
        blocks.iter().for_each(|&block| search.bases_mut(self.block_graph.nodes_of(block)).fill(NONE));
        search.run(self.task, self.task.targets.clone(), &[]);
        self.put_ghosts();
        self.settle(self.task.targets.clone());
        for &block in blocks {
            self.list_ghosts(block, 0);
            let seams = &self.block_graph.seams[self.block_graph.seams_of(block)];
            self.scratch.ghosts.retain(|ghost| !blocks.contains(&seams[ghost.seam as usize].neighbour));
            self.record(block, Visit::Mixed);
        }
        self.scratch.ghosts.clear();
        for nodes in blocks.iter().map(|&block| self.block_graph.nodes_of(block)) {
            self.clear_patch(nodes.clone());
            self.scratch.search.bases_mut(nodes).fill(0);
        }
    }

    /// Lists the nodes that a block is shown, with bases that count from `zero`.
    pub fn list_ghosts(&mut self, block: u32, zero: u32) {
        let ghosts = &mut self.scratch.ghosts;
        ghosts.clear();
        for (seam, index) in self.block_graph.seams_of(block).zip(0..) {
            let Face { profile, base, patterns } = self.frontier.faces[seam];
            let mut offsets = self.shared.profiles.get(profile).iter();
            let patterns = self.family.list(&patterns);
            let mut each_pattern = patterns.iter();
            self.block_graph.for_ghosts(seam, |node| {
                let pattern = *each_pattern.next().unwrap_or(&patterns[0]);
                ghosts.push(match offsets.next() {
                    None | Some(&NONE) => Ghost { node, base: NONE, pattern: 0, seam: index },
                    Some(offset) => Ghost { node, base: base + offset - zero, pattern, seam: index },
                });
            });
        }
    }

    /// Starts a use of the patch, with the ghosts that are listed.
    pub fn put_ghosts(&mut self) {
        let Scratch { patch, id_map, ghosts, is_patch_ready, .. } = &mut *self.scratch;
        if !std::mem::replace(is_patch_ready, true) {
            patch.prepare(self.task);
        }
        id_map.check(patch, self.family);
        for ghost in ghosts.iter().filter(|ghost| ghost.base != NONE) {
            let pattern = id_map.lend(ghost.pattern, self.family, patch);
            patch.put(ghost.node, ghost.base, pattern);
        }
    }

    /// Finds the patterns of the nodes that were just searched.
    fn settle(&mut self, targets: Range<Node>) {
        let Scratch { search, patch, id_map, .. } = &mut *self.scratch;
        search.order.iter().for_each(|&node| patch.put(node, search.bases()[node as usize], 0));
        patch.settle(self.task, targets, &search.order);
        id_map.check(patch, self.family);
    }

    /// Takes these nodes and the ghosts out of the patch.
    pub fn clear_patch(&mut self, nodes: Range<Node>) {
        let Scratch { patch, ghosts, patched_nodes, .. } = &mut *self.scratch;
        *patched_nodes += nodes.len() as u64;
        nodes.for_each(|node| patch.put(node, 0, 0));
        ghosts.iter().for_each(|ghost| patch.put(ghost.node, 0, 0));
    }
}
