//! Cutting a filled tile of hubs into shapes, lists and chunks.

use bytemuck::cast_slice;

use super::{Entry, Hubs, ONE_CHUNK};
use crate::format::compact::fragments::chunk_head;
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

/// Turns levels, none negative, into a fragment's codes. Returns its `tie_bits`.
#[inline(always)]
fn to_codes(levels: &mut [Level], tie_scale: Level) -> u8 {
    if tie_scale == 1 {
        return 0;
    }
    let units = |level: Level| (level + tie_scale / 2) / tie_scale;
    let moves = |level: Level| level - units(level) * tie_scale;
    let finite = levels.iter().filter(|&&level| level != UNREACHABLE);
    // With a bit for the sign.
    let bits = finite
        .map(|&level| moves(level))
        .map(|moves| if moves == 0 { 0 } else { 1 + bits_for(moves.max(!moves) as u64) });
    let bits = bits.max().unwrap_or(0);
    for level in levels.iter_mut().filter(|level| **level != UNREACHABLE) {
        *level = (units(*level) << bits) + moves(*level);
    }
    bits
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
            let tie_bits = to_codes(lanes, tie_scale);
            // The code with every bit set means no path, so a chunk of no bits has none.
            let bits = bits_for(lanes.iter().map(|&code| code.wrapping_add(1)).fold(0, Level::max) as u64);
            let head = chunk_head(lanes.len(), bits, tie_bits);
            let mut packer =
                Packer::new(self.packed.start(&head, (lanes.len() * usize::from(bits)).div_ceil(8)));
            lanes.iter().for_each(|&code| packer.push_any(code as u64 & ((1 << bits) - 1), bits));
            self.packed.finish();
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
