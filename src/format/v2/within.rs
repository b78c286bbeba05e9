//! Reading the levels from one start that are at most some limit. A tile is passed over by the start's base
//! there, and a block by its part's least delta, so the work follows the size of the answer.

use super::reader::Reader;
use crate::format::body::Source;
use crate::format::decoder::{Address, Layer};
use crate::format::fault::Damage;
use crate::graph::{Level, Site};

impl Reader {
    /// Calls `put` with each such site, in the table's order, and its level.
    pub(super) fn scan_within<'a>(
        &self,
        source: impl Source<'a>,
        (start, pose): (Address, u32),
        limit: Level,
        mut put: impl FnMut(Site, Level),
    ) -> Result<(), Damage> {
        for tile in 0..self.indexes.len() as u32 {
            let view = self.view_of(source, tile, Layer::Levels)?.of(Layer::Levels);
            let record = self.record(source, &view, start, pose)?;
            let Some(record) = record.filter(|record| record.base <= limit) else { continue };
            for (index, block) in (0..).zip(view.targets()) {
                let part @ (_, least) = view.part(source, record.row, index)?;
                // Forged tiles could otherwise hand over each block many times.
                if self.tile_of(source, block)? != tile {
                    return Err(Damage::Tile);
                }
                if record.base.wrapping_add_unsigned(least) > limit {
                    continue;
                }
                for (place, site) in (0..).zip(self.block(source, block)?) {
                    let level = view
                        .delta_in(source, part, place)?
                        .map(|delta| record.base.wrapping_add_unsigned(delta));
                    level.into_iter().filter(|&level| level <= limit).for_each(|level| put(site, level));
                }
            }
        }
        Ok(())
    }
}
