//! Cutting a filled tile of hubs into shapes, lists and chunks.

use bytemuck::cast_slice;

use super::chunks::{pack_chunk, to_codes};
use super::{Entry, Hubs, ONE_CHUNK};

use crate::format::compact::{BLOCK_NODES, TILE_HUBS};
use crate::graph::{Level, Node, UNREACHABLE};
use crate::store::fragments::Packed;
use crate::store::interner::Interned;
use crate::store::packer::{Packer, bits_for};
use crate::tile::{Classifier, Lane, Levels, with_lane};

/// The memory that one thread reuses.
#[derive(Default)]
pub(crate) struct HubEncoder {
    classifier: Classifier,
    /// For each pattern, its least lane, which goes into the base.
    leasts: Vec<Level>,
    packed: Packed,
    lists: Packed,
    turns: Vec<Vec<u32>>,
    chunks: Vec<Interned>,
    interned: Vec<Interned>,
}

impl HubEncoder {
    /// A tile's entries. `cells` has each cell's index in `levels`, and `sizes` how many cells each block has.
    pub fn encode(
        &mut self,
        hubs: &Hubs<'_>,
        (levels, tie_scale): (&Levels, Level),
        mut cells: &[Node],
        sizes: impl Iterator<Item = usize>,
    ) -> Box<[Entry]> {
        self.intern_chunks(hubs, levels, tie_scale);
        let mut of_block =
            |size: usize| self.pack_block(levels, tie_scale, cells.split_off(..size).unwrap_or_default());
        let mut entries: Box<[Entry]> = sizes.map(&mut of_block).collect();
        self.packed.intern_all(&hubs.shapes, &mut self.turns, &mut self.interned);
        entries.iter_mut().zip(&self.interned).for_each(|(entry, shape)| entry.shape = shape.id);
        self.lists.intern_all(&hubs.lists, &mut self.turns, &mut self.interned);
        for entry in entries.iter_mut().filter(|entry| entry.list < ONE_CHUNK) {
            entry.list = self.interned[entry.list as usize].id;
        }
        entries
    }

    fn intern_chunks(&mut self, hubs: &Hubs<'_>, levels: &Levels, tie_scale: Level) {
        self.leasts.clear();
        let mut room = [0; TILE_HUBS];
        let lanes = &mut room[..levels.patterns.lanes()];
        for id in 0..levels.patterns.len() as u32 {
            with_lane!(levels.patterns.width(), L => for (lane, delta) in lanes.iter_mut().zip(levels.patterns.row::<L>(id)) {
                *lane = delta.finite().map_or(UNREACHABLE, u64::cast_signed);
            });
            let least = lanes.iter().copied().fold(UNREACHABLE, Level::min);
            lanes.iter_mut().for_each(|lane| *lane -= if *lane == UNREACHABLE { 0 } else { least });
            self.leasts.push(least);
            pack_chunk(lanes, tie_scale, &mut self.packed);
        }
        self.packed.intern_all(&hubs.chunks, &mut self.turns, &mut self.chunks);
    }

    /// The entry has its list's place among this tile's, and no shape yet.
    #[inline(always)]
    fn pack_block(&mut self, levels: &Levels, tie_scale: Level, cells: &[Node]) -> Entry {
        let (mut ids, mut offsets) = ([0; BLOCK_NODES], [0; BLOCK_NODES]);
        let (ids, offsets) = (&mut ids[..cells.len()], &mut offsets[..cells.len()]);
        let mut base = UNREACHABLE;
        for ((id, offset), &cell) in ids.iter_mut().zip(&mut *offsets).zip(cells) {
            *id = levels.ids[cell as usize];
            let least = self.leasts[*id as usize];
            *offset = if least == UNREACHABLE { least } else { levels.bases[cell as usize] + least };
            base = base.min(*offset);
        }
        offsets
            .iter_mut()
            .for_each(|offset| *offset = if *offset == UNREACHABLE { 0 } else { *offset - base });
        let tie_bits = to_codes(offsets, tie_scale);
        self.classifier.classify(ids, self.leasts.len());
        let Classifier { list, classes, .. } = &mut self.classifier;
        let last_class = list.len() as u8 - 1;
        let class_bits = bits_for(last_class.into());
        let offset_bits = bits_for(offsets.iter().fold(0, |all, &offset| all | offset as u64));
        let bits = class_bits + offset_bits;
        let room = self
            .packed
            .start(&[last_class, offset_bits, tie_bits], (cells.len() * usize::from(bits)).div_ceil(8));
        let mut packer = Packer::new(room);
        for (&class, &offset) in classes.iter().zip(&*offsets) {
            packer.push_any(u64::from(class) | (offset as u64) << class_bits, bits);
        }
        self.packed.finish();
        list.iter_mut().for_each(|id| *id = self.chunks[*id as usize].id);
        if let &[only] = &list[..] {
            return Entry { base, shape: 0, list: ONE_CHUNK | only };
        }
        self.lists.push(cast_slice(list));
        Entry { base, shape: 0, list: self.lists.len() as u32 - 1 }
    }
}
