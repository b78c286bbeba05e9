//! Many answers at once, into the caller's buffer. Large batches, and any of several searches, use rayon's current thread pool.

use super::Questions;
use super::number::{Converter, Number, fill};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::{End, Layer, PAIRS_AT_ONCE};
use crate::sort::Sort;
use crate::system;
use crate::table::backend::Stored;

/// What one thread takes at a time: pairs, and cells of a matrix. Each is some tenths of a millisecond.
const PAIRS_IN_A_RUN: usize = 1 << 14;
const CELLS_IN_A_RUN: usize = 1 << 18;
/// A table's batch of no more answers than this stays on the calling thread.
pub const UNSHARED_ANSWERS: usize = PAIRS_IN_A_RUN;

impl Questions {
    /// Sets `out[i]` to the distance from `starts[i]` to `goals[i]`.
    ///
    /// ```
    /// use tablewalk::{Builder, EdgeList};
    ///
    /// let table = Builder::new().to_any_table(&EdgeList::new(2, [(0, 1, 7.into())])?.into())?;
    /// let mut out = [0.0; 2];
    /// table.pairs_into(&[0, 1], &[1, 0], &mut out)?;
    /// assert_eq!(out, [7.0, f64::INFINITY]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn pairs_into<T: Number>(&self, starts: &[u32], goals: &[u32], out: &mut [T]) -> Result<()> {
        check_length("goals", goals.len(), starts.len())?;
        check_length("the buffer", out.len(), starts.len())?;
        let table = match self.backend.either() {
            Ok(table) => table,
            Err(unstored) => return self.unstored_pairs(unstored, (starts, goals), out),
        };
        table.file.body.count(out.len());
        system::for_each_run(out, PAIRS_IN_A_RUN, |first, out| {
            stored_pairs(table, (starts, goals), first, out)
        })
    }

    /// Sets `out[i]` to the state after `starts[i]` on its path to `goals[i]`. At the goal, or with no path, that is
    /// the start itself, in its best heading if it has none.
    ///
    /// ```
    /// use tablewalk::{Builder, EdgeList};
    ///
    /// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 2, 1.into()), (2, 1, 1.into())])?.into())?;
    /// let mut next = [0; 3];
    /// table.next_into(&[0, 1, 2], &[1, 1, 0], &mut next)?;
    /// assert_eq!(next, [2, 1, 2]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn next_into(&self, starts: &[u32], goals: &[u32], out: &mut [u32]) -> Result<()> {
        check_length("goals", goals.len(), starts.len())?;
        check_length("the buffer", out.len(), starts.len())?;
        match self.backend.either() {
            Ok(table) => table.file.body.count(out.len()),
            Err(unstored) => return self.unstored_next(unstored, (starts, goals), out),
        }
        let mut first = 0;
        for same in goals.chunk_by(|one, other| one == other) {
            let goal = self.backend.target(same[0], None).map_err(Error::in_list("pairs", first))?;
            for at in first..first + same.len() {
                let (state, step) = goal.step(starts[at]).map_err(Error::in_list("pairs", at))?;
                out[at] = step.map_or(state, |step| step.to);
            }
            first += same.len();
        }
        Ok(())
    }

    /// Sets `out[i * goals.len() + j]` to the distance from `starts[i]` to `goals[j]`. With no table, it takes a search
    /// for each of the shorter list.
    pub fn matrix_into<T: Number>(&self, starts: &[u32], goals: &[u32], out: &mut [T]) -> Result<()> {
        check_length("the buffer", out.len(), starts.len().saturating_mul(goals.len()))?;
        let table = match self.backend.either() {
            Ok(_) if out.is_empty() => {
                return self.check_all("goals", &[], goals).and(self.check_all("starts", starts, &[]));
            }
            Ok(table) => table,
            Err(unstored) => return self.unstored_matrix(unstored, starts, goals, out),
        };
        let columns = table.goals(goals.iter().copied().zip(0..))?;
        // Rows share the unpacking of patterns, so a run has a good many.
        let rows = CELLS_IN_A_RUN.div_ceil(goals.len()).max(64);
        system::for_each_run(out, rows * goals.len(), |first, out| {
            let first = first / goals.len();
            let rows = starts[first..].iter().copied().zip((0..out.len()).step_by(goals.len()));
            cross_into(table, &table.starts(rows, first)?, &columns, out)
        })
    }

    /// Does [`matrix_into`](Self::matrix_into) in a new buffer. One that memory cannot hold is refused before it is allocated.
    pub fn matrix<T: Number>(&self, starts: &[u32], goals: &[u32]) -> Result<Vec<T>> {
        let mut out = T::buffer(starts.len(), goals.len())?;
        self.matrix_into(starts, goals, &mut out).map(|()| out)
    }

    /// The exact distance from each state to `goal`; `None` for a wall or no path.
    pub fn distances_to(&self, goal: u32) -> Result<Vec<Option<Cost>>> {
        if let Some(table) = self.stored() {
            return table
                .levels_by_state(goal)?
                .into_iter()
                .map(|level| table.scale().distance(level))
                .collect();
        }
        let field = self.field(&[goal])?;
        Ok((0..self.numbering.states()).map(|state| field.distance(state)).collect())
    }

    /// Sets `out[state]` to the distance from each state to `goal`.
    pub fn distances_to_into<T: Number>(&self, goal: u32, out: &mut [T]) -> Result<()> {
        check_length("the buffer", out.len(), self.numbering.states() as usize)?;
        let Some(table) = self.stored() else { return self.field(&[goal])?.distances_into(out) };
        out.fill(T::NO_PATH);
        let mut converter = Converter::new(table.scale());
        table.levels_to(goal, |state, level| out[state] = converter.convert(level))?;
        converter.finish::<T>()
    }

    /// The exact distance from `start` to each goal; `None` for a wall or no path.
    pub fn distances_from(&self, start: u32) -> Result<Vec<Option<Cost>>> {
        if !self.backend.is_usable(self.numbering.goal_at(start))? {
            return Ok(vec![None; self.numbering.goals() as usize]);
        }
        let (levels, scale) = self.backend.levels_from(start)?;
        levels.into_iter().map(|level| scale.distance(level)).collect()
    }

    /// Sets `out[goal]` to the distance from `start` to each goal.
    pub fn distances_from_into<T: Number>(&self, start: u32, out: &mut [T]) -> Result<()> {
        check_length("the buffer", out.len(), self.numbering.goals() as usize)?;
        self.check(self.numbering.goal_at(start))?;
        let Some(table) = self.stored() else { return fill(out, self.distances_from(start)?) };
        cross_into(table, &table.starts([(start, 0)], 0)?, &table.all_goals()?, out)
    }

    /// The `k` goals that are nearest from `start`, nearest first, each as its place in `goals` and its
    /// distance. Those with no path are left out, and ties go to the earlier.
    pub fn nearest_goals(&self, start: u32, goals: &[u32], k: usize) -> Result<Vec<(usize, Cost)>> {
        self.check(self.numbering.goal_at(start))?;
        self.check_all("goals", &[], goals)?;
        self.nearest((start, true), goals, k)
    }

    /// The `k` starts from which `goal` is nearest, in the form of [`nearest_goals`](Self::nearest_goals): which robots to send.
    pub fn nearest_starts(&self, starts: &[u32], goal: u32, k: usize) -> Result<Vec<(usize, Cost)>> {
        self.check(goal).and(self.check_all("starts", starts, &[]))?;
        self.nearest((goal, false), starts, k)
    }

    /// The `k` least distances from one end to some others, or from those to it, each after its index.
    fn nearest(
        &self,
        (one, is_from_one): (u32, bool),
        others: &[u32],
        k: usize,
    ) -> Result<Vec<(usize, Cost)>> {
        let mut found = Vec::with_capacity(others.len());
        let mut put = |index, distance: Option<Cost>| {
            found.extend(distance.map(|distance| (distance, index)));
            Ok(())
        };
        let distance =
            |other| if is_from_one { self.distance(one, other) } else { self.distance(other, one) };
        match self.backend.either() {
            Ok(_) => others.iter().enumerate().try_for_each(|(index, &other)| put(index, distance(other)?)),
            Err(unstored) => unstored.fan((one, is_from_one), others, k, put),
        }?;
        if k < found.len() {
            found.select_nth_unstable(k);
            found.truncate(k);
        }
        found.order_unstable();
        Ok(found.into_iter().map(|(distance, index)| (index, distance)).collect())
    }

    pub(super) fn check_all(&self, list: &'static str, starts: &[u32], goals: &[u32]) -> Result<()> {
        let squares = starts.iter().map(|&start| self.numbering.goal_at(start)).enumerate();
        squares
            .chain(goals.iter().copied().enumerate())
            .try_for_each(|(at, goal)| self.check(goal).map_err(Error::in_list(list, at)))
    }
}

/// Fills `out` for the pairs from `first` on.
fn stored_pairs<T: Number>(
    table: &Stored,
    (starts, goals): (&[u32], &[u32]),
    first: usize,
    out: &mut [T],
) -> Result<()> {
    let mut converter = Converter::new(table.scale());
    for (first, out) in (first..).step_by(PAIRS_AT_ONCE).zip(out.chunks_mut(PAIRS_AT_ONCE)) {
        let mut levels = [0; PAIRS_AT_ONCE];
        let whole = starts[first..].first_chunk().zip(goals[first..].first_chunk());
        if whole.and_then(|(starts, goals)| table.file.quick_levels([starts, goals], &mut levels)).is_none() {
            for (index, level) in (first..).zip(&mut levels[..out.len()]) {
                *level = table.level(starts[index], goals[index]).map_err(Error::in_list("pairs", index))?.1;
            }
        }
        out.iter_mut().zip(levels).for_each(|(slot, level)| *slot = converter.convert(level));
    }
    converter.finish::<T>()
}

fn cross_into<T: Number>(table: &Stored, starts: &[End], goals: &[End], out: &mut [T]) -> Result<()> {
    out.fill(T::NO_PATH);
    let mut converter = Converter::new(table.scale());
    table.file.cross(Layer::Levels, starts, goals, |cell, level| {
        // The poses of a start in any heading share a cell.
        let number = converter.convert(level);
        if number < out[cell] {
            out[cell] = number;
        }
    })?;
    converter.finish::<T>()
}

pub(super) fn check_length(what: &str, found: usize, expected: usize) -> Result<()> {
    let refuse =
        || Error::invalid("length", &found.to_string(), format!("{what} must have {expected} items"));
    (found == expected).then_some(()).ok_or_else(refuse)
}
