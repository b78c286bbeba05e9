//! Many questions about one goal.

use std::fmt;

use super::walk::AnyWalk;
use crate::cost::Cost;
use crate::error::Result;
use crate::format::{Fault, Layer, TableFile, Towards};
use crate::graph::{Level, UNREACHABLE};
use crate::space::AnyStep;
use crate::table::trail::Trail;

/// One goal of a table, looked up once for any number of starts. It is cheap to make and to copy.
///
/// ```
/// use tablewalk::{Builder, EdgeList};
///
/// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 1, 2.into()), (1, 2, 3.into())])?.into())?;
/// let goal = table.goal(2)?;
/// assert_eq!([goal.distance(0)?, goal.distance(1)?], [Some(5.into()), Some(3.into())]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct AnyGoal<'a> {
    file: &'a TableFile,
    label: u32,
    levels: Towards<'a>,
    parents: Towards<'a>,
}

impl<'a> AnyGoal<'a> {
    #[inline(always)]
    pub(super) fn new(file: &'a TableFile, label: u32) -> Result<Self> {
        let levels = file.towards(label, Layer::Levels).map_err(|fault| file.error(fault))?;
        let parents = file.towards(label, Layer::Parents).map_err(|fault| file.error(fault))?;
        Ok(Self { file, label, levels, parents })
    }

    /// The cost of the shortest path from a start, or `None` if there is none.
    #[inline]
    pub fn distance(&self, from: u32) -> Result<Option<Cost>> {
        let (_, level) = self.best(from)?;
        self.file.contents.scale.distance(level)
    }

    /// The first move from a start; `None` if there is no path, or no need to move.
    pub fn next_move(&self, from: u32) -> Result<Option<AnyStep>> {
        match self.best(from)? {
            (_, UNREACHABLE) => Ok(None),
            (state, _) => Ok(Trail::new(self.file, self.parents, state, self.label).first()?),
        }
    }

    /// The state after that move, or else the one that the start stands for.
    #[inline]
    pub(super) fn next_state(&self, from: u32) -> Result<u32> {
        match self.best(from)? {
            (state, UNREACHABLE) => Ok(state),
            (state, _) => Ok(Trail::new(self.file, self.parents, state, self.label)
                .first()?
                .map_or(state, |step| step.to)),
        }
    }

    /// The shortest path from a start, move by move, or `None` if there is none.
    #[inline]
    pub fn walk(&self, from: u32) -> Result<Option<AnyWalk<'a>>> {
        let (state, level) = self.best(from)?;
        let walk =
            |distance| AnyWalk::new(state, distance, Trail::new(self.file, self.parents, state, self.label));
        Ok(self.file.contents.scale.distance(level)?.map(walk))
    }

    /// The kind of move that is stored for a state.
    pub(in crate::table) fn parent(&self, state: u32) -> Result<u32> {
        let (label, pose) = self.file.numbering.split(state);
        Ok(self.parents.value(label, pose).map_err(|fault| self.file.error(fault))? as u32)
    }

    /// The state that a start stands for, and its level.
    #[inline(always)]
    pub(in crate::table) fn best(&self, start: u32) -> Result<(u32, Level)> {
        let (label, pose) = self.file.numbering.split(start);
        match self.levels.value(label, pose) {
            Ok(level) => Ok((start, level)),
            Err(_) => best_pose(self.file, start, |label, pose| self.levels.value(label, pose)),
        }
    }
}

/// The best of the states that a start stands for, and its level.
#[inline(never)]
pub(super) fn best_pose(
    file: &TableFile,
    start: u32,
    level: impl Fn(u32, u32) -> Result<Level, Fault>,
) -> Result<(u32, Level)> {
    let numbering = file.numbering;
    let scale = file.contents.scale;
    let label = numbering.goal_at(start);
    let mut best = None;
    for pose in numbering.poses_of(start) {
        let level = level(label, pose).map_err(|fault| file.error(fault))?;
        if best.is_none_or(|(_, known)| scale.units(level) < scale.units(known)) {
            best = Some((numbering.state(label, pose), level));
        }
    }
    Ok(best.unwrap_or((start, UNREACHABLE)))
}

impl fmt::Debug for AnyGoal<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("AnyGoal").field(&self.label).finish()
    }
}
