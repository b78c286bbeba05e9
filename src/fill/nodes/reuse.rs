//! Keeping patterns and memos from one tile for the next.
//!
//! What a visit makes of a neighbourhood does not depend on the tile. On an open board, whole tiles are
//! all alike, so a later one finds nearly every visit in the memo. Among walls too few are alike to pay
//! for the room that old patterns take in the cache.

use super::task::Task;
use crate::graph::Level;
use crate::tile::Width;

/// All that a memo's outcomes depend on, besides their keys.
#[derive(Debug, PartialEq)]
pub(super) struct Terms {
    lanes: usize,
    widths: [Width; 2],
    word_bits: [u32; 2],
    costs: Vec<Level>,
    costs_back: Vec<Option<u64>>,
}

impl Terms {
    /// `None` for a sweep that is not to be reused.
    pub fn of(task: &Task, word_bits: u32) -> Option<Self> {
        Some(Self {
            costs_back: task.keys.filter(|_| task.is_kept)?.costs_back.clone(),
            costs: task.out.shared_costs()?.to_vec(),
            lanes: task.lanes(),
            widths: [task.width, task.parent_width],
            word_bits: [word_bits, task.rise_bits],
        })
    }
}
