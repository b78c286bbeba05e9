//! Reading one level or one parent.

use super::entry::{ENTRY_BYTES, TileEntry};
use super::header::{self, NONE};
use crate::format::body::{Checked, Source};
use crate::format::column::Column;
use crate::format::container::ALIGNMENT;
use crate::format::contents::Contents;
use crate::format::decoder::{Address, Decoder, Layer};
use crate::format::fault::{Damage, Fault};
use crate::format::sections::Section;
use crate::graph::{Level, Node, UNREACHABLE};

/// A site's address is its node.
pub(crate) struct Reader {
    area: u64,
    nodes: u32,
    has_terrain: bool,
    directory_at: u64,
}

/// Forged numbers must not overflow when they are added, so no base may be further out than this.
const MAX_BASE: u64 = 1 << 58;

impl Reader {
    /// Refuses counts that would make a loop over the tile, or a copy of it, outgrow the file.
    fn possible_entry<'a>(&self, source: impl Source<'a>, tile: u32) -> Result<TileEntry, Damage> {
        let entry = self.entry(source, tile)?;
        let possible = u64::from(entry.first_node) + u64::from(entry.nodes) <= self.nodes.into()
            && u64::from(entry.first_target) + u64::from(entry.lanes) <= entry.nodes.into()
            && entry.lanes > 0
            && entry.delta_bits > 0
            && entry.parent_bits <= 8
            && entry.least_base.unsigned_abs() <= MAX_BASE
            && (entry.palette_length == 0 || entry.palette_bits > 0)
            && entry.level_patterns.max(entry.parent_patterns) <= entry.nodes
            && source.u64(entry.offset + entry.length()).is_ok();
        if possible { Ok(entry) } else { Err(Damage::Tile) }
    }

    /// `None` if the header is impossible, or the body too short for it.
    pub fn new(header: &[u8], body_bytes: u64) -> Option<(Contents, Self)> {
        let contents = header::from_bytes(header)?;
        let board = contents.outline.board()?;
        let reader = Self {
            area: contents.outline.numbering().goals().into(),
            nodes: contents.sites,
            has_terrain: board.has_terrain,
            directory_at: body_bytes.checked_sub(u64::from(contents.stored_tiles()) * ENTRY_BYTES as u64)?,
        };
        let fits = body_bytes.is_multiple_of(ALIGNMENT as u64) && reader.front_bytes() <= reader.directory_at;
        fits.then_some((contents, reader))
    }

    /// A node and a tile for each square, then any entry costs.
    fn front_bytes(&self) -> u64 {
        self.area * if self.has_terrain { 16 } else { 8 }
    }

    fn tile_of<'a>(&self, source: impl Source<'a>, label: u32) -> Result<u32, Damage> {
        source.u32(4 * (self.area + u64::from(label)))
    }

    /// The directory ends the body, so an index past it is out of bounds.
    fn entry<'a>(&self, source: impl Source<'a>, index: u32) -> Result<TileEntry, Damage> {
        let bytes = source.array(self.directory_at + u64::from(index) * ENTRY_BYTES as u64)?;
        TileEntry::from_bytes(bytes).ok_or(Damage::Tile)
    }
}

impl Decoder for Reader {
    /// The goal's label. Its tile is found again for each start.
    type Aim<'a> = (u32, Layer);

    fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        let node = if u64::from(label) < self.area { source.u32(4 * u64::from(label))? } else { NONE };
        if node == NONE { Err(Fault::NoSite(label)) } else { Ok(node.into()) }
    }

    fn labels<'a>(&self, source: impl Source<'a>) -> Result<Vec<u32>, Damage> {
        let mut labels = vec![None; self.nodes as usize];
        let nodes = source.slice(0, 4 * self.area)?.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        for (label, node) in (0..).zip(nodes).filter(|&(_, node)| node != NONE) {
            if labels.get_mut(node as usize).ok_or(Damage::Id)?.replace(label).is_some() {
                return Err(Damage::Id);
            }
        }
        labels.into_iter().collect::<Option<_>>().ok_or(Damage::Id)
    }

    /// Entry costs are its only column.
    fn has(&self, section: Section) -> bool {
        section == Section::Entries && self.has_terrain
    }

    fn column<'a>(&self, _: impl Source<'a>, section: Section) -> Result<Option<Column>, Damage> {
        Ok(self.has(section).then(|| Column::of_words(8 * self.area, self.area)))
    }

    fn check(&self, source: Checked<'_>, contents: &Contents) -> Result<(), Damage> {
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

    fn aim<'a>(&'a self, source: impl Source<'a>, goal: u32, layer: Layer) -> Result<(u32, Layer), Fault> {
        self.address(source, goal).map(|_| (goal, layer))
    }

    fn value<'a>(
        &self,
        source: impl Source<'a>,
        &(goal, layer): &(u32, Layer),
        start: u32,
        _: u32,
    ) -> Result<Level, Fault> {
        let (target, start) = (self.address(source, goal)? as Node, self.address(source, start)? as Node);
        let tile = match self.tile_of(source, goal)? {
            // No move touches the goal.
            NONE => return Ok(if start == target { 0 } else { UNREACHABLE }),
            index => self.entry(source, index)?,
        };
        let lane = target.wrapping_sub(tile.first_node).wrapping_sub(tile.first_target);
        let place = start.wrapping_sub(tile.first_node);
        Ok(match layer {
            _ if lane >= tile.lanes.into() => Err(Damage::Tile),
            _ if place >= tile.nodes => Ok(UNREACHABLE),
            Layer::Levels => tile.level(source, place.into(), lane.into()),
            Layer::Parents => tile.parent(source, place.into(), lane.into()),
        }?)
    }
}
