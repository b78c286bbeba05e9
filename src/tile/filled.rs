//! A tile's levels and parents, in memory.

use std::ops::Range;

use hashbrown::HashMap;

use super::lane::{Lane, LaneVec, Width, with_lane};
use super::patterns::{PatternSet, Patterns};
use super::signatures::BlockTile;
use crate::graph::{Graph, Level, Node, Site};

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
    /// No base is below this. It is 0 unless a step is negative.
    pub baseline: Level,
    /// Meaningless for a node that reaches no target.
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

/// A tile, in the form of the engine that filled it.
#[derive(Clone, Copy)]
pub(crate) enum Filled<'a> {
    Nodes(&'a Tile),
    Blocks(BlockTile<'a>),
}

impl Levels {
    /// Divides every level by `tie_scale`, which drops the count of moves from its low digits.
    /// `divided` is room to work in.
    pub fn remove_ties(&mut self, tie_scale: i64, divided: &mut PatternSet) {
        let scale = tie_scale as u64;
        let found = &self.patterns;
        // A lane carries if its remainder and the base's make a whole. So a pattern divides alike for
        // a range of the base's remainders, which nearly always holds all that it is used with.
        let mut known: Vec<(Range<u64>, u32)> = vec![(0..0, 0); found.len()];
        with_lane!(found.width(), L => {
            divided.reset(found.width(), found.lanes());
            let mut row = vec![LaneVec::FULL; found.stride()];
            for (base, id) in self.bases.iter_mut().zip(&mut self.ids) {
                let remainder = base.rem_euclid(tie_scale) as u64;
                let (remainders, new_id) = &mut known[*id as usize];
                if !remainders.contains(&remainder) {
                    *remainders = 0..scale;
                    for (lane, delta) in bytemuck::cast_slice_mut::<_, L>(&mut row).iter_mut().zip(found.row::<L>(*id)) {
                        *lane = delta.finite().map_or(L::MAX, |delta| {
                            let carries_from = scale - delta % scale;
                            match remainder >= carries_from {
                                true => remainders.start = remainders.start.max(carries_from),
                                false => remainders.end = remainders.end.min(carries_from),
                            }
                            L::clamped(delta / scale + u64::from(remainder >= carries_from))
                        });
                    }
                    *new_id = divided.intern(&row);
                }
                (*base, *id) = (base.div_euclid(tie_scale), *new_id);
            }
        });
        self.baseline = self.baseline.div_euclid(tie_scale);
        divided.swap_out(&mut self.patterns);
    }

    /// Becomes the least levels of each of some sets of `all`'s nodes.
    pub fn take_least_of_each<'a>(&mut self, all: &Self, sets: impl Iterator<Item = &'a [Node]>) {
        let mut patterns = PatternSet::default();
        patterns.reset(Width::U64, all.patterns.lanes());
        let (mut row, unreachable) =
            (vec![LaneVec::FULL; patterns.patterns().stride()], all.patterns.unreachable());
        // The least of some patterns, by each one's id and how far its base is above the least.
        let (mut known, mut key) = (HashMap::<Vec<(u32, u64)>, u32>::new(), Vec::new());
        self.bases.clear();
        self.ids.clear();
        for nodes in sets {
            let reached = nodes.iter().map(|&node| (all.ids[node as usize], all.bases[node as usize]));
            let reached = reached.filter(|&(id, _)| Some(id) != unreachable);
            let least = reached.clone().map(|(_, base)| base).min().unwrap_or(0);
            key.clear();
            key.extend(reached.map(|(id, base)| (id, base.abs_diff(least))));
            self.bases.push(least);
            self.ids.push(*known.entry_ref(&key[..]).or_insert_with(|| {
                row.fill(LaneVec::FULL);
                for &(id, above) in &key {
                    let lanes = bytemuck::cast_slice_mut::<_, u64>(&mut row).iter_mut();
                    with_lane!(all.patterns.width(), L => for (lane, delta) in lanes.zip(all.patterns.row::<L>(id)) {
                        *lane = delta.finite().map_or(*lane, |delta| (delta + above).min(*lane));
                    });
                }
                patterns.intern(&row)
            }));
        }
        patterns.swap_out(&mut self.patterns);
    }

    /// Turns levels that were found over costs with potentials applied into true ones.
    pub fn remove_potentials(&mut self, graph: &Graph) {
        self.baseline = 0;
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
            self.baseline = self.baseline.min(*base);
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
