//! One goal, ready for questions from any start.

use std::sync::Arc;

use super::changed::{Edited, Overlay};
use super::searched::Searched;
use super::stored::Stored;
use super::trail::Trail;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::{Damage, FieldLevels, Layer, Towards};
use crate::graph::{Level, Site, UNREACHABLE};
use crate::space::AnyStep;

/// The moves that a path has left.
#[derive(Clone)]
pub(in crate::table) enum Moves<'a> {
    Stored(Trail<'a>),
    Listed(std::vec::IntoIter<AnyStep>),
}

/// The state that a path starts from, its cost, and its moves.
pub(in crate::table) type Path<'a> = (u32, Cost, Moves<'a>);

impl Moves<'_> {
    /// Hands over moves until `take` returns false. Returns whether the path has ended.
    #[inline(always)]
    pub fn run(&mut self, take: impl FnMut(AnyStep) -> bool) -> Result<bool, Damage> {
        match self {
            Self::Stored(trail) => trail.run(take),
            Self::Listed(steps) => Ok(steps.all(take)),
        }
    }
}

#[derive(Clone)]
pub(in crate::table) struct Target<'a> {
    pub goal: u32,
    /// Any changes, which may have closed a start.
    edited: Option<&'a Edited>,
    way: Way<'a>,
}

#[derive(Clone)]
enum Way<'a> {
    Stored {
        table: &'a Stored,
        levels: Towards<'a>,
        parents: Towards<'a>,
    },
    /// The level of each node of the search's graph.
    Searched(&'a Searched, Site, Arc<[Level]>),
    /// A changed table's field. No step is free, so its levels alone tell each move.
    Mended(&'a Overlay, Arc<FieldLevels>),
    /// Each question goes to a changed table by itself.
    Single(&'a Edited),
}

impl<'a> Target<'a> {
    #[inline(always)]
    pub fn stored(table: &'a Stored, goal: u32) -> Result<Self> {
        let towards = |layer| table.file.towards(goal, layer).map_err(|fault| table.file.error(fault));
        let way = Way::Stored { table, levels: towards(Layer::Levels)?, parents: towards(Layer::Parents)? };
        Ok(Self { goal, edited: None, way })
    }

    pub fn searched(search: &'a Searched, edited: Option<&'a Edited>, goal: u32) -> Result<Self> {
        let site = search.site(goal)?;
        Ok(Self { goal, edited, way: Way::Searched(search, site, search.searcher.levels_to(site).into()) })
    }

    pub fn changed(edited: &'a Edited, goal: u32, questions: usize) -> Result<Self> {
        let way = match edited.mendable() {
            _ if !edited.is_usable(goal)? || edited.prefers_single_questions(questions) => {
                Way::Single(edited)
            }
            Some(overlay) => Way::Mended(overlay, edited.field(&[goal])?.0.into()),
            None => return Self::searched(edited.search()?, Some(edited), goal),
        };
        Ok(Self { goal, edited: Some(edited), way })
    }

    /// The state that a start stands for, and its level in a table.
    #[inline(always)]
    fn stored_level(table: &Stored, levels: &Towards<'_>, start: u32) -> Result<(u32, Level)> {
        let (label, pose) = table.file.numbering.split(start);
        match levels.value(label, pose) {
            Ok(level) => Ok((start, level)),
            Err(_) => table.best_pose(start, |label, pose| levels.value(label, pose)),
        }
    }

    #[inline]
    pub fn distance(&self, start: u32) -> Result<Option<Cost>> {
        match &self.way {
            Way::Stored { table, levels, .. } => {
                table.file.contents.scale.distance(Self::stored_level(table, levels, start)?.1)
            }
            _ => Ok(self.found(start, 0)?.1),
        }
    }

    /// The state that a start stands for, and its first move if it has one to make.
    #[inline]
    pub fn step(&self, start: u32) -> Result<(u32, Option<AnyStep>)> {
        let Way::Stored { table, levels, parents } = &self.way else {
            return self.found(start, 1).map(|(state, _, steps)| (state, steps.first().copied()));
        };
        Ok(match Self::stored_level(table, levels, start)? {
            (state, UNREACHABLE) => (state, None),
            (state, _) => (state, Trail::new(&table.file, parents.clone(), state, self.goal).first()?),
        })
    }

    #[inline]
    pub fn path(&self, start: u32) -> Result<Option<Path<'a>>> {
        let Way::Stored { table, levels, parents } = &self.way else {
            let (state, distance, steps) = self.found(start, usize::MAX)?;
            return Ok(distance.map(|distance| (state, distance, Moves::Listed(steps.into_iter()))));
        };
        let (state, level) = Self::stored_level(table, levels, start)?;
        let path = |distance| {
            (state, distance, Moves::Stored(Trail::new(&table.file, parents.clone(), state, self.goal)))
        };
        Ok(table.scale().distance(level)?.map(path))
    }

    /// Where no table has the answer: the state that a start stands for, its distance, and at least its first `moves`.
    #[inline(never)]
    fn found(&self, start: u32, moves: usize) -> Result<(u32, Option<Cost>, Vec<AnyStep>)> {
        if let Some(edited) = self.edited
            && !(edited.is_usable(edited.numbering.goal_at(start))? & edited.is_usable(self.goal)?)
        {
            return Ok((edited.numbering.states_at(start).next().unwrap_or(start), None, Vec::new()));
        }
        match &self.way {
            Way::Single(edited) => match edited.answer(start, self.goal, moves > 0)? {
                Some(answer) => Ok(answer),
                None => Self::searched(edited.search()?, None, self.goal)?.found(start, moves),
            },
            Way::Searched(search, site, levels) => {
                let node = search.best_node(start, levels)?;
                let step_from = |node| search.step_from(node, *site, levels);
                let edges = std::iter::successors(step_from(node), |edge| step_from(edge.node));
                let steps = edges.take(moves).map(|edge| search.step(edge)).collect();
                Ok((search.state(node), search.graph().scale.distance(levels[node as usize])?, steps))
            }
            Way::Mended(overlay, levels) => {
                let states = overlay.numbering.states_at(start);
                let state = states.min_by_key(|&state| levels.at(state)).unwrap_or(start);
                if levels.at(state) == UNREACHABLE {
                    return Ok((state, None, Vec::new()));
                }
                let step_from = |state| {
                    let hop = overlay
                        .out(state)
                        .find(|hop| levels.at(hop.state) == levels.at(state).wrapping_sub(hop.cost))?;
                    Some(AnyStep { index: hop.kind, hops: 1, to: hop.state })
                };
                let steps = std::iter::successors(step_from(state), |step| step_from(step.to)).take(moves);
                Ok((
                    state,
                    Some(overlay.unit.times(levels.at(state)).ok_or(Error::CostOverflow)?),
                    steps.collect(),
                ))
            }
            Way::Stored { .. } => unreachable!("a table has its answers"),
        }
    }
}
