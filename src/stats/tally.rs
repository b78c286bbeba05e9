//! One thread's running totals over the tiles that it has seen.

use super::histogram::Histogram;
use super::signatures::SignatureTally;
use super::tiles::Reducer;
use crate::error::Result;
use crate::graph::{Graph, Level, Site};
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{BlockPools, BlockTile, Lane, Levels, Reach, Span, Tiling, with_lane};
use crate::tuning::Tuning;

#[derive(Debug)]
pub(super) struct Tally {
    poses: usize,
    /// Counts each node's level to its own site too. `None` if only eccentricities are wanted.
    pub histogram: Option<Histogram>,
    /// The levels from each target to itself. With negative costs and headings, they need not be 0.
    pub own_levels: Vec<Level>,
    /// For each node of the table, its own site aside.
    pub reach: Vec<Reach>,
    blocks: SignatureTally,
    most_uncounted: usize,
}

impl Tally {
    pub fn new(graph: &Graph, histogram: Option<Histogram>, tuning: Tuning) -> Self {
        Self {
            poses: graph.poses as usize,
            histogram,
            own_levels: Vec::new(),
            reach: vec![Reach::NOTHING; graph.len()],
            blocks: SignatureTally::default(),
            most_uncounted: tuning.uncounted_blocks,
        }
    }

    /// Returns bounds on the tile's bases and levels.
    #[inline(always)]
    fn add_reach<L: Lane>(&mut self, levels: &Levels, first_site: Site) -> (Level, Level) {
        let by_pattern: Vec<Reach> = levels.patterns.rows::<L>().map(Reach::of_lanes).collect();
        let totals = &mut self.reach[first_site as usize * self.poses..][..levels.ids.len()];
        let (mut lowest, mut highest) = (0, 0);
        for (node, ((total, &id), &base)) in totals.iter_mut().zip(&levels.ids).zip(&levels.bases).enumerate()
        {
            let mut reach = by_pattern[id as usize];
            (lowest, highest) = (lowest.min(base), highest.max(base + reach.farthest.max(0)));
            let among_targets = node.wrapping_sub(levels.first_target as usize * self.poses);
            if among_targets < levels.patterns.lanes() * self.poses {
                let lanes = levels.patterns.row::<L>(id);
                let own_lane = among_targets / self.poses;
                self.own_levels.extend(lanes[own_lane].finite().map(|delta| base + delta as Level));
                reach = Reach::of_lanes(&lanes[..own_lane]).and(Reach::of_lanes(&lanes[own_lane + 1..]));
            }
            *total = total.and(Reach { farthest: base + reach.farthest, ..reach });
        }
        (lowest, highest)
    }
}

impl Reducer for Tally {
    fn add_nodes(&mut self, levels: &Levels, first_site: Site) -> Result<()> {
        with_lane!(levels.patterns.width(), L => {
            let (lowest, highest) = vectorised!(InstructionSet::new(), _simd => self.add_reach::<L>(levels, first_site));
            let Some(histogram) = &mut self.histogram else { return Ok(()) };
            histogram.cover(lowest, highest);
            histogram.add::<L>(levels)
        })
    }

    fn add_blocks(&mut self, tile: BlockTile, tiling: &Tiling, span: &Span) -> Result<()> {
        self.blocks.add(tile, tiling, span, &mut self.reach, self.poses);
        self.own_levels.extend(std::iter::repeat_n(0, span.targets.len() * self.poses));
        let is_full = self.histogram.is_some() && self.blocks.add_uses(tile) >= self.most_uncounted;
        if is_full { self.flush(tile.pools) } else { Ok(()) }
    }

    fn flush(&mut self, pools: &BlockPools) -> Result<()> {
        self.histogram.as_mut().map_or(Ok(()), |histogram| self.blocks.count_uses(pools, histogram))
    }

    fn finish(&mut self, tiling: &Tiling) {
        self.blocks.share_out(tiling, &mut self.reach, self.poses);
    }
}
