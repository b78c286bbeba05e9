//! Questions about one start and one goal.

use super::goal::AnyGoal;
use super::walk::{AnyRoute, AnyWalk};
use super::{Place, Questions};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::space::AnyStep;
use crate::table::backend::{Moves, Path, Target};

impl Questions {
    /// The cost of the shortest path, or `None` if there is none. From a table it takes a few reads.
    #[inline(always)]
    pub fn distance(&self, from: impl Place, to: impl Place) -> Result<Option<Cost>> {
        let (from, to) = (from.start_in(self)?, to.goal_in(self)?);
        match self.stored() {
            Some(table) => table.file.contents.scale.distance(table.level(from, to)?.1),
            None => self.distance_with_no_table(from, to),
        }
    }

    #[inline(never)]
    fn distance_with_no_table(&self, from: u32, to: u32) -> Result<Option<Cost>> {
        self.target_after(from, to)?.distance(from)
    }

    /// The shortest path, move by move, or `None` if there is none. From a full table it allocates nothing.
    #[inline]
    pub fn walk(&self, from: impl Place, to: impl Place) -> Result<Option<AnyWalk<'_>>> {
        Ok(self.path(from.start_in(self)?, to.goal_in(self)?)?.map(AnyWalk::new))
    }

    /// The whole shortest path, or `None` if there is none.
    pub fn route(&self, from: impl Place, to: impl Place) -> Result<Option<AnyRoute>> {
        self.path(from.start_in(self)?, to.goal_in(self)?)?.map(AnyRoute::new).transpose()
    }

    /// Writes the states of the shortest path, the start first, for as long as `states` has room.
    /// Returns how many there are in all, or 0 if there is no path.
    pub fn path_into(&self, from: u32, to: u32, states: &mut [u32]) -> Result<usize> {
        let Some((start, _, mut moves)) = self.path(from, to)? else { return Ok(0) };
        let mut count = 0;
        let mut put = |state| {
            if let Some(slot) = states.get_mut(count) {
                *slot = state;
            }
            count += 1;
            true
        };
        put(start);
        moves.run(
            #[inline(always)]
            |step| put(step.to),
        )?;
        Ok(count)
    }

    /// The first move of the shortest path; `None` if there is no path, or no need to move.
    pub fn next_move(&self, from: impl Place, to: impl Place) -> Result<Option<AnyStep>> {
        let from = from.start_in(self)?;
        Ok(self.target_after(from, to.goal_in(self)?)?.step(from)?.1)
    }

    /// Each legal move from a state, with its cost, in priority order. A slide counts once for each length.
    ///
    /// The first call on a table reads its rules.
    pub fn moves_from(&self, state: impl Place) -> Result<Vec<(AnyStep, Cost)>> {
        let state = state.start_in(self)?;
        let is_usable = self.backend.is_usable(self.numbering.goal_at(state))?;
        match self.numbering.pose(state) {
            _ if !is_usable => Ok(Vec::new()),
            Some(pose) if self.numbering.is_any_heading(state) => Err(Error::invalid(
                "start",
                &pose.to_string(),
                "this piece's moves depend on its heading; give one",
            )),
            _ => self.search()?.moves_from(state),
        }
    }

    /// Every first move that is on a shortest path, in priority order. With no path, or no need to move,
    /// there is none.
    pub fn best_moves(&self, from: impl Place, to: impl Place) -> Result<Vec<AnyStep>> {
        let from = from.start_in(self)?;
        let to = to.goal_in(self)?;
        let (start, Some(_)) = self.target_after(from, to)?.step(from)? else { return Ok(Vec::new()) };
        let moves = self.moves_from(start)?;
        let goal = self
            .backend
            .target(to, Some(&Vec::from_iter(moves.iter().map(|(step, _)| step.to).chain([start]))))?;
        let (distance, mut best) = (goal.distance(start)?, Vec::new());
        for (step, cost) in moves {
            if goal.distance(step.to)?.and_then(|rest| rest.checked_add(cost)) == distance {
                best.push(step);
            }
        }
        Ok(best)
    }

    /// Looks a goal up once, for many questions about it. With no table, that takes a search.
    #[inline]
    pub fn goal(&self, goal: impl Place) -> Result<AnyGoal<'_>> {
        self.backend.target(goal.goal_in(self)?, None).map(AnyGoal)
    }

    #[inline(always)]
    fn path(&self, from: u32, to: u32) -> Result<Option<Path<'_>>> {
        match self.stored() {
            Some(table) => Ok(table
                .trail(from, to)?
                .map(|(start, distance, trail)| (start, distance, Moves::Stored(trail)))),
            None => self.target_after(from, to)?.path(from),
        }
    }

    /// Where both ends are wrong, the start is the one that is named.
    fn target_after(&self, from: u32, to: u32) -> Result<Target<'_>> {
        self.check(self.numbering.goal_at(from))?;
        self.backend.target(to, Some(&[from]))
    }
}
