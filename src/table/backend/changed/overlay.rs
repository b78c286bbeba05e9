//! The steps of changed rules: a table's own, but for the few states whose steps differ.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::cost::{Cost, common_unit};
use crate::graph::Level;
use crate::limits::MAX_LEVEL;
use crate::rules::{AnyRules, Edits};
use crate::space::{Hop, Numbering};
use crate::table::backend::lists::List;
use crate::table::backend::steps::{FAR, Steps};

/// New lists of hops, for some states.
#[derive(Debug)]
struct Replaced {
    /// A bit for each state.
    is_replaced: Vec<u64>,
    lists: HashMap<u32, Vec<Hop>>,
}

impl Replaced {
    fn new(states: u32, lists: HashMap<u32, Vec<Hop>>) -> Self {
        let mut is_replaced = vec![0; states.div_ceil(64) as usize];
        lists.keys().for_each(|&state| is_replaced[state as usize / 64] |= 1 << (state % 64));
        Self { is_replaced, lists }
    }

    #[inline(always)]
    fn has(&self, state: u32) -> bool {
        self.is_replaced.get(state as usize / 64).is_some_and(|word| word >> (state % 64) & 1 == 1)
    }

    #[inline(always)]
    fn over<'a>(&'a self, stored: List<'a>, factor: Level, state: u32) -> impl Iterator<Item = Hop> + 'a {
        let (list, factor) = if self.has(state) { (self.list(state), 1) } else { (stored, factor) };
        list.scaled(factor)
    }

    #[cold]
    fn list(&self, state: u32) -> List<'_> {
        List { origin: 0, hops: &self.lists[&state] }
    }
}

/// Costs and levels are in one unit that serves the old rules and the new. None is negative.
#[derive(Debug)]
pub(in crate::table::backend) struct Overlay {
    pub steps: Arc<Steps>,
    pub numbering: Numbering,
    pub unit: Cost,
    /// What one of the table's units is worth, and the most of those that a level can be.
    pub factor: Level,
    highest: Level,
    out: Replaced,
    into: Replaced,
    /// The steps that are new or cheaper, each after its start.
    pub added: Vec<(u32, Hop)>,
    /// The states that have lost a step, or have one that is dearer.
    pub losers: Vec<u32>,
    /// Whether a step costs nothing, so that levels alone may not tell which path is the answer.
    pub has_free_steps: bool,
}

impl Overlay {
    /// `None` if a step is negative, or a sum could be too large.
    pub fn new(steps: Arc<Steps>, rules: &AnyRules, edits: &Edits) -> Option<Self> {
        let numbering = rules.numbering();
        let mut near = rules.labels_around(edits.sites.keys().copied());
        let entering = edits
            .sites
            .keys()
            .flat_map(|&label| numbering.states_of(label))
            .flat_map(|state| steps.lists.entering(state).scaled(1));
        near.extend(entering.map(|hop| numbering.goal_at(hop.state)));
        near.extend(edits.edges.iter().map(|&(from, ..)| from));
        near.sort_unstable();
        near.dedup();
        let open = Vec::from_iter(near.iter().copied().filter(|&label| rules.has_site(label)));
        let (new_unit, new_hops) = rules.hops_from(&open).ok()?;
        let (unit, factors) = common_unit(&[steps.unit, new_unit]).ok()?;
        let (factor, new_factor) = (factors[0], factors[1]);
        let new_costs = new_hops.iter().map(|(_, hop)| hop.cost.saturating_mul(new_factor));
        let least_cost = new_costs.clone().fold(steps.least_cost, Level::min);
        let most_cost = new_costs.fold(steps.most_cost.checked_mul(factor)?, Level::max);
        let longest =
            most_cost.checked_mul(numbering.states().into()).filter(|&longest| longest < MAX_LEVEL)?;
        unit.times(longest).filter(|_| least_cost >= 0)?;

        let (mut out, mut added, mut losers) = (HashMap::new(), Vec::new(), Vec::new());
        let mut rest = new_hops.iter().peekable();
        for label in near {
            let mut new_list = |state| {
                let hops = std::iter::from_fn(|| rest.next_if(|&&(from, _)| from == state));
                (state, Vec::from_iter(hops.map(|&(_, hop)| Hop { cost: hop.cost * new_factor, ..hop })))
            };
            let lists = Vec::from_iter(numbering.states_of(label).map(&mut new_list));
            let old_list = |state| steps.lists.out(state).scaled(factor);
            if lists.iter().all(|(state, new)| old_list(*state).eq(new.iter().copied())) {
                continue;
            }
            for (state, new) in lists {
                added.extend(unmatched(&new, old_list(state)).map(|hop| (state, hop)));
                let has_lost =
                    unmatched(&Vec::from_iter(old_list(state)), new.iter().copied()).next().is_some();
                losers.extend(has_lost.then_some(state));
                out.insert(state, new);
            }
        }
        let mut into: HashMap<u32, Vec<Hop>> = HashMap::new();
        for (&from, new) in &out {
            let kept = |&to: &u32| {
                Vec::from_iter(
                    steps.lists.entering(to).scaled(factor).filter(|hop| !out.contains_key(&hop.state)),
                )
            };
            steps
                .lists
                .out(from)
                .scaled(1)
                .for_each(|hop| _ = into.entry(hop.state).or_insert_with_key(kept));
            new.iter().for_each(|hop| {
                into.entry(hop.state).or_insert_with_key(kept).push(Hop { state: from, ..*hop })
            });
        }
        let [out, into] = [out, into].map(|lists| Replaced::new(numbering.states(), lists));
        let (highest, has_free_steps) = (MAX_LEVEL / factor, least_cost == 0);
        Some(Self { steps, numbering, unit, factor, highest, out, into, added, losers, has_free_steps })
    }

    /// In priority order.
    #[inline(always)]
    pub fn out(&self, state: u32) -> impl Iterator<Item = Hop> {
        self.out.over(self.steps.lists.out(state), self.factor, state)
    }

    #[inline(always)]
    pub fn entering(&self, state: u32) -> impl Iterator<Item = Hop> {
        self.into.over(self.steps.lists.entering(state), self.factor, state)
    }

    /// Whether the steps of any pose on this state's square are not the table's.
    #[inline(always)]
    pub fn differs_at(&self, state: u32) -> bool {
        self.out.has(state)
    }

    /// A count of the table's units as a level. What only a forged table could hold is no path.
    #[inline(always)]
    pub fn level(&self, units: Level) -> Level {
        if (0..=self.highest).contains(&units) { units * self.factor } else { FAR }
    }
}

/// The hops for which none of the `others` goes to the same state as cheaply.
fn unmatched(hops: &[Hop], others: impl Iterator<Item = Hop>) -> impl Iterator<Item = Hop> {
    let mut others = Vec::from_iter(others.map(|hop| (hop.state, hop.cost)));
    others.sort_unstable();
    hops.iter().copied().filter(move |hop| {
        let cheapest = others.get(others.partition_point(|&(state, _)| state < hop.state));
        !cheapest.is_some_and(|&(state, cost)| state == hop.state && cost <= hop.cost)
    })
}
