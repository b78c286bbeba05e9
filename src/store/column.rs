//! Writing a list of whole numbers in few bits.

use hashbrown::HashMap;

use super::packer::{Packer, bits_for};

const MAX_PALETTE_LENGTH: usize = 1 << 16;

pub(super) fn encode(values: &[i64]) -> Vec<u8> {
    let least = values.iter().copied().min().unwrap_or(0);
    let span = values.iter().max().map_or(0, |most| most.abs_diff(least));
    // A code has at least one bit, so that a count cannot outgrow its file.
    let bits_of = |largest: u64| bits_for(largest).max(1);
    let is_smaller = |palette: &Vec<i64>| {
        let coded = 64 * palette.len() + values.len() * usize::from(bits_of(palette.len() as u64 - 1));
        coded < values.len() * usize::from(bits_of(span))
    };
    let mut code_of: HashMap<i64, u64> = HashMap::new();
    let mut palette = Vec::new();
    for &value in values.iter().take_while(|_| span > 1) {
        code_of.entry(value).or_insert_with(|| {
            palette.push(value);
            palette.len() as u64 - 1
        });
        if palette.len() > MAX_PALETTE_LENGTH {
            break;
        }
    }
    if !(1..=MAX_PALETTE_LENGTH).contains(&palette.len()) || !is_smaller(&palette) {
        palette.clear();
    }
    let bits = bits_of(if palette.is_empty() { span } else { palette.len() as u64 - 1 });
    let head = [values.len() as i64, least, palette.len() as i64, bits.into()];
    let mut bytes: Vec<u8> = head.iter().chain(&palette).flat_map(|word| word.to_le_bytes()).collect();
    let start = bytes.len();
    let end = start + (values.len() * usize::from(bits)).div_ceil(8);
    bytes.resize(end + 8, 0);
    let mut packer = Packer::new(&mut bytes[start..]);
    for value in values {
        packer.push_wide(if palette.is_empty() { value.abs_diff(least) } else { code_of[value] }, bits);
    }
    bytes.truncate(end);
    bytes
}
