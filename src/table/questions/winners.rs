//! Which of a field's goals wins from each start, and the next step towards it.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::batches::check_length;
use super::{AnyField, Questions};
use crate::error::{Error, Result};
use crate::graph::{Level, UNREACHABLE};
use crate::memory::cached;
use crate::search::NO_WINNER;
use crate::search::local::FORWARD;
use crate::sort::Sort;

/// Marks a state that is on a goal, and has its level from that goal's value.
const ARRIVED: u32 = 1 << 31;

/// A field's goals, and what opened it.
pub(super) struct Winners {
    answerer: Questions,
    pub goals: Box<[u32]>,
    /// For each goal, in the field's unit. It is empty if all are 0.
    values: Vec<Level>,
    /// The winner from each state, which takes a pass over the board. A table is asked instead, until that has cost as much.
    of_states: OnceLock<Vec<u32>>,
    lookups: AtomicUsize,
}

impl Winners {
    pub fn new(answerer: &Questions, goals: &[u32], values: Vec<Level>) -> Self {
        Self {
            answerer: answerer.clone(),
            goals: goals.into(),
            values,
            of_states: OnceLock::new(),
            lookups: 0.into(),
        }
    }

    /// Whether one goal's levels are the field's own.
    fn is_single(&self) -> bool {
        self.goals.len() == 1 && self.values.is_empty()
    }

    /// Whether the table should be asked about so many starts.
    fn asks_the_table(&self, starts: usize) -> bool {
        let lookups = starts.saturating_mul(self.goals.len()).min(self.answerer.numbering.states() as usize);
        let is_cheaper = || {
            self.lookups.fetch_add(lookups, Relaxed) + lookups < self.answerer.numbering.states() as usize / 2
        };
        self.answerer.is_stored()
            && self.values.is_empty()
            && self.of_states.get().is_none()
            && (self.is_single() || is_cheaper())
    }
}

impl AnyField {
    /// The place among its [goals](Self::goals) of the one that is nearest from a start, and the first in a tie. `None` where its
    /// level is [`NO_PATH`](Self::NO_PATH).
    ///
    /// With several goals, the first call may take about half as long as a search.
    pub fn nearest(&self, start: u32) -> Result<Option<usize>> {
        self.winner(start, self.winners.asks_the_table(1))
    }

    fn winner(&self, start: u32, asks_the_table: bool) -> Result<Option<usize>> {
        let Winners { answerer, goals, .. } = &*self.winners;
        match self.level(start) {
            UNREACHABLE => Ok(None),
            _ if self.winners.is_single() => Ok(Some(0)),
            _ if asks_the_table => Ok(answerer.nearest_goals(start, goals, 1)?.pop().map(|(index, _)| index)),
            level => {
                let winners = self.winners_of_states()?;
                let best = self.numbering().states_at(start).filter(|&state| self.levels.at(state) == level);
                Ok(best
                    .map(|state| (winners[state as usize] & !ARRIVED) as usize)
                    .min()
                    .filter(|&index| index < goals.len()))
            }
        }
    }

    fn winners_of_states(&self) -> Result<&Vec<u32>> {
        let Winners { answerer, goals, values, of_states, .. } = &*self.winners;
        let roots = (0..).zip(goals).flat_map(|(index, &goal)| {
            let value = values.get(index as usize).copied().unwrap_or(0);
            let has_arrived = move |&state: &u32| {
                value != UNREACHABLE && !answerer.is_closed(goal) && self.levels.at(state) == value
            };
            self.numbering().states_of(goal).filter(has_arrived).map(move |state| (index, state))
        });
        cached(of_states, || {
            let mut winners = answerer.search()?.winners(roots.clone(), &self.levels, self.unit())?;
            roots.filter(|_| !values.is_empty()).for_each(|(_, state)| winners[state as usize] |= ARRIVED);
            Ok(winners)
        })
    }

    /// As [`Questions::next_into`], towards the goal that is [nearest](Self::nearest). Where goals have values, a start stays put
    /// if no move does better than its own.
    pub fn next_into(&self, starts: &[u32], out: &mut [u32]) -> Result<()> {
        check_length("the buffer", out.len(), starts.len())?;
        let (Winners { answerer, goals, values, .. }, numbering) = (&*self.winners, self.numbering());
        let asks_the_table = self.winners.asks_the_table(starts.len());
        // Where a cycle is free, counts of moves break ties, and the field has none.
        let network = if asks_the_table { None } else { answerer.search()?.network_for_moves()? };
        let network = network
            .filter(|network| network.scale.tie_scale == 1)
            .and_then(|network| network.in_units_of(self.unit()));
        let winners =
            if asks_the_table || self.winners.is_single() { &[][..] } else { self.winners_of_states()? };
        let mark = |state: u32| winners.get(state as usize).copied().unwrap_or(0);

        // The goal and the place of each start that the field cannot answer for by itself.
        let mut left = Vec::new();
        for (at, (&start, next)) in starts.iter().zip(&mut *out).enumerate() {
            let Some(winner) = self.winner(start, asks_the_table)? else {
                answerer.check(numbering.goal_at(start)).map_err(Error::in_list("starts", at))?;
                *next = numbering.states_at(start).next().unwrap_or(start);
                continue;
            };
            let leads_there =
                |state, level| self.levels.at(state) == level && mark(state) & !ARRIVED == winner as u32;
            let level = self.level(start);
            *next = numbering.states_at(start).find(|&state| leads_there(state, level)).unwrap_or(start);
            match network {
                _ if !values.is_empty() && mark(*next) != NO_WINNER && mark(*next) & ARRIVED != 0 => {}
                Some(_) if numbering.goal_at(start) == goals[winner] => {}
                Some(network) => {
                    let step = network
                        .hops::<FORWARD>(*next)
                        .find(|hop| leads_there(hop.state, level.wrapping_sub(hop.cost)));
                    *next = step.map_or(*next, |hop| hop.state);
                }
                None => left.push((goals[winner], at)),
            }
        }
        left.order_unstable();
        for same in left.chunk_by(|one, other| one.0 == other.0) {
            let goal = answerer
                .backend
                .target(same[0].0, Some(&Vec::from_iter(same.iter().map(|&(_, at)| starts[at]))))?;
            for &(_, at) in same {
                let (state, step) = goal.step(starts[at])?;
                out[at] = step.map_or(state, |step| step.to);
            }
        }
        Ok(())
    }
}
