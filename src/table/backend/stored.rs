//! Answers from a table's file, by numbers.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::searched::Searched;

use super::trail::Trail;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::{Damage, End, Fault, FieldLevels, Layer, MapSink, TableFile};
use crate::graph::{Level, Scale, Site, UNREACHABLE};
use crate::memory::cached;
use crate::rules::AnyRules;
use crate::sort::Sort;

/// Merging the fields of so many goals takes about as long as one search.
const GOALS_FOR_A_SEARCH: usize = 48;

pub(crate) struct Stored {
    pub file: TableFile,
    /// Each of these is made when a question first needs it.
    rules: OnceLock<Arc<AnyRules>>,
    search: OnceLock<Arc<Searched>>,
}

impl Stored {
    pub fn new(file: TableFile) -> Result<Self> {
        let (rules, search) = Default::default();
        Ok(Self { file: file.whole()?, rules, search })
    }

    #[inline(always)]
    pub fn scale(&self) -> Scale {
        self.file.contents.scale
    }

    /// They are kept only if a search or a change has needed them.
    pub fn rules(&self) -> Result<Cow<'_, AnyRules>> {
        self.rules
            .get()
            .map_or_else(|| self.file.rules().map(Cow::Owned), |rules| Ok(Cow::Borrowed(&**rules)))
    }

    pub fn shared_rules(&self) -> Result<&Arc<AnyRules>> {
        cached(&self.rules, || self.file.rules().map(Arc::new))
    }

    pub fn search(&self) -> Result<&Arc<Searched>> {
        let search = || {
            let search = Searched::new(self.shared_rules()?.clone()).map_err(Error::in_stored_rules)?;
            // Searches and the table must count in one unit.
            if search.steps.prices.unit == self.scale().unit {
                Ok(search.into())
            } else {
                Err(Damage::Header.into())
            }
        };
        cached(&self.search, search)
    }

    /// Whether the table gives the field of so many goals sooner than a search would.
    pub fn merges_quickly(&self, goals: usize) -> bool {
        goals <= GOALS_FOR_A_SEARCH
    }

    /// The state that a start stands for, and its level.
    #[inline(always)]
    pub fn level(&self, start: u32, goal: u32) -> Result<(u32, Level)> {
        match self.file.quick_level(start, goal) {
            Some(level) => Ok((start, level)),
            None => self.level_slowly(start, goal),
        }
    }

    #[cold]
    #[inline(never)]
    fn level_slowly(&self, start: u32, goal: u32) -> Result<(u32, Level)> {
        self.best_pose(start, |label, pose| self.file.level(label, pose, goal))
    }

    /// The best of the states that a start stands for, and its level.
    #[inline(never)]
    pub fn best_pose(
        &self,
        start: u32,
        level: impl Fn(u32, u32) -> Result<Level, Fault>,
    ) -> Result<(u32, Level)> {
        let (numbering, scale) = (self.file.numbering, self.scale());
        let label = numbering.goal_at(start);
        let mut best = None;
        for pose in numbering.poses_of(start) {
            let level = level(label, pose).map_err(|fault| self.file.error(fault))?;
            if best.is_none_or(|(_, known)| scale.units(level) < scale.units(known)) {
                best = Some((numbering.state(label, pose), level));
            }
        }
        Ok(best.unwrap_or((start, UNREACHABLE)))
    }

    /// The state that a path starts from, its cost, and its moves.
    #[inline(always)]
    pub(in crate::table) fn trail(&self, from: u32, to: u32) -> Result<Option<(u32, Cost, Trail<'_>)>> {
        let (start, level) = self.level(from, to)?;
        let Some(distance) = self.file.contents.scale.distance(level)? else { return Ok(None) };
        let parents = self.file.towards(to, Layer::Parents).map_err(|fault| self.file.error(fault))?;
        Ok(Some((start, distance, Trail::new(&self.file, parents, start, to))))
    }

    /// Calls `put` with states and their levels towards `goal`. Some that have no path are left out.
    #[inline]
    pub fn levels_to(&self, goal: u32, put: impl FnMut(usize, Level)) -> Result<()> {
        let (labels, poses) = (self.file.labels()?, self.file.numbering.headings() as usize);
        self.file.levels_to(goal, &mut Scatter { labels, poses, put })
    }

    pub fn levels_by_state(&self, goal: u32) -> Result<Vec<Level>> {
        let mut levels = vec![UNREACHABLE; self.file.numbering.states() as usize];
        self.levels_to(goal, |state, level| levels[state] = level).map(|()| levels)
    }

    /// In whole units. Folding takes most of the time, and speeds each lookup.
    pub fn field(&self, goals: &[u32], folds: bool) -> Result<FieldLevels> {
        let plainly = || {
            FieldLevels::least_of(
                self.scale(),
                goals.iter().map(|&goal| self.levels_by_state(goal)),
                self.file.numbering.states(),
            )
        };
        self.file.field(goals, folds)?.map_or_else(plainly, Ok)
    }

    /// For each goal.
    pub fn levels_from(&self, start: u32) -> Result<Vec<Level>> {
        let mut levels = vec![UNREACHABLE; self.file.numbering.goals() as usize];
        let (starts, goals) = (self.starts([(start, 0)], 0)?, self.all_goals()?);
        self.file
            .cross(Layer::Levels, &starts, &goals, |goal, level| levels[goal] = level.min(levels[goal]))?;
        Ok(levels)
    }

    /// It takes a read for each tile, and otherwise follows the size of the answer.
    pub fn levels_within(&self, start: u32, limit: Level) -> Result<Vec<(u32, Level)>> {
        let (numbering, labels, mut found) = (self.file.numbering, self.file.labels()?, Vec::new());
        for pose in numbering.poses_of(start) {
            let start = self.end(numbering.goal_at(start), pose, 0)?;
            self.file.levels_within(start, limit, |site, level| found.push((site, level)))?;
        }
        for (site, _) in &mut found {
            *site = *labels.get(*site as usize).ok_or(Damage::Id)?;
        }
        Ok(found)
    }

    pub fn end(&self, label: u32, pose: u32, offset: usize) -> Result<End> {
        Ok(End {
            address: self.file.address(label).map_err(|fault| self.file.error(fault))?,
            pose,
            label,
            offset,
        })
    }

    /// Starts with the offsets of their cells, ready to be crossed with goals. The first is entry `first` of its list.
    pub fn starts(&self, starts: impl IntoIterator<Item = (u32, usize)>, first: usize) -> Result<Vec<End>> {
        let numbering = self.file.numbering;
        let mut found = Vec::new();
        for (index, (start, offset)) in (first..).zip(starts) {
            let end =
                self.end(numbering.goal_at(start), 0, offset).map_err(Error::in_list("starts", index))?;
            found.extend(numbering.poses_of(start).map(|pose| End { pose, ..end }));
        }
        found.order_unstable();
        Ok(found)
    }

    /// Goals with the offsets of their cells, ready to be crossed with starts.
    pub fn goals(&self, goals: impl IntoIterator<Item = (u32, usize)>) -> Result<Vec<End>> {
        let goal =
            |(index, (label, offset))| self.end(label, 0, offset).map_err(Error::in_list("goals", index));
        let mut found: Vec<End> = goals.into_iter().enumerate().map(goal).collect::<Result<_>>()?;
        found.order_unstable();
        Ok(found)
    }

    pub fn all_goals(&self) -> Result<Vec<End>> {
        self.goals(self.file.labels()?.iter().map(|&label| (label, label as usize)))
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
