//! How a whole table's sites are ordered and divided.

use std::ops::Range;

use crate::graph::Site;

#[derive(Debug, Default)]
pub(crate) struct Tiling {
    /// The label of each site: by group, then by tile.
    pub labels: Vec<u32>,
    pub tiles: Vec<Span>,
}

/// Where one tile is.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    /// The run of sites that its paths start from. No move enters or leaves that.
    pub group: Range<Site>,
    pub targets: Range<Site>,
}

impl Span {
    /// The targets, counted from the start of the group.
    pub fn targets_in_group(&self) -> Range<Site> {
        self.targets.start - self.group.start..self.targets.end - self.group.start
    }

    pub fn pairs(&self) -> u64 {
        self.group.len() as u64 * self.targets.len() as u64
    }
}
