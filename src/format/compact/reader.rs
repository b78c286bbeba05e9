//! Where a compact table's parts are, and the steps from a site to its lanes.
//!
//! Sums of stored numbers wrap, and every read is bounded, so forged numbers give an error or nonsense and never a panic.

use std::ops::Range;
use std::sync::OnceLock;

use super::fragments::{Chunk, Shape};
use super::records::Records;
use super::regions::{Region, halves};
use crate::format::body::{Body, Source};
use crate::format::contents::Contents;
use crate::format::decoder::Address;
use crate::format::fault::Damage;
use crate::format::field_levels::Addresses;
use crate::format::sections::Section;
use crate::format::v2::FrontReader;
use crate::format::v2::directory::BLOCK_BYTES;
use crate::graph::Level;
use crate::simd::InstructionSet;
use crate::space::Numbering;

const REGION_BYTES: u64 = 8;

/// Which way the levels of some entries lead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Set {
    /// From each node to the hubs.
    To,
    /// From the hubs to each site, in whichever pose is nearest.
    From,
}

/// A start or a goal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub block: u32,
    /// Its place in the block's shapes.
    pub cell: u32,
    pub first_entry: u32,
    pub first_site: u32,
}

/// What one tile has for one block.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub base: Level,
    pub shape: Shape,
    /// With one class, this is where its chunk is.
    list: u64,
}

pub(crate) struct Reader {
    pub front: FrontReader,
    pub(super) numbering: Numbering,
    tie_scale: Level,
    pub(super) instructions: InstructionSet,
    regions_at: u64,
    /// For each [`Set`]: a base, a shape and a list.
    entries: [Records<3>; 2],
    lists: Records<1>,
    shapes_at: u64,
    chunks_at: u64,
    /// For each node, where its steps start.
    pub(super) step_starts: Records<1>,
    /// Twice a step's kind, plus 1 for a node's last; what it adds to the state; its cost; and a bit for each step at its end
    /// that cannot follow it.
    pub(super) steps: Records<4>,
    pub(super) addresses: OnceLock<Option<Addresses>>,
}

impl Reader {
    pub fn new(front: FrontReader, contents: &Contents, body: &Body) -> Result<Self, Damage> {
        let section = |section: Section| front.sections[section as usize].ok_or(Damage::Header);
        let (regions_at, regions_bytes) = section(Section::Regions)?;
        let to = section(Section::ToHubs)?;
        let regions = (2 * u64::from(front.layout.blocks)).saturating_sub(1);
        if regions_bytes != REGION_BYTES * regions || contents.tiles != 0 {
            return Err(Damage::Header);
        }
        Ok(Self {
            numbering: contents.outline.numbering(),
            tie_scale: contents.scale.tie_scale,
            instructions: InstructionSet::new(),
            regions_at,
            entries: [
                Records::open(body, to)?,
                Records::open(body, section(Section::FromHubs).unwrap_or(to))?,
            ],
            lists: Records::open(body, section(Section::Lists)?)?,
            shapes_at: section(Section::Shapes)?.0,
            chunks_at: section(Section::Chunks)?.0,
            step_starts: Records::open(body, section(Section::StepStarts)?)?,
            steps: Records::open(body, section(Section::Steps)?)?,
            addresses: OnceLock::new(),
            front,
        })
    }

    /// The sets that have entries of their own.
    pub fn sets(&self) -> &'static [Set] {
        if self.front.has(Section::FromHubs) { &[Set::To, Set::From] } else { &[Set::To] }
    }

    /// The cells that a site has in a set's shapes.
    #[inline(always)]
    pub fn cells_of_a_site(&self, set: Set) -> u32 {
        if set == Set::To { self.front.poses } else { 1 }
    }

    /// No level in a set is below this.
    pub(super) fn least_base(&self, set: Set) -> Level {
        self.entries[set as usize].least(0)
    }

    /// A goal's pose is 0.
    #[inline(always)]
    pub(super) fn spot<'a>(
        &self,
        source: impl Source<'a>,
        set: Set,
        address: Address,
        pose: u32,
    ) -> Result<Spot, Damage> {
        let (block, place) = self.front.split(address);
        Ok(Spot { cell: place * self.cells_of_a_site(set) + pose, ..self.block_spot(source, block)? })
    }

    /// A block's first cell.
    #[inline(always)]
    pub(super) fn block_spot<'a>(&self, source: impl Source<'a>, block: u32) -> Result<Spot, Damage> {
        let record = source.u64(self.front.blocks_at + u64::from(block) * BLOCK_BYTES as u64)?;
        Ok(Spot { block, cell: 0, first_entry: record as u32, first_site: (record >> 32) as u32 })
    }

    /// Goes down the regions that hold `block`, while `enters` accepts the half that does. That gets the depth so far,
    /// and the other half's blocks. Returns the last depth.
    #[inline(always)]
    pub(super) fn descend<'a>(
        &self,
        source: impl Source<'a>,
        block: u32,
        mut enters: impl FnMut(u32, Range<u32>) -> bool,
    ) -> Result<u32, Damage> {
        let (mut index, mut start, mut end) = (0, 0, self.front.layout.blocks);
        loop {
            let record = source.u64(self.regions_at + index as u64 * REGION_BYTES)?;
            let (middle, depth) = (record as u32, (record >> 32) as u32);
            // A leaf's middle is its end.
            if middle <= start || middle >= end {
                return Ok(depth);
            }
            let is_second = block >= middle;
            if !enters(depth, if is_second { start..middle } else { middle..end }) {
                return Ok(depth);
            }
            index = halves(index, start, middle)[usize::from(is_second)];
            (start, end) = if is_second { (middle, end) } else { (start, middle) };
        }
    }

    /// How many tiles two blocks have in common.
    #[inline(always)]
    pub(super) fn common_tiles<'a>(
        &self,
        source: impl Source<'a>,
        one: u32,
        other: u32,
    ) -> Result<u32, Damage> {
        self.descend(source, one, |_, other_half| !other_half.contains(&other))
    }

    /// No level between a tile and a block is below this.
    #[inline(always)]
    pub(super) fn base<'a>(
        &self,
        source: impl Source<'a>,
        set: Set,
        spot: Spot,
        tile: u32,
    ) -> Result<Level, Damage> {
        self.entries[set as usize].get(source, u64::from(spot.first_entry) + u64::from(tile), 0)
    }

    #[inline(always)]
    pub(super) fn entry<'a>(
        &self,
        source: impl Source<'a>,
        set: Set,
        spot: Spot,
        tile: u32,
    ) -> Result<Entry, Damage> {
        self.entry_at(source, set, u64::from(spot.first_entry) + u64::from(tile))
    }

    #[inline(always)]
    pub fn entry_at<'a>(&self, source: impl Source<'a>, set: Set, index: u64) -> Result<Entry, Damage> {
        let entries = &self.entries[set as usize];
        let shape_at = self.shapes_at.wrapping_add_signed(entries.get(source, index, 1)?);
        Ok(Entry {
            base: entries.get(source, index, 0)?,
            shape: Shape::open(source, shape_at, self.tie_scale)?,
            list: entries.get(source, index, 2)?.cast_unsigned(),
        })
    }

    /// Where the chunk of one of an entry's classes is. Equal patterns are at one place.
    #[inline(always)]
    pub fn chunk_at<'a>(&self, source: impl Source<'a>, entry: &Entry, class: u8) -> Result<u64, Damage> {
        let place = match entry.shape.last_class {
            0 => entry.list,
            _ => self.lists.get(source, entry.list.wrapping_add(class.into()), 0)?.cast_unsigned(),
        };
        Ok(self.chunks_at.wrapping_add(place))
    }

    #[inline(always)]
    pub fn chunk<'a>(&self, source: impl Source<'a>, at: u64) -> Result<Chunk<'a>, Damage> {
        Chunk::open(source, at, self.tie_scale)
    }

    /// The whole tree.
    pub fn regions<'a>(&self, source: impl Source<'a>) -> Result<Vec<Region>, Damage> {
        let (at, length) = self.front.sections[Section::Regions as usize].unwrap_or_default();
        let records =
            source.slice(at, length)?.as_chunks().0.iter().map(|&record| u64::from_le_bytes(record));
        Region::all(records.map(|record| [record as u32, (record >> 32) as u32]), self.front.layout.blocks)
            .ok_or(Damage::Tile)
    }

    /// Checks that the regions are a tree, and that the file has each entry that it should.
    pub(super) fn check_regions<'a>(
        &self,
        source: impl Source<'a>,
        contents: &Contents,
    ) -> Result<(), Damage> {
        let (mut all, mut stored) = (0, 0u64);
        for region in self.regions(source)? {
            stored = stored.saturating_add(contents.share_of(&region.tiles) * region.blocks.len() as u64);
            if region.is_leaf() {
                let is_in_place = u64::from(self.block_spot(source, region.blocks.start)?.first_entry) == all;
                let cells = self.front.block(source, region.blocks.start)?.len() * self.front.poses as usize;
                (is_in_place && region.middle == region.blocks.end && cells <= super::BLOCK_NODES)
                    .then_some(())
                    .ok_or(Damage::Tile)?;
                all += u64::from(region.depth);
            }
        }
        let nodes = u64::from(self.front.sites) * u64::from(self.front.poses);
        let is_whole =
            self.entries.iter().all(|entries| entries.room >= stored) && self.step_starts.room >= nodes;
        if is_whole { Ok(()) } else { Err(Damage::Tile) }
    }
}
