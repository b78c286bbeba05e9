//! Fields: the distances to one goal, or to the nearest of several, at about an array's speed.

use std::fmt;
use std::sync::Arc;

use super::Questions;
use super::batches::check_length;
use super::number::{Converter, Number};
use super::winners::Winners;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::{FieldLevels, FoldedArrays};
use crate::graph::{Level, Scale, UNREACHABLE};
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
    pub(super) levels: FieldLevels,
    numbering: Numbering,
    unit: Cost,
    pub(super) winners: Arc<Winners>,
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
        &self.winners.goals
    }

    /// How its states are numbered.
    #[inline]
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// Sets `out[state]` to each state's distance: the whole field as an array.
    pub fn distances_into<T: Number>(&self, out: &mut [T]) -> Result<()> {
        check_length("the buffer", out.len(), self.numbering.states() as usize)?;
        let mut converter = Converter::new(Scale { unit: self.unit, tie_scale: 1 });
        (0..).zip(out).for_each(|(state, slot)| *slot = converter.convert(self.levels.at(state)));
        converter.finish::<T>()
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
    /// table's states, and the first in each tile unpacks what its goals share; the table keeps both. With no table, or with
    /// dozens of goals, it takes one search and 12 bytes a state.
    pub fn field(&self, goals: &[u32]) -> Result<AnyField> {
        let (levels, unit) = self.backend.field(&self.usable(goals)?)?;
        Ok(AnyField {
            levels,
            numbering: self.numbering,
            unit,
            winners: Winners::new(self, goals, Vec::new()).into(),
        })
    }

    /// Opens a field in which each goal starts at its own value, so that it gives the least of distance plus value. It takes one
    /// search, however many goals there are.
    ///
    /// A value counts to nine decimals, or as many as the sums allow. A goal whose value is infinity is left out.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Piece, Rules};
    ///
    /// let table = Builder::new().to_any_table(&Rules::new(Board::open(1, 9)?, Piece::named("grid4")?).into())?;
    /// let treasure = table.field_with_values(&[0, 8], &[0.0, -5.0])?;
    /// assert_eq!((treasure.distance(2), treasure.nearest(2)?), (Some(1.into()), Some(1)));
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn field_with_values(&self, goals: &[u32], values: &[f64]) -> Result<AnyField> {
        check_length("values", values.len(), goals.len())?;
        if let Some(index) = values.iter().position(|&value| value.is_nan() || value == f64::NEG_INFINITY) {
            let problem = "give a number, or infinity to leave its goal out";
            return Err(Error::in_list("values", index)(Error::invalid(
                "value",
                &values[index].to_string(),
                problem,
            )));
        } else if values.iter().all(|&value| value == 0.0) {
            return self.field(goals);
        }
        self.usable(goals)?;
        let search = self.search()?;
        let (unit, values) = search.in_units(values)?;
        let counts = |&(goal, value): &(u32, Level)| value != UNREACHABLE && !self.is_closed(goal);
        let levels =
            search.field_of_values(goals.iter().copied().zip(values.iter().copied()).filter(counts), unit)?;
        Ok(AnyField {
            levels,
            numbering: self.numbering,
            unit,
            winners: Winners::new(self, goals, values).into(),
        })
    }

    /// A field's goals, less those that a change closed.
    fn usable(&self, goals: &[u32]) -> Result<Vec<u32>> {
        if goals.is_empty() {
            return Err(Error::invalid("count of goals", "0", "a field needs one or more"));
        }
        let mut usable = Vec::with_capacity(goals.len());
        for (index, &goal) in goals.iter().enumerate() {
            let in_goals =
                |error| if goals.len() > 1 { Error::in_list("goals", index)(error) } else { error };
            usable.extend(self.backend.is_usable(goal).map_err(in_goals)?.then_some(goal));
        }
        Ok(usable)
    }
}

impl fmt::Debug for AnyField {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("AnyField").field(&self.goals()).finish()
    }
}
