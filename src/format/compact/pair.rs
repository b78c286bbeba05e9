//! The level from one start to one goal.

use super::fragments::{Chunk, FAR};
use super::reader::{Entry, Reader, Set, Spot};
use crate::format::body::Source;
use crate::format::fault::Damage;
use crate::graph::{Level, UNREACHABLE};
use crate::simd::vectorised;

/// What one tile has for one node: its base, and its class in the block's entry.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    pub entry: Entry,
    pub class: u8,
    pub base: Level,
}

impl Cell {
    #[inline(always)]
    pub fn of<'a>(source: impl Source<'a>, entry: Entry, index: u32) -> Result<Self, Damage> {
        let (class, offset) = entry.shape.cell(source, index)?;
        Ok(Self { entry, class, base: entry.base.wrapping_add(offset) })
    }
}

/// A sum of lanes as a level.
#[inline(always)]
pub(super) fn finite(level: Level) -> Level {
    if level < FAR / 2 { level } else { UNREACHABLE }
}

impl Reader {
    #[inline(always)]
    pub(super) fn cell<'a>(
        &self,
        source: impl Source<'a>,
        set: Set,
        spot: Spot,
        tile: u32,
    ) -> Result<Cell, Damage> {
        Cell::of(source, self.entry(source, set, spot, tile)?, spot.cell)
    }

    #[inline(always)]
    pub(super) fn pattern<'a>(&self, source: impl Source<'a>, cell: &Cell) -> Result<Chunk<'a>, Damage> {
        self.chunk(source, self.chunk_at(source, &cell.entry, cell.class)?)
    }

    /// No path by a tile's hubs is shorter than this.
    #[inline(always)]
    pub(super) fn bound<'a>(
        &self,
        source: impl Source<'a>,
        start: Spot,
        goal: Spot,
        tile: u32,
    ) -> Result<Level, Damage> {
        Ok(self.base(source, Set::To, start, tile)?.wrapping_add(self.base(source, Set::From, goal, tile)?))
    }

    /// Nearly every read is of bits, which newer processors take out in fewer instructions.
    #[inline(never)]
    pub(super) fn level<'a>(
        &self,
        source: impl Source<'a>,
        start: Spot,
        goal: Spot,
    ) -> Result<Level, Damage> {
        vectorised!(self.instructions, _simd => self.least_level(source, start, goal))
    }

    /// Opens the tile with the least bound, and then only those that could beat it.
    #[inline(always)]
    fn least_level<'a>(&self, source: impl Source<'a>, start: Spot, goal: Spot) -> Result<Level, Damage> {
        let tiles = self.common_tiles(source, start.block, goal.block)?;
        // The two least bounds, and the tile of the first.
        let (mut least, mut next, mut first) = (Level::MAX, Level::MAX, 0);
        for tile in 0..tiles {
            let bound = self.bound(source, start, goal, tile)?;
            (least, next, first) =
                (least.min(bound), next.min(least.max(bound)), if bound < least { tile } else { first });
        }
        let (mut level, mut others, mut opened) = (FAR, 0..tiles, (tiles > 0).then_some(first));
        while let Some(tile) = opened.take() {
            level = self.level_by(source, start, goal, tile, level)?;
            while opened.is_none()
                && next < level
                && let Some(tile) = others.next()
            {
                opened = (tile != first && self.bound(source, start, goal, tile)? < level).then_some(tile);
            }
        }
        Ok(finite(level))
    }

    /// The least level by one tile's hubs, or else the `known` one.
    #[inline(always)]
    fn level_by<'a>(
        &self,
        source: impl Source<'a>,
        start: Spot,
        goal: Spot,
        tile: u32,
        known: Level,
    ) -> Result<Level, Damage> {
        let (to, from) =
            (self.cell(source, Set::To, start, tile)?, self.cell(source, Set::From, goal, tile)?);
        let base = to.base.wrapping_add(from.base);
        if base >= known {
            return Ok(known);
        }
        let (to, from) = (self.pattern(source, &to)?, self.pattern(source, &from)?);
        Ok(known.min(base.wrapping_add(to.least_sum(&from))))
    }
}
