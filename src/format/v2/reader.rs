//! Reading one level or one parent.
//!
//! Sums of stored numbers wrap, and every read is bounded, so forged numbers give an error or
//! nonsense and never a panic.

use std::ops::Deref;
use std::sync::OnceLock;

use super::directory::{BLOCK_BYTES, TILE_BYTES, TileRecord};
use super::fields::Fields;
use super::front::FrontReader;
use super::packed::Shape;

use super::view::{BlockEntry, Lane, LayerIndex, View};
use crate::error::Result;
use crate::format::body::Source;

use crate::format::contents::Contents;
use crate::format::decoder::{Address, Layer};
use crate::format::fault::{Damage, Fault};

use crate::graph::Level;

/// What a node has for all of a tile's targets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub base: Level,
    /// Equal rows, within one view, mean equal patterns.
    pub row: u64,
}

pub(crate) struct Reader {
    pub front: FrontReader,
    /// There are no headings, and the map [is short](super::site_map::SiteMap::is_short).
    pub(crate) is_plain: bool,
    pub(super) directory_at: u64,
    /// Each tile's two, once a question has needed them. Their room is taken now, so that no question allocates.
    pub(crate) indexes: Box<[OnceLock<[LayerIndex; 2]>]>,
    pub(super) fields: OnceLock<Option<Fields>>,
}

impl Deref for Reader {
    type Target = FrontReader;

    #[inline(always)]
    fn deref(&self) -> &FrontReader {
        &self.front
    }
}

impl Reader {
    pub fn new(front: FrontReader, contents: &Contents, body_bytes: u64) -> Result<Self> {
        let tiles = contents.stored_tiles() as usize;
        let directory_at = body_bytes.checked_sub(tiles as u64 * TILE_BYTES as u64);
        let directory_at =
            directory_at.filter(|&at| front.layout.front_bytes() <= at).ok_or(Damage::Header)?;
        crate::memory::check(tiles as u64 * size_of::<OnceLock<[LayerIndex; 2]>>() as u64)?;
        Ok(Self {
            is_plain: front.poses == 1 && front.layout.map.is_short(),
            front,
            directory_at,
            fields: OnceLock::new(),
            indexes: std::iter::repeat_with(OnceLock::new).take(tiles).collect(),
        })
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
            None => self.read_indexes(source, tile)?,
        };
        Ok(View { layer, layer_index: &indexes[layer as usize] })
    }

    #[cold]
    #[inline(never)]
    fn read_indexes<'a>(&self, source: impl Source<'a>, tile: u32) -> Result<&[LayerIndex; 2], Damage> {
        let record = self.tile(source, tile)?;
        let read = |layer| LayerIndex::read(source, &record, layer);
        let indexes = [read(Layer::Levels)?, read(Layer::Parents)?];
        Ok(self.indexes[tile as usize].get_or_init(|| indexes))
    }

    /// A goal's tile, and its lane there.
    #[inline(always)]
    pub(super) fn aim<'a>(
        &self,
        source: impl Source<'a>,
        goal: u32,
        layer: Layer,
    ) -> Result<(View<'_>, Lane), Fault> {
        let address = self.front.address(source, goal)?;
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
