//! Fields of any width, packed from the lowest bit of the lowest byte upwards.

/// The widest field that one unaligned 64-bit load always covers.
pub(crate) const MAX_BITS: u8 = 57;

#[inline(always)]
pub(crate) fn ones(bits: u8) -> u64 {
    (1 << (bits & 63)) - 1
}

/// A mask of ones for a stored width, which may be any byte. A load is shorter than the arithmetic.
#[inline(always)]
pub(crate) fn mask(bits: u8) -> u64 {
    static MASKS: [u64; 256] = {
        let mut masks = [u64::MAX; 256];
        let mut bits = 0;
        while bits < 64 {
            masks[bits] = (1 << bits) - 1;
            bits += 1;
        }
        masks
    };
    MASKS[usize::from(bits)]
}

/// Spreads fields of at most 7 bits to a byte each. `bytes` must go on for eight bytes past the last field.
#[inline(always)]
pub(crate) fn unpack_bytes(bytes: &[u8], bits: u8, values: &mut [[u8; 8]]) {
    let half = ones(4 * bits);
    let quarters = ones(2 * bits) * 0x1_0000_0001;
    let eighths = ones(bits) * 0x1_0001_0001_0001;
    for (index, eight) in values.iter_mut().enumerate() {
        let packed = bytes.get(index * usize::from(bits)..).and_then(<[u8]>::first_chunk);
        let mut word = packed.map_or(0, |word| u64::from_le_bytes(*word)) & ones(8 * bits);
        word = (word & half) | (word & !half) << (32 - 4 * bits);
        word = (word & quarters) | (word & !quarters) << (16 - 2 * bits);
        word = (word & eighths) | (word & !eighths) << (8 - bits);
        *eight = word.to_le_bytes();
    }
}
