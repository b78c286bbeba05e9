//! The value of each cell, from a table or from searches.

use std::ops::Range;

use super::move_list::MoveList;
use super::options::{Options, What};
use crate::error::{Error, Result};
use crate::format::{Damage, End, Layer};
use crate::graph::{Level, Scale, UNREACHABLE};
use crate::space::{AnyStep, Numbering};
use crate::table::Questions;
use crate::table::backend::{Searched, Stored};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Selection {
    Matrix,
    Goals,
    Sources,
    Pairs,
}

/// A **slice** is the cells under one first index, which is a goal's for `Goals` and a source's otherwise.
/// Cells are counted from the first slice that is asked for.
pub(super) struct Cells<'a> {
    pub answerer: &'a Questions,
    pub numbering: Numbering,
    pub scale: Scale,
    pub what: What,
    pub selection: Selection,
    pub moves: MoveList,
    /// The label of each first index.
    pub firsts: Vec<u32>,
    /// In a source's slice, each goal's label and its first cell.
    pub columns: Vec<(u32, usize)>,
    /// The columns, as a table reads them.
    goals: Vec<End>,
    pub in_a_slice: usize,
}

impl<'a> Cells<'a> {
    pub fn new(answerer: &'a Questions, options: &Options, moves: MoveList) -> Result<Self> {
        let numbering = answerer.numbering();
        let open = answerer.open_goals()?;
        let scale = match answerer.stored() {
            Some(table) => table.file.contents.scale,
            // The unit decides the type, so it is that of a table of the same rules.
            None => Scale { unit: answerer.search()?.whole()?.steps.prices.unit, tie_scale: 1 },
        };
        for (list, labels) in [("sources", &options.sources), ("goals", &options.goals)] {
            for (index, &label) in labels.iter().enumerate() {
                answerer.check(label).map_err(Error::in_list(list, index))?;
            }
        }
        let poses = numbering.headings() as usize;
        let listed = |labels: &[u32]| Vec::from_iter(labels.iter().copied().zip((0..).step_by(poses)));
        let (selection, firsts, columns) = match (&options.sources[..], &options.goals[..]) {
            ([], []) => (Selection::Matrix, &open[..], listed(&open)),
            ([], goals) => (Selection::Goals, goals, Vec::new()),
            (sources, []) => (
                Selection::Sources,
                sources,
                open.iter().map(|&label| (label, label as usize * poses)).collect(),
            ),
            (sources, goals) => (Selection::Pairs, sources, listed(goals)),
        };
        let is_map = matches!(selection, Selection::Goals | Selection::Sources);
        let in_a_slice = if is_map { numbering.states() as usize } else { columns.len() * poses };
        let goals = answerer.stored().map_or(Ok(Vec::new()), |table| table.goals(columns.iter().copied()))?;
        Ok(Self {
            answerer,
            numbering,
            scale,
            what: options.what,
            selection,
            moves,
            firsts: firsts.into(),
            columns,
            goals,
            in_a_slice,
        })
    }

    /// Calls `put` with cells and their levels. Some that have no path are left out.
    #[inline]
    pub fn levels(&self, indices: Range<usize>, mut put: impl FnMut(usize, Level)) -> Result<()> {
        match (self.answerer.stored(), self.selection) {
            (Some(table), Selection::Goals) => self.slices(indices).try_for_each(|(goal, first)| {
                let put = &mut put;
                table.levels_to(goal, move |state, level| put(first + state, level))
            }),
            (Some(table), _) => {
                table.file.cross(Layer::Levels, &table.starts(self.starts(indices), 0)?, &self.goals, put)
            }
            (None, _) => self.searched_levels(self.answerer.search()?.whole()?, indices, &mut put),
        }
    }

    fn searched_levels(
        &self,
        search: &Searched,
        indices: Range<usize>,
        put: &mut dyn FnMut(usize, Level),
    ) -> Result<()> {
        let in_units = |scale: Scale, level| if level == UNREACHABLE { level } else { scale.units(level) };
        if self.selection == Selection::Goals {
            for (goal, first) in self.slices(indices) {
                let (levels, scale) = search.levels_to(goal)?;
                (first..).zip(levels).for_each(|(cell, level)| put(cell, in_units(scale, level)));
            }
            return Ok(());
        }
        for (state, first) in self.starts(indices) {
            let (levels, scale) = search.levels_from(state)?;
            self.columns
                .iter()
                .for_each(|&(label, offset)| put(first + offset, in_units(scale, levels[label as usize])));
        }
        Ok(())
    }

    /// Calls `put` with each cell that has a move, and that move's number.
    pub fn moves(&self, indices: Range<usize>, put: &mut dyn FnMut(usize, usize)) -> Result<()> {
        let search = match (self.answerer.stored(), self.selection, self.what) {
            (_, Selection::Goals, _) => {
                return self.slices(indices).try_for_each(|(goal, first)| self.moves_to(goal, first, put));
            }
            (Some(table), _, What::NextMove) if table.file.tiles().is_some() => {
                return self.stored_moves(table, indices, put);
            }
            // Last moves from one source take one search, where the table would take a walk for each.
            _ => self.answerer.search()?.textbook()?,
        };
        for (state, first_cell) in self.starts(indices) {
            let paths = search.path_ends_from(state)?;
            for &(label, offset) in &self.columns {
                if let Some((first, last, before_last)) = paths[label as usize] {
                    let (from, step) =
                        if self.what == What::NextMove { (state, first) } else { (before_last, last) };
                    put(first_cell + offset, self.number(from, step)?);
                }
            }
        }
        Ok(())
    }

    fn moves_to(&self, goal: u32, first_cell: usize, put: &mut dyn FnMut(usize, usize)) -> Result<()> {
        let steps = match self.answerer.stored() {
            None => self.answerer.search()?.textbook()?.first_moves_to(goal)?,
            Some(table) => {
                let goal = self.answerer.goal(goal)?;
                let mut steps = vec![None; self.in_a_slice];
                for state in table.file.labels()?.iter().flat_map(|&label| self.numbering.states_of(label)) {
                    steps[state as usize] = goal.next_move(state)?;
                }
                steps
            }
        };
        // A path ends as the path from its second state does, so each last move is worked out once.
        let mut numbers = vec![None; steps.len()];
        let mut waiting = Vec::new();
        for mut state in (0..steps.len()).filter(|&state| steps[state].is_some()) {
            while let (None, Some(step)) = (numbers[state], steps[state]) {
                let is_last = steps.get(step.to as usize).ok_or(Damage::Walk)?.is_none();
                if is_last || self.what == What::NextMove {
                    numbers[state] = Some(self.number(state as u32, step)?);
                } else if waiting.len() < steps.len() {
                    waiting.push(std::mem::replace(&mut state, step.to as usize));
                } else {
                    return Err(Damage::Walk.into());
                }
            }
            let number = numbers[state];
            waiting.drain(..).for_each(|earlier| numbers[earlier] = number);
        }
        (first_cell..)
            .zip(numbers)
            .for_each(|(cell, number)| number.into_iter().for_each(|number| put(cell, number)));
        Ok(())
    }

    /// Parents are read in bulk. Only a slide, or a start on its goal, takes a question of its own.
    fn stored_moves(
        &self,
        table: &Stored,
        indices: Range<usize>,
        put: &mut dyn FnMut(usize, usize),
    ) -> Result<()> {
        let starts = table.starts(self.starts(indices.clone()), 0)?;
        let mut kinds = vec![0; indices.len() * self.in_a_slice];
        let mut has_path = vec![false; indices.len() * self.in_a_slice];
        table.file.cross(Layer::Parents, &starts, &self.goals, |cell, kind| kinds[cell] = kind as u32)?;
        table.file.cross(Layer::Levels, &starts, &self.goals, |cell, _| has_path[cell] = true)?;
        for (state, first) in self.starts(indices) {
            for (goal, cell) in self
                .columns
                .iter()
                .map(|&(goal, offset)| (goal, first + offset))
                .filter(|&(_, cell)| has_path[cell])
            {
                let step = match self.moves.slides(kinds[cell]) || goal == self.numbering.goal_at(state) {
                    true => self.answerer.next_move(state, goal)?,
                    false => Some(AnyStep { index: kinds[cell], hops: 1, to: 0 }),
                };
                if let Some(step) = step {
                    put(cell, self.number(state, step)?);
                }
            }
        }
        Ok(())
    }

    fn number(&self, from: u32, step: AnyStep) -> Result<usize> {
        let label = self.numbering.goal_at(from);
        match self.numbering.size() {
            None if self.what == What::Parent => Ok(label as usize),
            _ => Ok(self.moves.number(label, step).ok_or(Damage::Id)?),
        }
    }

    /// Each label, and its first cell. One that a change closed has no paths, and is left out.
    fn slices(&self, indices: Range<usize>) -> impl Iterator<Item = (u32, usize)> {
        let slices = self.firsts[indices].iter().copied().zip((0..).step_by(self.in_a_slice));
        slices.filter(|&(label, _)| !self.answerer.is_closed(label))
    }

    /// Each state of each source, and the cell that a column's offset counts from.
    fn starts(&self, indices: Range<usize>) -> impl Iterator<Item = (u32, usize)> {
        self.slices(indices).flat_map(|(label, first)| self.numbering.states_of(label).zip(first..))
    }
}
