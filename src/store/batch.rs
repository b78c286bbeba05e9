//! Some tiles on their way from a worker to the writer.

use super::interning::InternedTile;

/// A few interned tiles. A batch's memory is reused.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// The first `used` of these.
    tiles: Vec<InternedTile>,
    used: usize,
}

impl Batch {
    /// How many may wait for each thread, so that one slow tile does not hold up the others.
    pub const AHEAD: usize = 16;

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.tiles.iter().map(InternedTile::bytes).sum()
    }

    /// Room for one more tile.
    pub(super) fn push(&mut self) -> &mut InternedTile {
        self.used += 1;
        self.tiles.resize_with(self.used.max(self.tiles.len()), Default::default);
        &mut self.tiles[self.used - 1]
    }

    /// Hands over its tiles, and is then empty.
    pub(super) fn take(&mut self) -> &mut [InternedTile] {
        &mut self.tiles[..std::mem::take(&mut self.used)]
    }
}
