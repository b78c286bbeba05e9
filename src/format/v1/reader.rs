//! Reading whole things: the rules, and the order of the sites.

use super::decoder::Reader;
use super::entry::TileEntry;
use super::header::NONE;
use crate::format::body::Source;
use crate::format::contents::Contents;
use crate::format::fault::Damage;
use crate::format::sections::Section;
use crate::format::v2::Column;

/// Forged numbers must not overflow when they are added, so no floor may be further out than this.
const MAX_FLOOR: u64 = 1 << 58;

impl Reader {
    /// Entry costs are its only column.
    pub fn column<'a>(&self, _: impl Source<'a>, section: Section) -> Result<Option<Column>, Damage> {
        Ok((section == Section::Entries && self.has_terrain)
            .then(|| Column::of_words(8 * self.area, self.area)))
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
    pub fn possible_entry<'a>(&self, source: impl Source<'a>, tile: u32) -> Result<TileEntry, Damage> {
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
