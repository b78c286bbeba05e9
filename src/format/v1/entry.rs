//! A tile's entry in the directory: where its arrays are, and how wide their fields.

use crate::format::bits::{MAX_BITS, ones};
use crate::format::body::Source;
use crate::format::fault::Damage;
use crate::graph::{Level, Node, UNREACHABLE};

pub(crate) const ENTRY_BYTES: usize = 64;

/// How a level pattern's lanes are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Encoding {
    /// As themselves.
    #[default]
    Direct = 0,
    /// As indices into a palette, where they are wide but take few values.
    Palette = 1,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TileEntry {
    /// Where the tile starts in the body.
    pub offset: u64,
    /// The least base; the others are stored relative to it.
    pub least_base: Level,
    /// The component's run of nodes.
    pub first_node: Node,
    pub nodes: u32,
    /// The node in lane 0, counted from `first_node`.
    pub first_target: Node,
    pub level_patterns: u32,
    pub parent_patterns: u32,
    pub palette_length: u32,
    pub lanes: u16,
    pub encoding: Encoding,
    pub base_bits: u8,
    pub level_id_bits: u8,
    pub delta_bits: u8,
    pub palette_bits: u8,
    pub parent_id_bits: u8,
    pub parent_bits: u8,
}

/// The arrays follow each other in this order, each starting on a byte.
impl TileEntry {
    fn record_bits(&self) -> u64 {
        u64::from(self.base_bits) + u64::from(self.level_id_bits)
    }

    fn level_patterns_at(&self) -> u64 {
        self.offset + (u64::from(self.nodes) * self.record_bits()).div_ceil(8)
    }

    fn palette_at(&self) -> u64 {
        let lanes = u64::from(self.level_patterns) * u64::from(self.lanes);
        self.level_patterns_at() + (lanes * u64::from(self.delta_bits)).div_ceil(8)
    }

    fn parent_ids_at(&self) -> u64 {
        self.palette_at() + (u64::from(self.palette_length) * u64::from(self.palette_bits)).div_ceil(8)
    }

    fn parent_patterns_at(&self) -> u64 {
        self.parent_ids_at() + (u64::from(self.nodes) * u64::from(self.parent_id_bits)).div_ceil(8)
    }

    /// Parent patterns are stored lane by lane, so that one target's moves fill few cache lines.
    fn parent_lane_bytes(&self) -> u64 {
        u64::from(self.parent_patterns).div_ceil(8) * u64::from(self.parent_bits)
    }

    pub fn length(&self) -> u64 {
        self.parent_patterns_at() + u64::from(self.lanes) * self.parent_lane_bytes() - self.offset
    }
}

/// One of an array of fields that starts at the byte `at`.
fn field<'a>(source: impl Source<'a>, at: u64, index: u64, bits: u8) -> Result<u64, Damage> {
    source.field(8 * at + index * u64::from(bits), bits)
}

fn below(id: u64, count: u32) -> Result<u64, Damage> {
    if id < count.into() { Ok(id) } else { Err(Damage::Id) }
}

impl TileEntry {
    /// The level from the node at a place in the component to the target of a lane.
    pub fn level<'a>(&self, source: impl Source<'a>, place: u64, lane: u64) -> Result<Level, Damage> {
        let at = 8 * self.offset + place * self.record_bits();
        let base = self.least_base.wrapping_add_unsigned(source.field(at, self.base_bits)?);
        let pattern =
            below(source.field(at + u64::from(self.base_bits), self.level_id_bits)?, self.level_patterns)?;
        let delta = match field(
            source,
            self.level_patterns_at(),
            pattern * u64::from(self.lanes) + lane,
            self.delta_bits,
        )? {
            code if code == ones(self.delta_bits) => return Ok(UNREACHABLE),
            code if self.encoding == Encoding::Direct => code,
            code => field(source, self.palette_at(), below(code, self.palette_length)?, self.palette_bits)?,
        };
        Ok(base.wrapping_add_unsigned(delta))
    }

    /// The kind of the first move between them.
    pub fn parent<'a>(&self, source: impl Source<'a>, place: u64, lane: u64) -> Result<Level, Damage> {
        let pattern =
            below(field(source, self.parent_ids_at(), place, self.parent_id_bits)?, self.parent_patterns)?;
        let at = self.parent_patterns_at() + lane * self.parent_lane_bytes();
        field(source, at, pattern, self.parent_bits).map(u64::cast_signed)
    }

    /// Checks just enough that the arithmetic above cannot overflow.
    pub fn from_bytes(bytes: &[u8; ENTRY_BYTES]) -> Option<Self> {
        let u64_at = |at: usize| bytes[at..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word));
        let u32_at = |at: usize| u64_at(at) as u32;
        if bytes[43..49].iter().any(|&bits| bits > MAX_BITS) || u64_at(0) >> 56 != 0 || bytes[42] > 1 {
            return None;
        }
        Some(Self {
            offset: u64_at(0),
            least_base: u64_at(8).cast_signed(),
            first_node: u32_at(16),
            nodes: u32_at(20),
            first_target: u32_at(24),
            level_patterns: u32_at(28),
            parent_patterns: u32_at(32),
            palette_length: u32_at(36),
            lanes: u32_at(40) as u16,
            encoding: if bytes[42] == 0 { Encoding::Direct } else { Encoding::Palette },
            base_bits: bytes[43],
            level_id_bits: bytes[44],
            delta_bits: bytes[45],
            palette_bits: bytes[46],
            parent_id_bits: bytes[47],
            parent_bits: bytes[48],
        })
    }
}
