//! Many distances at once, into the caller's buffer. Large batches use rayon's current thread pool.

use super::answerer::Answerer;
use super::number::{Converter, Number};
use super::table::AnyTable;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::{Goal, Layer, MapSink, Start};
use crate::graph::{Level, Site, UNREACHABLE};
use crate::system;

/// What one thread takes at a time: pairs, and cells of a matrix. Each is some tenths of a millisecond.
const PAIRS_IN_A_RUN: usize = 1 << 14;
const CELLS_IN_A_RUN: usize = 1 << 18;

/// Enough for their reads to overlap, and few enough to stay in the nearest cache.
const PAIRS_AT_ONCE: usize = 32;

impl AnyTable {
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
        self.file.body.count(out.len());
        system::for_each_run(out, PAIRS_IN_A_RUN, |first, out| {
            let mut converter = Converter::new(self.file.contents.scale);
            for (first, out) in (first..).step_by(PAIRS_AT_ONCE).zip(out.chunks_mut(PAIRS_AT_ONCE)) {
                let mut levels = [0; PAIRS_AT_ONCE];
                let whole = starts[first..].first_chunk().zip(goals[first..].first_chunk());
                if whole
                    .and_then(|(starts, goals)| self.file.quick_levels(starts, goals, &mut levels))
                    .is_none()
                {
                    for (index, level) in (first..).zip(&mut levels[..out.len()]) {
                        *level = self
                            .level(starts[index], goals[index])
                            .map_err(Error::in_list("pairs", index))?;
                    }
                }
                out.iter_mut().zip(levels).for_each(|(slot, level)| *slot = converter.convert(level));
            }
            converter.finish::<T>()
        })
    }

    /// Sets `out[i * goals.len() + j]` to the distance from `starts[i]` to `goals[j]`.
    pub fn matrix_into<T: Number>(&self, starts: &[u32], goals: &[u32], out: &mut [T]) -> Result<()> {
        check_length("the buffer", out.len(), starts.len().saturating_mul(goals.len()))?;
        let columns = self.goals_at(goals.iter().copied().zip(0..), "goals")?;
        if out.is_empty() {
            return self.starts_at(starts.iter().map(|&start| (start, 0)), 0).map(drop);
        }
        // Rows share the unpacking of patterns, so a run has a good many.
        let rows = CELLS_IN_A_RUN.div_ceil(goals.len()).max(64);
        system::for_each_run(out, rows * goals.len(), |first, out| {
            let rows = starts[first / goals.len()..].iter().copied().zip((0..out.len()).step_by(goals.len()));
            self.cross_into(&self.starts_at(rows, first / goals.len())?, &columns, out)
        })
    }

    /// The same in a new buffer. One that memory cannot hold is refused before it is allocated.
    pub fn matrix<T: Number>(&self, starts: &[u32], goals: &[u32]) -> Result<Vec<T>> {
        let mut out = T::buffer(starts.len(), goals.len())?;
        self.matrix_into(starts, goals, &mut out).map(|()| out)
    }

    /// Sets `out[state]` to the distance from each state to `goal`.
    pub fn distances_to_into<T: Number>(&self, goal: u32, out: &mut [T]) -> Result<()> {
        check_length("the buffer", out.len(), self.numbering().states() as usize)?;
        out.fill(T::NO_PATH);
        let mut converter = Converter::new(self.file.contents.scale);
        self.levels_to(goal, |state, level| out[state] = converter.convert(level))?;
        converter.finish::<T>()
    }

    /// Sets `out[goal]` to the distance from `start` to each goal.
    pub fn distances_from_into<T: Number>(&self, start: u32, out: &mut [T]) -> Result<()> {
        check_length("the buffer", out.len(), self.numbering().goals() as usize)?;
        self.check(self.numbering().goal_at(start))?;
        self.cross_into(&self.starts_at([(start, 0)], 0)?, &self.all_goals()?, out)
    }

    /// The exact distance from each state to `goal`; `None` for a wall or no path.
    pub fn distances_to(&self, goal: u32) -> Result<Vec<Option<Cost>>> {
        self.levels_by_state(goal)?
            .into_iter()
            .map(|level| self.file.contents.scale.distance(level))
            .collect()
    }

    pub(super) fn levels_by_state(&self, goal: u32) -> Result<Vec<Level>> {
        let mut levels = vec![UNREACHABLE; self.numbering().states() as usize];
        self.levels_to(goal, |state, level| levels[state] = level).map(|()| levels)
    }

    /// The exact distance from `start` to each goal; `None` for a wall or no path.
    pub fn distances_from(&self, start: u32) -> Result<Vec<Option<Cost>>> {
        self.levels_from(start)?.into_iter().map(|level| self.file.contents.scale.distance(level)).collect()
    }

    pub(super) fn levels_from(&self, start: u32) -> Result<Vec<Level>> {
        self.check(self.numbering().goal_at(start))?;
        let starts = self.starts_at([(start, 0)], 0)?;
        let mut levels = vec![UNREACHABLE; self.numbering().goals() as usize];
        self.file.cross(Layer::Levels, &starts, &self.all_goals()?, |goal, level| {
            levels[goal] = level.min(levels[goal])
        })?;
        Ok(levels)
    }

    /// The `k` goals that are nearest from `start`, nearest first, each as its place in `goals` and its
    /// distance. Those with no path are left out, and ties go to the earlier.
    pub fn nearest_goals(&self, start: u32, goals: &[u32], k: usize) -> Result<Vec<(usize, Cost)>> {
        self.check(self.numbering().goal_at(start))?;
        self.nearest("goals", goals, k, |goal| self.level(start, goal))
    }

    /// The same for the `k` starts from which `goal` is nearest: which robots to send.
    pub fn nearest_starts(&self, starts: &[u32], goal: u32, k: usize) -> Result<Vec<(usize, Cost)>> {
        let goal = self.goal(goal)?;
        self.nearest("starts", starts, k, |start| Ok(goal.best(start)?.1))
    }

    fn nearest(
        &self,
        list: &'static str,
        places: &[u32],
        k: usize,
        level: impl Fn(u32) -> Result<Level>,
    ) -> Result<Vec<(usize, Cost)>> {
        let mut found = Vec::with_capacity(places.len());
        for (index, &place) in places.iter().enumerate() {
            let distance =
                self.file.contents.scale.distance(level(place).map_err(Error::in_list(list, index))?)?;
            found.extend(distance.map(|distance| (distance, index)));
        }
        Ok(least_of(found, k))
    }

    /// Calls `put` with states and their levels towards `goal`. Some that have no path are left out.
    #[inline]
    pub(crate) fn levels_to(&self, goal: u32, put: impl FnMut(usize, Level)) -> Result<()> {
        let labels = self.labels()?;
        let poses = self.numbering().headings() as usize;
        self.file
            .levels_to(goal, labels, &mut Scatter { labels, poses, put })
            .map_err(|fault| self.file.error(fault))
    }

    fn cross_into<T: Number>(&self, starts: &[Start], goals: &[Goal], out: &mut [T]) -> Result<()> {
        out.fill(T::NO_PATH);
        let mut converter = Converter::new(self.file.contents.scale);
        self.file.cross(Layer::Levels, starts, goals, |cell, level| {
            // The poses of a start in any heading share a cell.
            let number = converter.convert(level);
            if number < out[cell] {
                out[cell] = number;
            }
        })?;
        converter.finish::<T>()
    }

    /// Starts with the offsets of their cells, ready for `cross`. The first is entry `first` of its list.
    pub(crate) fn starts_at(
        &self,
        starts: impl IntoIterator<Item = (u32, usize)>,
        first: usize,
    ) -> Result<Vec<Start>> {
        let numbering = self.numbering();
        let mut found = Vec::new();
        for (index, (start, offset)) in (first..).zip(starts) {
            let address = self.file.address(numbering.goal_at(start));
            let address = address.map_err(|fault| Error::in_list("starts", index)(self.file.error(fault)))?;
            found.extend(numbering.poses_of(start).map(|pose| Start { address, pose, offset }));
        }
        found.sort_unstable();
        Ok(found)
    }

    /// The same for goals.
    pub(crate) fn goals_at(
        &self,
        goals: impl IntoIterator<Item = (u32, usize)>,
        list: &'static str,
    ) -> Result<Vec<Goal>> {
        let goal = |(index, (label, offset))| {
            let address = self
                .file
                .address(label)
                .map_err(|fault| Error::in_list(list, index)(self.file.error(fault)))?;
            Ok(Goal { address, label, offset })
        };
        let mut found: Vec<Goal> = goals.into_iter().enumerate().map(goal).collect::<Result<_>>()?;
        found.sort_unstable();
        Ok(found)
    }

    fn all_goals(&self) -> Result<Vec<Goal>> {
        self.goals_at(self.labels()?.iter().map(|&label| (label, label as usize)), "goals")
    }
}

/// Hands each level of a block to its state.
struct Scatter<'a, F> {
    labels: &'a [u32],
    poses: usize,
    put: F,
}

impl<F: FnMut(usize, Level)> MapSink for Scatter<'_, F> {
    fn put(&mut self, first: Site, levels: &[Level]) {
        let labels = self.labels.get(first as usize..).unwrap_or_default();
        if self.poses == 1 {
            return scatter(labels, levels, &mut self.put);
        }
        for (&label, levels) in labels.iter().zip(levels.chunks_exact(self.poses)) {
            (label as usize * self.poses..).zip(levels).for_each(|(state, &level)| (self.put)(state, level));
        }
    }
}

/// As an argument of its own, `put` is known not to be changed by what it writes, and stays in registers.
#[inline(never)]
fn scatter(labels: &[u32], levels: &[Level], put: &mut impl FnMut(usize, Level)) {
    labels.iter().zip(levels).for_each(|(&label, &level)| put(label as usize, level));
}

pub(in crate::table) fn check_length(what: &str, found: usize, expected: usize) -> Result<()> {
    let refuse =
        || Error::invalid("length", &found.to_string(), format!("{what} must have {expected} items"));
    (found == expected).then_some(()).ok_or_else(refuse)
}

/// The `k` least of some distances and their places, as places and distances.
pub(super) fn least_of(mut found: Vec<(Cost, usize)>, k: usize) -> Vec<(usize, Cost)> {
    if k < found.len() {
        found.select_nth_unstable(k);
        found.truncate(k);
    }
    found.sort_unstable();
    found.into_iter().map(|(distance, index)| (index, distance)).collect()
}
