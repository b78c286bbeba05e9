//! After the sweep: checking for overflow, keeping the live patterns, and deriving the parents.

use bytemuck::Zeroable;

use super::kernels;
use super::recall::Lookup;
use super::sweep::{Scratch, Sweep, TooNarrow, UNREACHED, Words};
use super::word::Word;
use crate::graph::{Level, Node};
use crate::search::Wanted;
use crate::tile::{Chunk, Lane, Levels, Parents, Tile, Width, with_lane};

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
        const UNUSED: u32 = u32::MAX;
        let (all, words) = (self.scratch.levels.patterns(), &self.words.nodes);
        let mut new_ids = vec![UNUSED; all.len()];
        levels.patterns.reset(all.width(), all.lanes());
        levels.ids.clear();
        levels.ids.extend(words.iter().map(|&word| {
            let id = self.split.id(word);
            let new_id = &mut new_ids[id as usize];
            if *new_id == UNUSED {
                *new_id = levels.patterns.push(all.chunks(id));
            }
            *new_id
        }));
        levels.bases.clear();
        levels.bases.extend(words.iter().map(|&word| self.split.base(word) as Level));
    }

    /// A saturated lane must never pass for an unreachable one.
    fn has_overflowed<L: Lane>(&self, levels: &Levels) -> bool {
        let saturated: Vec<bool> =
            levels.patterns.rows::<L>().map(|row| row.iter().copied().max() == Some(L::MAX)).collect();
        let graph = self.task.graph;
        let overflowed_at = |node: Node| {
            let ours = levels.ids[node as usize];
            let mut theirs =
                graph.hops_from(node).iter().map(|&to| levels.ids[to as usize]).filter(|&id| id != ours);
            saturated[ours as usize]
                && theirs.any(|id| {
                    kernels::has_overflowed::<L>(levels.patterns.row(ours), levels.patterns.row(id))
                })
        };
        saturated.contains(&true) && graph.nodes().any(overflowed_at)
    }

    /// A parent depends only on the neighbours' final levels, so the memo serves here too.
    #[inline(never)]
    fn derive_parents(&mut self, parents: &mut Parents) {
        let graph = self.task.graph;
        self.words.memo.reset(graph.len(), graph.degree());
        self.scratch.parents.reset(Width::U8, self.task.targets.len());
        let mut row = vec![Chunk::zeroed(); self.scratch.parents.patterns().stride()];
        let mut unreached_id = None;
        parents.ids.resize(graph.len(), 0);
        let (targets, mut node) = (&self.task.targets, 0);
        while (node as usize) < graph.len() {
            parents.ids[node as usize] = match self.id_of(node) {
                UNREACHED => *unreached_id
                    .get_or_insert_with(|| self.scratch.parents.intern(&vec![Chunk::zeroed(); row.len()])),
                _ => self.parent_id(node, &mut row),
            };
            node += 1;
            if !targets.contains(&node) && self.id_of(node - 1) != UNREACHED {
                let end = if node < targets.start { targets.start as usize } else { graph.len() };
                let Words { nodes, memo, key } = &mut *self.words;
                let lookup = Lookup { task: self.task, memo: memo.view(), split: self.split, key };
                node += lookup.parent_ids(nodes, node, &mut parents.ids[node as usize..end]) as Node;
            }
        }
        self.scratch.parents.swap_out(&mut parents.patterns);
    }

    #[inline(never)]
    fn parent_id(&mut self, node: Node, parent_row: &mut [Chunk]) -> u32 {
        let compute = |sweep: &mut Self, offer_count: usize| {
            let id = sweep.id_of(node);
            let Scratch { levels, parents, offers, row, .. } = &mut *sweep.scratch;
            let (patterns, offers) = (levels.patterns(), &offers[..offer_count]);
            kernels::first_matches(sweep.task.simd, patterns, offers, patterns.chunks(id), row, parent_row);
            [parents.intern(parent_row), 0]
        };
        self.memoised(node, compute)[0]
    }
}
