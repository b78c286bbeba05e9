//! Finding things by their hashes, where the things themselves are kept elsewhere.
//!
//! A general hash map reads a line of tags and then a line of entries, and cannot be told what will be
//! asked next. Where little repeats, a build waits for those lines.

use std::hash::{BuildHasher, Hasher};

use bytemuck::{Pod, cast_slice};
use foldhash::fast::FixedState;

const MIN_SLOTS: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    hash: u32,
    /// One more than the thing's number, or 0 if the slot is empty.
    count: u32,
}

/// Numbers things from 0, in order of first use. It is never more than half full, and probes linearly.
#[derive(Debug)]
pub(crate) struct Index {
    slots: Vec<Slot>,
    length: u32,
}

impl Default for Index {
    fn default() -> Self {
        Self { slots: vec![Slot::default(); MIN_SLOTS], length: 0 }
    }
}

impl Index {
    pub fn len(&self) -> usize {
        self.length as usize
    }

    pub fn clear(&mut self) {
        // Clearing takes time in proportion to the slots, which a tiny tile should not inherit.
        self.slots.truncate((16 * self.len()).next_power_of_two().max(MIN_SLOTS));
        self.slots.fill(Slot::default());
        self.length = 0;
    }

    /// Brings the slots of these hashes into the cache, many at a time.
    #[inline]
    pub fn warm(&self, hashes: impl Iterator<Item = u32>) {
        std::hint::black_box(hashes.fold(0, |all, hash| all | self.slots[self.home(hash)].count));
    }

    /// The number of the thing with this hash that `is_it`. If none is, `Err` has the number that it now gets.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u32, is_it: impl Fn(u32) -> bool) -> Result<u32, u32> {
        let mut at = self.home(hash);
        while let Some(number) = self.slots[at].count.checked_sub(1) {
            if self.slots[at].hash == hash && is_it(number) {
                return Ok(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.length += 1;
        self.slots[at] = Slot { hash, count: self.length };
        if 2 * self.len() > self.slots.len() {
            self.rebuild(2 * self.slots.len(), Some);
        }
        Err(self.length - 1)
    }

    /// Gives each thing a new number, or drops it. The new numbers must count from 0.
    pub fn renumber(&mut self, new_number: impl Fn(u32) -> Option<u32>) {
        self.rebuild(self.slots.len(), new_number);
    }

    #[inline(never)]
    fn rebuild(&mut self, slots: usize, new_number: impl Fn(u32) -> Option<u32>) {
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); slots]);
        self.length = 0;
        for Slot { hash, count } in old {
            let Some(number) = count.checked_sub(1).and_then(&new_number) else { continue };
            let mut at = self.home(hash);
            while self.slots[at].count != 0 {
                at = (at + 1) & (slots - 1);
            }
            self.slots[at] = Slot { hash, count: number + 1 };
            self.length += 1;
        }
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> u32::BITS) as usize
    }
}

/// Hashes choose what is compared, and never reach a file.
#[inline(always)]
pub(crate) fn hash<T: Pod>(thing: &[T]) -> u32 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(cast_slice(thing));
    hasher.finish() as u32
}

#[cfg(test)]
mod tests {
    use super::Index;

    /// The things are the numbers that they should get, and their hashes collide at the last slot.
    fn find(index: &mut Index, thing: u32) -> Result<u32, u32> {
        index.find_or_add(u32::MAX - thing % 3, |number| number == thing)
    }

    #[test]
    fn things_that_collide_keep_their_numbers_as_it_grows_and_shrinks() {
        let mut index = Index::default();
        assert!((0..500).all(|thing| find(&mut index, thing) == Err(thing)));
        assert!((0..500).all(|thing| find(&mut index, thing) == Ok(thing)));
        index.renumber(|number| (number < 100).then_some(number));
        assert_eq!([99, 100].map(|thing| find(&mut index, thing)), [Ok(99), Err(100)]);
        index.clear();
        assert_eq!((find(&mut index, 0), index.len()), (Err(0), 1));
    }
}
