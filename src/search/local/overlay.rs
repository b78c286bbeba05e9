//! The steps of changed rules: the unchanged ones, but near each change. Making it takes time only for the changes.

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::MAX_SUM;
use super::bound::Bound;
use super::differences::Differences;
use super::pages::List;
use super::steps::Steps;
use crate::cost::Cost;
use crate::graph::Level;
use crate::rules::{Edits, Move, Wrap};
use crate::space::{Hop, Numbering, Prices};

/// A value for a few of many numbers. Finding that a number has none takes one bit.
#[derive(Debug)]
pub(super) struct Sparse<T> {
    bits: Vec<u64>,
    pub values: HashMap<u32, T>,
}

impl<T> Sparse<T> {
    pub fn new(values: HashMap<u32, T>) -> Self {
        let mut bits = vec![0; values.keys().max().map_or(0, |&last| last as usize / 64 + 1)];
        values.keys().for_each(|&key| bits[key as usize / 64] |= 1 << (key % 64));
        Self { bits, values }
    }

    #[inline(always)]
    pub fn has(&self, key: u32) -> bool {
        self.bits.get(key as usize / 64).is_some_and(|word| word >> (key % 64) & 1 == 1)
    }
}

/// Costs and levels are in one unit that serves the old rules and the new.
#[derive(Debug)]
pub(crate) struct Overlay {
    pub steps: Arc<Steps>,
    pub numbering: Numbering,
    pub unit: Cost,
    /// What one of the unchanged rules' units is worth.
    pub factor: Level,
    /// No step costs less, and no shortest path more.
    pub least_cost: Level,
    pub longest: Level,
    edits: Arc<Edits>,
    prices: Prices,
    /// The hops from each pose of each label whose steps a change might alter.
    pub(super) near: Sparse<OnceLock<Vec<Vec<Hop>>>>,
    differences: OnceLock<Differences>,
    bound: OnceLock<Option<Bound>>,
}

impl Overlay {
    /// `None` for a piece that slides, whose steps are too many to list, or if a sum could be too large.
    pub fn new(steps: Arc<Steps>, edits: Arc<Edits>) -> Option<Self> {
        let (rules, numbering) = (&*steps.rules, steps.numbering);
        if rules.as_board().is_some_and(|rules| rules.piece().moves().iter().any(Move::slides)) {
            return None;
        }
        let (prices, factor) = steps.prices.after(rules, &edits)?;
        let [least_cost, most_cost] = prices.bounds();
        let longest = most_cost.max(least_cost.checked_neg()?).checked_mul(numbering.states().into())?;
        prices.unit.times(longest).filter(|_| longest < MAX_SUM)?;

        let sites = || edits.sites.keys().copied();
        let mut near = rules
            .as_board()
            .map_or_else(|| sites().collect(), |rules| steps.stepper.squares_around(rules, sites()));
        near.extend(sites().flat_map(|label| steps.edges_into(label)).map(|&[from, _]| from));
        near.extend(edits.edges.keys());
        let near = Sparse::new(near.into_iter().map(|label| (label, OnceLock::new())).collect());
        let (unit, (differences, bound)) = (prices.unit, Default::default());
        Some(Self {
            steps,
            numbering,
            unit,
            factor,
            least_cost,
            longest,
            edits,
            prices,
            near,
            differences,
            bound,
        })
    }

    /// In priority order.
    #[inline(always)]
    pub fn out(&self, state: u32) -> List<'_> {
        if self.near.has(self.numbering.split(state).0) {
            self.changed_out(state)
        } else {
            self.unchanged_out(state)
        }
    }

    #[inline(always)]
    pub(super) fn unchanged_out(&self, state: u32) -> List<'_> {
        List { factor: self.factor, ..self.steps.out(state) }
    }

    #[cold]
    fn changed_out(&self, state: u32) -> List<'_> {
        let (label, pose) = self.numbering.split(state);
        let by_pose = self.near.values[&label].get_or_init(|| {
            let (rules, mut by_pose) = (&*self.steps.rules, Vec::new());
            let is_open = self.edits.sites.get(&label).map_or(rules.has_site(label), Option::is_some);
            let put = &mut |_, hops: &[Hop]| by_pose.push(hops.to_vec());
            self.steps.stepper.hops(
                (rules, &self.edits, &self.prices),
                is_open.then_some(label).into_iter(),
                put,
            );
            by_pose
        });
        List { origin: 0, hops: by_pose.get(pose as usize).map_or(&[], Vec::as_slice), factor: 1 }
    }

    #[inline(always)]
    pub fn entering(&self, state: u32) -> List<'_> {
        let changed = &self.differences().entering;
        match changed.has(state) {
            true => List { origin: 0, hops: &changed.values[&state], factor: 1 },
            false => List { factor: self.factor, ..self.steps.entering(state) },
        }
    }

    /// The first call compares the steps near every change.
    #[inline(always)]
    pub fn differences(&self) -> &Differences {
        self.differences.get_or_init(|| Differences::of(self))
    }

    /// Whether the changes can have made or broken a cycle of zero cost.
    pub fn may_alter_free_cycles(&self) -> bool {
        let has_free_step =
            |state| self.out(state).iter().chain(self.unchanged_out(state).iter()).any(|hop| hop.cost == 0);
        // Across a joined edge, a step may land where it starts, and such a step is not listed.
        self.steps.outline.board().is_some_and(|board| board.topology.wrap != Wrap::None)
            || self.near.values.keys().flat_map(|&label| self.numbering.states_of(label)).any(has_free_step)
    }

    /// `None` for a graph, across joined edges, or if a step goes somewhere for nothing.
    pub(super) fn bound(&self) -> Option<&Bound> {
        let make = || {
            let (steps, prices) = (&self.steps, &self.prices);
            let topology =
                Some(steps.outline.board()?.topology).filter(|topology| topology.wrap == Wrap::None)?;
            let leaps = steps.stepper.by_pose.iter().flat_map(|moves| moves.iter().enumerate());
            let leaps = leaps.map(|(kind, (each, _))| {
                ([each.offset.0, each.offset.1].map(i64::from), prices.least_of(kind))
            });
            let old_edges = steps.edge_offsets().iter().map(|&(offset, cost)| (offset, cost * self.factor));
            let new_edges = self.edits.edges.iter().flat_map(|(&from, edges)| {
                edges.iter().filter_map(move |&(to, cost)| {
                    Some((steps.offset(from, to), cost?.in_units_of(self.unit)?))
                })
            });
            Bound::new(topology, leaps.chain(old_edges).chain(new_edges))
        };
        self.bound.get_or_init(make).as_ref()
    }
}
