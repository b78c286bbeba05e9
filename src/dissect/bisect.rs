//! Choosing one region's cut, by inertial flow (Schild and Sommer, 2015).
//!
//! The units are sorted along a direction, and those at each end are kept apart. The least cut between the ends then
//! finds the doors, bridges and passes that lie between. Of several directions the sparsest cut is kept: the one with the
//! least width / sqrt(first side x second side). All of it is in whole numbers, so every machine cuts alike.

use super::flow::{Role, least_cuts};
use super::units::{BoxPlace, UNSEEN, Units};
use crate::sort::Sort;

/// Each end has at least this share of the nodes, which bounds the depth of the regions.
const END_PERCENT: u64 = 25;

struct Cut {
    is_first: Vec<bool>,
    width: u64,
    /// The product of the two sides' nodes.
    balance: u64,
}

impl Cut {
    fn new(units: &Units, is_first: Vec<bool>) -> Self {
        let (mut width, mut sides) = (0, [0; 2]);
        for (unit, &side) in is_first.iter().enumerate() {
            sides[usize::from(side)] += u64::from(units.weights[unit]);
            width += if side { units.width_across(unit, &is_first).into() } else { 0 };
        }
        Self { is_first, width, balance: sides[0] * sides[1] }
    }

    /// Whether a cut of this width and balance would be no sparser than this one.
    fn matches(&self, width: u64, balance: u64) -> bool {
        u128::from(self.width).pow(2) * u128::from(balance)
            <= u128::from(width).pow(2) * u128::from(self.balance)
    }
}

/// Whether each unit is in the first half. There must be at least two. `boxes` is by their ids, and empty for a graph.
pub(super) fn bisect(units: &Units, boxes: &[BoxPlace]) -> Vec<bool> {
    let mut hops = vec![UNSEEN; units.len()];
    let joined = units.spread(0, &mut hops);
    if joined.len() < units.len() {
        return between_components(units, joined, hops);
    }
    let nodes = units.nodes();
    let lines = directions(units, boxes, joined[joined.len() - 1])
        .into_iter()
        .filter_map(|keys| Line::new(units, keys));
    let lines = Vec::from_iter(lines);
    let mut best: Option<Cut> = None;
    let consider = |best: &mut Option<Cut>, is_first| {
        let cut = Cut::new(units, is_first);
        if !best.as_ref().is_some_and(|best| best.matches(cut.width, cut.balance)) {
            *best = Some(cut);
        }
    };
    // In the open every straight cut is as narrow, and a flow would not find the middle one. These also end most flows early.
    lines.iter().filter_map(Line::straight_cut).for_each(|is_first| consider(&mut best, is_first));
    for line in lines.iter().take_while(|_| units.len() > 2) {
        let is_too_wide = |width| best.as_ref().is_some_and(|best| best.matches(width, nodes * nodes / 4));
        let cuts = least_cuts(units, &line.roles(), is_too_wide);
        cuts.into_iter().flatten().for_each(|is_first| consider(&mut best, is_first));
    }
    best.map_or_else(|| (0..units.len()).map(|unit| unit == 0).collect(), |cut| cut.is_first)
}

/// A cut of no width: each component in turn, largest first, joins the lighter side.
fn between_components(units: &Units, first: Vec<u32>, mut hops: Vec<i32>) -> Vec<bool> {
    let mut components = vec![first];
    for unit in 0..units.len() {
        if hops[unit] == UNSEEN {
            components.push(units.spread(unit as u32, &mut hops));
        }
    }
    let weight =
        |members: &[u32]| members.iter().map(|&unit| u64::from(units.weights[unit as usize])).sum::<u64>();
    components.sort_by_cached_key(|members| std::cmp::Reverse(weight(members)));
    let (mut is_first, mut sides) = (vec![false; units.len()], [0; 2]);
    for members in components {
        let side = sides[1] <= sides[0];
        sides[usize::from(side)] += weight(&members);
        members.into_iter().for_each(|unit| is_first[unit as usize] = side);
    }
    is_first
}

/// For each direction, how far along it each unit is. `far` is a unit at the edge.
fn directions(units: &Units, boxes: &[BoxPlace], far: u32) -> Vec<Vec<i32>> {
    let hops_from = |unit: u32| {
        let mut hops = vec![UNSEEN; units.len()];
        let farthest = units.spread(unit, &mut hops).pop().unwrap_or(unit);
        (hops, farthest)
    };
    let between =
        |one: &[i32], other: &[i32]| Vec::from_iter(one.iter().zip(other).map(|(one, other)| one - other));
    let (west, opposite) = hops_from(far);
    let (east, _) = hops_from(opposite);
    if !boxes.is_empty() {
        let along = |axes: BoxPlace| {
            let key = |place: BoxPlace| (0..3).map(|axis| axes[axis] * place[axis]).sum();
            Vec::from_iter(units.ids.iter().map(|&id| key(boxes[id as usize])))
        };
        // Hops follow a winding map where no straight line does.
        let lines = [[0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 1], [0, 1, -1]].map(along);
        return lines.into_iter().chain([between(&west, &east)]).collect();
    }
    let aside = (0..units.len()).max_by_key(|&unit| west[unit].min(east[unit])).unwrap_or(0);
    let (north, opposite) = hops_from(aside as u32);
    let (south, _) = hops_from(opposite);
    vec![between(&west, &east), between(&north, &south), between(&north, &west), between(&north, &east)]
}

/// The units in order along one direction.
struct Line {
    keys: Vec<i32>,
    order: Vec<u32>,
    /// The nodes up to and with each unit of `order`.
    totals: Vec<u64>,
}

impl Line {
    /// `None` if all are at one place.
    fn new(units: &Units, keys: Vec<i32>) -> Option<Self> {
        keys.iter().find(|&&key| key != keys[0])?;
        let mut sorted = Vec::from_iter((0..).zip(&keys).map(|(unit, &key)| i64::from(key) << 32 | unit));
        sorted.order_unstable();
        let order = Vec::from_iter(sorted.into_iter().map(|both| both as u32));
        let totals = order.iter().scan(0, |total, &unit| {
            *total += u64::from(units.weights[unit as usize]);
            Some(*total)
        });
        Some(Self { totals: totals.collect(), order, keys })
    }

    fn nodes(&self) -> u64 {
        self.totals[self.totals.len() - 1]
    }

    fn key_at(&self, rank: usize) -> i32 {
        self.keys[self.order[rank] as usize]
    }

    /// The most even cut across the line, if it leaves each side enough.
    fn straight_cut(&self) -> Option<Vec<bool>> {
        let smaller_side = |&rank: &usize| self.totals[rank].min(self.nodes() - self.totals[rank]);
        let gaps = (0..self.order.len() - 1).filter(|&rank| self.key_at(rank) != self.key_at(rank + 1));
        let last = gaps
            .max_by_key(smaller_side)
            .filter(|rank| 100 * smaller_side(rank) >= END_PERCENT * self.nodes())?;
        Some(self.keys.iter().map(|&key| key <= self.key_at(last)).collect())
    }

    /// The ends have straight edges, unless they would then meet.
    fn roles(&self) -> Vec<Role> {
        let end = self.nodes() * END_PERCENT / 100;
        let low = self.totals.partition_point(|&total| total < end).min(self.order.len() - 2);
        let high = self
            .totals
            .partition_point(|&total| total <= self.nodes() - end)
            .clamp(low + 1, self.order.len() - 1);
        let (low_key, high_key) = (self.key_at(low), self.key_at(high));
        let mut roles = vec![Role::Between; self.order.len()];
        for (rank, &unit) in self.order.iter().enumerate() {
            let is_level_with = |key| low_key < high_key && self.keys[unit as usize] == key;
            if rank <= low || is_level_with(low_key) {
                roles[unit as usize] = Role::Source;
            } else if rank >= high || is_level_with(high_key) {
                roles[unit as usize] = Role::Sink;
            }
        }
        roles
    }
}
