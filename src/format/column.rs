//! A list of whole numbers, any one of which can be read at once. Few values take few bits.

use crate::format::body::Source;
use crate::format::fault::Damage;

/// The count, the least value, the length of the palette, and the bits of a code.
const HEAD_BYTES: u64 = 32;

/// Where a column is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub count: u64,
    least: i64,
    palette_at: u64,
    palette_length: u64,
    bits: u8,
}

impl Column {
    /// Plain 64-bit numbers with no head.
    pub fn of_words(at: u64, count: u64) -> Self {
        Self { count, least: 0, palette_at: at, palette_length: 0, bits: 64 }
    }

    /// The column in a section, given as where that starts and its length.
    #[inline]
    pub fn open<'a>(source: impl Source<'a>, (at, length): (u64, u64)) -> Result<Self, Damage> {
        let words = source.array::<{ HEAD_BYTES as usize }>(at)?.as_chunks().0;
        let [count, least, palette_length, bits] =
            std::array::from_fn(|index| u64::from_le_bytes(words[index]));
        let needed = u128::from(HEAD_BYTES)
            + 8 * u128::from(palette_length)
            + (u128::from(count) * u128::from(bits)).div_ceil(8);
        if needed != length.into() || !(1..=64).contains(&bits) {
            return Err(Damage::Id);
        }
        Ok(Self {
            count,
            least: least.cast_signed(),
            palette_at: at + HEAD_BYTES,
            palette_length,
            bits: bits as u8,
        })
    }

    #[inline]
    pub fn get<'a>(&self, source: impl Source<'a>, index: u64) -> Result<i64, Damage> {
        if index >= self.count {
            return Err(Damage::Id);
        }
        let at = 8 * (self.palette_at + 8 * self.palette_length) + index * u64::from(self.bits);
        let half = self.bits / 2;
        let code = match self.bits {
            64 => source.u64(at / 8)?,
            bits => source.field(at, half)? | source.field(at + u64::from(half), bits - half)? << half,
        };
        match self.palette_length {
            0 => Ok(self.least.wrapping_add_unsigned(code)),
            length if code < length => source.u64(self.palette_at + 8 * code).map(u64::cast_signed),
            _ => Err(Damage::Id),
        }
    }

    pub fn all<'a>(&self, source: impl Source<'a>) -> Result<Vec<i64>, Damage> {
        // A value may take one bit in the file, and takes 64 here.
        let mut values = Vec::new();
        values
            .try_reserve_exact(usize::try_from(self.count).unwrap_or(usize::MAX))
            .map_err(|_| Damage::Id)?;
        for index in 0..self.count {
            values.push(self.get(source, index)?);
        }
        Ok(values)
    }
}
