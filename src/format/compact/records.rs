//! An array of records, each of a few whole numbers in as few bits as they need.

use crate::format::bits::{MAX_BITS, ones};
use crate::format::body::Source;
use crate::format::fault::Damage;

/// For each field: its least value, and its bits.
pub(crate) const HEAD_BYTES: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Records<const N: usize> {
    /// The bits of a record, which are at least 1. So a loop over forged indices soon leaves the file.
    stride: u64,
    fields: [Field; N],
    /// How many records the section has room for.
    pub room: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Field {
    /// The bit at which the first record's starts.
    at: u64,
    mask: u64,
    least: i64,
}

impl<const N: usize> Records<N> {
    /// The records in a section, given as where that starts and its length.
    pub fn open<'a>(source: impl Source<'a>, (at, length): (u64, u64)) -> Result<Self, Damage> {
        let head_bytes = N as u64 * HEAD_BYTES;
        let (mut fields, mut stride) = ([Field::default(); N], 0);
        for (index, field) in (0..).zip(&mut fields) {
            let (least, bits) =
                (source.u64(at + index * HEAD_BYTES)?, source.u64(at + index * HEAD_BYTES + 8)?);
            if !(1..=MAX_BITS.into()).contains(&bits) {
                return Err(Damage::Id);
            }
            *field = Field {
                at: 8 * (at + head_bytes) + stride,
                mask: ones(bits as u8),
                least: least.cast_signed(),
            };
            stride += bits;
        }
        Ok(Self { stride, fields, room: 8 * length.checked_sub(head_bytes).ok_or(Damage::Id)? / stride })
    }

    /// No record's `field` is below this.
    pub fn least(&self, field: usize) -> i64 {
        self.fields[field].least
    }

    /// Past the last record it gives nonsense, or fails.
    #[inline(always)]
    pub fn get<'a>(&self, source: impl Source<'a>, index: u64, field: usize) -> Result<i64, Damage> {
        let Field { at, mask, least } = self.fields[field];
        let bit = at.wrapping_add(index.wrapping_mul(self.stride));
        Ok(least.wrapping_add_unsigned(source.u64(bit / 8)? >> (bit % 8) & mask))
    }
}
