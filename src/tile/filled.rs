//! A tile's levels and parents, in memory.

use super::lane::{Lane, Width, with_lane};
use super::patterns::Patterns;
use crate::graph::{Graph, Level, Site};

/// How much of a tile to fill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    Levels,
    LevelsAndParents,
}

/// The level from every node of a component to each of a tile's targets.
#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {
    /// The target in lane 0. The others follow it in order.
    pub first_target: Site,
    /// 0 for a node that reaches no target.
    pub bases: Vec<Level>,
    pub ids: Vec<u32>,
    /// What each lane adds to the base. A lane at its maximum is unreachable.
    pub patterns: Patterns,
}

/// The first move from every node of a component towards each of a tile's targets.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parents {
    pub ids: Vec<u32>,
    /// Kinds of move; 0 where there is no move to make.
    pub patterns: Patterns,
}

/// Patterns are numbered by first use, so every way of filling a tile gives the same one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tile {
    pub levels: Levels,
    pub parents: Parents,
}

impl Levels {
    /// Turns levels that were found over costs with potentials applied into true ones.
    pub fn remove_potentials(&mut self, graph: &Graph) {
        if !graph.has_negative_steps() {
            return;
        }
        // True level = found level + potential(node) - potential(target). Measuring the targets
        // from the highest of them keeps every lane non-negative.
        let of_targets =
            (self.first_target..).take(self.patterns.lanes()).map(|target| graph.goal_potential(target));
        let highest = of_targets.clone().max().unwrap_or(0);
        for (node, base) in (0..).zip(&mut self.bases) {
            *base += graph.potential(node) - highest;
        }
        let found = std::mem::take(&mut self.patterns);
        self.patterns.reset(Width::U64, found.lanes());
        self.patterns.resize(found.len());
        for id in 0..found.len() as u32 {
            let lanes = self.patterns.row_mut::<u64>(id).iter_mut().zip(of_targets.clone());
            with_lane!(found.width(), L => for ((lane, potential), delta) in lanes.zip(found.row::<L>(id)) {
                *lane = delta.finite().map_or(u64::MAX, |delta| delta + highest.abs_diff(potential));
            });
        }
    }
}
