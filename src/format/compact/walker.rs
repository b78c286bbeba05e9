//! The moves of a path, from levels alone.
//!
//! A lane **ties** at a node if a shortest path from there goes by its hub, inside its region. The walker holds every lane that
//! ties at its node, among the regions that hold both that node and the goal.
//!
//! A step is on a shortest path exactly if some lane ties at its end, for the level that the step leaves. If that lane's region
//! holds the step's start too, then the lane ties there as well, and is held. Otherwise the step has entered a smaller region
//! around the goal, and only the tiles which that brings are new. So most steps read one cell of a tile or two, and the first
//! step that passes is the one that a full table stores.

use super::fragments::{FAR, Lanes};
use super::pair::Cell;
use super::reader::{Reader, Set, Spot};
use crate::format::body::Source;
use crate::format::fault::{Damage, Fault};
use crate::graph::Level;

#[derive(Clone, Default)]
pub(crate) struct Walker {
    /// Where the last step ended, if there has been one.
    state: Option<u32>,
    spot: Spot,
    level: Level,
    /// How many tiles that block has in common with the goal's.
    common: u32,
    held: Vec<Held>,
}

/// A tile in which some lanes tie.
#[derive(Clone)]
struct Held {
    tile: u32,
    /// The level from each hub to the goal, and the least of those among the lanes that tied at first.
    rest: Lanes,
    least_rest: Level,
    /// At the walker's node, and at the end of the step that is being tried.
    here: Tying,
    there: Tying,
}

#[derive(Clone, Copy, Default)]
struct Tying {
    cell: Cell,
    chunk_at: u64,
    /// A bit for each lane that ties.
    lanes: u32,
}

/// Those of some lanes that pass a test.
#[inline(always)]
fn those(mut lanes: u32, passes: impl Fn(usize) -> bool) -> u32 {
    let mut passed = 0;
    while lanes != 0 {
        let lane = lanes.trailing_zeros() % u32::BITS;
        passed |= u32::from(passes(lane as usize)) << lane;
        lanes &= lanes - 1;
    }
    passed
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
        let mut index = reader.step_starts.get(source, node, 0)?.cast_unsigned();
        loop {
            let kind = reader.steps.get(source, index, 0)?;
            let end = state.wrapping_add(reader.steps.get(source, index, 1)? as u32);
            if self.takes(reader, source, end, reader.steps.get(source, index, 2)?, goal)? {
                self.state = Some(end);
                return Ok((kind >> 1) as usize);
            }
            if kind & 1 == 1 {
                return Err(Damage::Walk.into());
            }
            index = index.wrapping_add(1);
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
        let mut any_lanes = 0;
        for Held { tile, rest, least_rest, here, there } in &mut self.held {
            there.lanes = 0;
            if *tile >= common {
                continue;
            }
            let entry =
                if is_same_block { here.cell.entry } else { reader.entry(source, Set::To, spot, *tile)? };
            let cell = Cell::of(source, entry, spot.cell)?;
            let left = level.wrapping_sub(cell.base);
            if left < *least_rest {
                continue;
            }
            let is_same_class = is_same_block && cell.class == here.cell.class;
            let chunk_at =
                if is_same_class { here.chunk_at } else { reader.chunk_at(source, &entry, cell.class)? };
            let lanes = if chunk_at == here.chunk_at {
                // With one pattern at both ends, all the lanes fall alike.
                if cell.base.wrapping_add(cost) == here.cell.base { here.lanes } else { 0 }
            } else {
                let chunk = reader.chunk(source, chunk_at)?;
                those(here.lanes, |lane| chunk.lane(lane).wrapping_add(rest[lane]) == left)
            };
            if lanes != 0 {
                *there = Tying { cell, chunk_at, lanes };
                any_lanes |= lanes;
            }
        }
        let known = self.held.len();
        if common > self.common {
            self.hold(reader, source, (spot, goal), self.common..common, level)?;
        }
        if any_lanes == 0 && self.held.len() == known {
            return Ok(false);
        }
        self.held.retain_mut(|held| {
            held.here = held.there;
            held.here.lanes != 0
        });
        (self.spot, self.level, self.common) = (spot, level, common);
        Ok(true)
    }

    /// Holds those of some tiles in which a lane gives this level.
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
            let (cell, from) =
                (reader.cell(source, Set::To, spot, tile)?, reader.cell(source, Set::From, goal, tile)?);
            let left = level.wrapping_sub(cell.base);
            if left < from.base {
                continue;
            }
            let chunk_at = reader.chunk_at(source, &cell.entry, cell.class)?;
            let to = reader.chunk(source, chunk_at)?.unpack();
            let rest = reader.pattern(source, &from)?.unpack().map(|delta| delta.wrapping_add(from.base));
            let ties = |lane: usize| to[lane].wrapping_add(rest[lane]) == left;
            let lanes = those(u32::MAX, ties);
            if lanes != 0 {
                let least_rest =
                    (0..rest.len()).filter(|&lane| ties(lane)).fold(FAR, |least, lane| least.min(rest[lane]));
                let tying = Tying { cell, chunk_at, lanes };
                self.held.push(Held { tile, rest, least_rest, here: tying, there: tying });
            }
        }
        Ok(())
    }
}
