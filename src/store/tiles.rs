//! Reading a tile whole: as levels for statistics, and as fragments for joining parts.

use std::ops::Range;

use hashbrown::HashMap;

use super::fragments::{LayerFragments, TileFragments};
use crate::error::Result;
use crate::format::bits::{mask, unpack_bytes};
use crate::format::body::Source;
use crate::format::v2::Reader;
use crate::format::v2::packed::{Chunk, Shape};
use crate::format::v2::tiles::Opened;
use crate::format::v2::view::{BlockEntry, View};
use crate::format::{Damage, Layer, TableFile};
use crate::graph::Site;
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{Lane, Levels, Width, with_lane};

/// Forged numbers must not overflow when they are added, so no base or delta may be further out than this.
const MAX_TERM: u64 = 1 << 58;

/// A tile's rows, numbered by first use.
#[derive(Default)]
struct Rows {
    in_order: Vec<u64>,
    id_of: HashMap<u64, u32>,
}

impl Rows {
    /// Appends the ids of a list's first `classes` rows.
    fn read_list<'a>(
        &mut self,
        source: impl Source<'a>,
        view: View<'_>,
        list: u64,
        classes: u64,
        ids: &mut Vec<u32>,
    ) -> Result<(), Damage> {
        for class in 0..classes {
            let row = view.row(source, list, class)?;
            ids.push(*self.id_of.entry(row).or_insert_with(|| {
                self.in_order.push(row);
                self.in_order.len() as u32 - 1
            }));
        }
        Ok(())
    }

    /// The chunk and the least delta of each row and block.
    fn parts<'a>(
        &self,
        source: impl Source<'a>,
        view: View<'_>,
        blocks: usize,
    ) -> Result<Vec<(Chunk, u64)>, Damage> {
        let mut parts = Vec::with_capacity(self.in_order.len() * blocks);
        for &row in &self.in_order {
            for block in 0..blocks as u32 {
                parts.push(view.part(source, row, block)?);
            }
        }
        Ok(parts)
    }
}

impl TableFile {
    /// The first target of one of its [`tiles`](Self::tiles). The others follow, up to the next tile's.
    pub fn first_target(&self, tile: u32) -> Result<Site> {
        let opened = self.tiles().ok_or(Damage::Tile)?.open_tile(self.body.checked()?, tile)?;
        Ok(opened.targets[0].start)
    }

    /// Unpacks the levels of one of its [`tiles`](Self::tiles). Returns the first site of that tile's group.
    pub fn read_levels(&self, tile: u32, levels: &mut Levels) -> Result<Site> {
        self.body.sealed(self.tiles().ok_or(Damage::Tile)?.read_levels(self.body.checked()?, tile, levels))
    }
}

impl Reader {
    /// Each block of a tile's group: its entry, and how many cells that has.
    fn entries<'a>(
        &self,
        source: impl Source<'a>,
        tile: &Opened,
        view: View<'_>,
    ) -> impl Iterator<Item = Result<(BlockEntry, u64), Damage>> {
        (0..).zip(tile.record.blocks.group.clone()).map(move |(index, block)| {
            Ok((view.entry(source, index)?, self.block(source, block)?.len() as u64 * u64::from(self.poses)))
        })
    }

    fn read_levels<'a>(&self, source: impl Source<'a>, index: u32, levels: &mut Levels) -> Result<Site> {
        let tile = self.open_tile(source, index)?;
        let view = self.view_of(source, index, Layer::Levels)?;
        let nodes = tile.group.len() * self.poses as usize;
        levels.first_target = tile.targets[0].start - tile.group.start;
        levels.bases.resize(nodes, 0);
        levels.ids.resize(nodes, 0);
        let mut bases_left = &mut levels.bases[..];
        let mut ids_left = &mut levels.ids[..];
        let mut rows = Rows::default();
        let mut list = Vec::new();
        let mut bits_used = 0;
        for entry in self.entries(source, &tile, view) {
            let (entry, cells) = entry?;
            let bases = bases_left.split_off_mut(..cells as usize).ok_or(Damage::Tile)?;
            let ids = ids_left.split_off_mut(..cells as usize).ok_or(Damage::Tile)?;
            let shape = Shape::open(source, entry.shape_at)?;
            let mut last_class = 0;
            for (index, (base, id)) in (0..).zip(bases.iter_mut().zip(&mut *ids)) {
                let (class, offset) = shape.cell(source, index)?;
                (*base, *id) = (entry.base.wrapping_add_unsigned(offset), class as u32);
                last_class = last_class.max(class);
                bits_used |= offset;
            }
            if last_class >= cells || (bits_used | entry.base.unsigned_abs()) > MAX_TERM {
                return Err(Damage::Id.into());
            }
            list.clear();
            rows.read_list(source, view, entry.list, last_class + 1, &mut list)?;
            ids.iter_mut().for_each(|id| *id = list[*id as usize]);
        }

        let lanes: usize = tile.targets.iter().map(Range::len).sum();
        crate::memory::check(32 * rows.in_order.len() as u64 * tile.targets.len() as u64)?;
        let parts = rows.parts(source, view, tile.targets.len())?;
        let bound = |&(chunk, least): &(Chunk, u64)| least.saturating_add(mask(chunk.bits));
        let largest = Some(parts.iter().map(bound).max().unwrap_or(0)).filter(|&largest| largest <= MAX_TERM);
        let width = Width::holding(largest.ok_or(Damage::Id)?);
        crate::memory::check(rows.in_order.len() as u64 * (lanes * width as usize) as u64)?;
        levels.patterns.reset(width, lanes);
        levels.patterns.resize(rows.in_order.len());
        vectorised!(InstructionSet::new(), _simd => with_lane!(width, L => {
            for (id, parts) in (0..).zip(parts.chunks_exact(tile.targets.len())) {
                let mut rest = levels.patterns.row_mut::<L>(id);
                for (&(chunk, least), sites) in parts.iter().zip(&tile.targets) {
                    self.unpack(source, chunk, least, rest.split_off_mut(..sites.len()).ok_or(Damage::Tile)?)?;
                }
            }
            Ok(tile.group.start)
        }))
    }

    /// Sets each lane to its delta.
    #[inline(always)]
    fn unpack<'a, L: Lane>(
        &self,
        source: impl Source<'a>,
        chunk: Chunk,
        least: u64,
        lanes: &mut [L],
    ) -> Result<(), Damage> {
        if (1..8).contains(&chunk.bits) {
            let mut codes = [[0; 8]; 32];
            let codes = &mut codes[..lanes.len().div_ceil(8)];
            unpack_bytes(&chunk.bytes(source, lanes.len(), 8)?[1..], chunk.bits, codes);
            let least = L::clamped(least);
            let no_path = mask(chunk.bits) as u8;
            for (lane, &code) in lanes.iter_mut().zip(codes.as_flattened()) {
                *lane = if code == no_path { L::MAX } else { least.wrapping_add(&code.into()) };
            }
            return Ok(());
        }
        for (place, lane) in (0..).zip(lanes) {
            let code = chunk.code(source, place)?;
            if code != mask(chunk.bits) {
                *lane = L::truncated(least + code);
            }
        }
        Ok(())
    }

    /// Reads a tile back as the fragments that a worker made of it.
    pub fn read_fragments<'a>(
        &self,
        source: impl Source<'a>,
        index: u32,
        fragments: &mut TileFragments,
    ) -> Result<(), Damage> {
        let tile = self.open_tile(source, index)?;
        fragments.blocks = tile.record.blocks.clone();
        fragments.baseline = tile.record.baseline;
        let [levels, parents] = &mut fragments.layers;
        self.read_layer(source, &tile, self.view_of(source, index, Layer::Levels)?, levels)?;
        self.read_layer(source, &tile, self.view_of(source, index, Layer::Parents)?, parents)
    }

    fn read_layer<'a>(
        &self,
        source: impl Source<'a>,
        tile: &Opened,
        view: View<'_>,
        fragments: &mut LayerFragments,
    ) -> Result<(), Damage> {
        let mut rows = Rows::default();
        fragments.clear();
        for entry in self.entries(source, tile, view) {
            let (BlockEntry { shape_at, list, base }, cells) = entry?;
            let (shape, last_class) = match view.layer {
                Layer::Levels => {
                    let shape = Shape::open(source, shape_at)?;
                    let mut with_classes = 0..if shape.class_bits == 0 { 0 } else { cells };
                    let last = with_classes.try_fold(0, |last, index| {
                        shape.cell(source, index).map(|(class, _)| class.max(last))
                    })?;
                    (shape.bytes(source, cells as usize, 0)?, last)
                }
                Layer::Parents => {
                    let classes = source.slice(shape_at, cells)?;
                    (classes, classes.iter().copied().max().unwrap_or(0).into())
                }
            };
            if last_class >= cells {
                return Err(Damage::Id);
            }
            rows.read_list(source, view, list, last_class + 1, &mut fragments.lists)?;
            fragments.classes.push(last_class as u32 + 1);
            fragments.shapes.push(shape);
            fragments.bases.push(base.wrapping_sub(view.layer_index.baseline).cast_unsigned());
        }
        for ((chunk, least), sites) in
            rows.parts(source, view, tile.targets.len())?.into_iter().zip(tile.targets.iter().cycle())
        {
            fragments.chunks.push(chunk.bytes(source, sites.len(), 0)?);
            fragments.leasts.push(least);
        }
        fragments.hash_all();
        Ok(())
    }
}

impl Chunk {
    /// All its bytes, if it has this many places, and `spare` more.
    fn bytes<'a>(&self, source: impl Source<'a>, places: usize, spare: u64) -> Result<&'a [u8], Damage> {
        source.slice(self.at, 1 + (places as u64 * u64::from(self.bits)).div_ceil(8) + spare)
    }
}
