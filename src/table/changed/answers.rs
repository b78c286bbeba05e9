//! A changed table's answers. Those that the table cannot speed up come from a search of the changed rules.

use std::borrow::Cow;

use super::table::Changed;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::FieldLevels;
use crate::graph::UNREACHABLE;
use crate::rules::{AnyRules, Piece, Square};
use crate::space::Numbering;
use crate::table::any::{Sealed, by_goal, check_length, in_goals};
use crate::table::{Answerer, AnyField, AnyRoute, Info};

impl Answerer for Changed {
    fn numbering(&self) -> Numbering {
        self.base.numbering()
    }

    fn piece(&self) -> Option<&Piece> {
        self.base.piece()
    }

    fn rules(&self) -> Result<Cow<'_, AnyRules>> {
        Ok(Cow::Borrowed(&self.rules))
    }

    fn markers(&self) -> Result<Vec<(char, Square)>> {
        self.base.markers()
    }

    fn name(&self, goal: u32) -> Result<String> {
        self.base.name(goal)
    }

    fn find(&self, name: &str) -> Result<u32> {
        self.base.find(name)
    }

    fn check(&self, goal: u32) -> Result<()> {
        self.is_usable(goal).map(drop)
    }

    fn route(&self, from: u32, to: u32) -> Result<Option<AnyRoute>> {
        self.answer(from, to, true)
    }

    fn distances_to(&self, goal: u32) -> Result<Vec<Option<Cost>>> {
        let field = self.field(&[goal])?;
        Ok((0..self.numbering().states()).map(|state| field.distance(state)).collect())
    }

    fn distances_from(&self, start: u32) -> Result<Vec<Option<Cost>>> {
        match self.is_usable(self.numbering().goal_at(start))? {
            true => self.search()?.distances_from(start),
            false => Ok(vec![None; self.numbering().goals() as usize]),
        }
    }

    fn field(&self, goals: &[u32]) -> Result<AnyField> {
        let numbering = self.numbering();
        let mut open = Vec::with_capacity(goals.len());
        for (index, &goal) in goals.iter().enumerate() {
            open.extend(self.is_usable(goal).map_err(in_goals(goals, index))?.then_some(goal));
        }
        let no_paths = || FieldLevels::of_levels(vec![UNREACHABLE; numbering.states() as usize]);
        let (levels, unit) = match self.overlay.as_ref().filter(|overlay| !overlay.has_free_steps) {
            _ if open.is_empty() => (no_paths(), Cost::ONE),
            Some(overlay) => {
                let (old, new): (Vec<u32>, Vec<u32>) =
                    open.iter().partition(|&&goal| self.base_rules.has_site(goal));
                let stored = match self.base.as_table() {
                    _ if old.is_empty() => no_paths(),
                    // A mended field is read through a call, so folding would gain it little.
                    Some(table) => table.open_field(&old, false)?.into_levels().0,
                    None => self.base.field(&old)?.into_levels().0,
                };
                (overlay.mend(stored, &new), overlay.unit)
            }
            None => self.search()?.field(&open)?.into_levels(),
        };
        AnyField::new(levels, numbering, unit, goals)
    }

    fn within(&self, from: u32, limit: f64) -> Result<Vec<(u32, Cost)>> {
        match self.is_usable(self.numbering().goal_at(from))? {
            true => self.search()?.within(from, limit),
            false => Ok(Vec::new()),
        }
    }

    fn next_into(&self, starts: &[u32], goals: &[u32], out: &mut [u32]) -> Result<()> {
        check_length("goals", goals.len(), starts.len())?;
        check_length("the buffer", out.len(), starts.len())?;
        let numbering = self.numbering();
        let poses = |start| {
            numbering.poses_of(start).map(move |pose| numbering.state(numbering.goal_at(start), pose))
        };
        let mut asked = Vec::new();
        for index in by_goal(goals) {
            let ends = [numbering.goal_at(starts[index]), goals[index]];
            let [start, goal] =
                ends.map(|label| self.is_usable(label).map_err(Error::in_list("pairs", index)));
            out[index] = poses(starts[index]).next().unwrap_or(starts[index]);
            asked.extend((start? & goal?).then_some(index));
        }
        let Some(overlay) = self.overlay.as_ref().filter(|overlay| !overlay.has_free_steps) else {
            let [starts, goals] =
                [starts, goals].map(|all| Vec::from_iter(asked.iter().map(|&index| all[index])));
            let mut next = vec![0; asked.len()];
            self.search()?.next_into(&starts, &goals, &mut next)?;
            asked.iter().zip(next).for_each(|(&index, state)| out[index] = state);
            return Ok(());
        };
        for same_goal in asked.chunk_by(|&one, &other| goals[one] == goals[other]) {
            let goal = goals[same_goal[0]];
            let field =
                (!self.prefers_single_questions(same_goal.len())).then(|| self.field(&[goal])).transpose()?;
            for &index in same_goal {
                let next = match &field {
                    None => self.route(starts[index], goal)?.and_then(|route| route.states().take(2).last()),
                    Some(field) => {
                        poses(starts[index]).min_by_key(|&state| field.level(state)).map(|state| {
                            let level = field.level(state);
                            let mut hops = overlay.out(state).filter(|_| level != UNREACHABLE);
                            hops.find(|hop| field.level(hop.state) == level.wrapping_sub(hop.cost))
                                .map_or(state, |hop| hop.state)
                        })
                    }
                };
                out[index] = next.unwrap_or(out[index]);
            }
        }
        Ok(())
    }

    fn info(&self) -> Info {
        self.search().map_or_else(|_| self.base.info(), |search| search.info())
    }
}
