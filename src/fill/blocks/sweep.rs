//! The sweep: visiting blocks outwards from the tile until none gains.

use std::cmp::Reverse;

use super::block_graph::BlockGraph;
use super::faces::{Face, Outcome, Question, survey};
use super::workspace::{Frontier, Overflow, Sweep, THE_PATTERN, Visit};
use crate::limits::MAX_BLOCK_NODES;
use crate::tile::{BlockLevels, List, NONE, Signature};

/// The highest base that the engine takes on.
const MAX_BASE: u64 = 1 << 31;

impl Sweep<'_> {
    /// Finds the levels of every block.
    pub fn run(&mut self) -> Result<(), Overflow> {
        self.frontier.reset(self.block_graph);
        self.visit_near_field()?;
        while let Some(Reverse(entry)) = self.frontier.queue.pop() {
            let (base, block) = ((entry >> 32) as u32, entry as u32);
            if self.frontier.due[block as usize] == base {
                self.frontier.due[block as usize] = NONE;
                self.visit(block)?;
            }
        }
        let unvisited = (0..).zip(&mut self.frontier.levels).filter(|(_, levels)| levels.base == NONE);
        for (block, levels) in unvisited {
            let shape =
                self.shapes.intern(&[0; MAX_BLOCK_NODES][..self.block_graph.nodes_of(block).len()], &[]);
            *levels = BlockLevels {
                signature: Signature { shape, list: List::UNREACHABLE },
                base: 0,
                top: 0,
                spread: NONE,
            };
        }
        Ok(())
    }

    fn visit_near_field(&mut self) -> Result<(), Overflow> {
        let neighbours = |block| {
            self.block_graph.seams[self.block_graph.seams_of(block)].iter().map(|seam| seam.neighbour)
        };
        let mut blocks = Vec::from_iter(self.targets.clone());
        for neighbour in self.targets.clone().flat_map(neighbours) {
            blocks.extend((!blocks.contains(&neighbour)).then_some(neighbour));
        }
        let mut words = Vec::new();
        for &block in &blocks {
            let place = |neighbour| {
                blocks.iter().position(|&other| other == neighbour).map_or(NONE, |place| place as u32)
            };
            words.push(self.shared.kind_of[block as usize]);
            words.extend(neighbours(block).map(place));
        }
        self.frontier.key.near_field(blocks.len(), &words);
        let at = self.family_memo.mixed.find(&self.frontier.key).unwrap_or_else(|| {
            self.solve_near_field(&blocks);
            self.family_memo.mixed.insert(&self.frontier.key, &self.scratch.outcomes)
        });
        let mut outcomes = self.family_memo.mixed.from(at);
        blocks
            .into_iter()
            .try_for_each(|block| self.frontier.take(self.block_graph, block, &mut outcomes, 0, THE_PATTERN))
    }

    #[inline(always)]
    fn visit(&mut self, block: u32) -> Result<(), Overflow> {
        let faces = &self.frontier.faces[self.block_graph.seams_of(block)];
        let (least, pattern) = survey(faces);
        let has_targets = self.targets.contains(&block);
        let zero = if has_targets { 0 } else { least };
        self.frontier.key.plain(Question::Levels, self.shared.kind_of[block as usize], faces, zero);
        if let Some(pattern) = pattern.filter(|_| !has_targets) {
            let at = self.shared.plain.find(&self.frontier.key).unwrap_or_else(|| {
                self.solve(block, zero, Visit::Plain);
                self.shared.plain.insert(&self.frontier.key, &self.scratch.outcomes)
            });
            self.frontier.take(self.block_graph, block, &mut self.shared.plain.from(at), zero, pattern)?;
            self.name_the_pattern(block, pattern);
            return Ok(());
        }
        let place_in_tile = if has_targets { block - self.targets.start } else { NONE };
        self.frontier.key.mixed(faces, Signature { shape: place_in_tile, list: List::UNREACHABLE });
        let at = self.family_memo.mixed.find(&self.frontier.key).unwrap_or_else(|| {
            self.solve(block, zero, Visit::Mixed);
            self.family_memo.mixed.insert(&self.frontier.key, &self.scratch.outcomes)
        });
        self.frontier.take(self.block_graph, block, &mut self.family_memo.mixed.from(at), zero, THE_PATTERN)
    }

    /// Gives a block the list that a plain outcome stands for.
    #[inline(always)]
    fn name_the_pattern(&mut self, block: u32, pattern: List) {
        let levels = &mut self.frontier.levels[block as usize];
        if levels.signature.list == THE_PATTERN {
            (levels.signature.list, levels.spread) = (pattern, self.family.spread(pattern.0));
        } else {
            let mut patterns = [List::UNREACHABLE.0; 2];
            patterns[levels.signature.list.0 as usize] = pattern.0;
            levels.signature.list = self.family.add_list(&patterns);
        }
    }
}

impl Frontier {
    fn reset(&mut self, block_graph: &BlockGraph) {
        let blocks = block_graph.blocks().len();
        self.levels.clear();
        self.levels.resize(blocks, BlockLevels { base: NONE, ..BlockLevels::default() });
        self.parents.resize(blocks, Signature::default());
        self.faces.clear();
        self.faces.resize(block_graph.seams.len(), Face::BLANK);
        self.due.clear();
        self.due.resize(blocks, NONE);
        self.queue.clear();
    }

    /// Gives a block the next of some outcomes. Only the bits of `mask` are kept of its faces' patterns.
    #[inline(always)]
    fn take(
        &mut self,
        block_graph: &BlockGraph,
        block: u32,
        outcomes: &mut &[u32],
        zero: u32,
        mask: List,
    ) -> Result<(), Overflow> {
        let seams = &block_graph.seams[block_graph.seams_of(block)];
        let (&Outcome { levels, gainers }, faces) = Outcome::take(outcomes, seams.len());
        if u64::from(zero) + u64::from(levels.base) + u64::from(levels.top) > MAX_BASE {
            return Err(Overflow::Bases);
        }
        self.levels[block as usize] = BlockLevels { base: zero + levels.base, ..levels };
        for (seam, face) in seams.iter().zip(faces) {
            let (base, patterns) = (face.base.saturating_add(zero), List(face.patterns.0 & mask.0));
            self.faces[seam.back as usize] = Face { profile: face.profile, base, patterns };
        }
        let mut gainers = u64::from(gainers[0]) | u64::from(gainers[1]) << 32;
        while gainers != 0 {
            let seam = gainers.trailing_zeros() as usize;
            gainers &= gainers - 1;
            let (neighbour, base) = (seams[seam].neighbour, faces[seam].base + zero);
            if base < self.due[neighbour as usize] {
                self.due[neighbour as usize] = base;
                self.queue.push(Reverse(u64::from(base) << 32 | u64::from(neighbour)));
            }
        }
        Ok(())
    }
}
