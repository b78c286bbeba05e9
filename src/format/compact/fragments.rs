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

const SHAPE_HEAD_BYTES: u64 = 3;
const CHUNK_HEAD_BYTES: usize = 2;
/// In place of a chunk's bits, this says that it is stepped, and that its head has two more bytes.
pub(crate) const STEPPED: u8 = 63;
/// The most different rises that a stepped chunk has.
pub(crate) const MAX_RISES: usize = 16;
/// What a stepped chunk's first lane has beyond the bits of a rise.
pub(crate) const FIRST_LANE_BITS: u8 = 4;
/// A fragment is read as if it were this long, so that a byte can index it with no test.
const WINDOW: usize = 256 + 8;
/// The zeros that end the body, for the window of the last chunk.
pub(crate) const SPARE_BYTES: usize = WINDOW + 8;

/// At least 57 bits, from one of a window's on.
#[inline(always)]
fn bits_at(window: &[u8; WINDOW], bit: usize) -> u64 {
    window[bit / 8 % 256..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word)) >> (bit % 8)
}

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

    /// Does [`cell`](Self::cell) for the cell of each of `items`.
    #[inline(always)]
    pub fn zip<'a, T>(
        &self,
        source: impl Source<'a>,
        items: &mut [T],
        mut each: impl FnMut(&mut T, u8, Level),
    ) -> Result<(), Damage> {
        if self.offset_bits > 24 || self.ties.missing != 0 {
            return (0..).zip(items).try_for_each(|(index, item)| {
                self.cell(source, index).map(|(class, offset)| each(item, class, offset))
            });
        }
        let bytes = source.array::<WINDOW>(self.at + SHAPE_HEAD_BYTES)?;
        let (bits, class_mask) = (self.cell_bits() as usize, mask(self.class_bits));
        let cell_mask = mask(bits as u8);
        for (index, item) in items.iter_mut().enumerate() {
            let cell = bits_at(bytes, index * bits) & cell_mask;
            each(item, (cell & class_mask) as u8, (cell >> (self.class_bits % 64)).cast_signed());
        }
        Ok(())
    }

    /// All its bytes, if it has this many cells.
    pub fn bytes<'a>(&self, source: impl Source<'a>, cells: usize) -> Result<&'a [u8], Damage> {
        source.slice(self.at, SHAPE_HEAD_BYTES + (cells as u64 * self.cell_bits()).div_ceil(8))
    }
}

/// A level for each lane of a tile.
pub(super) type Lanes = [Level; TILE_HUBS];

/// One pattern: what each lane adds to a node's base. The least is 0.
///
/// A **plain** chunk has a code for each lane, and one with every bit set means no path. Along a run of hubs the level rises by
/// few different amounts, so a **stepped** chunk has the first lane, those rises, and which of them leads to each other lane.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a> {
    bytes: &'a [u8; WINDOW],
    lanes: usize,
    bits: u8,
    ties: Ties,
}

/// A chunk's first two bytes.
pub(crate) fn chunk_head(lanes: usize, bits: u8, tie_bits: u8) -> [u8; 2] {
    (u16::from(bits) | (lanes as u16 - 1) << 6 | u16::from(tie_bits) << 11).to_le_bytes()
}

/// Where the parts of a stepped chunk are.
pub(crate) struct Stepped {
    rise_bits: usize,
    pub choice_bits: usize,
    /// The bit at which the first lane starts, after the choices; and then the rises.
    first_at: usize,
    rises_at: usize,
    rises: usize,
}

impl Stepped {
    const CHOICES_AT: usize = 8 * (CHUNK_HEAD_BYTES + 2);

    #[inline(always)]
    pub fn new(lanes: usize, rise_bits: u8, last_rise: u8) -> Self {
        let (rise_bits, last_rise) = (usize::from(rise_bits % 64), last_rise % MAX_RISES as u8);
        let choice_bits = (u8::BITS - last_rise.leading_zeros()) as usize;
        let first_at = Self::CHOICES_AT + (lanes - 1) * choice_bits;
        let rises_at = first_at + rise_bits + usize::from(FIRST_LANE_BITS);
        Self { rise_bits, choice_bits, first_at, rises_at, rises: usize::from(last_rise) + 1 }
    }

    /// The length of the chunk.
    pub fn bytes(&self) -> usize {
        (self.rises_at + self.rises * self.rise_bits).div_ceil(8)
    }
}

/// Which rise leads to each of some lanes, the next in the lowest bits.
struct Choices {
    word: u64,
    bits: usize,
    mask: u64,
}

impl Choices {
    #[inline(always)]
    fn next(&mut self) -> usize {
        let choice = self.word & self.mask;
        self.word >>= self.bits;
        choice as usize
    }
}

/// The lanes after the first that one word of choices leads to.
#[inline(always)]
fn lanes_of(half: usize, lanes: usize) -> std::ops::Range<usize> {
    1 + 16 * half..lanes.min(17 + 16 * half)
}

/// The length of a plain chunk.
pub(crate) fn plain_bytes(lanes: usize, bits: u8) -> usize {
    CHUNK_HEAD_BYTES + (lanes * usize::from(bits)).div_ceil(8)
}

impl<'a> Chunk<'a> {
    #[inline(always)]
    pub fn open(source: impl Source<'a>, at: u64, tie_scale: Level) -> Result<Self, Damage> {
        let bytes = source.array::<WINDOW>(at)?;
        let head = u16::from_le_bytes([bytes[0], bytes[1]]);
        let lanes = 1 + usize::from(head >> 6) % TILE_HUBS;
        Ok(Self { bytes, lanes, bits: head as u8 % 64, ties: Ties::new((head >> 11) as u8, tie_scale) })
    }

    /// Whether any lane has a path.
    #[inline(always)]
    pub fn has_path(&self) -> bool {
        self.bits > 0
    }

    #[inline(always)]
    fn stepped(&self) -> Option<Stepped> {
        (self.bits == STEPPED).then(|| Stepped::new(self.lanes, self.bytes[2], self.bytes[3]))
    }

    pub fn bytes(&self) -> &'a [u8] {
        &self.bytes[..self.stepped().map_or(plain_bytes(self.lanes, self.bits), |stepped| stepped.bytes())]
    }

    /// Calls `each` with every lane and its level, which is [`FAR`] if there is no path.
    #[inline(always)]
    pub fn for_each(&self, mut each: impl FnMut(usize, Level)) {
        let Some(stepped) = self.stepped() else {
            let no_path = mask(self.bits);
            for lane in 0..self.lanes {
                let code =
                    bits_at(self.bytes, 8 * CHUNK_HEAD_BYTES + lane * usize::from(self.bits)) & no_path;
                each(lane, std::hint::select_unpredictable(code == no_path, FAR, self.ties.level(code)));
            }
            return;
        };

        let (mut level, rises) = self.rises(&stepped);
        each(0, level);
        for half in 0..2 {
            let mut choices = self.choices(&stepped, half);
            for lane in lanes_of(half, self.lanes) {
                level = level.wrapping_add(rises[choices.next()]);
                each(lane, level);
            }
        }
    }

    /// A stepped chunk's first lane, and its rises.
    #[inline(always)]
    fn rises(&self, stepped: &Stepped) -> (Level, [Level; MAX_RISES]) {
        let Stepped { rise_bits, first_at, rises_at, rises: count, .. } = *stepped;
        let (mut rises, spare_bits) = ([0; MAX_RISES], (64 - rise_bits as u32) % 64);
        for (index, rise) in rises[..count].iter_mut().enumerate() {
            let code =
                bits_at(self.bytes, rises_at + index * rise_bits).cast_signed() << spare_bits >> spare_bits;
            *rise = self.ties.level(code.cast_unsigned());
        }
        (self.ties.level(bits_at(self.bytes, first_at) & mask((rises_at - first_at) as u8)), rises)
    }

    /// Sixteen choices are whole bytes, and fit in a word.
    #[inline(always)]
    fn choices(&self, &Stepped { choice_bits, .. }: &Stepped, half: usize) -> Choices {
        let word = bits_at(self.bytes, Stepped::CHOICES_AT + 16 * half * choice_bits);
        Choices { word, bits: choice_bits, mask: mask(choice_bits as u8) % MAX_RISES as u64 }
    }

    /// The least, over their lanes, of the sum of two chunks.
    #[inline(always)]
    pub fn least_sum(&self, other: &Self) -> Level {
        let Some((ours, theirs)) = self.stepped().zip(other.stepped()) else {
            return self.least_with(&other.unpack());
        };
        let ((first, our_rises), (other_first, their_rises)) = (self.rises(&ours), other.rises(&theirs));
        let mut sum = first.wrapping_add(other_first);
        let mut least = sum;
        for half in 0..2 {
            let (mut ours, mut theirs) = (self.choices(&ours, half), other.choices(&theirs, half));
            for _ in lanes_of(half, self.lanes) {
                sum = sum.wrapping_add(our_rises[ours.next()].wrapping_add(their_rises[theirs.next()]));
                least = least.min(sum);
            }
        }
        least
    }

    #[inline(always)]
    pub fn unpack(&self) -> Lanes {
        let mut lanes = [FAR; TILE_HUBS];
        self.for_each(|lane, level| lanes[lane] = level);
        lanes
    }

    /// The least, over its lanes, of its own level plus the `other`.
    #[inline(always)]
    pub fn least_with(&self, other: &Lanes) -> Level {
        let mut least = FAR;
        self.for_each(|lane, level| least = least.min(level.wrapping_add(other[lane])));
        least
    }
}
