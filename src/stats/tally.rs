//! One thread's running totals over the tiles that it has seen.

use super::histogram::Histogram;
use super::lattice::TwoCosts;
use crate::error::Result;
use crate::graph::{Level, Node};
use crate::tile::{Lane, Levels, with_lane};

/// What one node can get to, itself aside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub nodes: u32,
    /// The level of the farthest; meaningless if there is none.
    pub farthest: Level,
}

impl Reach {
    /// Far enough from the end of the type that a base can be added to it.
    pub const NOTHING: Self = Self { nodes: 0, farthest: Level::MIN / 2 };

    fn of_lanes<L: Lane>(lanes: &[L]) -> Self {
        let (mut unreachable, mut largest) = (0, L::ZERO);
        for &lane in lanes {
            unreachable += u16::from(lane == L::MAX);
            largest = largest.max(if lane == L::MAX { L::ZERO } else { lane });
        }
        match lanes.len() as u32 - u32::from(unreachable) {
            0 => Self::NOTHING,
            nodes => Self { nodes, farthest: largest.into() as Level },
        }
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { nodes: self.nodes.wrapping_add(other.nodes), farthest: self.farthest.max(other.farthest) }
    }
}

#[derive(Debug)]
pub(super) struct Tally {
    /// Counts each target's level from itself too.
    pub histogram: Histogram,
    pub targets: u64,
    /// For each node of the table.
    pub reach: Vec<Reach>,
}

impl Tally {
    pub fn new(nodes: usize, two_costs: Option<TwoCosts>) -> Self {
        Self { histogram: Histogram::new(two_costs), targets: 0, reach: vec![Reach::NOTHING; nodes] }
    }

    /// Adds a tile of the component that starts at `first_node`.
    pub fn add(&mut self, levels: &Levels, first_node: Node) -> Result<()> {
        self.targets += levels.patterns.lanes() as u64;
        with_lane!(levels.patterns.width(), L => {
            let (lowest, highest) = fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => self.add_reach::<L>(levels, first_node));
            self.histogram.add::<L>(levels, lowest, highest)
        })
    }

    /// Returns bounds on the tile's bases and levels.
    #[inline(always)]
    fn add_reach<L: Lane>(&mut self, levels: &Levels, first_node: Node) -> (Level, Level) {
        let by_pattern: Vec<Reach> = levels.patterns.rows::<L>().map(Reach::of_lanes).collect();
        let totals = &mut self.reach[first_node as usize..][..levels.ids.len()];
        let (mut lowest, mut highest) = (0, 0);
        for (node, ((total, &id), &base)) in totals.iter_mut().zip(&levels.ids).zip(&levels.bases).enumerate()
        {
            let mut reach = by_pattern[id as usize];
            (lowest, highest) = (lowest.min(base), highest.max(base + reach.farthest.max(0)));
            let own_lane = node.wrapping_sub(levels.first_target as usize);
            if own_lane < levels.patterns.lanes() {
                let lanes = levels.patterns.row::<L>(id);
                reach = Reach::of_lanes(&lanes[..own_lane]).and(Reach::of_lanes(&lanes[own_lane + 1..]));
            }
            *total = total.and(Reach { farthest: base + reach.farthest, ..reach });
        }
        (lowest, highest)
    }
}
