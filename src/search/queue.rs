//! A radix heap: a queue of states for a search whose keys never fall.

use crate::graph::Level;

/// A state, and the low bits of the level that it had when it was queued. If those have changed, it has been queued again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Queued {
    key: u64,
    pub state: u32,
    pub level: u32,
}

/// Keys are rounded down to a grain. Bucket 0 holds the least of them, last in and first out. Bucket i holds those whose
/// highest bit that differs from the least is bit i - 1, so each is moved at most once for each bit.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    buckets: Vec<Vec<Queued>>,
    /// A bit for each later bucket that has any.
    occupied: u64,
    least: u64,
    grain_bits: u32,
}

impl Queue {
    /// Empties it. States whose keys differ by less than `grain` may then come out in any order.
    pub fn restart(&mut self, grain: Level) {
        self.buckets.resize_with(u64::BITS as usize, Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.occupied, self.least, self.grain_bits) = (0, 0, grain.max(1).ilog2());
    }

    /// A key below the least counts as the least.
    #[inline(always)]
    pub fn push(&mut self, key: Level, state: u32, level: Level) {
        let key = (key.max(0).cast_unsigned() >> self.grain_bits).max(self.least);
        self.put(Queued { key, state, level: level as u32 });
    }

    #[inline(always)]
    fn put(&mut self, item: Queued) {
        let bucket = u64::BITS - (item.key ^ self.least).leading_zeros();
        self.occupied |= 1 << bucket;
        self.buckets[bucket as usize].push(item);
    }

    /// One of the states that have the key which [`advance`](Self::advance) last gave.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Queued> {
        self.buckets[0].pop()
    }

    /// Moves on to the least key, and returns that, rounded down.
    pub fn advance(&mut self) -> Option<Level> {
        if self.buckets[0].is_empty() {
            let bucket = std::num::NonZero::new(self.occupied & !1)?.trailing_zeros() as usize;
            self.occupied ^= 1 << bucket;
            let mut items = std::mem::take(&mut self.buckets[bucket]);
            let (least, most) = items
                .iter()
                .fold((u64::MAX, 0), |(least, most), item| (item.key.min(least), item.key.max(most)));
            self.least = least;
            if least == most {
                std::mem::swap(&mut items, &mut self.buckets[0]);
            }
            items.drain(..).for_each(|item| self.put(item));
            self.buckets[bucket] = items;
        }
        Some((self.least << self.grain_bits).cast_signed())
    }
}
