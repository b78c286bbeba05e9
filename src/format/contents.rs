//! What a header says, whatever its version.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::graph::Scale;
use crate::limits;
use crate::rules::AnyRules;
use crate::space::Outline;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contents {
    pub outline: Outline,
    pub fingerprint: u64,
    /// The scale of the stored levels.
    pub scale: Scale,
    pub sites: u32,
    pub components: u32,
    /// The sum of the squares of the components' sizes, in sites.
    pub pairs: u64,
    /// Those in the directory, which a compact table does without.
    pub tiles: u32,
    pub part: Option<Part>,
}

/// Marks a file that holds one shard's tiles: every `count`-th, from tile `index - 1`.
/// It is stored as it stands, so its fields never change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub index: u32,
    pub count: u32,
    /// The command that made it, less its `--shard`.
    pub command: String,
}

impl Contents {
    /// With no fingerprint yet, since that takes a pass over the whole board. `components` gives the sites of each.
    pub fn new(
        rules: &AnyRules,
        scale: Scale,
        components: impl ExactSizeIterator<Item = usize> + Clone,
        tiles: u32,
    ) -> Self {
        Self {
            outline: rules.outline(),
            fingerprint: 0,
            scale,
            sites: components.clone().sum::<usize>() as u32,
            components: components.len() as u32,
            pairs: components.map(|sites| (sites as u64).pow(2)).sum(),
            tiles,
            part: None,
        }
    }

    /// The contents of the table that a file is, or is a part of.
    pub fn whole(&self) -> Self {
        Self { part: None, ..self.clone() }
    }

    /// How many tiles this file's directory has.
    pub fn stored_tiles(&self) -> u32 {
        self.tiles_before(self.tiles)
    }

    /// Whether this file holds a tile of the whole table.
    pub fn holds(&self, tile: u32) -> bool {
        self.part.as_ref().is_none_or(|part| tile % part.count == part.index - 1)
    }

    /// How many of a run of the whole table's tiles this file holds.
    pub fn share_of(&self, tiles: &Range<u32>) -> u64 {
        (self.tiles_before(tiles.end) - self.tiles_before(tiles.start)).into()
    }

    fn tiles_before(&self, end: u32) -> u32 {
        self.part.as_ref().map_or(end, |part| end.saturating_sub(part.index - 1).div_ceil(part.count))
    }

    /// The number in the whole table of a tile that this file holds.
    pub fn tile_number(&self, stored: u32) -> u32 {
        self.part.as_ref().map_or(stored, |part| stored * part.count + part.index - 1)
    }

    pub(crate) fn is_possible(&self) -> bool {
        let is_a_share = |part: &Part| {
            (1..=part.count).contains(&part.index) && u64::from(part.count) <= limits::SHARDS.most
        };
        self.sites <= self.outline.numbering().goals()
            && self.components.max(self.tiles) <= self.sites
            && self.pairs <= u64::from(self.sites).pow(2)
            && self.scale.tie_scale >= 1
            && self.part.as_ref().is_none_or(is_a_share)
    }
}
