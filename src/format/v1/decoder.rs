//! Reading one level or one parent.

use super::entry::{ENTRY_BYTES, Encoding, TileEntry};
use super::header::{self, NONE};
use crate::format::bits::{MAX_BITS, ones};
use crate::format::body::Source;
use crate::format::container::ALIGNMENT;
use crate::format::contents::Contents;
use crate::format::decoder::{Address, Decoder, Layer, Record};
use crate::format::fault::{Damage, Fault};
use crate::graph::{Level, Node};

/// A site's address is its node.
pub(crate) struct Reader {
    pub(crate) area: u64,
    pub(crate) nodes: u32,
    pub(super) has_terrain: bool,
    directory_at: u64,
}

/// Records for each node, and codes for each pattern and lane. Places are in bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    first_node: Node,
    nodes: u32,
    first_target: Node,
    lanes: u32,
    floor: Level,
    records_at: u64,
    base_bits: u8,
    id_bits: u8,
    patterns: u32,
    codes_at: u64,
    pattern_stride: u64,
    lane_stride: u64,
    code_bits: u8,
    /// Whether a code of all ones means that there is no path.
    can_be_unreachable: bool,
    palette: Option<Palette>,
}

#[derive(Clone, Copy, Debug)]
struct Palette {
    at: u64,
    length: u32,
    bits: u8,
}

impl View {
    #[inline(always)]
    pub(crate) fn new(entry: &TileEntry, layer: Layer) -> Self {
        let place = Self {
            first_node: entry.first_node,
            nodes: entry.nodes,
            first_target: entry.first_node.wrapping_add(entry.first_target),
            lanes: entry.lanes.into(),
            ..Self::default()
        };
        let palette =
            || Palette { at: 8 * entry.palette_at(), length: entry.palette_length, bits: entry.palette_bits };
        match layer {
            Layer::Levels => Self {
                floor: entry.floor,
                records_at: 8 * entry.offset,
                base_bits: entry.base_bits,
                id_bits: entry.level_id_bits,
                patterns: entry.level_patterns,
                codes_at: 8 * entry.level_patterns_at(),
                pattern_stride: u64::from(entry.lanes) * u64::from(entry.delta_bits),
                lane_stride: entry.delta_bits.into(),
                code_bits: entry.delta_bits,
                can_be_unreachable: true,
                palette: (entry.encoding == Encoding::Palette).then(palette),
                ..place
            },
            Layer::Parents => Self {
                records_at: 8 * entry.parent_ids_at(),
                id_bits: entry.parent_id_bits,
                patterns: entry.parent_patterns,
                codes_at: 8 * entry.parent_patterns_at(),
                pattern_stride: entry.parent_bits.into(),
                lane_stride: 8 * entry.parent_lane_bytes(),
                code_bits: entry.parent_bits,
                ..place
            },
        }
    }

    /// A node with no tile is as if it had one of its own, whose every field is 0.
    fn of_lone(node: Node) -> Self {
        Self { first_node: node, nodes: 1, first_target: node, lanes: 1, patterns: 1, ..Self::default() }
    }
}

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

    #[inline(always)]
    pub(crate) fn tile_of<'a>(&self, source: impl Source<'a>, label: u32) -> Result<u32, Damage> {
        source.u32(4 * (self.area + u64::from(label)))
    }

    /// The directory ends the body, so an index past it is out of bounds.
    #[inline(always)]
    pub(crate) fn entry<'a>(&self, source: impl Source<'a>, index: u32) -> Result<TileEntry, Damage> {
        let bytes = source.array(self.directory_at + u64::from(index) * ENTRY_BYTES as u64)?;
        TileEntry::from_bytes(bytes).ok_or(Damage::Tile)
    }
}

impl Decoder for Reader {
    type View<'a> = View;
    type Lane = u32;

    #[inline(always)]
    fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        let node = if u64::from(label) < self.area { source.u32(4 * u64::from(label))? } else { NONE };
        if node == NONE { Err(Fault::NoSite(label)) } else { Ok(node.into()) }
    }

    #[inline(always)]
    fn view<'a>(
        &'a self,
        source: impl Source<'a>,
        label: u32,
        goal: Address,
        layer: Layer,
    ) -> Result<View, Damage> {
        match self.tile_of(source, label)? {
            NONE => Ok(View::of_lone(goal as Node)),
            index => Ok(View::new(&self.entry(source, index)?, layer)),
        }
    }

    #[inline(always)]
    fn lane(&self, view: &View, goal: Address) -> Option<u32> {
        Some((goal as Node).wrapping_sub(view.first_target)).filter(|&lane| lane < view.lanes)
    }

    #[inline(always)]
    fn record<'a>(
        &self,
        source: impl Source<'a>,
        view: &View,
        start: Address,
        _pose: u32,
    ) -> Result<Option<Record>, Damage> {
        let place = (start as Node).wrapping_sub(view.first_node);
        if place >= view.nodes {
            return Ok(None);
        }
        let bits = view.base_bits + view.id_bits;
        let at = view.records_at + u64::from(place) * u64::from(bits);
        let (base, pattern) = if bits <= MAX_BITS {
            let record = source.field(at, bits)?;
            (record & ones(view.base_bits), record >> view.base_bits)
        } else {
            (source.field(at, view.base_bits)?, source.field(at + u64::from(view.base_bits), view.id_bits)?)
        };
        let record = Record { base: view.floor.wrapping_add_unsigned(base), pattern };
        if pattern < view.patterns.into() { Ok(Some(record)) } else { Err(Damage::Id) }
    }

    #[inline(always)]
    fn delta<'a>(
        &self,
        source: impl Source<'a>,
        view: &View,
        pattern: u64,
        lane: u32,
    ) -> Result<Option<u64>, Damage> {
        let at = view.codes_at + pattern * view.pattern_stride + u64::from(lane) * view.lane_stride;
        let code = source.field(at, view.code_bits)?;
        match view.palette {
            _ if view.can_be_unreachable && code == ones(view.code_bits) => Ok(None),
            None => Ok(Some(code)),
            Some(Palette { at, length, bits }) if code < length.into() => {
                source.field(at + code * u64::from(bits), bits).map(Some)
            }
            Some(_) => Err(Damage::Id),
        }
    }
}
