//! The moves of a path, from levels alone.
//!
//! A tile **ties** at a node if a shortest path from there goes by one of its hubs, inside its region. The walker holds every tile that
//! ties at its node, among the regions that hold both that node and the goal.
//!
//! A step is on a shortest path exactly if some tile ties at its end, for the level that the step leaves. If that tile's region
//! holds the step's start too, then the tile ties there as well, and is held. Otherwise the step has entered a smaller region
//! around the goal, and only the tiles which that brings are new. So most steps read one cell of a tile or two, and the first
//! step that passes is the one that a full table stores.

use super::SKIP_BITS;
use super::fragments::Lanes;
use super::reader::{Entry, Reader, Set, Spot};
use crate::format::body::Source;
use crate::format::fault::{Damage, Fault};
use crate::graph::Level;

#[derive(Clone, Default)]
pub(crate) struct Walker {
    /// Where the last step ended, if there has been one.
    state: Option<u32>,
    /// A bit for each step from there that cannot follow it.
    skips: u32,
    spot: Spot,
    level: Level,
    /// How many tiles that block has in common with the goal's.
    common: u32,
    held: Vec<Held>,
}

/// A tile that ties.
#[derive(Clone)]
struct Held {
    tile: u32,
    /// The level from each hub to the goal: the least, and what each lane adds.
    least_rest: Level,
    rest: Lanes,
    /// Its entry for the walker's block, and the walker's node in that.
    entry: Entry,
    here: Seen,
    /// The end of the step that is being tried, if the tile ties there.
    there: Option<Seen>,
}

#[derive(Clone, Copy)]
struct Seen {
    class: u8,
    chunk_at: u64,
    /// What the pattern adds, at least, to the way through the tile.
    through: Level,
}

impl Walker {
    /// The kind of the first move from a start that has a path, and has not arrived. It is quickest where the last move ended.
    #[inline(always)]
    pub fn step<'a>(
        &mut self,
        reader: &Reader,
        source: impl Source<'a>,
        (label, pose): (u32, u32),
        goal: Spot,
    ) -> Result<usize, Fault> {
        let state = reader.numbering.state(label, pose);
        if self.state.take() != Some(state) {
            self.start(
                reader,
                source,
                reader.spot(source, Set::To, reader.front.address(source, label)?, pose)?,
                goal,
            )?;
        }
        let node =
            u64::from(self.spot.first_site) * u64::from(reader.front.poses) + u64::from(self.spot.cell);
        let first = reader.step_starts.get(source, node, 0)?.cast_unsigned();
        let (mut place, mut skips) = (0, self.skips);
        loop {
            let skipped = skips.trailing_ones().min(SKIP_BITS as u32);
            let index = first.wrapping_add(place + u64::from(skipped));
            (place, skips) = (place + u64::from(skipped) + 1, skips >> (skipped + 1));
            let kind = reader.steps.get(source, index, 0)?;
            let end = state.wrapping_add(reader.steps.get(source, index, 1)? as u32);
            if self.takes(reader, source, end, reader.steps.get(source, index, 2)?, goal)? {
                (self.state, self.skips) = (Some(end), reader.steps.get(source, index, 3)? as u32);
                return Ok((kind >> 1) as usize);
            }
            if kind & 1 == 1 {
                return Err(Damage::Walk.into());
            }
        }
    }

    #[inline(never)]
    fn start<'a>(
        &mut self,
        reader: &Reader,
        source: impl Source<'a>,
        spot: Spot,
        goal: Spot,
    ) -> Result<(), Damage> {
        (self.spot, self.level) = (spot, reader.level(source, spot, goal)?);
        self.common = reader.common_tiles(source, spot.block, goal.block)?;
        self.skips = 0;
        self.held.clear();
        self.hold(reader, source, (spot, goal), 0..self.common, self.level)
    }

    /// Takes a step if it is on a shortest path, and says whether it is.
    #[inline(always)]
    fn takes<'a>(
        &mut self,
        reader: &Reader,
        source: impl Source<'a>,
        end: u32,
        cost: Level,
        goal: Spot,
    ) -> Result<bool, Fault> {
        let (label, pose) = reader.numbering.split(end);
        let spot = reader.spot(source, Set::To, reader.front.address(source, label)?, pose)?;
        let is_same_block = spot.block == self.spot.block;
        let common =
            if is_same_block { self.common } else { reader.common_tiles(source, spot.block, goal.block)? };
        let level = self.level.wrapping_sub(cost);
        let mut ties = 0;
        for held in &mut self.held {
            held.there = match held.tile < common {
                true if is_same_block => held.see(reader, source, None, spot.cell, level)?,
                true => held.see(
                    reader,
                    source,
                    Some(&reader.entry(source, Set::To, spot, held.tile)?),
                    spot.cell,
                    level,
                )?,
                false => None,
            };
            ties += usize::from(held.there.is_some());
        }
        let known = self.held.len();
        if common > self.common {
            self.hold(reader, source, (spot, goal), self.common..common, level)?;
        }
        if ties == 0 && self.held.len() == known {
            return Ok(false);
        }
        if ties < known {
            self.held.retain(|held| held.there.is_some());
        }
        for held in &mut self.held {
            held.here = held.there.unwrap_or(held.here);
            if !is_same_block {
                held.entry = reader.entry(source, Set::To, spot, held.tile)?;
            }
        }
        (self.spot, self.level, self.common) = (spot, level, common);
        Ok(true)
    }

    /// Holds those of some tiles that tie, at a node of this level.
    #[inline(never)]
    fn hold<'a>(
        &mut self,
        reader: &Reader,
        source: impl Source<'a>,
        (spot, goal): (Spot, Spot),
        tiles: std::ops::Range<u32>,
        level: Level,
    ) -> Result<(), Damage> {
        for tile in tiles {
            if reader.bound(source, spot, goal, tile)? > level {
                continue;
            }
            let (to, from) =
                (reader.cell(source, Set::To, spot, tile)?, reader.cell(source, Set::From, goal, tile)?);
            let left = level.wrapping_sub(to.base).wrapping_sub(from.base);
            if left < 0 {
                continue;
            }
            let (chunk_at, rest) =
                (reader.chunk_at(source, &to.entry, to.class)?, reader.pattern(source, &from)?.unpack());
            let here = Seen {
                class: to.class,
                chunk_at,
                through: reader.chunk(source, chunk_at)?.least_with(&rest),
            };
            if here.through == left {
                self.held.push(Held {
                    tile,
                    least_rest: from.base,
                    rest,
                    entry: to.entry,
                    here,
                    there: Some(here),
                });
            }
        }
        Ok(())
    }
}

impl Held {
    /// A cell of the walker's block or of an `other`, if the way from it through this tile has this level.
    #[inline(always)]
    fn see<'a>(
        &self,
        reader: &Reader,
        source: impl Source<'a>,
        other: Option<&Entry>,
        cell: u32,
        level: Level,
    ) -> Result<Option<Seen>, Damage> {
        let entry = other.unwrap_or(&self.entry);
        let (class, offset) = entry.shape.cell(source, cell)?;
        let left = level.wrapping_sub(entry.base).wrapping_sub(offset).wrapping_sub(self.least_rest);
        if left < 0 {
            return Ok(None);
        }
        let mut seen = Seen { class, ..self.here };
        if other.is_some() || class != self.here.class {
            seen.chunk_at = reader.chunk_at(source, entry, class)?;
            if seen.chunk_at != self.here.chunk_at {
                seen.through = self.through(reader, source, seen.chunk_at)?;
            }
        }
        Ok((seen.through == left).then_some(seen))
    }

    #[inline(never)]
    fn through<'a>(&self, reader: &Reader, source: impl Source<'a>, chunk_at: u64) -> Result<Level, Damage> {
        Ok(reader.chunk(source, chunk_at)?.least_with(&self.rest))
    }
}
