//! An overlay's steps as one search prices them, and reading a path off the levels towards a goal.

use super::MAX_SUM;
use super::overlay::Overlay;
use crate::graph::{Level, Scale, UNREACHABLE};
use crate::space::{AnyStep, Hop, Numbering};

/// No step is negative.
#[derive(Clone, Copy)]
pub(crate) struct Network<'a> {
    pub overlay: &'a Overlay,
    pub numbering: Numbering,
    pub scale: Scale,
    /// A step's level is its cost times the first, plus the second.
    pub(super) times: Level,
    plus: Level,
}

/// The state that a start stands for, its level, and as many of its moves as were asked for.
#[derive(Debug)]
pub(crate) struct Found {
    pub start: u32,
    pub level: Level,
    pub steps: Vec<AnyStep>,
}

impl Found {
    pub fn none(numbering: Numbering, start: u32) -> Self {
        Self {
            start: numbering.states_at(start).next().unwrap_or(start),
            level: UNREACHABLE,
            steps: Vec::new(),
        }
    }
}

impl From<Hop> for AnyStep {
    #[inline(always)]
    fn from(hop: Hop) -> Self {
        Self { index: hop.kind, hops: 1, to: hop.state }
    }
}

impl<'a> Network<'a> {
    /// `None` if a step is negative.
    pub fn new(overlay: &'a Overlay) -> Option<Self> {
        let scale = Scale { unit: overlay.unit, tie_scale: 1 };
        (overlay.least_cost >= 0).then_some(Self {
            overlay,
            numbering: overlay.numbering,
            scale,
            times: 1,
            plus: 0,
        })
    }

    /// With each step counting 1 in the low digits, as it must where a cycle is free. `None` if a sum could be too large.
    pub fn breaking_ties(self) -> Option<Self> {
        let tie_scale = Level::from(self.numbering.states()) + 1;
        Some(Self { scale: Scale { tie_scale, ..self.scale }, plus: 1, ..self.multiplied(tie_scale)? })
    }

    /// In a `unit` that divides its own. `None` if a sum could be too large.
    pub fn in_units_of(self, unit: crate::cost::Cost) -> Option<Self> {
        Some(Self {
            scale: Scale { unit, ..self.scale },
            ..self.multiplied(self.scale.unit.in_units_of(unit)?)?
        })
    }

    fn multiplied(self, times: Level) -> Option<Self> {
        (self.overlay.longest.checked_mul(times)? < MAX_SUM).then_some(Self { times, ..self })
    }

    pub(super) fn least_step(self) -> Level {
        self.overlay.least_cost * self.times + self.plus
    }

    /// The hops out of a state, in priority order, or else those into it.
    #[inline(always)]
    pub fn hops<const IS_FORWARD: bool>(self, state: u32) -> impl Iterator<Item = Hop> + 'a {
        let mut list = if IS_FORWARD { self.overlay.out(state) } else { self.overlay.entering(state) };
        list.factor *= self.times;
        list.iter().map(move |hop| Hop { cost: hop.cost + self.plus, ..hop })
    }

    /// The answer from a start, with at most so many `moves`, given each state's `level` towards `goal`.
    ///
    /// A level may be too high where it is above the start's.
    #[inline(always)]
    pub fn descend(self, (start, goal): (u32, u32), moves: usize, level: impl Fn(u32) -> Level) -> Found {
        let start = self
            .numbering
            .states_at(start)
            .min_by_key(|&state| self.scale.units(level(state)))
            .unwrap_or(start);
        let step_from = |state| {
            let own = Some(level(state))
                .filter(|&own| own != UNREACHABLE && self.numbering.goal_at(state) != goal)?;
            self.hops::<true>(state).find(|hop| level(hop.state) == own - hop.cost).map(AnyStep::from)
        };
        let mut steps: Vec<AnyStep> = Vec::new();
        // A forged table's field must not hold it for ever.
        while steps.len() < moves.min(self.numbering.states() as usize)
            && let Some(step) = step_from(steps.last().map_or(start, |step| step.to))
        {
            steps.push(step);
        }
        Found { start, level: level(start), steps }
    }
}
