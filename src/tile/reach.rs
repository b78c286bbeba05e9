//! How many targets are in reach, and how far the farthest is.

use super::lane::Lane;
use crate::graph::Level;

/// What a node can get to, or a pattern from its base.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub nodes: u32,
    /// The level of the farthest; meaningless if there is none.
    pub farthest: Level,
}

impl Reach {
    /// Far enough from the end of the type that a base can be added to it.
    pub const NOTHING: Self = Self { nodes: 0, farthest: Level::MIN / 2 };

    #[inline]
    pub fn of_lanes<L: Lane>(lanes: &[L]) -> Self {
        let mut unreachable = 0;
        let mut largest = L::ZERO;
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
