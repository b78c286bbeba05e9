//! Where answers come from. Each backend gives the same ones.

mod changed;
mod fields;
mod searched;

mod stored;
mod target;
mod textbook;
mod trail;
mod unstored;

use std::borrow::Cow;
use std::sync::Arc;

pub(super) use changed::Edited;
pub(crate) use searched::Searched;
pub(crate) use stored::Stored;
pub(super) use target::{Moves, Path, Target};

pub(super) use unstored::Unstored;

use crate::cost::Cost;
use crate::error::Result;
use crate::format::FieldLevels;
use crate::graph::{Level, Scale};
use crate::rules::AnyRules;
use crate::space::Outline;

/// Some goals by their labels, each with its level on a scale.
pub(super) type Reached = (Vec<(u32, Level)>, Scale);

#[derive(Clone)]
pub(super) enum Backend {
    Stored(Arc<Stored>),
    Changed(Arc<Edited>),
    Searched(Arc<Searched>),
}

impl Backend {
    /// The table, if that is all that it is.
    #[inline(always)]
    pub fn stored(&self) -> Option<&Stored> {
        if let Self::Stored(stored) = self { Some(stored) } else { None }
    }

    /// The table, or else what answers in its place.
    #[inline(always)]
    pub fn either(&self) -> Result<&Stored, Unstored<'_>> {
        match self {
            Self::Stored(stored) => Ok(stored),
            Self::Changed(edited) => Err(Unstored { search: &edited.search, edited: Some(edited) }),
            Self::Searched(search) => Err(Unstored { search, edited: None }),
        }
    }

    /// The table that it is, or that it changes.
    pub fn base(&self) -> Option<&Arc<Stored>> {
        match self {
            Self::Stored(stored) => Some(stored),
            Self::Changed(edited) => Some(&edited.table),
            Self::Searched(_) => None,
        }
    }

    /// Of the rules before any change.
    #[inline]
    pub fn outline(&self) -> &Outline {
        self.either()
            .map_or_else(|unstored| &unstored.search.steps.outline, |stored| &stored.file.contents.outline)
    }

    pub fn rules(&self) -> Result<Cow<'_, AnyRules>> {
        match self.either() {
            Ok(stored) => stored.rules(),
            Err(unstored) => Ok(Cow::Borrowed(&unstored.search.whole()?.steps.rules)),
        }
    }

    /// The rules before any change.
    pub fn base_rules(&self) -> Result<&Arc<AnyRules>> {
        self.either().map_or_else(|unstored| Ok(&unstored.search.steps.rules), Stored::shared_rules)
    }

    /// A search of the same rules.
    pub fn search(&self) -> Result<&Arc<Searched>> {
        match self {
            Self::Stored(stored) => stored.search(),
            Self::Changed(edited) => Ok(&edited.search),
            Self::Searched(search) => Ok(search),
        }
    }

    /// Whether a path can start or end at a label. It fails for a wall that no change closed.
    #[inline]
    pub fn is_usable(&self, label: u32) -> Result<bool> {
        match self.either() {
            Ok(stored) => stored.end(label, 0, 0).map(|_| true),
            Err(unstored) => unstored.search.is_usable(label),
        }
    }

    /// A goal, made ready for questions from these starts, or with `None` from any.
    #[inline]
    pub fn target(&self, goal: u32, starts: Option<&[u32]>) -> Result<Target<'_>> {
        match self.either() {
            Ok(stored) => Target::stored(stored, goal),
            Err(unstored) => Target::unstored(unstored, goal, starts),
        }
    }

    /// The levels towards the nearest of some usable goals, and their unit.
    pub fn field(&self, goals: &[u32]) -> Result<(FieldLevels, Cost)> {
        match self.either() {
            Ok(stored) if stored.merges_quickly(goals.len()) || stored.search()?.network()?.is_none() => {
                Ok((stored.field(goals, true)?, stored.scale().unit))
            }
            Ok(stored) => stored.search()?.field(goals),
            Err(unstored) => unstored.field(goals),
        }
    }

    /// The level from a usable start to each goal.
    pub fn levels_from(&self, start: u32) -> Result<(Vec<Level>, Scale)> {
        match self.either() {
            Ok(stored) => Ok((stored.levels_from(start)?, stored.scale())),
            Err(unstored) => unstored.search.levels_from(start),
        }
    }

    /// At least the goals whose levels from a usable start are within the `bound` for their scale. Some may repeat.
    pub fn levels_within(&self, start: u32, bound: impl Fn(Scale) -> Level) -> Result<Reached> {
        match self.either() {
            Ok(stored) => Ok((stored.levels_within(start, bound(stored.scale()))?, stored.scale())),
            Err(unstored) => unstored.search.levels_within(start, bound),
        }
    }
}
