//! Outcomes by their keys. Each lies just after its key, so that a hit reads one run of memory.

use hashbrown::HashTable;

use super::faces::Key;

/// No key may be the start of another.
#[derive(Debug, Default)]
pub(super) struct Cache {
    words: Vec<u32>,
    /// Each key's hash, and where it starts.
    table: HashTable<(u32, u32)>,
}

/// The table takes some bits from each end of a hash.
#[inline(always)]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Cache {
    /// Where the outcome of a key is.
    #[inline(always)]
    pub fn find(&self, key: &Key) -> Option<usize> {
        let (hash, key) = (key.hash(), key.words());
        let is_key = |&(theirs, at): &(u32, u32)| {
            let stored = self.words[at as usize..].get(..key.len()).filter(|_| theirs == hash);
            stored.is_some_and(|stored| {
                stored.iter().zip(key).fold(0, |differ, (one, other)| differ | one ^ other) == 0
            })
        };
        self.table.find(widened(hash), is_key).map(|&(_, at)| at as usize + key.len())
    }

    /// Adds a new key. Returns where its outcome is.
    pub fn insert(&mut self, key: &Key, outcome: &[u32]) -> usize {
        let entry = (key.hash(), self.words.len() as u32);
        self.table.insert_unique(widened(entry.0), entry, |&(hash, _)| widened(hash));
        self.words.extend_from_slice(key.words());
        self.words.extend_from_slice(outcome);
        self.words.len() - outcome.len()
    }

    /// An outcome, and whatever follows it.
    #[inline(always)]
    pub fn from(&self, at: usize) -> &[u32] {
        &self.words[at..]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words) + self.table.allocation_size()
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.table.clear();
    }
}
