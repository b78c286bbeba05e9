//! Batches with no table. The pairs that share an end share one search, and searches run side by side.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::Questions;
use super::number::{Number, number};
use crate::error::{Error, Result};
use crate::sort::Sort;
use crate::system;
use crate::table::backend::Unstored;

/// So many columns of a matrix are found before they are written into its rows.
const COLUMNS_AT_ONCE: usize = 32;
/// The first moves from one start to every goal take about as long as the searches for this many pairs.
const PAIRS_FOR_ALL_MOVES: usize = 16;

/// The pairs of a batch that have one end in common.
struct Group<'a> {
    is_from_one: bool,
    one: u32,
    /// Their places in the batch, and their other ends.
    places: &'a [usize],
    others: Vec<u32>,
}

impl Questions {
    /// The same questions, whose batches of searches end with [`Error::Cancelled`] once `stop` is set.
    #[doc(hidden)]
    pub fn until(&self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self.clone() }
    }

    fn check_stop(&self) -> Result<()> {
        if self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed)) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Sets each of `out` to what `answer` gives for its pair. A pair goes with its start, if that has more pairs than its goal, and
    /// more than `fewest`.
    fn by_groups<T: Copy + Send>(
        &self,
        (starts, goals): (&[u32], &[u32]),
        fewest: usize,
        out: &mut [T],
        answer: impl Fn(&Group<'_>) -> Result<Vec<T>> + Sync,
    ) -> Result<()> {
        self.check_all("pairs", starts, goals)?;
        let mut places = Vec::from_iter(0..goals.len());
        places.order_by_key(|&at| goals[at]);
        let same_goal = |&one: &usize, &other: &usize| goals[one] == goals[other];
        let (mut by_start, mut by_goal) = (Vec::new(), Vec::new());
        if places.chunk_by(same_goal).nth(1).is_none() {
            by_goal = places;
        } else {
            let mut counts = HashMap::<u32, usize>::new();
            starts.iter().for_each(|&start| *counts.entry(start).or_default() += 1);
            for same in places.chunk_by(same_goal) {
                for &at in same {
                    if counts[&starts[at]] > same.len().max(fewest) { &mut by_start } else { &mut by_goal }
                        .push(at);
                }
            }
            by_start.order_by_key(|&at| starts[at]);
        }
        let from_one =
            by_start.chunk_by(|&one, &other| starts[one] == starts[other]).map(|places| (true, places));
        let groups =
            Vec::from_iter(from_one.chain(by_goal.chunk_by(same_goal).map(|places| (false, places))));
        let answers = system::map_each(groups, |(is_from_one, places)| {
            self.check_stop()?;
            let (ones, others) = if is_from_one { (starts, goals) } else { (goals, starts) };
            let group = Group {
                is_from_one,
                one: ones[places[0]],
                places,
                others: places.iter().map(|&at| others[at]).collect(),
            };
            Ok((group.places, answer(&group).map_err(Error::in_list("pairs", places[0]))?))
        });
        answers.into_iter().try_for_each(|answers: Result<_>| {
            answers.map(|(places, answers)| {
                places.iter().zip(answers).for_each(|(&at, answer)| out[at] = answer)
            })
        })
    }

    pub(super) fn unstored_pairs<T: Number>(
        &self,
        unstored: Unstored<'_>,
        pairs: (&[u32], &[u32]),
        out: &mut [T],
    ) -> Result<()> {
        self.by_groups(pairs, 1, out, |group| {
            distances(unstored, (group.one, group.is_from_one), &group.others)
        })
    }

    pub(super) fn unstored_next(
        &self,
        unstored: Unstored<'_>,
        pairs: (&[u32], &[u32]),
        out: &mut [u32],
    ) -> Result<()> {
        let next = |start: u32, goal| {
            let (state, step) = self.backend.target(goal, Some(&[start]))?.step(start)?;
            Ok(step.map_or(state, |step| step.to))
        };
        // A changed table's shortcuts beat a whole search.
        let fewest = if unstored.edited.is_some() { self.numbering.states() as usize / 64 } else { 0 };
        self.by_groups(
            pairs,
            PAIRS_FOR_ALL_MOVES.max(fewest),
            out,
            |&Group { is_from_one, one, ref others, .. }| {
                if !is_from_one {
                    let goal = self.backend.target(one, Some(others))?;
                    return others
                        .iter()
                        .map(|&start| {
                            goal.step(start).map(|(state, step)| step.map_or(state, |step| step.to))
                        })
                        .collect();
                }
                let stays = self.numbering.states_at(one).next().unwrap_or(one);
                if self.is_closed(self.numbering.goal_at(one)) {
                    return Ok(vec![stays; others.len()]);
                }
                let paths = unstored.search.textbook()?.path_ends_from(one)?;
                let first = |&goal: &u32| match paths[goal as usize] {
                    Some((first, ..)) => Ok(first.to),
                    None if goal == self.numbering.goal_at(one) => next(one, goal),
                    None => Ok(stays),
                };
                others.iter().map(first).collect()
            },
        )
    }

    /// It takes a search for each of the shorter list.
    pub(super) fn unstored_matrix<T: Number>(
        &self,
        unstored: Unstored<'_>,
        starts: &[u32],
        goals: &[u32],
        out: &mut [T],
    ) -> Result<()> {
        self.check_all("goals", &[], goals).and(self.check_all("starts", starts, &[]))?;
        if starts.len() < goals.len() {
            return system::for_each_run(out, goals.len(), |first, row| {
                self.check_stop()?;
                unstored.fan((starts[first / goals.len()], true), goals, usize::MAX, |at, distance| {
                    number(distance).map(|found| row[at] = found)
                })
            });
        }
        for (first, some) in (0..).step_by(COLUMNS_AT_ONCE).zip(goals.chunks(COLUMNS_AT_ONCE)) {
            let column =
                |goal| self.check_stop().and_then(|()| distances::<T>(unstored, (goal, false), starts));
            let columns: Vec<_> = system::map_each(some.into(), column).into_iter().collect::<Result<_>>()?;
            for (start, row) in out.chunks_mut(goals.len()).enumerate() {
                row[first..].iter_mut().zip(&columns).for_each(|(cell, column)| *cell = column[start]);
            }
        }
        Ok(())
    }
}

fn distances<T: Number>(unstored: Unstored<'_>, one: (u32, bool), others: &[u32]) -> Result<Vec<T>> {
    let mut found = Vec::with_capacity(others.len());
    unstored.fan(one, others, usize::MAX, |_, distance| number(distance).map(|number| found.push(number)))?;
    Ok(found)
}
