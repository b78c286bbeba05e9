//! A cache from a neighbourhood to what was computed for it.

use super::word::Word;

/// Two numbers, whose meaning is up to the pass that stores them.
pub(super) type Value = [u32; 2];

const MAX_SLOT_BITS: u32 = 12;

/// Two-way associative and lossy: it never grows, and a lookup is one probe. Keys are compared
/// in full. An empty slot holds the zero key, which no node with a reached neighbour has.
#[derive(Debug, Default)]
pub(super) struct Memo<W> {
    /// A key of `degree` words for each slot.
    keys: Vec<W>,
    values: Vec<Value>,
}

/// A memo's arrays, borrowed so that a loop can keep them in registers.
#[derive(Clone, Copy)]
pub(super) struct MemoView<'a, W> {
    keys: &'a [W],
    values: &'a [Value],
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
    fn read(&self, slot: usize, key: &[W]) -> Option<Value> {
        let stored = self.keys[slot * key.len()..][..key.len()].iter().zip(key);
        let difference = stored.fold(W::default(), |sum, (&stored, &word)| sum | (stored ^ word));
        (difference == W::default()).then(|| self.values[slot])
    }

    /// Looks only where a key was most recently put.
    #[inline(always)]
    pub fn get(&self, key: &[W]) -> Option<Value> {
        self.read(self.home(key), key)
    }
}

impl<W: Word> Memo<W> {
    pub fn reset(&mut self, nodes: usize, degree: usize) {
        let bits = nodes.max(2).ilog2().min(MAX_SLOT_BITS);
        self.keys.clear();
        self.keys.resize(degree << bits, W::default());
        self.values.resize(1 << bits, [0; 2]);
    }

    #[inline(always)]
    pub fn view(&self) -> MemoView<'_, W> {
        MemoView { keys: &self.keys, values: &self.values }
    }

    /// Also looks where a key goes when another takes its slot, and swaps the two if it is there.
    #[inline(always)]
    pub fn get_or_promote(&mut self, key: &[W]) -> Option<Value> {
        let home = self.view().home(key);
        self.view()
            .read(home, key)
            .or_else(|| self.view().read(home ^ 1, key).inspect(|&value| self.put(key, value)))
    }

    #[inline(always)]
    pub fn put(&mut self, key: &[W], value: Value) {
        let (home, size) = (self.view().home(key), key.len());
        if self.keys[home * size..][..size].iter().any(|&word| word != W::default()) {
            self.keys.copy_within(home * size..(home + 1) * size, (home ^ 1) * size);
            self.values[home ^ 1] = self.values[home];
        }
        self.keys[home * size..][..size].copy_from_slice(key);
        self.values[home] = value;
    }
}
