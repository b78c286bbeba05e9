//! Shapes and chunks: a few bytes of widths, then bit-packed levels.
//!
//! Where a cycle is free, a level is `units x tie_scale + moves`. Within one fragment the moves differ by little, so it holds
//! `units x 2^tie_bits + moves`, where the moves may be negative. Roads with one free edge then take a third less room.

use super::TILE_HUBS;
use crate::format::bits::mask;
use crate::format::body::Source;
use crate::format::fault::Damage;
use crate::graph::Level;

/// The level where there is no path. A few of them can be added, and no real sum comes near half of it.
pub(super) const FAR: Level = 1 << 60;

pub(crate) const SHAPE_HEAD_BYTES: u64 = 3;
pub(crate) const CHUNK_HEAD_BYTES: u64 = 2;
/// A chunk is read as if it were this long, so that a byte can index it with no test.
const CHUNK_WINDOW: usize = 256 + 8;
/// The zeros that end the body, for the window of the last chunk.
pub(crate) const SPARE_BYTES: usize = CHUNK_WINDOW + 8;

/// Turns a fragment's codes back into levels.
#[derive(Clone, Copy, Debug, Default)]
struct Ties {
    bits: u8,
    /// What each unit lacks in a code. It is 0 if no cycle is free.
    missing: Level,
}

impl Ties {
    #[inline(always)]
    fn new(bits: u8, tie_scale: Level) -> Self {
        Self { bits: bits % 32, missing: tie_scale.wrapping_sub(1 << (bits % 32)) }
    }

    #[inline(always)]
    fn level(self, code: u64) -> Level {
        let code = code.cast_signed();
        if self.missing == 0 {
            return code;
        }
        code.wrapping_add((code.wrapping_add(1 << self.bits >> 1) >> self.bits).wrapping_mul(self.missing))
    }
}

/// For each node of a block: its class, then its offset from the block's base.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    pub at: u64,
    pub last_class: u8,
    class_bits: u8,
    offset_bits: u8,
    ties: Ties,
}

impl Shape {
    #[inline(always)]
    pub fn open<'a>(source: impl Source<'a>, at: u64, tie_scale: Level) -> Result<Self, Damage> {
        let &[last_class, offset_bits, tie_bits, ..] = source.array::<8>(at)?;
        let class_bits = (u8::BITS - last_class.leading_zeros()) as u8;
        Ok(Self { at, last_class, class_bits, offset_bits, ties: Ties::new(tie_bits, tie_scale) })
    }

    #[inline(always)]
    fn cell_bits(&self) -> u64 {
        u64::from(self.class_bits) + u64::from(self.offset_bits)
    }

    /// A node's class and offset.
    #[inline(always)]
    pub fn cell<'a>(&self, source: impl Source<'a>, index: u32) -> Result<(u8, Level), Damage> {
        let bit = 8 * (self.at + SHAPE_HEAD_BYTES) + u64::from(index) * self.cell_bits();
        let word = source.u64(bit / 8)? >> (bit % 8);
        let mut offset = word >> (self.class_bits % 64);
        if self.offset_bits > 48 {
            std::hint::cold_path();
            let bit = bit + u64::from(self.class_bits);
            offset = source.u64(bit / 8)? >> (bit % 8);
        }
        Ok(((word & mask(self.class_bits)) as u8, self.ties.level(offset & mask(self.offset_bits))))
    }

    /// All its bytes, if it has this many cells.
    pub fn bytes<'a>(&self, source: impl Source<'a>, cells: usize) -> Result<&'a [u8], Damage> {
        source.slice(self.at, SHAPE_HEAD_BYTES + (cells as u64 * self.cell_bits()).div_ceil(8))
    }
}

/// A level for each lane of a tile.
pub(super) type Lanes = [Level; TILE_HUBS];

/// One pattern: what each lane adds to a node's base. The least is 0, and a code with every bit set means no path.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a> {
    bytes: &'a [u8; CHUNK_WINDOW],
    lanes: usize,
    bits: usize,
    no_path: u64,
    ties: Ties,
}

/// A chunk's first two bytes.
pub(crate) fn chunk_head(lanes: usize, bits: u8, tie_bits: u8) -> [u8; 2] {
    (u16::from(bits) | (lanes as u16 - 1) << 6 | u16::from(tie_bits) << 11).to_le_bytes()
}

impl<'a> Chunk<'a> {
    #[inline(always)]
    pub fn open(source: impl Source<'a>, at: u64, tie_scale: Level) -> Result<Self, Damage> {
        let bytes = source.array::<CHUNK_WINDOW>(at)?;
        let head = usize::from(u16::from_le_bytes([bytes[0], bytes[1]]));
        let (bits, lanes) = (head % 64, 1 + (head >> 6) % TILE_HUBS);
        Ok(Self {
            bytes,
            lanes,
            bits,
            no_path: mask(bits as u8),
            ties: Ties::new((head >> 11) as u8, tie_scale),
        })
    }

    /// Whether any lane has a path.
    #[inline(always)]
    pub fn has_path(&self) -> bool {
        self.bits > 0
    }

    pub fn bytes(&self) -> &'a [u8] {
        &self.bytes[..CHUNK_HEAD_BYTES as usize + (self.lanes * self.bits).div_ceil(8)]
    }

    /// [`FAR`] if there is no path.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Level {
        let bit = 8 * CHUNK_HEAD_BYTES as usize + lane * self.bits;
        let word = self.bytes[bit / 8 % 256..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word));
        let code = word >> (bit % 8) & self.no_path;
        std::hint::select_unpredictable(code == self.no_path, FAR, self.ties.level(code))
    }

    #[inline(always)]
    pub fn unpack(&self) -> Lanes {
        let mut lanes = [FAR; TILE_HUBS];
        (0..self.lanes).for_each(|lane| lanes[lane] = self.lane(lane));
        lanes
    }

    /// The least, over its lanes, of its own level plus the `other`.
    #[inline(always)]
    pub fn least_with(&self, other: impl Fn(usize) -> Level) -> Level {
        (0..self.lanes).fold(FAR, |least, lane| least.min(self.lane(lane).wrapping_add(other(lane))))
    }
}
