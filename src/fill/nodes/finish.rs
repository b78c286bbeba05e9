//! After the pass: checking for overflow, keeping the live patterns, and deriving the parents.

use std::ops::Range;

use bytemuck::Zeroable;

use super::kernels;
use super::recall::Lookup;
use super::word::Word;
use super::workspace::{Pass, Stage, TooNarrow, UNREACHED};
use crate::graph::Node;
use crate::tile::{Lane, LaneVec, Levels, Tile, Wanted, with_lane};

impl<W: Word> Pass<'_, W> {
    pub fn finish(&mut self, wanted: Wanted, tile: &mut Tile) -> Result<(), TooNarrow> {
        self.copy_levels(&mut tile.levels);
        if with_lane!(self.task.width, L => self.has_overflowed::<L>(&tile.levels)) {
            return Err(TooNarrow::Lanes);
        }
        if wanted == Wanted::LevelsAndParents {
            tile.parents.ids.resize(self.task.graph.len(), 0);
            self.derive_parents(self.task.graph.nodes(), &mut tile.parents.ids);
            // All were made for this tile, in order of first use.
            self.scratch.parents.swap_out(&mut tile.parents.patterns);
        }
        Ok(())
    }

    /// Copies out the patterns still in use, which are the fewer, numbered by first use.
    #[inline(never)]
    fn copy_levels(&self, levels: &mut Levels) {
        levels.ids.clear();
        levels.ids.extend(self.words.nodes.iter().map(|&word| self.split.id(word)));
        levels.patterns.copy_used(self.scratch.levels.patterns(), &mut levels.ids);
    }

    /// A saturated lane must never pass for an unreachable one.
    fn has_overflowed<L: Lane>(&self, levels: &Levels) -> bool {
        let saturated: Vec<bool> =
            levels.patterns.rows::<L>().map(|row| row.iter().copied().max() == Some(L::MAX)).collect();
        let is_saturated = |&node: &Node| saturated[levels.ids[node as usize] as usize];
        saturated.contains(&true)
            && self.task.out.nodes().filter(is_saturated).any(|node| self.has_overflowed_at::<L>(node))
    }

    pub fn has_overflowed_at<L: Lane>(&self, node: Node) -> bool {
        let patterns = self.scratch.levels.patterns();
        let ours = self.id_of(node);
        let mut theirs = self.task.out.all(node).map(|hop| self.id_of(hop.node)).filter(|&id| id != ours);
        theirs.any(|id| kernels::has_overflowed::<L>(patterns.row(ours), patterns.row(id)))
    }

    /// Sets an id for each node. A parent depends only on the neighbours' final levels, so the memos serve
    /// here too.
    #[inline(never)]
    pub fn derive_parents(&mut self, nodes: Range<Node>, ids: &mut [u32]) {
        let targets = &self.task.targets;
        self.enter(Stage::Parents);
        let place = |node: Node| (node - nodes.start) as usize;
        let mut unreached_id = None;
        let mut node = nodes.start;
        while node < nodes.end {
            let is_reached = self.id_of(node) != UNREACHED;
            ids[place(node)] = match is_reached {
                true => self.parent_id(node),
                false => *unreached_id.get_or_insert_with(|| {
                    self.scratch.parent_row.fill(LaneVec::zeroed());
                    self.scratch.parents.intern(&self.scratch.parent_row)
                }),
            };
            node += 1;
            if is_reached
                && !targets.contains(&node)
                && let Some((lookup, words)) = Lookup::of(self)
            {
                let end = if node < targets.start { targets.start.min(nodes.end) } else { nodes.end };
                node += lookup.parent_ids(words, node, &mut ids[place(node)..place(end)]) as Node;
            }
        }
    }

    #[inline(never)]
    fn parent_id(&mut self, node: Node) -> u32 {
        match self.task.keys_for(node) {
            Some(keys) => self.parents_by_key(keys, node),
            None => self.parents_pairwise(node),
        }
    }
}
