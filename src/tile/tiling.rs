//! How a whole table's sites are ordered and divided.

use std::ops::Range;

use super::cut::Cut;
use crate::graph::Site;

#[derive(Debug)]
pub(crate) struct Tiling {
    /// The label of each site: by group, then by tile, then by block.
    pub labels: Vec<u32>,
    /// Each block's first site, and then the end of the last block.
    pub block_starts: Vec<Site>,
    pub tiles: Vec<Span>,
}

/// Where one tile is, in sites and in blocks.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    /// What its paths start from: a component, or several tiny ones. No move enters or leaves that.
    pub group: Range<Site>,
    pub group_blocks: Range<u32>,
    pub targets: Range<Site>,
    pub target_blocks: Range<u32>,
}

impl Tiling {
    pub fn new() -> Self {
        Self { labels: Vec::new(), block_starts: vec![0], tiles: Vec::new() }
    }

    /// Adds a group, whose labels are in the order of its cut. Returns its first site.
    pub fn push(&mut self, labels: &[u32], cut: &Cut) -> Site {
        let mut site = self.labels.len() as Site;
        let mut block = self.block_starts.len() as u32 - 1;
        let group = site..site + labels.len() as Site;
        let group_blocks = block..block + cut.tiles.iter().map(Vec::len).sum::<usize>() as u32;
        self.labels.extend(labels);
        for sizes in &cut.tiles {
            let first_site = site;
            let first_block = block;
            for size in sizes {
                site += size;
                block += 1;
                self.block_starts.push(site);
            }
            self.tiles.push(Span {
                group: group.clone(),
                group_blocks: group_blocks.clone(),
                targets: first_site..site,
                target_blocks: first_block..block,
            });
        }
        group.start
    }

    #[inline(always)]
    pub fn block(&self, block: u32) -> Range<Site> {
        self.block_starts[block as usize]..self.block_starts[block as usize + 1]
    }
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
