//! After the sweep: each block's parents, which its final faces decide.

use bytemuck::{Zeroable, cast_slice_mut};

use super::faces::{Question, survey};
use super::workspace::{Overflow, Scratch, Sweep};
use crate::graph::Link;
use crate::limits::MAX_BLOCK_NODES;
use crate::tile::{BlockLevels, Lane, LaneVec, List, NONE, Signature, Wanted, with_lane};

impl Sweep<'_> {
    /// A lane can only have overflowed where one looks unreachable, and that is found with the parents.
    /// So those blocks get theirs even if they are not wanted.
    pub fn finish(&mut self, wanted: Wanted) -> Result<(), Overflow> {
        for block in self.block_graph.blocks() {
            if wanted == Wanted::LevelsAndParents || self.frontier.levels[block as usize].spread == NONE {
                self.frontier.parents[block as usize] = self.parents(block)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn parents(&mut self, block: u32) -> Result<Signature, Overflow> {
        let BlockLevels { signature, base, spread, .. } = self.frontier.levels[block as usize];
        if signature.list == List::UNREACHABLE {
            let no_move = self.shared.moves.intern(&[0]);
            return Ok(Signature { list: self.list_of_moves(no_move), ..signature });
        }
        let faces = &self.frontier.faces[self.block_graph.seams_of(block)];
        let (least, pattern) = survey(faces);
        self.frontier.key.plain(Question::Parents, self.shared.kind_of[block as usize], faces, base);
        if pattern == Some(signature.list) && spread != NONE && !self.targets.contains(&block) {
            let at = self.shared.plain.find(&self.frontier.key).unwrap_or_else(|| {
                let outcome = self.solve_plain_parents(block, least.min(base));
                self.shared.plain.insert(&self.frontier.key, &outcome)
            });
            let outcome = self.shared.plain.from(at);
            return Ok(Signature { shape: outcome[0], list: self.list_of_moves(outcome[1]) });
        }
        self.frontier.key.mixed(faces, signature);
        let at = match self.family_memo.mixed.find(&self.frontier.key) {
            Some(at) => at,
            None => {
                let outcome = self.solve_mixed_parents(block, least.min(base))?;
                self.family_memo.mixed.insert(&self.frontier.key, &outcome)
            }
        };
        let outcome = self.family_memo.mixed.from(at);
        Ok(Signature { shape: outcome[0], list: List(outcome[1]) })
    }

    /// With one pattern all around, a node's first move is the same in every lane. Returns a shape, and a list of moves.
    #[inline(never)]
    fn solve_plain_parents(&mut self, block: u32, zero: u32) -> [u32; 2] {
        self.list_ghosts(block, zero);
        let nodes = self.block_graph.nodes_of(block);
        let BlockLevels { signature, base, .. } = self.frontier.levels[block as usize];
        let Scratch { search, ghosts, classifier, .. } = &mut *self.scratch;
        let own = search.bases_mut(nodes.clone());
        self.shapes.get(signature.shape).offsets(own);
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
            self.shared.moves.intern(&classifier.list),
        ]
    }

    /// The patterns that have one of these moves in every lane.
    #[inline(always)]
    fn list_of_moves(&mut self, moves: u32) -> List {
        self.family_memo
            .lists_of_moves
            .get(moves as usize)
            .copied()
            .flatten()
            .unwrap_or_else(|| self.add_list_of_moves(moves))
    }

    #[cold]
    fn add_list_of_moves(&mut self, moves: u32) -> List {
        let parents = &mut self.family.parents;
        let mut row = vec![LaneVec::zeroed(); parents.patterns().stride()];
        let patterns = Vec::from_iter(self.shared.moves.get(moves).iter().map(|&kind| {
            with_lane!(self.task.parent_width, P => {
                cast_slice_mut::<_, P>(&mut row)[..self.task.lanes()].fill(P::clamped(kind.into()));
            });
            parents.intern(&row)
        }));
        self.family_memo.lists_of_moves.resize(self.shared.moves.len(), None);
        *self.family_memo.lists_of_moves[moves as usize].insert(self.family.add_list(&patterns))
    }

    /// Returns a shape and a list.
    #[inline(never)]
    fn solve_mixed_parents(&mut self, block: u32, zero: u32) -> Result<[u32; 2], Overflow> {
        self.list_ghosts(block, zero);
        self.put_ghosts();
        let nodes = self.block_graph.nodes_of(block);
        let BlockLevels { signature, base, spread, .. } = self.frontier.levels[block as usize];
        let Scratch { patch, id_map, classifier, rim: [lent, _], .. } = &mut *self.scratch;
        lent.clear();
        lent.extend(self.family.list(&signature.list).iter().map(|&id| id_map.lend(id, self.family, patch)));
        let shape = self.shapes.get(signature.shape);
        let mut room = [0; MAX_BLOCK_NODES];
        for ((node, &class), &offset) in nodes.clone().zip(shape.classes).zip(shape.offsets(&mut room)) {
            patch.put(node, base - zero + offset, lent[usize::from(class)]);
        }
        let has_overflowed = spread == NONE && patch.has_overflowed(self.task, nodes.clone());
        let ids = &mut room[..nodes.len()];
        patch.derive_parents(self.task, nodes.clone(), ids);
        classifier.classify(ids, patch.parents().len());
        classifier.list.iter_mut().for_each(|id| *id = id_map.keep_parents(*id, patch, self.family));
        let outcome = [
            self.shapes.intern(&classifier.classes[..ids.len()], &[]),
            self.family.add_list(&classifier.list).0,
        ];
        self.clear_patch(nodes);
        if has_overflowed { Err(Overflow::Lanes) } else { Ok(outcome) }
    }
}
