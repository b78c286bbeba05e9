//! Shapes and chunks: a byte or two of widths, then bit-packed fields.

use crate::format::bits::{MAX_BITS, mask};
use crate::format::body::Source;
use crate::format::fault::Damage;

/// For each node of a block: its class, then its offset from the block's base.
///
/// Only shapes of levels are packed so. A shape of parents, which a walk reads at every step, is a plain byte for each class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    at: u64,
    pub class_bits: u8,
    pub offset_bits: u8,
}

/// For each target of a block: its delta less the least.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chunk {
    pub at: u64,
    pub bits: u8,
}

impl Shape {
    #[inline(always)]
    pub fn open<'a>(source: impl Source<'a>, at: u64) -> Result<Self, Damage> {
        let &[class_bits, offset_bits, ..] = source.array::<8>(at)?;
        Ok(Self { at, class_bits, offset_bits })
    }

    #[inline(always)]
    fn cell_bits(&self) -> u64 {
        u64::from(self.class_bits) + u64::from(self.offset_bits)
    }

    /// A node's class and offset.
    #[inline(always)]
    pub fn cell<'a>(&self, source: impl Source<'a>, index: u64) -> Result<(u64, u64), Damage> {
        let bits = self.cell_bits();
        let before = index * bits;
        let word = source.u64(self.at + 2 + before / 8)? >> (before % 8);
        if bits > MAX_BITS.into() {
            std::hint::cold_path();
            let offset_at = 8 * (self.at + 2) + before + u64::from(self.class_bits);
            return Ok((word & mask(self.class_bits), source.field(offset_at, self.offset_bits)?));
        }
        let cell = word & mask(bits as u8);
        Ok((cell & mask(self.class_bits), cell >> (self.class_bits % 64)))
    }

    /// All its bytes, if it has this many cells, and `spare` more.
    pub fn bytes<'a>(&self, source: impl Source<'a>, cells: usize, spare: u64) -> Result<&'a [u8], Damage> {
        source.slice(self.at, 2 + (cells as u64 * self.cell_bits()).div_ceil(8) + spare)
    }
}

impl Chunk {
    #[inline(always)]
    pub fn open<'a>(source: impl Source<'a>, at: u64) -> Result<Self, Damage> {
        Ok(Self { at, bits: source.array::<8>(at)?[0] })
    }

    /// A target's value.
    #[inline(always)]
    pub fn code<'a>(&self, source: impl Source<'a>, place: u64) -> Result<u64, Damage> {
        let at = place * u64::from(self.bits);
        Ok(source.u64(self.at + 1 + at / 8)? >> (at % 8) & mask(self.bits))
    }
}
