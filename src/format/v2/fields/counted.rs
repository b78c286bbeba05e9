//! A field on its way to being opened.

use std::sync::Arc;

use crate::format::field_levels::ByClasses;

/// A field by classes, and how many each block has: none if it is in another group than the goal.
pub(super) struct Counted {
    pub levels: ByClasses,
    pub class_counts: Arc<[u16]>,
}

impl Counted {
    /// The values of a block's classes.
    pub fn values_of(&self, block: usize) -> &[i64] {
        &self.levels.values[self.levels.records[block][1] as usize..][..self.class_counts[block].into()]
    }
}
