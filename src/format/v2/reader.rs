//! Reading one level or one parent.
//!
//! Sums of stored numbers wrap, and every read is bounded, so forged numbers give an error or
//! nonsense and never a panic.

use std::sync::OnceLock;

use super::directory::{BLOCK_BYTES, TILE_BYTES, TileRecord};
use super::fields::Fields;
use super::header::{self, Layout};
use super::packed::Shape;
use super::site_map::Lookup;
use super::view::{BlockEntry, Lane, LayerIndex, View};
use crate::error::Result;
use crate::format::body::Source;
use crate::format::container::ALIGNMENT;
use crate::format::contents::Contents;
use crate::format::decoder::{Address, Layer};
use crate::format::fault::{Damage, Fault};
use crate::format::sections::Section;
use crate::graph::Level;

/// What a node has for all of a tile's targets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub base: Level,
    /// Equal rows, within one view, mean equal patterns.
    pub row: u64,
}

pub(crate) struct Reader {
    pub layout: Layout,
    /// There are no headings, and the map [is short](super::site_map::SiteMap::is_short).
    pub(crate) is_plain: bool,
    lookup: Lookup,
    place_mask: u32,
    pub(crate) sites: u32,
    pub(crate) poses: u32,
    pub(crate) blocks_at: u64,
    pub(super) directory_at: u64,
    /// Each tile's two, once a question has needed them. Their room is taken now, so that no question allocates.
    pub(crate) indexes: Box<[OnceLock<[LayerIndex; 2]>]>,
    pub(super) fields: OnceLock<Option<Fields>>,
    /// Where each section that the table has starts, and its length.
    pub(crate) sections: [Option<(u64, u64)>; Section::NAMES.len()],
}

impl Reader {
    pub fn new(header: &[u8], body_bytes: u64) -> Result<(Contents, Self)> {
        let (contents, layout) = header::from_bytes(header)?;
        let directory_at = body_bytes.checked_sub(u64::from(contents.stored_tiles()) * TILE_BYTES as u64);
        let directory_at = directory_at.filter(|&at| layout.front_bytes() <= at).ok_or(Damage::Header)?;
        let blocks_at = layout.map.section_bytes();
        let numbering = contents.outline.numbering();
        let sections = std::array::from_fn(|section| layout.section(Section::NAMES[section]));
        let fits = body_bytes.is_multiple_of(ALIGNMENT as u64)
            && layout.map.is_possible(contents.sites, numbering.goals())
            && sections[Section::Map as usize] == Some((0, blocks_at))
            && sections[Section::Blocks as usize]
                == Some((blocks_at, u64::from(layout.blocks) * BLOCK_BYTES as u64));
        if !fits {
            return Err(Damage::Header.into());
        }
        let tiles = contents.stored_tiles() as usize;
        crate::memory::check(tiles as u64 * size_of::<OnceLock<[LayerIndex; 2]>>() as u64)?;
        let reader = Self {
            is_plain: numbering.headings() == 1 && layout.map.is_short(),
            lookup: layout.map.lookup(),
            place_mask: (1 << layout.place_bits) - 1,
            layout,
            sites: contents.sites,
            poses: numbering.headings(),
            blocks_at,
            directory_at,
            fields: OnceLock::new(),
            indexes: std::iter::repeat_with(OnceLock::new).take(tiles).collect(),
            sections,
        };
        Ok((contents, reader))
    }

    /// The directory ends the body, so an index past it is out of bounds.
    #[inline(always)]
    pub(crate) fn tile<'a>(&self, source: impl Source<'a>, index: u32) -> Result<TileRecord, Damage> {
        source.array(self.directory_at + u64::from(index) * TILE_BYTES as u64).map(TileRecord::from_bytes)
    }

    /// The tile that has a block as targets.
    #[inline(always)]
    pub(crate) fn tile_of<'a>(&self, source: impl Source<'a>, block: u32) -> Result<u32, Damage> {
        // A question reads only whole words, so that one bound serves them all.
        Ok(source.u64(self.blocks_at + u64::from(block) * BLOCK_BYTES as u64)? as u32)
    }

    #[inline(always)]
    pub(crate) fn view_of<'a>(
        &self,
        source: impl Source<'a>,
        tile: u32,
        layer: Layer,
    ) -> Result<View<'_>, Damage> {
        let indexes = match self.indexes.get(tile as usize).ok_or(Damage::OutOfBounds)?.get() {
            Some(indexes) => indexes,
            None => self.read_signposts(source, tile)?,
        };
        Ok(View { layer, layer_index: &indexes[layer as usize] })
    }

    #[cold]
    #[inline(never)]
    fn read_signposts<'a>(&self, source: impl Source<'a>, tile: u32) -> Result<&[LayerIndex; 2], Damage> {
        let record = self.tile(source, tile)?;
        let read = |layer| LayerIndex::read(source, &record, layer);
        let indexes = [read(Layer::Levels)?, read(Layer::Parents)?];
        Ok(self.indexes[tile as usize].get_or_init(|| indexes))
    }

    /// An address's block, and its place there.
    #[inline(always)]
    pub(crate) fn split(&self, address: Address) -> (u32, u32) {
        (address as u32 >> (self.layout.place_bits % 32), address as u32 & self.place_mask)
    }

    #[inline(always)]
    pub(super) fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        self.lookup.address(source, label)
    }

    /// A goal's tile, and its lane there.
    #[inline(always)]
    pub(super) fn aim<'a>(
        &self,
        source: impl Source<'a>,
        goal: u32,
        layer: Layer,
    ) -> Result<(View<'_>, Lane), Fault> {
        let address = self.address(source, goal)?;
        let view = self.view_of(source, self.tile_of(source, self.split(address).0)?, layer)?;
        Ok((view, self.lane(&view, address).ok_or(Damage::Tile)?))
    }

    /// `None` if the site is not one of the tile's targets.
    #[inline(always)]
    pub(super) fn lane(&self, view: &View<'_>, goal: Address) -> Option<Lane> {
        let (block, place) = self.split(goal);
        Some(Lane { part: view.target_of(block)?, place })
    }

    /// `None` if no move joins the start to the tile.
    #[inline(always)]
    pub(super) fn record<'a>(
        &self,
        source: impl Source<'a>,
        view: &View<'_>,
        start: Address,
        pose: u32,
    ) -> Result<Option<Record>, Damage> {
        let (block, place) = self.split(start);
        let Some(block) = view.start_of(block) else { return Ok(None) };
        let BlockEntry { shape_at, list, base } = view.entry(source, block)?;
        let index: u64 = (place * self.poses + pose).into();
        let (class, base) = match view.layer {
            Layer::Levels => Shape::open(source, shape_at)?
                .cell(source, index)
                .map(|(class, offset)| (class, base.wrapping_add_unsigned(offset)))?,
            Layer::Parents => (source.array::<1>(shape_at.wrapping_add(index))?[0].into(), 0),
        };
        Ok(Some(Record { base, row: view.row(source, list, class)? }))
    }
}
