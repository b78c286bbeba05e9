//! After the sweep: checking for overflow, keeping the live patterns, and deriving the parents.

use bytemuck::Zeroable;

use super::kernels;
use super::recall::Lookup;
use super::state::{Sweep, TooNarrow, UNREACHED};
use super::word::Word;
use crate::graph::Node;
use crate::tile::{Chunk, Lane, Levels, Parents, Tile, Wanted, with_lane};

impl<W: Word> Sweep<'_, W> {
    pub fn finish(&mut self, wanted: Wanted, tile: &mut Tile) -> Result<(), TooNarrow> {
        self.copy_levels(&mut tile.levels);
        if with_lane!(self.task.width, L => self.has_overflowed::<L>(&tile.levels)) {
            return Err(TooNarrow::Lanes);
        }
        if wanted == Wanted::LevelsAndParents {
            self.derive_parents(&mut tile.parents);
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
        let out = self.task.out;
        let overflowed_at = |node: Node| {
            let ours = levels.ids[node as usize];
            let mut theirs = out.all(node).map(|hop| levels.ids[hop.node as usize]).filter(|&id| id != ours);
            saturated[ours as usize]
                && theirs.any(|id| {
                    kernels::has_overflowed::<L>(levels.patterns.row(ours), levels.patterns.row(id))
                })
        };
        saturated.contains(&true) && out.nodes().any(overflowed_at)
    }

    /// A parent depends only on the neighbours' final levels, so the memos serve here too.
    #[inline(never)]
    fn derive_parents(&mut self, parents: &mut Parents) {
        let nodes = self.task.graph.len();
        let targets = &self.task.targets;
        self.forget_pairs();
        std::mem::swap(&mut self.words.memo, &mut self.words.other_memo);
        let no_moves = vec![Chunk::zeroed(); self.scratch.parents.patterns().stride()];
        self.scratch.parent_row.clone_from(&no_moves);
        parents.ids.resize(nodes, 0);
        let mut unreached_id = None;
        let mut node = 0;
        while (node as usize) < nodes {
            let is_reached = self.id_of(node) != UNREACHED;
            parents.ids[node as usize] = match is_reached {
                true => self.parent_id(node),
                false => *unreached_id.get_or_insert_with(|| self.scratch.parents.intern(&no_moves)),
            };
            node += 1;
            if is_reached
                && !targets.contains(&node)
                && let Some((lookup, words)) = Lookup::of(self)
            {
                let end = if node < targets.start { targets.start as usize } else { nodes };
                node += lookup.parent_ids(words, node, &mut parents.ids[node as usize..end]) as Node;
            }
        }
        std::mem::swap(&mut self.words.memo, &mut self.words.other_memo);
        match self.task.is_kept {
            true => parents.patterns.copy_used(self.scratch.parents.patterns(), &mut parents.ids),
            // All were made for this tile, in order, and none will be wanted again.
            false => self.scratch.parents.swap_out(&mut parents.patterns),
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
