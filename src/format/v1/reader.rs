//! Reading whole things: the rules, the order of the sites, and tiles.

use super::decoder::{Reader, View};
use super::encode::EncodedTiles;
use super::entry::{Encoding, TileEntry};
use super::header::NONE;
use crate::error::Result;
use crate::format::bits::ones;
use crate::format::body::Source;
use crate::format::contents::Contents;
use crate::format::decoder::{Decoder, Layer};
use crate::format::fault::Damage;
use crate::graph::Site;
use crate::rules::Rules;
use crate::space::BoardOutline;
use crate::tile::{Lane, Levels, Width, with_lane};

/// Forged numbers must not overflow when they are added, so no floor may be further out than this.
const MAX_FLOOR: u64 = 1 << 58;

impl Reader {
    pub fn front<'a>(&self, source: impl Source<'a>) -> Result<&'a [u8], Damage> {
        source.slice(0, self.front_bytes())
    }

    pub fn rules<'a>(&self, source: impl Source<'a>, outline: &BoardOutline) -> Result<Rules, Damage> {
        let entries = self.front(source)?[8 * self.area as usize..].as_chunks().0;
        let walls = self.nodes_by_label(source)?.map(|node| node == NONE).collect();
        Ok(outline.rules(walls, entries.iter().copied().map(i64::from_le_bytes).collect()))
    }

    /// The cost of entering a square, in units.
    pub fn entry_units<'a>(&self, source: impl Source<'a>, label: u32) -> Result<i64, Damage> {
        source.u64(8 * (self.area + u64::from(label))).map(u64::cast_signed)
    }

    pub fn labels<'a>(&self, source: impl Source<'a>) -> Result<Vec<u32>, Damage> {
        let mut labels = vec![None; self.nodes as usize];
        for (label, node) in (0..).zip(self.nodes_by_label(source)?).filter(|&(_, node)| node != NONE) {
            if labels.get_mut(node as usize).ok_or(Damage::Id)?.replace(label).is_some() {
                return Err(Damage::Id);
            }
        }
        labels.into_iter().collect::<Option<_>>().ok_or(Damage::Id)
    }

    pub fn read_levels<'a>(&self, source: impl Source<'a>, tile: u32, levels: &mut Levels) -> Result<Site> {
        let entry = self.possible_entry(source, tile)?;
        let view = View::new(&entry, Layer::Levels);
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

    pub fn check_tiles<'a>(&self, source: impl Source<'a>, contents: &Contents) -> Result<(), Damage> {
        let labels = self.labels(source)?;
        let tiles: Vec<u32> =
            labels.iter().map(|&label| self.tile_of(source, label)).collect::<Result<_, _>>()?;
        let mut end = self.front_bytes();
        let mut targets = 0;
        for index in 0..contents.stored_tiles() {
            let entry = self.possible_entry(source, index)?;
            let of_targets = &tiles[(entry.first_node + entry.first_target) as usize..][..entry.lanes.into()];
            if entry.offset != end || of_targets.iter().any(|&tile| tile != contents.tile_number(index)) {
                return Err(Damage::Tile);
            }
            end += entry.length();
            targets += of_targets.len();
        }
        let tiled = tiles.iter().filter(|&&tile| tile != NONE).count();
        if contents.part.is_none() && tiled != targets { Err(Damage::Tile) } else { Ok(()) }
    }

    fn nodes_by_label<'a>(&self, source: impl Source<'a>) -> Result<impl Iterator<Item = u32>, Damage> {
        Ok(source.slice(0, 4 * self.area)?.as_chunks().0.iter().copied().map(u32::from_le_bytes))
    }

    /// Refuses counts that would make a loop over the tile, or a copy of it, outgrow the file.
    fn possible_entry<'a>(&self, source: impl Source<'a>, tile: u32) -> Result<TileEntry, Damage> {
        let entry = self.entry(source, tile)?;
        let possible = u64::from(entry.first_node) + u64::from(entry.nodes) <= self.nodes.into()
            && u64::from(entry.first_target) + u64::from(entry.lanes) <= entry.nodes.into()
            && entry.lanes > 0
            && entry.delta_bits > 0
            && entry.parent_bits <= 8
            && entry.floor.unsigned_abs() <= MAX_FLOOR
            && (entry.palette_length == 0 || entry.palette_bits > 0)
            && entry.level_patterns.max(entry.parent_patterns) <= entry.nodes
            && source.u64(entry.offset + entry.length()).is_ok();
        if possible { Ok(entry) } else { Err(Damage::Tile) }
    }
}
