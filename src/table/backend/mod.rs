//! Where answers come from. Each backend gives the same ones.

mod changed;
mod lists;
mod searched;
mod steps;
mod stored;
mod target;
mod trail;

use std::borrow::Cow;
use std::sync::Arc;

pub(super) use changed::Edited;
pub(crate) use searched::Searched;
pub(crate) use stored::Stored;
pub(super) use target::{Moves, Path, Target};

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

    /// The table that it is, or that it changes.
    pub fn base(&self) -> Option<&Arc<Stored>> {
        match self {
            Self::Stored(stored) => Some(stored),
            Self::Changed(edited) => edited.base.as_ref(),
            Self::Searched(_) => None,
        }
    }

    #[inline]
    pub fn outline(&self) -> &Outline {
        match self {
            Self::Stored(stored) => &stored.file.contents.outline,
            Self::Changed(edited) => &edited.outline,
            Self::Searched(searched) => &searched.outline,
        }
    }

    pub fn rules(&self) -> Result<Cow<'_, AnyRules>> {
        match self {
            Self::Stored(stored) => stored.rules(),
            Self::Changed(edited) => Ok(Cow::Borrowed(&edited.rules)),
            Self::Searched(searched) => Ok(Cow::Borrowed(&searched.rules)),
        }
    }

    /// The rules before any change.
    pub fn base_rules(&self) -> Result<&Arc<AnyRules>> {
        match self {
            Self::Stored(stored) => stored.shared_rules(),
            Self::Changed(edited) => Ok(&edited.base_rules),
            Self::Searched(searched) => Ok(&searched.rules),
        }
    }

    /// A search of the same rules.
    pub fn search(&self) -> Result<&Searched> {
        match self {
            Self::Stored(stored) => stored.search(),
            Self::Changed(edited) => edited.search(),
            Self::Searched(searched) => Ok(searched),
        }
    }

    /// Whether a path can start or end at a label. It fails for a wall that no change closed.
    pub fn is_usable(&self, label: u32) -> Result<bool> {
        match self {
            Self::Stored(stored) => stored.end(label, 0, 0).map(|_| true),
            Self::Changed(edited) => edited.is_usable(label),
            Self::Searched(searched) => searched.site(label).map(|_| true),
        }
    }

    /// Whether so many questions about one goal, or from one start, are faster one at a time than all at once.
    pub fn prefers_single_questions(&self, count: usize) -> bool {
        match self {
            Self::Stored(_) => true,
            Self::Changed(edited) => edited.prefers_single_questions(count),
            Self::Searched(_) => false,
        }
    }

    /// A goal, made ready for about so many questions.
    #[inline]
    pub fn target(&self, goal: u32, questions: usize) -> Result<Target<'_>> {
        match self {
            Self::Stored(stored) => Target::stored(stored, goal),
            Self::Changed(edited) => Target::changed(edited, goal, questions),
            Self::Searched(searched) => Target::searched(searched, None, goal),
        }
    }

    /// The levels towards the nearest of some usable goals, and their unit.
    pub fn field(&self, goals: &[u32]) -> Result<(FieldLevels, Cost)> {
        match self {
            Self::Stored(stored) => Ok((stored.field(goals, true)?, stored.scale().unit)),
            Self::Changed(edited) => edited.field(goals),
            Self::Searched(searched) => searched.field(goals),
        }
    }

    /// The level from a usable start to each goal.
    pub fn levels_from(&self, start: u32) -> Result<(Vec<Level>, Scale)> {
        match self {
            Self::Stored(stored) => Ok((stored.levels_from(start)?, stored.scale())),
            _ => self.search().and_then(|search| Ok((search.levels_from(start)?, search.graph().scale))),
        }
    }

    /// At least the goals whose levels from a usable start are within the `bound` for their scale. Some may repeat.
    pub fn levels_within(&self, start: u32, bound: impl Fn(Scale) -> Level) -> Result<Reached> {
        match self {
            Self::Stored(stored) => Ok((stored.levels_within(start, bound(stored.scale()))?, stored.scale())),
            _ => {
                let search = self.search()?;
                let scale = search.graph().scale;
                Ok((search.levels_within(start, bound(scale))?, scale))
            }
        }
    }
}
