//! The bytes of a pattern: plain or stepped, whichever is shorter.

use crate::format::bits::{MAX_BITS, ones};
use crate::format::compact::TILE_HUBS;
use crate::format::compact::fragments::{
    FIRST_LANE_BITS, MAX_RISES, STEPPED, Stepped, chunk_head, plain_bytes,
};
use crate::graph::{Level, UNREACHABLE};
use crate::store::fragments::Packed;
use crate::store::packer::{Packer, bits_for};

/// The bits that hold a number with its sign.
fn signed_bits(value: i64) -> u8 {
    1 + bits_for(value.max(!value) as u64)
}

/// Turns levels into a fragment's codes. Returns its `tie_bits`.
#[inline(always)]
pub(super) fn to_codes(levels: &mut [Level], tie_scale: Level) -> u8 {
    if tie_scale == 1 {
        return 0;
    }
    let units = |level: Level| (level + tie_scale / 2).div_euclid(tie_scale);
    let moves = |level: Level| level - units(level) * tie_scale;
    let all_moves = levels.iter().filter(|&&level| level != UNREACHABLE).map(|&level| moves(level));
    let bits = all_moves.filter(|&moves| moves != 0).map(signed_bits).max().unwrap_or(0);
    for level in levels.iter_mut().filter(|level| **level != UNREACHABLE) {
        *level = (units(*level) << bits) + moves(*level);
    }
    bits
}

/// Adds the chunk of some lanes, whose least is 0. They are left as codes.
#[inline(always)]
pub(super) fn pack_chunk(lanes: &mut [Level], tie_scale: Level, chunks: &mut Packed) {
    let mut steps = Steps::of(lanes);
    let tie_bits = to_codes(lanes, tie_scale);
    // The code with every bit set means no path, so a chunk of no bits has none.
    let bits = bits_for(lanes.iter().map(|&code| code.wrapping_add(1)).fold(0, Level::max) as u64);
    let length = plain_bytes(lanes.len(), bits);
    if !steps.as_mut().is_some_and(|steps| steps.pack_within(length, lanes.len(), tie_scale, chunks)) {
        let head = chunk_head(lanes.len(), bits, tie_bits);
        let mut packer = Packer::new(chunks.start(&head, length - head.len()));
        lanes.iter().for_each(|&code| packer.push_any(code as u64 & ones(bits), bits));
    }
    chunks.finish();
}

/// A pattern as the rise from each lane to the next.
struct Steps {
    /// The first lane, then the different rises, in order of first use.
    values: [Level; 1 + MAX_RISES],
    rises: usize,
    choices: [u8; TILE_HUBS],
}

impl Steps {
    /// `None` if there are too many different rises, or a lane has no path.
    #[inline(always)]
    fn of(lanes: &[Level]) -> Option<Self> {
        let mut steps = Self { values: [lanes[0]; _], rises: 0, choices: [0; _] };
        if lanes.len() <= 2 || lanes.contains(&UNREACHABLE) {
            return None;
        }
        for (choice, [lane, next]) in steps.choices.iter_mut().zip(lanes.array_windows()) {
            let index = steps.values[1..=steps.rises]
                .iter()
                .position(|&rise| rise == next - lane)
                .unwrap_or(steps.rises);
            *steps.values.get_mut(1 + index)? = next - lane;
            (*choice, steps.rises) = (index as u8, steps.rises.max(index + 1));
        }
        Some(steps)
    }

    /// Starts a chunk and fills it, if that is shorter than `length`.
    #[inline(always)]
    fn pack_within(&mut self, length: usize, lanes: usize, tie_scale: Level, chunks: &mut Packed) -> bool {
        let tie_bits = to_codes(&mut self.values[..=self.rises], tie_scale);
        let (first, rises) = (self.values[0], &self.values[1..=self.rises]);
        let least_bits = bits_for(first as u64).saturating_sub(FIRST_LANE_BITS);
        let (bits, last_rise) =
            (rises.iter().copied().map(signed_bits).fold(least_bits, u8::max), self.rises as u8 - 1);
        let stepped = Stepped::new(lanes, bits, last_rise);
        if stepped.bytes() >= length || bits + FIRST_LANE_BITS > MAX_BITS {
            return false;
        }
        let [low, high] = chunk_head(lanes, STEPPED, tie_bits);
        let head = [low, high, bits, last_rise];
        let mut packer = Packer::new(chunks.start(&head, stepped.bytes() - head.len()));
        self.choices[..lanes - 1]
            .iter()
            .for_each(|&choice| packer.push(choice.into(), stepped.choice_bits as u8));
        packer.push_any(first as u64, bits + FIRST_LANE_BITS);
        rises.iter().for_each(|&rise| packer.push(rise as u64 & ones(bits), bits));
        true
    }
}
