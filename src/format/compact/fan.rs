//! The levels between one end and whole blocks.
//!
//! The fixed end's lanes are unpacked once. A pattern of the other side then comes to one number, which is remembered, and a
//! block takes an addition for each node and each tile that could be the best there.

use std::ops::Range;

use super::BLOCK_NODES;
use super::fragments::{FAR, Lanes};
use super::reader::{Reader, Set, Spot};
use crate::format::body::Source;
use crate::format::fault::Damage;
use crate::graph::Level;
use crate::limits::BLOCK_TILES;

/// With more slots than this the memo would leave the cache.
const MOST_SLOTS: usize = 4096;

pub(super) struct Fan<'r> {
    reader: &'r Reader,
    fixed: Spot,
    /// The sets of the fixed end, and of the blocks.
    sets: [Set; 2],
    /// The fixed end's base and pattern in each tile, as far as any block has needed. The base is [`FAR`] with no path.
    bases: Vec<Level>,
    patterns: Vec<Lanes>,
    /// What a chunk adds to the two bases in a tile, by both. It is lossy.
    memo: Vec<((u64, u32), Level)>,
    bounds: Vec<Level>,
}

impl<'r> Fan<'r> {
    /// Towards a goal if `set` is `From`, and otherwise from a start. It will be asked about so many blocks.
    pub fn new(reader: &'r Reader, set: Set, fixed: Spot, blocks: usize) -> Self {
        let sets = if set == Set::From { [Set::From, Set::To] } else { [Set::To, Set::From] };
        // No chunk starts the body, so no key is 0.
        let memo = vec![((0, 0), 0); blocks.clamp(16, MOST_SLOTS).next_power_of_two()];
        Self { reader, fixed, sets, bases: Vec::new(), patterns: Vec::new(), memo, bounds: Vec::new() }
    }

    #[inline(always)]
    fn unpack_tiles<'a>(&mut self, source: impl Source<'a>, tiles: u32) -> Result<(), Damage> {
        // A forged depth must not take all the memory.
        (u64::from(tiles) <= BLOCK_TILES.most).then_some(()).ok_or(Damage::Tile)?;
        for tile in self.bases.len() as u32..tiles {
            let cell = self.reader.cell(source, self.sets[0], self.fixed, tile)?;
            let pattern = self.reader.pattern(source, &cell)?;
            self.bases.push(if pattern.has_path() { cell.base } else { FAR });
            self.patterns.push(pattern.unpack());
        }
        Ok(())
    }

    /// Runs of blocks that between them hold every level up to `limit`.
    pub fn blocks_within<'a>(
        &mut self,
        source: impl Source<'a>,
        limit: Level,
    ) -> Result<Vec<Range<u32>>, Damage> {
        let mut halves = Vec::new();
        let depth = self.reader.descend(source, self.fixed.block, |depth, other_half| {
            halves.push((depth, other_half));
            true
        })?;
        halves.push((depth, self.fixed.block..self.fixed.block.saturating_add(1)));
        let (mut runs, mut nearest, mut seen) = (Vec::new(), FAR, 0);
        for (depth, blocks) in halves {
            self.unpack_tiles(source, depth)?;
            nearest = self.bases[seen..].iter().copied().fold(nearest, Level::min);
            seen = self.bases.len();
            let is_near =
                nearest < FAR && nearest.saturating_add(self.reader.least_base(self.sets[1])) <= limit;
            runs.extend(is_near.then_some(blocks));
        }
        Ok(runs)
    }

    /// Lowers the level of each cell of a block to this end's, where that is less. Returns whether it may have lowered any.
    /// It keeps `highest` at the highest of them.
    #[inline(always)]
    pub fn lower<'a>(
        &mut self,
        source: impl Source<'a>,
        block: u32,
        levels: &mut [Level],
        highest: &mut Level,
    ) -> Result<bool, Damage> {
        let reader = self.reader;
        let (spot, tiles) =
            (reader.block_spot(source, block)?, reader.common_tiles(source, self.fixed.block, block)?);
        self.unpack_tiles(source, tiles)?;
        self.bounds.clear();
        for (tile, &base) in (0..tiles).zip(&self.bases) {
            self.bounds.push(if base == FAR {
                Level::MAX
            } else {
                base.wrapping_add(reader.base(source, self.sets[1], spot, tile)?)
            });
        }
        let Some(first) = (0..self.bounds.len())
            .min_by_key(|&tile| self.bounds[tile])
            .filter(|&tile| self.bounds[tile] < *highest)
        else {
            return Ok(false);
        };
        for tile in [first].into_iter().chain((0..self.bounds.len()).filter(|&tile| tile != first)) {
            if self.bounds[tile] < *highest {
                self.lower_by(source, spot, tile, levels, highest)?;
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn lower_by<'a>(
        &mut self,
        source: impl Source<'a>,
        spot: Spot,
        tile: usize,
        levels: &mut [Level],
        highest: &mut Level,
    ) -> Result<(), Damage> {
        let entry = self.reader.entry(source, self.sets[1], spot, tile as u32)?;
        let (mut of_classes, mut least) = ([0; BLOCK_NODES], Level::MAX);
        for (class, value) in
            (0..).zip(of_classes.get_mut(..=entry.shape.last_class.into()).ok_or(Damage::Id)?)
        {
            let key = (self.reader.chunk_at(source, &entry, class)?, tile as u32);
            let hash = (key.0 ^ u64::from(key.1) << 40).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
            let slot = hash as usize & (self.memo.len() - 1);
            if self.memo[slot].0 != key {
                self.memo[slot] = (key, self.reader.chunk(source, key.0)?.least_with(&self.patterns[tile]));
            }
            *value = self.bounds[tile].wrapping_add(self.memo[slot].1);
            least = least.min(*value);
        }
        if least >= *highest {
            return Ok(());
        }
        let mut most = Level::MIN;
        entry.shape.zip(source, levels, |level, class, offset| {
            *level = of_classes[usize::from(class) % BLOCK_NODES].wrapping_add(offset).min(*level);
            most = most.max(*level);
        })?;
        *highest = most;
        Ok(())
    }
}
