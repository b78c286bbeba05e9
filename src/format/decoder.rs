//! What each layout of a table must be able to read. The first few operations are its own. The rest have defaults that
//! are right for any layout, and that a layout replaces where it knows a faster way.

use std::ops::RangeInclusive;

use super::body::{Checked, Source};
use super::column::Column;
use super::contents::Contents;
use super::fault::{Damage, Fault};
use super::field_levels::FieldLevels;
use super::sections::Section;
use crate::error::Result;
use crate::graph::{Level, Site, UNREACHABLE};
use crate::space::Numbering;

/// What is asked of a start and a goal. A parent is a kind of move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Layer {
    #[default]
    Levels,
    Parents,
}

/// Where a site is in a table's own order. Sites that lie together have neighbouring addresses.
pub(crate) type Address = u64;

/// A table's sites.
#[derive(Clone, Copy)]
pub(crate) struct Sites<'a> {
    pub numbering: Numbering,
    /// In the table's order.
    pub labels: &'a [u32],
}

/// One end of many pairs. A pair's cell is at its start's `offset` plus its goal's, and a goal's pose is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct End {
    pub address: Address,
    pub pose: u32,
    pub label: u32,
    pub offset: usize,
}

/// Takes a start, some goals, and their values as a base and a delta for each. A delta may be [`UNREACHABLE`].
pub(crate) type PutRun<'a> = &'a mut dyn FnMut(&End, &[End], Level, &[Level]);

/// Takes the levels towards one goal.
pub(crate) trait MapSink {
    /// Whether to unpack a block whose levels lie within these bounds.
    fn wants(&self, _bounds: RangeInclusive<Level>) -> bool {
        true
    }

    /// The level of each pose of some sites, which follow `first` in the table's order.
    fn put(&mut self, first: Site, levels: &[Level]);
}

pub(crate) trait Decoder {
    /// One layer of one goal, found once for any number of starts.
    type Aim<'a>: Clone
    where
        Self: 'a;

    fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault>;

    /// The label of each site, in the table's order.
    fn labels<'a>(&self, source: impl Source<'a>) -> Result<Vec<u32>, Damage>;

    fn has(&self, section: Section) -> bool;

    /// A column of the rules, if the table has it.
    fn column<'a>(&self, source: impl Source<'a>, section: Section) -> Result<Option<Column>, Damage>;

    /// Checks that the sites and the tiles fit together.
    fn check(&self, source: Checked<'_>, contents: &Contents) -> Result<(), Damage>;

    fn aim<'a>(&'a self, source: impl Source<'a>, goal: u32, layer: Layer) -> Result<Self::Aim<'a>, Fault>;

    /// The level or the parent of a start; [`UNREACHABLE`] if it is known to have none.
    fn value<'a>(
        &self,
        source: impl Source<'a>,
        aim: &Self::Aim<'_>,
        start: u32,
        pose: u32,
    ) -> Result<Level, Fault>;

    /// A pair's level by their numbers, if it is at hand. This is inlined into callers' loops, so it leaves all that
    /// is rare, errors included, to `value`.
    #[inline(always)]
    fn quick_level(&self, _: Checked<'_>, _: &Numbering, _start: u32, _goal: u32) -> Option<Level> {
        None
    }

    /// Sets the levels of many pairs, or leaves them all to `value`.
    fn quick_levels(
        &self,
        _: Checked<'_>,
        _: Numbering,
        _: Pairs<'_>,
        _levels: &mut [Level; PAIRS_AT_ONCE],
    ) -> Option<()> {
        None
    }

    /// Hands `step` the parent of a start, then of each label and pose that it returns. Returns the last parent.
    /// Pages may still need their checks.
    fn follow_slowly<'a>(
        &self,
        source: impl Source<'a>,
        aim: &mut Self::Aim<'_>,
        mut start: (u32, u32),
        mut step: impl FnMut(usize) -> Option<(u32, u32)>,
    ) -> Result<usize, Fault> {
        loop {
            let kind = self.value(source, aim, start.0, start.1)? as usize;
            let Some(next) = step(kind) else { return Ok(kind) };
            start = next;
        }
    }

    /// A level that none towards this goal is below.
    fn lower_bound(&self, _: &Self::Aim<'_>) -> Level {
        Level::MIN
    }

    /// Hands over every level towards a goal. Sites that have no path may be left out.
    fn levels_to<'a>(
        &self,
        source: impl Source<'a>,
        sites: Sites<'_>,
        aim: &Self::Aim<'_>,
        sink: &mut dyn MapSink,
    ) -> Result<(), Fault> {
        let mut levels = vec![0; sites.numbering.headings() as usize];
        for (site, &label) in (0..).zip(sites.labels) {
            for (pose, level) in (0..).zip(&mut levels) {
                *level = self.value(source, aim, label, pose)?;
            }
            sink.put(site, &levels);
        }
        Ok(())
    }

    /// Hands over the value of each pair; those with no path may be left out. Both lists must be sorted.
    fn cross<'a>(
        &'a self,
        source: impl Source<'a>,
        layer: Layer,
        starts: &[End],
        goals: &[End],
        put: PutRun<'_>,
    ) -> Result<(), Fault> {
        for goal in goals.chunks(1) {
            let aim = self.aim(source, goal[0].label, layer)?;
            for start in starts {
                put(start, goal, 0, &[self.value(source, &aim, start.label, start.pose)?]);
            }
        }
        Ok(())
    }

    /// Calls `put` with each site whose level from a start is at most `limit`, and that level.
    fn levels_within<'a>(
        &'a self,
        source: impl Source<'a>,
        sites: Sites<'_>,
        start: End,
        limit: Level,
        mut put: impl FnMut(Site, Level),
    ) -> Result<(), Fault> {
        for (site, &label) in (0..).zip(sites.labels) {
            let level =
                self.value(source, &self.aim(source, label, Layer::Levels)?, start.label, start.pose)?;
            if level <= limit && level != UNREACHABLE {
                put(site, level);
            }
        }
        Ok(())
    }

    /// The levels towards the nearest of some goals, if the layout has a smaller form than a value for each state.
    /// Folding them takes most of the time, and speeds each lookup.
    fn field<'a>(
        &'a self,
        _: impl Source<'a>,
        _: Sites<'_>,
        _goals: &[Self::Aim<'a>],
        _folds: bool,
    ) -> Result<Option<FieldLevels>> {
        Ok(None)
    }
}

/// Enough for their reads to overlap, and few enough to stay in the nearest cache.
pub(crate) const PAIRS_AT_ONCE: usize = 32;

/// The numbers of some starts, and of their goals.
pub(crate) type Pairs<'a> = [&'a [u32; PAIRS_AT_ONCE]; 2];
