//! One layer of one tile: where its fragments are, and the steps from one fragment to the next.

use std::ops::Range;

use super::directory::{Pools, TileRecord, Widths};
use super::packed::Chunk;
use crate::format::bits::mask;
use crate::format::body::Source;
use crate::format::decoder::Layer;
use crate::format::fault::Damage;
use crate::graph::Level;

/// An array of entries, items or parts.
#[derive(Debug)]
struct Records<const N: usize> {
    at: u64,
    widths: Widths<N>,
    masks: [u64; N],
}

/// What the directory says of one layer of a tile, in the form that questions use. It is decoded once, and
/// then read in place: it has more fields than a processor has registers.
#[derive(Debug)]
pub(crate) struct LayerIndex {
    targets: Range<u32>,
    group: Range<u32>,
    /// No value is below this.
    pub baseline: Level,
    entries: Records<3>,
    shapes_at: u64,
    items: Records<1>,
    parts: Records<2>,
    chunks_at: u64,
}

/// One layer of one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a> {
    pub(crate) layer: Layer,
    pub(crate) layer_index: &'a LayerIndex,
}

/// A target's block within its tile, and its place there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lane {
    pub(crate) part: u32,
    pub(crate) place: u32,
}

/// What a tile has for one block of starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlockEntry {
    pub shape_at: u64,
    pub list: u64,
    pub base: Level,
}

impl<const N: usize> Records<N> {
    fn new(at: u64, widths: Widths<N>) -> Self {
        Self { at, widths, masks: widths.bits.map(mask) }
    }

    #[inline(always)]
    fn fields<'a>(&self, source: impl Source<'a>, index: u64, layer: Layer) -> Result<[u64; N], Damage> {
        let Widths { bytes, bits } = &self.widths;
        let at = self.at.wrapping_add(index.wrapping_mul((*bytes).into()));
        let mut word = source.u64(at)?;
        let mut fields = [0; N];
        for (index, field) in fields.iter_mut().enumerate() {
            *field = word & self.masks[index];
            word >>= bits[index] % 64;
        }
        // Only a base or a least delta, which comes last, can take a record past one word.
        if N > 1 && layer == Layer::Levels && *bytes > 8 {
            std::hint::cold_path();
            let before: u64 = bits[..N - 1].iter().copied().map(u64::from).sum();
            fields[N - 1] = source.field(8 * at + before, bits[N - 1])?;
        }
        Ok(fields)
    }
}

impl LayerIndex {
    pub fn read<'a>(source: impl Source<'a>, tile: &TileRecord, layer: Layer) -> Result<Self, Damage> {
        let pools = Pools::from_bytes(source.array(tile.pools_at(layer))?);
        let entries = tile.entries[layer as usize];
        Ok(Self {
            targets: tile.blocks.targets.clone(),
            group: tile.blocks.group.clone(),
            baseline: if layer == Layer::Levels { tile.baseline } else { 0 },
            entries: Records::new(entries.at, entries.widths),
            shapes_at: pools.shapes_at,
            items: Records::new(pools.lists_at, pools.item),
            parts: Records::new(pools.rows_at, pools.part),
            chunks_at: pools.chunks_at,
        })
    }
}

/// How far into a run of blocks one is, if it is in it.
#[inline(always)]
fn place_in(run: &Range<u32>, block: u32) -> Option<u32> {
    run.contains(&block).then(|| block - run.start)
}

impl View<'_> {
    /// This view, in a form from which the compiler can tell its layer, and drop the other's code.
    #[inline(always)]
    pub(crate) fn of(self, layer: Layer) -> Self {
        debug_assert_eq!(self.layer, layer);
        Self { layer, ..self }
    }

    /// The blocks that its paths start from.
    pub(crate) fn group(self) -> Range<u32> {
        self.layer_index.group.clone()
    }

    /// The tile's own blocks.
    pub(crate) fn targets(self) -> Range<u32> {
        self.layer_index.targets.clone()
    }

    #[inline(always)]
    pub(crate) fn first_target(self) -> u32 {
        self.layer_index.targets.start
    }

    /// A block's place in the tile's group, if it is in that.
    #[inline(always)]
    pub(crate) fn start_of(self, block: u32) -> Option<u32> {
        place_in(&self.layer_index.group, block)
    }

    /// A block's place among the tile's own, if it is one of those.
    #[inline(always)]
    pub(crate) fn target_of(self, block: u32) -> Option<u32> {
        place_in(&self.layer_index.targets, block)
    }

    /// The entry for a block, counted from the start of the group.
    #[inline(always)]
    pub(crate) fn entry<'a>(self, source: impl Source<'a>, block: u32) -> Result<BlockEntry, Damage> {
        let LayerIndex { entries, shapes_at, baseline, .. } = self.layer_index;
        let [shape, list, base] = entries.fields(source, block.into(), self.layer)?;
        Ok(BlockEntry {
            shape_at: shapes_at.wrapping_add(shape),
            list,
            base: baseline.wrapping_add_unsigned(base),
        })
    }

    #[inline(always)]
    pub(crate) fn row<'a>(self, source: impl Source<'a>, list: u64, class: u64) -> Result<u64, Damage> {
        self.layer_index.items.fields(source, list.wrapping_add(class), self.layer).map(|[row]| row)
    }

    /// A row's chunk and least delta for a block, counted from the start of the tile.
    #[inline(always)]
    pub(crate) fn part<'a>(
        self,
        source: impl Source<'a>,
        row: u64,
        block: u32,
    ) -> Result<(Chunk, u64), Damage> {
        let [chunk, least] =
            self.layer_index.parts.fields(source, row.wrapping_add(block.into()), self.layer)?;
        Ok((Chunk::open(source, self.layer_index.chunks_at.wrapping_add(chunk))?, least))
    }

    /// What a row adds to the base in one lane; `None` if there is no path.
    #[inline(always)]
    pub(crate) fn delta<'a>(
        self,
        source: impl Source<'a>,
        row: u64,
        lane: Lane,
    ) -> Result<Option<u64>, Damage> {
        self.delta_in(source, self.part(source, row, lane.part)?, lane.place)
    }

    #[inline(always)]
    pub(crate) fn delta_in<'a>(
        self,
        source: impl Source<'a>,
        (chunk, least): (Chunk, u64),
        place: u32,
    ) -> Result<Option<u64>, Damage> {
        let code = chunk.code(source, place.into())?;
        match self.layer {
            Layer::Parents => Ok(Some(code)),
            Layer::Levels if code == mask(chunk.bits) => Ok(None),
            Layer::Levels => Ok(Some(least.wrapping_add(code))),
        }
    }
}
