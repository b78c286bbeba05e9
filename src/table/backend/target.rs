//! One goal, ready for questions from any start.

use std::sync::Arc;

use super::stored::Stored;
use super::textbook::Textbook;
use super::trail::Trail;
use super::unstored::Unstored;
use crate::cost::Cost;
use crate::error::Result;
use crate::format::{Damage, FieldLevels, Layer, Towards};
use crate::graph::{Level, Site, UNREACHABLE};
use crate::search::local::{BACKWARD, Found, Lent, Network, Spread};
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
    way: Way<'a>,
}

#[derive(Clone)]
enum Way<'a> {
    Stored { table: &'a Stored, levels: Towards<'a>, parents: Towards<'a> },
    Unstored(Unstored<'a>, Levels<'a>),
}

/// The levels towards the goal that a search has.
#[derive(Clone)]
enum Levels<'a> {
    /// Each question is answered by itself.
    None,
    /// Far enough for the starts that it was made for.
    Spread(Network<'a>, Arc<Lent>),
    Mended(Network<'a>, Arc<FieldLevels>),
    Textbook(&'a Textbook, Site, Arc<[Level]>),
}

impl<'a> Target<'a> {
    #[inline(always)]
    pub fn stored(table: &'a Stored, goal: u32) -> Result<Self> {
        let towards = |layer| table.file.towards(goal, layer).map_err(|fault| table.file.error(fault));
        let way = Way::Stored { table, levels: towards(Layer::Levels)?, parents: towards(Layer::Parents)? };
        Ok(Self { goal, way })
    }

    /// It answers for these starts, or with `None` for any.
    pub fn unstored(unstored: Unstored<'a>, goal: u32, starts: Option<&[u32]>) -> Result<Self> {
        let search = unstored.search;
        let is_single = |starts: &[u32]| unstored.prefers_single_questions(starts.len());
        if !search.is_usable(goal)? || starts.map_or(Ok(false), is_single)? {
            return Ok(Self { goal, way: Way::Unstored(unstored, Levels::None) });
        }
        let levels = match (
            search.network_for_moves()?,
            unstored.edited.and_then(|edited| edited.mended_field(&[goal])),
        ) {
            (Some(network), Some(field)) => Levels::Mended(network, field?.0.into()),
            (Some(network), None) => {
                let spread = Spread::<BACKWARD>::of(network, goal);
                let spread = match starts {
                    Some(starts) => spread.until(starts, usize::MAX),
                    None => spread.up_to(UNREACHABLE),
                };
                Levels::Spread(network, spread.levels.into())
            }
            (None, _) => {
                let (textbook, site) =
                    search.textbook().and_then(|textbook| Ok((textbook, textbook.site(goal)?)))?;
                Levels::Textbook(textbook, site, textbook.searcher.levels_to(site).into())
            }
        };
        Ok(Self { goal, way: Way::Unstored(unstored, levels) })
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
        let Way::Unstored(unstored @ Unstored { search, .. }, levels) = &self.way else {
            unreachable!("a table has its answers")
        };
        let pair = (start, self.goal);
        if !(search.is_usable(search.numbering.goal_at(start))? & search.is_usable(self.goal)?) {
            return Ok((Found::none(search.numbering, start).start, None, Vec::new()));
        }
        let (found, scale) = match levels {
            Levels::None => unstored.pair(pair, moves)?,
            Levels::Spread(network, levels) => {
                (network.descend(pair, moves, |state| levels.at(state)), network.scale)
            }
            Levels::Mended(network, levels) => {
                (network.descend(pair, moves, |state| levels.at(state)), network.scale)
            }
            Levels::Textbook(textbook, goal, levels) => {
                (textbook.descend(start, (*goal, levels), moves)?, textbook.graph().scale)
            }
        };
        Ok((found.start, scale.distance(found.level)?, found.steps))
    }
}
