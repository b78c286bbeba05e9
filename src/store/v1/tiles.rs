//! Reading a tile whole: as levels for statistics, and as bytes for joining parts.

use super::encode::EncodedTiles;
use crate::error::Result;
use crate::format::bits::ones;
use crate::format::body::Source;
use crate::format::decoder::Decoder;
use crate::format::v1::Reader;
use crate::format::v1::entry::{Encoding, TileEntry};
use crate::format::{Damage, Layer};
use crate::graph::Site;
use crate::tile::{Lane, Levels, Width, with_lane};

impl Reader {
    pub fn read_levels<'a>(&self, source: impl Source<'a>, tile: u32, levels: &mut Levels) -> Result<Site> {
        let entry = self.possible_entry(source, tile)?;
        let view = (entry, Layer::Levels);
        levels.first_target = entry.first_target;
        levels.bases.clear();
        levels.ids.clear();
        for node in (entry.first_node..).take(entry.nodes as usize) {
            let record = self.record(source, &view, node.into(), 0)?.ok_or(Damage::Tile)?;
            levels.bases.push(record.base);
            levels.ids.push(record.pattern as u32);
        }
        let largest = if entry.encoding == Encoding::Direct {
            ones(entry.delta_bits) - 1
        } else {
            ones(entry.palette_bits)
        };
        levels.patterns.reset(Width::holding(largest), entry.lanes.into());
        levels.patterns.resize(entry.level_patterns as usize);
        with_lane!(levels.patterns.width(), L => for id in 0..entry.level_patterns {
            for (lane, value) in (0..).zip(levels.patterns.row_mut::<L>(id)) {
                *value = self.delta(source, &view, id.into(), lane)?.map_or(L::MAX, L::clamped);
            }
        });
        Ok(entry.first_node)
    }

    /// Appends a tile as it is stored, for joining parts.
    pub fn copy_tile<'a>(
        &self,
        source: impl Source<'a>,
        tile: u32,
        into: &mut EncodedTiles,
    ) -> Result<(), Damage> {
        let entry = self.possible_entry(source, tile)?;
        into.entries.push(TileEntry { offset: into.bytes.len() as u64, ..entry });
        into.bytes.extend_from_slice(source.slice(entry.offset, entry.length())?);
        Ok(())
    }
}
