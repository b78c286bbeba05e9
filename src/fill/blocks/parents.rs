//! After the sweep: each block's parents, which its final faces decide.

use bytemuck::{Zeroable, cast_slice_mut};

use super::faces::{Question, survey};
use super::workspace::{Bench, Overflow, Sweep};
use crate::graph::Link;
use crate::limits::MAX_BLOCK_NODES;
use crate::tile::{BlockLevels, Chunk, Lane, List, NONE, State, Wanted, with_lane};

impl Sweep<'_> {
    /// A lane can only have overflowed where one looks unreachable, and that is found with the parents.
    /// So those blocks get theirs even if they are not wanted.
    pub fn finish(&mut self, wanted: Wanted) -> Result<(), Overflow> {
        for block in self.mosaic.blocks() {
            if wanted == Wanted::LevelsAndParents || self.front.levels[block as usize].spread == NONE {
                self.front.parents[block as usize] = self.parents(block)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn parents(&mut self, block: u32) -> Result<State, Overflow> {
        let BlockLevels { state, base, spread, .. } = self.front.levels[block as usize];
        if state.list == List::HOPELESS {
            let no_move = self.common.moves.intern(&[0]);
            return Ok(State { list: self.list_of_moves(no_move), ..state });
        }
        let faces = &self.front.faces[self.mosaic.seams_of(block)];
        let (least, pattern) = survey(faces);
        self.front.key.plain(Question::Parents, self.common.kind_of[block as usize], faces, base);
        if pattern == Some(state.list) && spread != NONE && !self.targets.contains(&block) {
            let at = self.common.plain.find(&self.front.key).unwrap_or_else(|| {
                let outcome = self.solve_plain_parents(block, least.min(base));
                self.common.plain.insert(&self.front.key, &outcome)
            });
            let outcome = self.common.plain.from(at);
            return Ok(State { shape: outcome[0], list: self.list_of_moves(outcome[1]) });
        }
        self.front.key.mixed(faces, state);
        let at = match self.lore.mixed.find(&self.front.key) {
            Some(at) => at,
            None => {
                let outcome = self.solve_mixed_parents(block, least.min(base))?;
                self.lore.mixed.insert(&self.front.key, &outcome)
            }
        };
        let outcome = self.lore.mixed.from(at);
        Ok(State { shape: outcome[0], list: List(outcome[1]) })
    }

    /// With one pattern all around, a node's first move is the same in every lane. Returns a shape, and a list of moves.
    #[inline(never)]
    fn solve_plain_parents(&mut self, block: u32, zero: u32) -> [u32; 2] {
        self.list_ghosts(block, zero);
        let nodes = self.mosaic.nodes_of(block);
        let BlockLevels { state, base, .. } = self.front.levels[block as usize];
        let Bench { search, ghosts, classifier, .. } = &mut *self.bench;
        let own = search.bases_mut(nodes.clone());
        self.shapes.get(state.shape).offsets(own);
        own.iter_mut().for_each(|offset| *offset += base - zero);
        ghosts.iter().for_each(|ghost| search.bases_mut(ghost.node..ghost.node + 1)[0] = ghost.base);
        let mut moves = [0; MAX_BLOCK_NODES];
        let bases = search.bases();
        for (first_move, node) in moves.iter_mut().zip(nodes.clone()) {
            let ours = i64::from(bases[node as usize]);
            let (mut kind, mut first) = (0, NONE);
            self.task.out.for_each(
                node,
                #[inline(always)]
                |Link { node: to, cost }| {
                    let leads = (to != node) & (i64::from(bases[to as usize]) + cost == ours);
                    first = first.min(if leads { kind } else { NONE });
                    kind += 1;
                },
            );
            *first_move = first;
        }
        ghosts.iter().for_each(|ghost| search.bases_mut(ghost.node..ghost.node + 1)[0] = 0);
        search.bases_mut(nodes.clone()).fill(0);
        classifier.classify(&moves[..nodes.len()], self.task.out.most_kinds);
        [
            self.shapes.intern(&classifier.classes[..nodes.len()], &[]),
            self.common.moves.intern(&classifier.list),
        ]
    }

    /// The patterns that have one of these moves in every lane.
    #[inline(always)]
    fn list_of_moves(&mut self, moves: u32) -> List {
        self.lore
            .lists_of_moves
            .get(moves as usize)
            .copied()
            .flatten()
            .unwrap_or_else(|| self.add_list_of_moves(moves))
    }

    #[cold]
    fn add_list_of_moves(&mut self, moves: u32) -> List {
        let parents = &mut self.family.parents;
        let mut row = vec![Chunk::zeroed(); parents.patterns().stride()];
        let patterns = Vec::from_iter(self.common.moves.get(moves).iter().map(|&kind| {
            with_lane!(self.task.parent_width, P => {
                cast_slice_mut::<_, P>(&mut row)[..self.task.lanes()].fill(P::clamped(kind.into()));
            });
            parents.intern(&row)
        }));
        self.lore.lists_of_moves.resize(self.common.moves.len(), None);
        *self.lore.lists_of_moves[moves as usize].insert(self.family.add_list(&patterns))
    }

    /// Returns a shape and a list.
    #[inline(never)]
    fn solve_mixed_parents(&mut self, block: u32, zero: u32) -> Result<[u32; 2], Overflow> {
        self.list_ghosts(block, zero);
        self.put_ghosts();
        let nodes = self.mosaic.nodes_of(block);
        let BlockLevels { state, base, spread, .. } = self.front.levels[block as usize];
        let Bench { patch, twins, classifier, rim: [lent, _], .. } = &mut *self.bench;
        lent.clear();
        lent.extend(self.family.list(&state.list).iter().map(|&id| twins.lend(id, self.family, patch)));
        let shape = self.shapes.get(state.shape);
        let mut room = [0; MAX_BLOCK_NODES];
        for ((node, &class), &offset) in nodes.clone().zip(shape.classes).zip(shape.offsets(&mut room)) {
            patch.put(node, base - zero + offset, lent[usize::from(class)]);
        }
        let has_overflowed = spread == NONE && patch.has_overflowed(self.task, nodes.clone());
        let ids = &mut room[..nodes.len()];
        patch.derive_parents(self.task, nodes.clone(), ids);
        classifier.classify(ids, patch.parents().len());
        classifier.list.iter_mut().for_each(|id| *id = twins.keep_parents(*id, patch, self.family));
        let outcome = [
            self.shapes.intern(&classifier.classes[..ids.len()], &[]),
            self.family.add_list(&classifier.list).0,
        ];
        self.clear_patch(nodes);
        if has_overflowed { Err(Overflow::Lanes) } else { Ok(outcome) }
    }
}
