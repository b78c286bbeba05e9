//! Reading whole things: the order of the sites, and where the tiles are.

use std::ops::Range;

use crate::limits::MAX_LANES;

use super::directory::{BLOCK_BYTES, TileRecord};
use super::reader::Reader;
use crate::format::body::Source;
use crate::format::contents::Contents;
use crate::format::decoder::Layer;
use crate::format::fault::{Damage, Fault};

use crate::graph::Site;

/// A tile whose runs of blocks are safe to loop over.
pub(crate) struct Opened {
    pub record: TileRecord,
    pub group: Range<Site>,
    /// The sites of each block of targets.
    pub targets: Vec<Range<Site>>,
}

impl Reader {
    /// The sites of a block.
    pub(crate) fn block<'a>(&self, source: impl Source<'a>, block: u32) -> Result<Range<Site>, Damage> {
        let start_of = |block: u32| match block.cmp(&self.layout.blocks) {
            std::cmp::Ordering::Less => {
                source.u32(self.blocks_at + u64::from(block) * BLOCK_BYTES as u64 + 4)
            }
            std::cmp::Ordering::Equal => Ok(self.sites),
            std::cmp::Ordering::Greater => Err(Damage::Tile),
        };
        let sites = start_of(block)?..start_of(block.saturating_add(1))?;
        let is_possible = sites.end <= self.sites && (1..=1 << self.layout.place_bits).contains(&sites.len());
        if is_possible { Ok(sites) } else { Err(Damage::Tile) }
    }

    pub(super) fn read_labels<'a>(&self, source: impl Source<'a>) -> Result<Vec<u32>, Damage> {
        let blocks: Vec<Range<Site>> =
            (0..self.layout.blocks).map(|block| self.block(source, block)).collect::<Result<_, _>>()?;
        let mut labels = vec![None; self.sites as usize];
        for label in self.layout.map.labels() {
            let (block, place) = match self.address(source, label) {
                Ok(address) => self.split(address),
                Err(Fault::NoSite(_)) => continue,
                Err(Fault::Damage(damage)) => return Err(damage),
            };
            let site = blocks.get(block as usize).and_then(|sites| sites.clone().nth(place as usize));
            if labels[site.ok_or(Damage::Id)? as usize].replace(label).is_some() {
                return Err(Damage::Id);
            }
        }
        labels.into_iter().collect::<Option<_>>().ok_or(Damage::Id)
    }

    pub fn open_tile<'a>(&self, source: impl Source<'a>, index: u32) -> Result<Opened, Damage> {
        let record = self.tile(source, index)?;
        let targets = record.blocks.targets.clone();
        let group = record.blocks.group.clone();
        if targets.is_empty()
            || targets.len() > MAX_LANES
            || targets.start < group.start
            || targets.end > group.end
        {
            return Err(Damage::Tile);
        }
        let group = self.block(source, group.start)?.start..self.block(source, group.end - 1)?.end;
        let targets: Vec<Range<Site>> =
            targets.map(|block| self.block(source, block)).collect::<Result<_, _>>()?;
        let lanes = targets[0].start..targets[targets.len() - 1].end;
        let is_possible = lanes.len() <= MAX_LANES && group.start <= lanes.start && lanes.end <= group.end;
        if is_possible { Ok(Opened { record, group, targets }) } else { Err(Damage::Tile) }
    }

    /// Checks that each block is a target of the tile that it names, and that groups do not overlap.
    pub(super) fn check_tiles<'a>(&self, source: impl Source<'a>, contents: &Contents) -> Result<(), Damage> {
        let mut targets = 0;
        let mut last_group = 0..0;
        for index in 0..contents.stored_tiles() {
            let tile = self.open_tile(source, index)?;
            for block in tile.record.blocks.targets.clone() {
                if self.tile_of(source, block)? != contents.tile_number(index) {
                    return Err(Damage::Tile);
                }
            }
            if tile.group != last_group && tile.group.start < last_group.end {
                return Err(Damage::Tile);
            }
            for layer in [Layer::Levels, Layer::Parents] {
                self.view_of(source, index, layer)?
                    .entry(source, tile.record.blocks.group.len() as u32 - 1)?;
            }
            targets += tile.targets.len();
            last_group = tile.group;
        }
        if contents.part.is_none() && targets != self.layout.blocks as usize {
            Err(Damage::Tile)
        } else {
            Ok(())
        }
    }
}
