//! A table's own steps by states, in both directions. They are made once, for all its changes.

use std::sync::{Mutex, PoisonError};

use super::lists::Lists;
use crate::cost::Cost;
use crate::error::Result;
use crate::graph::{Level, components};
use crate::rules::AnyRules;

/// The level where there is no path. A few of them can be added without overflow.
pub(super) const FAR: Level = 1 << 60;

#[derive(Debug)]
pub(super) struct Steps {
    pub unit: Cost,
    pub lists: Lists,
    pub least_cost: Level,
    pub most_cost: Level,
    /// For each label, the lowest in its component. A wall is a component of its own.
    pub components: Vec<u32>,
    spare: Mutex<Vec<Scratch>>,
}

impl Steps {
    /// `None` for a piece that slides, whose steps are too many to list.
    pub fn of(rules: &AnyRules) -> Result<Option<Self>> {
        let graph = rules.graph_in_runs(3, usize::MAX)?;
        if graph.hops.has_slides()
            || u32::try_from(2 * (graph.hops.landings.len() + graph.hops.links.len())).is_err()
        {
            return Ok(None);
        }
        let numbering = rules.numbering();
        let mut leaders = Vec::from_iter(0..numbering.goals());
        for members in components(&graph) {
            let label = |site: u32| graph.labels[site as usize];
            members.iter().for_each(|&site| leaders[label(site) as usize] = label(members[0]));
        }
        let (unit, hops) = rules.hops_from(&graph.labels)?;
        let costs = hops.iter().map(|(_, hop)| hop.cost);
        Ok(Some(Self {
            unit,
            lists: Lists::new(numbering.states(), &hops),
            least_cost: costs.clone().min().unwrap_or(1),
            most_cost: costs.max().unwrap_or(1),
            components: leaders,
            spare: Mutex::default(),
        }))
    }

    /// Lends a scratch in which no state is set.
    pub fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let lent = spare().pop();
        let states = self.lists.states();
        let mut scratch = lent.unwrap_or_else(|| Scratch { flipped: vec![0; states], set: Vec::new() });
        let outcome = work(&mut scratch);
        scratch.set.drain(..).for_each(|state| scratch.flipped[state as usize] = 0);
        spare().push(scratch);
        outcome
    }
}

/// A level for some states. Using it takes time only for those.
#[derive(Debug)]
pub(super) struct Scratch {
    /// Each level with its bits flipped, so that fresh memory has none.
    flipped: Vec<Level>,
    /// The states that have one, in the order that they got it.
    pub set: Vec<u32>,
}

impl Scratch {
    #[inline(always)]
    pub fn get(&self, state: u32) -> Option<Level> {
        Some(!self.flipped[state as usize]).filter(|&level| level >= 0)
    }

    /// The level must not be negative.
    #[inline(always)]
    pub fn put(&mut self, state: u32, level: Level) {
        if std::mem::replace(&mut self.flipped[state as usize], !level) == 0 {
            self.set.push(state);
        }
    }
}
