//! Reading one level or one parent.
//!
//! Sums of stored numbers wrap, and every read is bounded, so forged numbers give an error or
//! nonsense and never a panic.

use super::directory::{BLOCK_BYTES, Entries, POOLS_BYTES, Pools, TILE_BYTES, TileRecord, Widths};
use super::header::{self, Layout};
use super::packed::{Chunk, Shape};
use crate::error::Result;
use crate::format::bits::mask;
use crate::format::body::Source;
use crate::format::container::ALIGNMENT;
use crate::format::contents::Contents;
use crate::format::decoder::{Address, Decoder, Layer, Record};
use crate::format::fault::{Damage, Fault};
use crate::format::sections::Section;
use crate::graph::{Level, UNREACHABLE};

pub(crate) struct Reader {
    pub layout: Layout,
    pub(super) sites: u32,
    pub(super) poses: u32,
    pub(super) blocks_at: u64,
    directory_at: u64,
    /// Where each section that the table has starts, and its length.
    pub(super) sections: [Option<(u64, u64)>; Section::NAMES.len()],
}

/// One layer of one tile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    layer: Layer,
    first_target: u32,
    targets: u32,
    pub(super) first_start: u32,
    pub(super) starts: u32,
    /// No level is below this.
    pub(in crate::format) floor: Level,
    entries: Entries,
    pools: Pools,
}

/// A target's block within its tile, and its place there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lane {
    pub(super) part: u32,
    pub(super) place: u32,
}

/// What a tile has for one block of starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BlockEntry {
    pub shape_at: u64,
    pub list: u64,
    pub base: Level,
}

/// The fields of the `index`-th record of an array.
#[inline(always)]
fn fields<'a, const N: usize>(
    source: impl Source<'a>,
    array_at: u64,
    index: u64,
    widths: Widths<N>,
    layer: Layer,
) -> Result<[u64; N], Damage> {
    let at = array_at.wrapping_add(index.wrapping_mul(widths.bytes.into()));
    let mut word = source.u64(at)?;
    let mut fields = [0; N];
    for (field, &bits) in fields.iter_mut().zip(&widths.bits) {
        *field = word & mask(bits);
        word >>= bits % 64;
    }
    // Only a base or a least delta, which comes last, can take a record past one word.
    if N > 1 && layer == Layer::Levels && widths.bytes > 8 {
        std::hint::cold_path();
        let before: u64 = widths.bits[..N - 1].iter().copied().map(u64::from).sum();
        fields[N - 1] = source.field(8 * at + before, widths.bits[N - 1])?;
    }
    Ok(fields)
}

impl View {
    #[inline(always)]
    pub(super) fn new<'a>(source: impl Source<'a>, tile: &TileRecord, layer: Layer) -> Result<Self, Damage> {
        let targets = &tile.blocks.targets;
        let group = &tile.blocks.group;
        Ok(Self {
            layer,
            first_target: targets.start,
            targets: targets.end.wrapping_sub(targets.start),
            first_start: group.start,
            starts: group.end.wrapping_sub(group.start),
            floor: if layer == Layer::Levels { tile.floor } else { 0 },
            entries: tile.entries[layer as usize],
            pools: Pools::from_bytes(source.array::<POOLS_BYTES>(tile.pools_at(layer))?),
        })
    }

    /// The same view, in a form from which the compiler can tell its layer, and drop the other's code.
    #[inline(always)]
    pub(super) fn of(self, layer: Layer) -> Self {
        debug_assert_eq!(self.layer, layer);
        Self { layer, ..self }
    }

    /// A block's place in the tile's group, if it is in that.
    #[inline(always)]
    pub(super) fn start_of(&self, block: u32) -> Option<u32> {
        Some(block.wrapping_sub(self.first_start)).filter(|&block| block < self.starts)
    }

    /// The entry for a block, counted from the start of the group.
    #[inline(always)]
    pub(super) fn entry<'a>(&self, source: impl Source<'a>, block: u32) -> Result<BlockEntry, Damage> {
        let [shape, list, base] =
            fields(source, self.entries.at, block.into(), self.entries.widths, self.layer)?;
        Ok(BlockEntry {
            shape_at: self.pools.shapes_at.wrapping_add(shape),
            list,
            base: self.floor.wrapping_add_unsigned(base),
        })
    }

    #[inline(always)]
    pub(super) fn row<'a>(&self, source: impl Source<'a>, list: u64, class: u64) -> Result<u64, Damage> {
        fields(source, self.pools.lists_at, list.wrapping_add(class), self.pools.item, self.layer)
            .map(|[row]| row)
    }

    /// A row's chunk and least delta for a block, counted from the start of the tile.
    #[inline(always)]
    pub(super) fn part<'a>(
        &self,
        source: impl Source<'a>,
        row: u64,
        block: u32,
    ) -> Result<(Chunk, u64), Damage> {
        let [chunk, least] =
            fields(source, self.pools.rows_at, row.wrapping_add(block.into()), self.pools.part, self.layer)?;
        Ok((Chunk::open(source, self.pools.chunks_at.wrapping_add(chunk))?, least))
    }

    #[inline(always)]
    pub(super) fn delta_in<'a>(
        &self,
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

impl Reader {
    pub fn new(header: &[u8], body_bytes: u64) -> Result<(Contents, Self)> {
        let (contents, layout) = header::from_bytes(header)?;
        let directory_at = body_bytes.checked_sub(u64::from(contents.stored_tiles()) * TILE_BYTES as u64);
        let directory_at = directory_at.filter(|&at| layout.front_bytes() <= at).ok_or(Damage::Header)?;
        let blocks_at = layout.map.section_bytes();
        let numbering = contents.outline.numbering();
        let sections = Section::NAMES.map(|name| layout.section(name));
        let fits = body_bytes.is_multiple_of(ALIGNMENT as u64)
            && layout.map.is_possible(contents.sites, numbering.goals())
            && sections[Section::Map as usize] == Some((0, blocks_at))
            && sections[Section::Blocks as usize]
                == Some((blocks_at, u64::from(layout.blocks) * BLOCK_BYTES as u64));
        let sites = contents.sites;
        let poses = numbering.headings();
        if fits {
            Ok((contents, Self { layout, sites, poses, blocks_at, directory_at, sections }))
        } else {
            Err(Damage::Header.into())
        }
    }

    /// The directory ends the body, so an index past it is out of bounds.
    #[inline(always)]
    pub(super) fn tile<'a>(&self, source: impl Source<'a>, index: u32) -> Result<TileRecord, Damage> {
        source.array(self.directory_at + u64::from(index) * TILE_BYTES as u64).map(TileRecord::from_bytes)
    }

    /// An address's block, and its place there.
    #[inline(always)]
    pub(super) fn split(&self, address: Address) -> (u32, u32) {
        let block = address as u32 >> (self.layout.place_bits % 32);
        (block, address as u32 - (block << (self.layout.place_bits % 32)))
    }
}

impl Decoder for Reader {
    type View = View;
    type Lane = Lane;

    #[inline(always)]
    fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        self.layout.map.address(source, label)
    }

    #[inline(always)]
    fn view<'a>(
        &self,
        source: impl Source<'a>,
        _label: u32,
        goal: Address,
        layer: Layer,
    ) -> Result<View, Damage> {
        let index = source.u32(self.blocks_at + u64::from(self.split(goal).0) * BLOCK_BYTES as u64)?;
        View::new(source, &self.tile(source, index)?, layer)
    }

    #[inline(always)]
    fn lane(&self, view: &View, goal: Address) -> Option<Lane> {
        let (block, place) = self.split(goal);
        let part = block.wrapping_sub(view.first_target);
        (part < view.targets).then_some(Lane { part, place })
    }

    #[inline(always)]
    fn record<'a>(
        &self,
        source: impl Source<'a>,
        view: &View,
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
        Ok(Some(Record { base, pattern: view.row(source, list, class)? }))
    }

    #[inline(always)]
    fn delta<'a>(
        &self,
        source: impl Source<'a>,
        view: &View,
        row: u64,
        lane: Lane,
    ) -> Result<Option<u64>, Damage> {
        view.delta_in(source, view.part(source, row, lane.part)?, lane.place)
    }

    /// Lanes of one block share their part.
    #[inline]
    fn deltas<'a>(
        &self,
        source: impl Source<'a>,
        view: &View,
        row: u64,
        lanes: &[Lane],
        mut deltas: &mut [Level],
    ) -> Result<(), Damage> {
        for lanes in lanes.chunk_by(|a, b| a.part == b.part) {
            let part = view.part(source, row, lanes[0].part)?;
            for (delta, lane) in
                deltas.split_off_mut(..lanes.len()).ok_or(Damage::Tile)?.iter_mut().zip(lanes)
            {
                *delta = view.delta_in(source, part, lane.place)?.map_or(UNREACHABLE, u64::cast_signed);
            }
        }
        Ok(())
    }
}
