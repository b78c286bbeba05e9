//! Packing fields of any width, from the lowest bit of the lowest byte upwards.

use crate::format::bits::ones;

/// The bits needed for every value up to `most`.
pub(super) fn bits_for(most: u64) -> u8 {
    (u64::BITS - most.leading_zeros()) as u8
}

/// Fills a buffer that has eight bytes to spare at its end.
pub(super) struct Packer<'a> {
    bytes: &'a mut [u8],
    at: usize,
    pending: u64,
    pending_bits: u32,
}

impl<'a> Packer<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, at: 0, pending: 0, pending_bits: 0 }
    }

    /// Appends a value of at most 56 bits. It always stores a whole word, which saves a branch.
    #[inline(always)]
    pub fn push(&mut self, value: u64, bits: u8) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += u32::from(bits);
        self.bytes[self.at..self.at + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.at += self.pending_bits as usize / 8;
        self.pending >>= self.pending_bits & 56;
        self.pending_bits &= 7;
    }

    /// Appends the low `bytes` bytes of each word, where all that went before is whole bytes too.
    #[inline(always)]
    pub fn push_whole_bytes(&mut self, words: [u64; 4], bytes: u8) {
        debug_assert!(self.pending_bits == 0 && bytes < 8);
        let step = usize::from(bytes % 8);
        let room = &mut self.bytes[self.at..][..size_of_val(&words)];
        for (index, word) in words.into_iter().enumerate() {
            room[index * step..][..8].copy_from_slice(&word.to_le_bytes());
        }
        self.at += words.len() * step;
    }

    /// Appends a value of up to 64 bits, and is quick for one that is usually narrow.
    #[inline(always)]
    pub fn push_any(&mut self, value: u64, bits: u8) {
        if bits <= 56 { self.push(value, bits) } else { self.push_wide(value, bits) }
    }

    /// Appends a value of up to 64 bits.
    #[inline(always)]
    pub fn push_wide(&mut self, value: u64, bits: u8) {
        self.push(value & ones(bits / 2), bits / 2);
        self.push(value >> (bits / 2), bits - bits / 2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::bits::MAX_BITS;

    #[test]
    fn fields_of_every_width_read_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for bits in 0..=MAX_BITS {
            let values: Vec<u64> = (0..29).map(|_| random.u64(..) & ones(bits)).collect();
            let mut bytes = vec![0; 29 * 8 + 8];
            let mut packer = Packer::new(&mut bytes);
            values.iter().for_each(|&value| packer.push_wide(value, bits));
            let bit = |at: usize| u64::from(bytes[at / 8] >> (at % 8) & 1);
            let field = |index: usize| {
                (0..usize::from(bits)).map(|place| bit(index * usize::from(bits) + place) << place).sum()
            };
            let read: Vec<u64> = (0..29).map(field).collect();
            assert_eq!(read, values);
        }
    }
}
