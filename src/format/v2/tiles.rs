//! Reading and checking where whole tiles are.

use std::ops::Range;

use crate::limits::MAX_LANES;

use super::directory::TileRecord;
use super::reader::Reader;
use crate::format::body::Source;
use crate::format::contents::Contents;
use crate::format::decoder::Layer;
use crate::format::fault::Damage;

use crate::graph::Site;

/// A tile whose runs of blocks are safe to loop over.
pub(crate) struct Opened {
    pub record: TileRecord,
    pub group: Range<Site>,
    /// The sites of each block of targets.
    pub targets: Vec<Range<Site>>,
}

impl Reader {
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
