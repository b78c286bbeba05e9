//! The moves from one state. The first such question reads the rules and makes their graph.

use super::answerer::Sealed;
use super::table::{AnyTable, Place};
use crate::cost::Cost;
use crate::error::Result;
use crate::space::AnyStep;

impl AnyTable {
    /// Each legal move from a state, with its cost, in priority order. A slide counts once for each length.
    pub fn moves_from(&self, state: impl Place) -> Result<Vec<(AnyStep, Cost)>> {
        self.search()?.moves_from(state.start_in(self)?)
    }

    /// Every first move that is on a shortest path, in priority order. With no path, or no need to move,
    /// there is none.
    pub fn best_moves(&self, from: impl Place, to: impl Place) -> Result<Vec<AnyStep>> {
        let (from, to) = (from.start_in(self)?, to.goal_in(self)?);
        let Some(walk) = self.walk(from, to)? else { return Ok(Vec::new()) };
        if self.numbering().goal_at(from) == to && walk.distance() == Cost::ZERO {
            return Ok(Vec::new());
        }
        let goal = self.goal(to)?;
        let mut best = Vec::new();
        for (step, cost) in self.moves_from(walk.start())? {
            if goal.distance(step.to)?.and_then(|rest| rest.checked_add(cost)) == Some(walk.distance()) {
                best.push(step);
            }
        }
        Ok(best)
    }
}
