//! The sweep: visiting blocks outwards from the tile until none gains.

use std::cmp::Reverse;

use super::faces::{Face, Outcome, Question, survey};
use super::mosaic::Mosaic;
use super::workspace::{Front, Overflow, Sweep, THE_PATTERN, Visit};
use crate::limits::MAX_BLOCK_NODES;
use crate::tile::{BlockLevels, List, NONE, State};

/// The highest base that the engine takes on.
const MAX_BASE: u64 = 1 << 31;

impl Sweep<'_> {
    /// Finds the levels of every block.
    pub fn run(&mut self) -> Result<(), Overflow> {
        self.front.reset(self.mosaic);
        self.visit_near_field()?;
        while let Some(Reverse(entry)) = self.front.queue.pop() {
            let (base, block) = ((entry >> 32) as u32, entry as u32);
            if self.front.due[block as usize] == base {
                self.front.due[block as usize] = NONE;
                self.visit(block)?;
            }
        }
        let unvisited = (0..).zip(&mut self.front.levels).filter(|(_, levels)| levels.base == NONE);
        for (block, levels) in unvisited {
            let shape = self.shapes.intern(&[0; MAX_BLOCK_NODES][..self.mosaic.nodes_of(block).len()], &[]);
            *levels =
                BlockLevels { state: State { shape, list: List::HOPELESS }, base: 0, top: 0, spread: NONE };
        }
        Ok(())
    }

    fn visit_near_field(&mut self) -> Result<(), Overflow> {
        let neighbours =
            |block| self.mosaic.seams[self.mosaic.seams_of(block)].iter().map(|seam| seam.neighbour);
        let mut blocks = Vec::from_iter(self.targets.clone());
        for neighbour in self.targets.clone().flat_map(neighbours) {
            blocks.extend((!blocks.contains(&neighbour)).then_some(neighbour));
        }
        let mut words = Vec::new();
        for &block in &blocks {
            let place = |neighbour| {
                blocks.iter().position(|&other| other == neighbour).map_or(NONE, |place| place as u32)
            };
            words.push(self.common.kind_of[block as usize]);
            words.extend(neighbours(block).map(place));
        }
        self.front.key.near_field(blocks.len(), &words);
        let at = self.lore.mixed.find(&self.front.key).unwrap_or_else(|| {
            self.solve_near_field(&blocks);
            self.lore.mixed.insert(&self.front.key, &self.bench.outcomes)
        });
        let mut outcomes = self.lore.mixed.from(at);
        blocks
            .into_iter()
            .try_for_each(|block| self.front.take(self.mosaic, block, &mut outcomes, 0, THE_PATTERN))
    }

    #[inline(always)]
    fn visit(&mut self, block: u32) -> Result<(), Overflow> {
        let faces = &self.front.faces[self.mosaic.seams_of(block)];
        let (least, pattern) = survey(faces);
        let has_targets = self.targets.contains(&block);
        let zero = if has_targets { 0 } else { least };
        self.front.key.plain(Question::Levels, self.common.kind_of[block as usize], faces, zero);
        if let Some(pattern) = pattern.filter(|_| !has_targets) {
            let at = self.common.plain.find(&self.front.key).unwrap_or_else(|| {
                self.solve(block, zero, Visit::Plain);
                self.common.plain.insert(&self.front.key, &self.bench.outcomes)
            });
            self.front.take(self.mosaic, block, &mut self.common.plain.from(at), zero, pattern)?;
            self.name_the_pattern(block, pattern);
            return Ok(());
        }
        let place_in_tile = if has_targets { block - self.targets.start } else { NONE };
        self.front.key.mixed(faces, State { shape: place_in_tile, list: List::HOPELESS });
        let at = self.lore.mixed.find(&self.front.key).unwrap_or_else(|| {
            self.solve(block, zero, Visit::Mixed);
            self.lore.mixed.insert(&self.front.key, &self.bench.outcomes)
        });
        self.front.take(self.mosaic, block, &mut self.lore.mixed.from(at), zero, THE_PATTERN)
    }

    /// Gives a block the list that a plain outcome stands for.
    #[inline(always)]
    fn name_the_pattern(&mut self, block: u32, pattern: List) {
        let levels = &mut self.front.levels[block as usize];
        if levels.state.list == THE_PATTERN {
            (levels.state.list, levels.spread) = (pattern, self.family.spread(pattern.0));
        } else {
            let mut patterns = [List::HOPELESS.0; 2];
            patterns[levels.state.list.0 as usize] = pattern.0;
            levels.state.list = self.family.add_list(&patterns);
        }
    }
}

impl Front {
    fn reset(&mut self, mosaic: &Mosaic) {
        let blocks = mosaic.blocks().len();
        self.levels.clear();
        self.levels.resize(blocks, BlockLevels { base: NONE, ..BlockLevels::default() });
        self.parents.resize(blocks, State::default());
        self.faces.clear();
        self.faces.resize(mosaic.seams.len(), Face::BLANK);
        self.due.clear();
        self.due.resize(blocks, NONE);
        self.queue.clear();
    }

    /// Gives a block the next of some outcomes. Only the bits of `mask` are kept of its faces' patterns.
    #[inline(always)]
    fn take(
        &mut self,
        mosaic: &Mosaic,
        block: u32,
        outcomes: &mut &[u32],
        zero: u32,
        mask: List,
    ) -> Result<(), Overflow> {
        let seams = &mosaic.seams[mosaic.seams_of(block)];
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
