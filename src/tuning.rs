//! The thresholds and budgets of a build. Tests lower them, so that a small board meets what otherwise only a large
//! one does.

/// None changes an answer, and only `dictionary_bytes` changes a table's bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// In a component of no more blocks than this, most are near every tile, and the block engine gains nothing.
    pub min_blocks: usize,
    /// Whether the block engine leaves a table to the node engine once its misses cost more than its hits save.
    pub gives_up: bool,
    /// What one thread's block engine may remember for all tiles, and for the families of them.
    pub shared_memo_bytes: usize,
    pub family_memo_bytes: usize,
    /// The node engine drops its dead patterns once all of them take this much memory.
    pub pattern_bytes: usize,
    /// A dictionary is written out, and a new one begun, once it takes this much memory.
    pub dictionary_bytes: usize,
    /// Statistics count the blocks that they have seen once so many differ.
    pub uncounted_blocks: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            min_blocks: 48,
            gives_up: true,
            shared_memo_bytes: 48 << 20,
            family_memo_bytes: 64 << 20,
            pattern_bytes: 32 << 20,
            dictionary_bytes: 64 << 20,
            uncounted_blocks: 1 << 19,
        }
    }
}

#[cfg(test)]
impl Tuning {
    pub const SMALL: Self = Self {
        min_blocks: 4,
        gives_up: false,
        shared_memo_bytes: 256 << 10,
        family_memo_bytes: 256 << 10,
        pattern_bytes: 32 << 10,
        dictionary_bytes: 48 << 10,
        uncounted_blocks: 1 << 10,
    };
}
