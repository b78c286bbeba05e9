//! A* with the estimates as its guide, for a path that must go round what was taken away.

use super::ports::{Shortcut, as_level};
use crate::error::Result;
use crate::graph::Level;
use crate::search::local::{FAR, Found};

/// It gives up after so many reads of a field for each state that the rules have. A plain search is faster then.
const READS_A_STATE: usize = 16;

impl Shortcut<'_> {
    /// A pair's answer, with its moves if they are wanted. `None` leaves it to a plain search.
    pub fn detour(self, pair: (u32, u32), rests: &[Level], wants_steps: bool) -> Result<Option<Found>> {
        if !self.ports.guide {
            return Ok(None);
        }
        let (goal, overlay, numbering) = (pair.1, self.network.overlay, self.network.numbering);
        let field =
            overlay.steps.rules.has_site(goal).then(|| self.table.field(&[goal], true)).transpose()?;
        // The goal and each exit: its label, its field unless the table has a wall there, and the estimate from it.
        let mut ways = vec![(goal, field.as_ref(), 0)];
        for (exit, &rest) in rests.iter().enumerate().filter(|&(_, &rest)| rest < FAR) {
            ways.push((self.ports.label_of(exit), self.field_of(exit)?, rest));
        }
        let estimate = |state| {
            ways.iter().fold(FAR, |least, &(label, field, rest)| {
                let level = match field {
                    Some(field) => as_level(overlay, field.at(state)),
                    None if numbering.goal_at(state) == label => 0,
                    None => FAR,
                };
                least.min(level + rest)
            })
        };
        let mut budget = (READS_A_STATE * numbering.states() as usize + 4096) / ways.len();
        Ok(self.network.guided_pair(pair, wants_steps, &mut budget, estimate))
    }
}
