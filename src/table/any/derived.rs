//! The rest of a table's questions, for any answerer. A table answers each in its own faster way.

use super::answerer::Answerer;
use super::batches::{check_length, least_of};
use super::next::by_goal;
use super::number::{Number, misfit};
use super::table::Place;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::space::AnyStep;

/// Returns a table's own answer, if the answerer is one.
macro_rules! try_table {
    ($answerer:ident.$($call:tt)*) => {
        if let Some(table) = $answerer.as_table() {
            return table.$($call)*;
        }
    };
}

fn number<T: Number>(distance: Option<Cost>) -> Result<T> {
    distance.map_or(Ok(T::NO_PATH), |distance| T::from_cost(distance).ok_or_else(|| misfit::<T>(distance)))
}

fn fill<T: Number>(out: &mut [T], distances: Vec<Option<Cost>>) -> Result<()> {
    check_length("the buffer", out.len(), distances.len())?;
    out.iter_mut().zip(distances).try_for_each(|(slot, distance)| number(distance).map(|found| *slot = found))
}

fn nearest(
    places: &[u32],
    k: usize,
    distance: impl Fn(u32) -> Result<Option<Cost>>,
) -> Result<Vec<(usize, Cost)>> {
    let found = places
        .iter()
        .enumerate()
        .filter_map(|(at, &place)| Some(distance(place).transpose()?.map(|found| (found, at))));
    Ok(least_of(found.collect::<Result<_>>()?, k))
}

/// Each is as [`AnyTable`](crate::AnyTable)'s method of the same name.
impl dyn Answerer + '_ {
    /// The cost of the shortest path, or `None` if there is none.
    pub fn distance(&self, from: u32, to: u32) -> Result<Option<Cost>> {
        try_table!(self.distance(from, to));
        match self.as_changed() {
            Some(changed) => changed.distance(from, to),
            None => Ok(self.route(from, to)?.map(|route| route.distance)),
        }
    }

    /// Writes the states of the shortest path for as long as `states` has room, and returns how many there are.
    pub fn path_into(&self, from: u32, to: u32, states: &mut [u32]) -> Result<usize> {
        try_table!(self.path_into(from, to, states));
        let Some(route) = self.route(from, to)? else { return Ok(0) };
        states.iter_mut().zip(route.states()).for_each(|(slot, state)| *slot = state);
        Ok(route.steps.len() + 1)
    }

    /// The first move of the shortest path; `None` if there is no path, or no need to move.
    pub fn next_move(&self, from: u32, to: u32) -> Result<Option<AnyStep>> {
        try_table!(self.next_move(from, to));
        Ok(self.route(from, to)?.and_then(|route| route.steps.first().copied()))
    }

    /// Each legal move from a state, with its cost, in priority order.
    pub fn moves_from(&self, state: u32) -> Result<Vec<(AnyStep, Cost)>> {
        let is_closed = self.is_closed(self.numbering().goal_at(state));
        if is_closed { Ok(Vec::new()) } else { self.search()?.moves_from(state) }
    }

    /// Every first move that is on a shortest path, in priority order.
    pub fn best_moves(&self, from: u32, to: u32) -> Result<Vec<AnyStep>> {
        try_table!(self.best_moves(from, to));
        let Some(route) = self.route(from, to)?.filter(|route| !route.steps.is_empty()) else {
            return Ok(Vec::new());
        };
        let rest = self.field(&[to])?;
        let is_best = |&(step, cost): &(AnyStep, Cost)| {
            rest.distance(step.to).and_then(|rest| rest.checked_add(cost)) == Some(route.distance)
        };
        Ok(self.moves_from(route.start)?.into_iter().filter(is_best).map(|(step, _)| step).collect())
    }

    /// The start that has this name: see [`Place`].
    pub fn find_start(&self, name: &str) -> Result<u32> {
        match (self.as_table(), self.numbering().size()) {
            (Some(table), _) => name.start_in(table),
            (_, Some(_)) => {
                self.numbering().start(self.numbering().notation(false, &self.markers()?).pose(name)?)
            }
            _ => self.find(name),
        }
    }

    /// Whether a number is a node's, or an open square's.
    pub fn is_open(&self, goal: u32) -> Result<bool> {
        try_table!(self.is_open(goal));
        Ok(self.check(goal).is_ok() && !self.is_closed(goal))
    }

    /// The number of each node or open square, rising.
    pub fn open_goals(&self) -> Result<Vec<u32>> {
        try_table!(self.open_goals());
        Ok(self.search()?.graph().labels.clone())
    }

    /// Sets `out[i]` to the distance from `starts[i]` to `goals[i]`. A search is made for each different goal.
    pub fn pairs_into<T: Number>(&self, starts: &[u32], goals: &[u32], out: &mut [T]) -> Result<()> {
        try_table!(self.pairs_into(starts, goals, out));
        check_length("goals", goals.len(), starts.len())?;
        check_length("the buffer", out.len(), starts.len())?;
        self.check_all("pairs", starts, goals)?;
        for same_goal in by_goal(goals).chunk_by(|&a, &b| goals[a] == goals[b]) {
            let distance = self.distances_of(goals[same_goal[0]], same_goal.len())?;
            same_goal
                .iter()
                .try_for_each(|&at| number(distance(starts[at])?).map(|found| out[at] = found))?;
        }
        Ok(())
    }

    /// Sets `out[i * goals.len() + j]` to the distance from `starts[i]` to `goals[j]`. A search is made for each of
    /// the shorter list.
    pub fn matrix_into<T: Number>(&self, starts: &[u32], goals: &[u32], out: &mut [T]) -> Result<()> {
        try_table!(self.matrix_into(starts, goals, out));
        check_length("the buffer", out.len(), starts.len().saturating_mul(goals.len()))?;
        self.check_all("goals", &[], goals).and(self.check_all("starts", starts, &[]))?;
        if starts.len() < goals.len() && !self.prefers_single_questions(goals.len()) {
            return starts.iter().zip(out.chunks_mut(goals.len())).try_for_each(|(&start, row)| {
                let distances = self.distances_from(start)?;
                fill(row, goals.iter().map(|&goal| distances[goal as usize]).collect())
            });
        }
        for (column, &goal) in goals.iter().enumerate() {
            let distance = self.distances_of(goal, starts.len())?;
            for (&start, row) in starts.iter().zip(out.chunks_mut(goals.len())) {
                row[column] = number(distance(start)?)?;
            }
        }
        Ok(())
    }

    /// Sets `out[state]` to the distance from each state to `goal`.
    pub fn distances_to_into<T: Number>(&self, goal: u32, out: &mut [T]) -> Result<()> {
        try_table!(self.distances_to_into(goal, out));
        fill(out, self.distances_to(goal)?)
    }

    /// Sets `out[goal]` to the distance from `start` to each goal.
    pub fn distances_from_into<T: Number>(&self, start: u32, out: &mut [T]) -> Result<()> {
        try_table!(self.distances_from_into(start, out));
        fill(out, self.distances_from(start)?)
    }

    /// The `k` goals that are nearest from `start`, each as its place in `goals` and its distance.
    pub fn nearest_goals(&self, start: u32, goals: &[u32], k: usize) -> Result<Vec<(usize, Cost)>> {
        try_table!(self.nearest_goals(start, goals, k));
        self.check(self.numbering().goal_at(start)).and(self.check_all("goals", &[], goals))?;
        let all =
            (!self.prefers_single_questions(goals.len())).then(|| self.distances_from(start)).transpose()?;
        nearest(goals, k, |goal| {
            all.as_ref().map_or_else(|| self.distance(start, goal), |all| Ok(all[goal as usize]))
        })
    }

    /// The same for the `k` starts from which `goal` is nearest.
    pub fn nearest_starts(&self, starts: &[u32], goal: u32, k: usize) -> Result<Vec<(usize, Cost)>> {
        try_table!(self.nearest_starts(starts, goal, k));
        self.check(goal).and(self.check_all("starts", starts, &[]))?;
        nearest(starts, k, self.distances_of(goal, starts.len())?)
    }

    /// Whether a change has closed a square or a node.
    pub(crate) fn is_closed(&self, goal: u32) -> bool {
        self.as_changed().is_some_and(|changed| changed.closes(goal))
    }

    fn prefers_single_questions(&self, count: usize) -> bool {
        self.as_changed().is_some_and(|changed| changed.prefers_single_questions(count))
    }

    /// A way to ask so many distances to one goal.
    fn distances_of(&self, goal: u32, count: usize) -> Result<impl Fn(u32) -> Result<Option<Cost>>> {
        let field = (!self.prefers_single_questions(count)).then(|| self.field(&[goal])).transpose()?;
        Ok(move |start| {
            field.as_ref().map_or_else(|| self.distance(start, goal), |field| Ok(field.distance(start)))
        })
    }

    fn check_all(&self, list: &'static str, starts: &[u32], goals: &[u32]) -> Result<()> {
        let squares = starts.iter().map(|&start| self.numbering().goal_at(start)).enumerate();
        squares
            .chain(goals.iter().copied().enumerate())
            .try_for_each(|(at, goal)| self.check(goal).map_err(Error::in_list(list, at)))
    }
}
