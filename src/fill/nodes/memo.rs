//! Caches: from a neighbourhood to what a visit made of it, and from two patterns to their excess.

use bytemuck::{Pod, Zeroable};

use super::word::Word;

/// What a visit found.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Outcome {
    /// The pattern: of levels during the pass, and of parents after it.
    pub id: u32,
    /// A bit for each word of the key whose node gains by that pattern.
    pub gainers: u32,
}

impl Outcome {
    /// A pattern by which no node gains.
    pub fn of(id: u32) -> Self {
        Self { id, gainers: 0 }
    }
}

/// As many as stay in the cache, or as so many nodes could fill.
pub(super) fn slots_for(nodes: usize) -> usize {
    1 << nodes.clamp(2, 1 << 12).ilog2()
}

/// Two-way associative and lossy: it never grows, and a lookup is one probe. Keys are compared
/// in full. An empty slot holds the zero key, which no node with a reached neighbour has.
#[derive(Debug, Default)]
pub(super) struct Memo {
    /// Each slot is a key's limbs, then its outcome.
    slots: Vec<u64>,
    /// The bits of a hash that do not choose a slot.
    unused_bits: u32,
}

/// A memo, borrowed so that a loop can keep it in registers.
#[derive(Clone, Copy)]
pub(super) struct MemoView<'a> {
    slots: &'a [u64],
    unused_bits: u32,
}

impl MemoView<'_> {
    #[inline(always)]
    fn home<W: Word>(self, key: &[W]) -> usize {
        // Independent products, so that no limb waits for the one before.
        const ODD: [u64; 4] =
            [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0x1656_67B1_9E37_79F9, 0xD6E8_FEB8_6659_FD93];
        let mut hash = 0u64;
        for index in 0..W::limbs(key.len()) {
            let so_far = if index % ODD.len() == 0 { hash.rotate_left(29) } else { hash };
            hash = so_far.wrapping_add(W::limb(key, index).wrapping_mul(ODD[index % ODD.len()]));
        }
        // Only the top bits of a product depend on all of a limb.
        (hash >> self.unused_bits) as usize
    }

    #[inline(always)]
    fn read<W: Word>(self, slot: usize, key: &[W]) -> Option<Outcome> {
        let limbs = W::limbs(key.len());
        let stored = &self.slots[slot * (limbs + 1)..(slot + 1) * (limbs + 1)];
        let mut pairs = stored[..limbs].iter().enumerate();
        pairs.all(|(index, &limb)| limb == W::limb(key, index)).then(|| bytemuck::cast(stored[limbs]))
    }

    /// Looks only where a key was most recently put.
    #[inline(always)]
    pub fn get<W: Word>(self, key: &[W]) -> Option<Outcome> {
        self.read(self.home(key), key)
    }
}

impl Memo {
    /// Empties it, for keys of so many limbs. `slots` is a power of two.
    pub fn reset(&mut self, slots: usize, limbs: usize) {
        self.unused_bits = u64::BITS - slots.ilog2();
        self.slots.clear();
        self.slots.resize(slots * (limbs + 1), 0);
    }

    #[inline(always)]
    pub fn view(&self) -> MemoView<'_> {
        MemoView { slots: &self.slots, unused_bits: self.unused_bits }
    }

    /// Also looks where a key goes when another takes its slot, and swaps the two if it is there.
    #[inline(always)]
    pub fn get_or_promote<W: Word>(&mut self, key: &[W]) -> Option<Outcome> {
        let home = self.view().home(key);
        if let Some(outcome) = self.view().read(home, key) {
            return Some(outcome);
        }
        let outcome = self.view().read(home ^ 1, key)?;
        self.put(key, outcome);
        Some(outcome)
    }

    #[inline(always)]
    pub fn put<W: Word>(&mut self, key: &[W], outcome: Outcome) {
        let home = self.view().home(key);
        let size = W::limbs(key.len()) + 1;
        let (even, odd) = self.slots[(home & !1) * size..][..2 * size].split_at_mut(size);
        let (ours, other) = if home.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let is_taken = ours[..size - 1].iter().any(|&limb| limb != 0);
        for (index, (ours, other)) in ours.iter_mut().zip(other).enumerate() {
            *other = if is_taken { *ours } else { *other };
            *ours = if index + 1 < size { W::limb(key, index) } else { bytemuck::cast(outcome) };
        }
    }
}

/// Direct-mapped and lossy. An empty slot holds the excess of pattern 0 over itself.
#[derive(Debug, Default)]
pub(super) struct Excesses {
    /// Two ids, and the excess of the first over the second.
    slots: Vec<([u32; 2], u64)>,
}

impl Excesses {
    pub fn reset(&mut self, nodes: usize) {
        self.slots.clear();
        self.slots.resize(slots_for(nodes), ([0; 2], 0));
    }

    #[inline(always)]
    pub fn get_or(&mut self, of: u32, over: u32, compute: impl FnOnce() -> u64) -> u64 {
        let hash = of.wrapping_mul(0x9E37_79B1).wrapping_add(over.wrapping_mul(0x85EB_CA6B));
        let index = ((u64::from(hash) * self.slots.len() as u64) >> u32::BITS) as usize;
        let slot = &mut self.slots[index];
        if slot.0 != [of, over] {
            *slot = ([of, over], compute());
        }
        slot.1
    }
}
