//! Caches: from a neighbourhood to what a visit made of it, and from two patterns to their excess.

use super::word::Word;

/// What a visit found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// The pattern: of levels during the sweep, and of parents after it.
    pub id: u32,
    /// A bit for each word of the key whose node gains by that pattern.
    pub gainers: u32,
}

impl Outcome {
    /// What an empty slot holds. Its gainers stop a hot loop.
    const NONE: Self = Self { id: 0, gainers: u32::MAX };

    /// A pattern by which no node gains.
    pub fn of(id: u32) -> Self {
        Self { id, gainers: 0 }
    }
}

const MAX_SLOT_BITS: u32 = 12;

/// Two-way associative and lossy: it never grows, and a lookup is one probe. Keys are compared
/// in full. An empty slot holds the zero key, which no node with a reached neighbour has.
#[derive(Debug, Default)]
pub(super) struct Memo<W> {
    /// A key for each slot.
    keys: Vec<W>,
    values: Vec<Outcome>,
}

/// A memo's arrays, borrowed so that a loop can keep them in registers.
#[derive(Clone, Copy)]
pub(super) struct MemoView<'a, W> {
    keys: &'a [W],
    values: &'a [Outcome],
}

impl<W: Word> MemoView<'_, W> {
    #[inline(always)]
    fn home(&self, key: &[W]) -> usize {
        // Independent products, so that the compiler can do them as one vector.
        const ODD: [u32; 8] = [
            0x9E37_79B1,
            0x85EB_CA6B,
            0xC2B2_AE35,
            0x27D4_EB2F,
            0x1656_67B1,
            0xD3A2_646D,
            0xFD70_46C5,
            0xB55A_4F09,
        ];
        let mut hash = 0u32;
        for eight in key.chunks(ODD.len()) {
            let products = eight.iter().zip(ODD).map(|(word, odd)| word.folded().wrapping_mul(odd));
            hash = products.fold(hash.wrapping_mul(ODD[1]).rotate_left(13), u32::wrapping_add);
        }
        (hash >> (u32::BITS - MAX_SLOT_BITS)) as usize & (self.values.len() - 1)
    }

    #[inline(always)]
    fn read(&self, slot: usize, key: &[W]) -> Option<Outcome> {
        let stored = self.keys[slot * key.len()..][..key.len()].iter().zip(key);
        let difference = stored.fold(W::default(), |sum, (&stored, &word)| sum | (stored ^ word));
        (difference == W::default()).then(|| self.values[slot])
    }

    /// Looks only where a key was most recently put.
    #[inline(always)]
    pub fn get(&self, key: &[W]) -> Option<Outcome> {
        self.read(self.home(key), key)
    }
}

impl<W: Word> Memo<W> {
    pub fn reset(&mut self, nodes: usize, key_words: usize) {
        let bits = if key_words == 0 { 1 } else { slot_bits(nodes) };
        self.keys.clear();
        self.keys.resize(key_words << bits, W::default());
        self.values.clear();
        self.values.resize(1 << bits, Outcome::NONE);
    }

    #[inline(always)]
    pub fn view(&self) -> MemoView<'_, W> {
        MemoView { keys: &self.keys, values: &self.values }
    }

    /// Also looks where a key goes when another takes its slot, and swaps the two if it is there.
    #[inline(always)]
    pub fn get_or_promote(&mut self, key: &[W]) -> Option<Outcome> {
        let home = self.view().home(key);
        self.view()
            .read(home, key)
            .or_else(|| self.view().read(home ^ 1, key).inspect(|&value| self.put(key, value)))
    }

    #[inline(always)]
    pub fn put(&mut self, key: &[W], value: Outcome) {
        let (home, size) = (self.view().home(key), key.len());
        if self.keys[home * size..][..size].iter().any(|&word| word != W::default()) {
            self.keys.copy_within(home * size..(home + 1) * size, (home ^ 1) * size);
            self.values[home ^ 1] = self.values[home];
        }
        self.keys[home * size..][..size].copy_from_slice(key);
        self.values[home] = value;
    }
}

fn slot_bits(nodes: usize) -> u32 {
    nodes.max(2).ilog2().min(MAX_SLOT_BITS)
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
        self.slots.resize(1 << slot_bits(nodes), ([0; 2], 0));
    }

    #[inline(always)]
    pub fn get_or(&mut self, of: u32, over: u32, compute: impl FnOnce() -> u64) -> u64 {
        let hash = of.wrapping_mul(0x9E37_79B1).wrapping_add(over.wrapping_mul(0x85EB_CA6B));
        let index = (hash >> (u32::BITS - MAX_SLOT_BITS)) as usize & (self.slots.len() - 1);
        let slot = &mut self.slots[index];
        if slot.0 != [of, over] {
            *slot = ([of, over], compute());
        }
        slot.1
    }
}
