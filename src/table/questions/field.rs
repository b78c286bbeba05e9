//! Fields: the distances to one goal, or to the nearest of several, at about an array's speed.

use std::fmt;

use super::Questions;
use super::batches::check_length;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::{FieldLevels, FoldedArrays};
use crate::graph::{Level, UNREACHABLE};
use crate::space::Numbering;

/// The distance from every state to one goal, or to the nearest of several.
///
/// It is opened once, and then read in a few instructions that cannot fail. It is immutable, can be shared by
/// threads, and may outlive its table.
///
/// ```
/// use tablewalk::{AnyField, Builder, EdgeList};
///
/// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 1, "2.5".parse()?), (0, 2, 4.into())])?.into())?;
/// let exits = table.field(&[1, 2])?;
/// assert_eq!((exits.distance(0), exits.level(0), exits.unit()), (Some("2.5".parse()?), 5, "0.5".parse()?));
/// assert_eq!(table.field(&[0])?.level(1), AnyField::NO_PATH);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct AnyField {
    levels: FieldLevels,
    numbering: Numbering,
    unit: Cost,
    goals: Box<[u32]>,
}

impl AnyField {
    /// The level of a wall, of a number that is no state, and where there is no path. It is above all others.
    pub const NO_PATH: i64 = UNREACHABLE;

    /// A start's distance, as a whole number of [units](Self::unit). Comparing these is the fastest way to plan.
    #[inline(always)]
    pub fn level(&self, start: u32) -> i64 {
        self.levels.level(start).unwrap_or_else(|| self.best_level(start))
    }

    #[inline(never)]
    fn best_level(&self, start: u32) -> Level {
        let is_a_start = self.numbering.goal_at(start) < self.numbering.goals();
        self.numbering
            .states_at(start)
            .filter(|_| is_a_start)
            .map(|state| self.levels.at(state))
            .fold(UNREACHABLE, Level::min)
    }

    /// A start's distance; `None` where its level is [`NO_PATH`](Self::NO_PATH).
    #[inline]
    pub fn distance(&self, start: u32) -> Option<Cost> {
        Some(self.level(start)).filter(|&level| level != UNREACHABLE).and_then(|level| self.unit.times(level))
    }

    /// What a level of 1 stands for.
    pub fn unit(&self) -> Cost {
        self.unit
    }

    /// The field's goals, as they were given.
    pub fn goals(&self) -> &[u32] {
        &self.goals
    }

    /// How its states are numbered.
    #[inline]
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// As [`Questions::next_into`], towards the first of its goals that is nearest. `answerer` is what opened it.
    pub fn next_into(&self, answerer: &Questions, starts: &[u32], out: &mut [u32]) -> Result<()> {
        check_length("the buffer", out.len(), starts.len())?;
        let mut goals = vec![self.goals[0]; starts.len()];
        let mut open = Vec::from_iter((0..starts.len()).filter(|&at| self.level(starts[at]) != UNREACHABLE));
        for &goal in self.goals.iter().filter(|_| self.goals.len() > 1) {
            if open.is_empty() {
                break;
            }
            let mut distances = vec![0.0; open.len()];
            answerer.matrix_into(
                &Vec::from_iter(open.iter().map(|&at| starts[at])),
                &[goal],
                &mut distances,
            )?;
            let mut distances = distances.into_iter();
            open.retain(|&at| {
                goals[at] = goal;
                distances.next() != self.distance(starts[at]).map(Cost::to_f64)
            });
        }
        answerer.next_into(starts, &goals, out)
    }

    /// What the C header's inline lookup reads, if the field has that form.
    #[doc(hidden)]
    pub fn folded(&self) -> Option<FoldedArrays<'_>> {
        self.levels.folded()
    }
}

impl Questions {
    /// Opens the field of one goal, or of the nearest of several.
    ///
    /// A table's field of one goal takes about 16 bytes for each block of starts. The first reads the order of the
    /// table's states, and the first in each tile unpacks what its goals share; the table keeps both. A search's takes
    /// a search for each goal, and 12 bytes a state.
    pub fn field(&self, goals: &[u32]) -> Result<AnyField> {
        if goals.is_empty() {
            return Err(Error::invalid("count of goals", "0", "a field needs one or more"));
        }
        let mut usable = Vec::with_capacity(goals.len());
        for (index, &goal) in goals.iter().enumerate() {
            let in_goals =
                |error| if goals.len() > 1 { Error::in_list("goals", index)(error) } else { error };
            usable.extend(self.backend.is_usable(goal).map_err(in_goals)?.then_some(goal));
        }
        let (levels, unit) = self.backend.field(&usable)?;
        Ok(AnyField { levels, numbering: self.numbering, unit, goals: goals.into() })
    }
}

impl fmt::Debug for AnyField {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("AnyField").field(&self.goals).finish()
    }
}
