//! Reading one level or one parent.

use super::entry::{ENTRY_BYTES, Encoding, TileEntry};
use super::header::{self, NONE};
use crate::format::bits::ones;
use crate::format::body::Source;
use crate::format::container::ALIGNMENT;
use crate::format::contents::Contents;
use crate::format::decoder::{Address, Decoder, Layer, Record};
use crate::format::fault::{Damage, Fault};
use crate::graph::Node;

/// A site's address is its node.
pub(crate) struct Reader {
    pub(crate) area: u64,
    pub(crate) nodes: u32,
    pub(super) has_terrain: bool,
    directory_at: u64,
}

/// One layer of one tile.
type View = (TileEntry, Layer);

impl Reader {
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
    pub(crate) fn front_bytes(&self) -> u64 {
        self.area * if self.has_terrain { 16 } else { 8 }
    }

    pub(crate) fn tile_of<'a>(&self, source: impl Source<'a>, label: u32) -> Result<u32, Damage> {
        source.u32(4 * (self.area + u64::from(label)))
    }

    /// The directory ends the body, so an index past it is out of bounds.
    pub(crate) fn entry<'a>(&self, source: impl Source<'a>, index: u32) -> Result<TileEntry, Damage> {
        let bytes = source.array(self.directory_at + u64::from(index) * ENTRY_BYTES as u64)?;
        TileEntry::from_bytes(bytes).ok_or(Damage::Tile)
    }
}

impl Decoder for Reader {
    type View<'a> = View;
    type Lane = u32;

    fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        let node = if u64::from(label) < self.area { source.u32(4 * u64::from(label))? } else { NONE };
        if node == NONE { Err(Fault::NoSite(label)) } else { Ok(node.into()) }
    }

    fn view<'a>(
        &'a self,
        source: impl Source<'a>,
        label: u32,
        goal: Address,
        layer: Layer,
    ) -> Result<View, Damage> {
        // A node with no tile is as if it had one of its own, whose every field is 0.
        let lone = TileEntry {
            first_node: goal as Node,
            nodes: 1,
            lanes: 1,
            level_patterns: 1,
            parent_patterns: 1,
            ..TileEntry::default()
        };
        let index = self.tile_of(source, label)?;
        Ok((if index == NONE { lone } else { self.entry(source, index)? }, layer))
    }

    fn lane(&self, (tile, _): &View, goal: Address) -> Option<u32> {
        let lane = (goal as Node).wrapping_sub(tile.first_node).wrapping_sub(tile.first_target);
        (lane < tile.lanes.into()).then_some(lane)
    }

    fn record<'a>(
        &self,
        source: impl Source<'a>,
        (tile, layer): &View,
        start: Address,
        _pose: u32,
    ) -> Result<Option<Record>, Damage> {
        let place = u64::from((start as Node).wrapping_sub(tile.first_node));
        let (at, floor, base_bits, id_bits, patterns) = match layer {
            _ if place >= tile.nodes.into() => return Ok(None),
            Layer::Levels => {
                (tile.offset, tile.floor, tile.base_bits, tile.level_id_bits, tile.level_patterns)
            }
            Layer::Parents => (tile.parent_ids_at(), 0, 0, tile.parent_id_bits, tile.parent_patterns),
        };
        let at = 8 * at + place * u64::from(base_bits + id_bits);
        let base = floor.wrapping_add_unsigned(source.field(at, base_bits)?);
        let pattern = source.field(at + u64::from(base_bits), id_bits)?;
        if pattern < patterns.into() { Ok(Some(Record { base, pattern })) } else { Err(Damage::Id) }
    }

    fn delta<'a>(
        &self,
        source: impl Source<'a>,
        (tile, layer): &View,
        pattern: u64,
        lane: u32,
    ) -> Result<Option<u64>, Damage> {
        let field = |at: u64, index: u64, bits: u8| source.field(8 * at + index * u64::from(bits), bits);
        if *layer == Layer::Parents {
            return field(
                tile.parent_patterns_at() + u64::from(lane) * tile.parent_lane_bytes(),
                pattern,
                tile.parent_bits,
            )
            .map(Some);
        }
        match field(
            tile.level_patterns_at(),
            pattern * u64::from(tile.lanes) + u64::from(lane),
            tile.delta_bits,
        )? {
            // Only a lone node's lanes have no bits.
            code if code == ones(tile.delta_bits) && tile.delta_bits > 0 => Ok(None),
            code if tile.encoding == Encoding::Direct => Ok(Some(code)),
            code if code < tile.palette_length.into() => {
                field(tile.palette_at(), code, tile.palette_bits).map(Some)
            }
            _ => Err(Damage::Id),
        }
    }
}
