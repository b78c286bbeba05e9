//! Reading every level towards one goal, a block at a time. A block has a few classes, and each is
//! looked up once.

use super::packed::Shape;
use super::reader::Reader;
use super::view::{Lane, View};
use crate::format::bits::{mask, unpack_bytes};
use crate::format::body::Source;
use crate::format::decoder::MapSink;
use crate::format::fault::Damage;
use crate::graph::{Level, UNREACHABLE};
use crate::limits::MAX_BLOCK_NODES;

impl Reader {
    /// Blocks that have no path may be left out.
    #[inline(always)]
    pub(super) fn unpack_blocks<'a>(
        &self,
        source: impl Source<'a>,
        (view, lane): &(View<'_>, Lane),
        sink: &mut dyn MapSink,
    ) -> Result<(), Damage> {
        let mut levels = [0; MAX_BLOCK_NODES];
        let mut bytes = [[0; 8]; MAX_BLOCK_NODES / 8];
        let mut bases = [0; MAX_BLOCK_NODES];
        for (index, block) in (0..).zip(view.group()) {
            let sites = self.block(source, block)?;
            let levels = levels.get_mut(..sites.len() * self.poses as usize).ok_or(Damage::Tile)?;
            let entry = view.entry(source, index)?;
            let base_of = |class: u64| -> Result<Level, Damage> {
                let delta = view.delta(source, view.row(source, entry.list, class)?, *lane)?;
                Ok(delta.map_or(UNREACHABLE, |delta| entry.base.wrapping_add_unsigned(delta)))
            };
            let shape = Shape::open(source, entry.shape_at)?;
            let first = base_of(0)?;
            let Shape { class_bits, offset_bits, .. } = shape;
            if class_bits == 0
                && (first == UNREACHABLE
                    || !sink.wants(first..=first.saturating_add_unsigned(mask(offset_bits))))
            {
                continue;
            }
            let level = |base: Level, offset: u64| {
                if base == UNREACHABLE { base } else { base.wrapping_add_unsigned(offset) }
            };
            bases[0] = first;
            if let bits @ 1..8 = class_bits.saturating_add(offset_bits) {
                let bytes = &mut bytes[..levels.len().div_ceil(8)];
                unpack_bytes(&shape.bytes(source, levels.len(), 8)?[2..], bits, bytes);
                let cells = &bytes.as_flattened()[..levels.len()];
                let class_mask = mask(class_bits) as u8;
                if class_bits == 0 {
                    levels
                        .iter_mut()
                        .zip(cells)
                        .for_each(|(level, &cell)| *level = first.wrapping_add(cell.into()));
                } else {
                    for class in 1..=cells.iter().map(|cell| cell & class_mask).max().unwrap_or(0) {
                        bases[usize::from(class)] = base_of(class.into())?;
                    }
                    for (slot, &cell) in levels.iter_mut().zip(cells) {
                        *slot = level(bases[usize::from(cell & class_mask)], (cell >> class_bits).into());
                    }
                }
            } else {
                // Classes are numbered by first use.
                let mut known = 1;
                for (index, slot) in (0..).zip(&mut *levels) {
                    let (class, offset) = shape.cell(source, index)?;
                    if class == known && class < MAX_BLOCK_NODES as u64 {
                        bases[class as usize] = base_of(class)?;
                        known += 1;
                    }
                    *slot = level(*bases[..known as usize].get(class as usize).ok_or(Damage::Id)?, offset);
                }
            }
            sink.put(sites.start, levels);
        }
        Ok(())
    }
}
