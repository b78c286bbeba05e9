//! Fields: the distances to one goal, or to the nearest of several, at about an array's speed.

use std::fmt;

use super::answerer::Answerer;
use super::batches::check_length;
use super::search::AnySearch;
use super::table::{AnyTable, kept};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::decoder::Decoder;
use crate::format::{FieldLevels, Fields, FoldedArrays, Layer, with_source};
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
        let square = self.numbering.goal_at(start);
        let poses = self.numbering.poses_of(start).filter(|_| square < self.numbering.goals());
        poses
            .filter_map(|pose| self.levels.level(self.numbering.state(square, pose)))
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

    /// Its goals, as they were given.
    pub fn goals(&self) -> &[u32] {
        &self.goals
    }

    /// How its states are numbered.
    #[inline]
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// As [`Answerer::next_into`], towards the first of its goals that is nearest. `answerer` is what opened it.
    pub fn next_into(&self, answerer: &dyn Answerer, starts: &[u32], out: &mut [u32]) -> Result<()> {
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

    /// One that holds a value for each state, from the levels of each goal.
    fn of_levels(
        numbering: Numbering,
        scale: Scale,
        goals: &[u32],
        levels_to: impl Fn(u32) -> Result<Vec<Level>>,
    ) -> Result<Self> {
        let mut least =
            crate::memory::filled(numbering.states().into(), UNREACHABLE, "ask for distances, not fields")?;
        for (index, &goal) in goals.iter().enumerate() {
            let levels = levels_to(goal).map_err(in_goals(goals, index))?;
            for (least, level) in least.iter_mut().zip(levels).filter(|&(_, level)| level != UNREACHABLE) {
                *least = scale.units(level).min(*least);
            }
        }
        Self::new(FieldLevels::of_levels(least), numbering, scale.unit, goals)
    }

    /// Its levels, and their unit.
    pub(in crate::table) fn into_levels(self) -> (FieldLevels, Cost) {
        (self.levels, self.unit)
    }

    pub(in crate::table) fn new(
        levels: FieldLevels,
        numbering: Numbering,
        unit: Cost,
        goals: &[u32],
    ) -> Result<Self> {
        match goals {
            [] => Err(Error::invalid("count of goals", "0", "a field needs one or more")),
            _ => Ok(Self { levels, numbering, unit, goals: goals.into() }),
        }
    }
}

/// For `map_err`: says which goal is bad, if there are several.
pub(in crate::table) fn in_goals(goals: &[u32], index: usize) -> impl Fn(Error) -> Error {
    let are_several = goals.len() > 1;
    move |error| if are_several { Error::in_list("goals", index)(error) } else { error }
}

impl AnyTable {
    /// Opens the field of one goal, or of the nearest of several.
    ///
    /// A field of one goal takes about 16 bytes for each block of starts. The first reads the order of the table's
    /// states, and the first in each tile unpacks what its goals share; the table keeps both.
    pub fn field(&self, goals: &[u32]) -> Result<AnyField> {
        self.open_field(goals, true)
    }

    pub(in crate::table) fn open_field(&self, goals: &[u32], folds: bool) -> Result<AnyField> {
        let (file, numbering) = (&self.file, self.numbering());
        let scale = file.contents.scale;
        // The sum of a value and an offset must be the whole answer, with no ties to divide out.
        if let Some(reader) = file.newest().filter(|_| scale.tie_scale == 1)
            && let Some(fields) = kept(&self.fields, || {
                Fields::new(reader, &file.body, numbering, self.labels()?, file.bytes.len())
            })?
        {
            file.body.count(goals.len());
            let levels = with_source!(file, source => {
                let aim = |(index, &goal)| reader.aim(source, goal, Layer::Levels).map_err(|fault| in_goals(goals, index)(file.error(fault)));
                fields.open(reader, source, &goals.iter().enumerate().map(aim).collect::<Result<Vec<_>>>()?, folds)
            })?;
            return AnyField::new(levels, numbering, scale.unit, goals);
        }
        AnyField::of_levels(numbering, scale, goals, |goal| self.levels_by_state(goal))
    }
}

impl AnySearch {
    /// The field of one goal, or of the nearest of several. It takes a search for each, and 12 bytes a state.
    pub fn field(&self, goals: &[u32]) -> Result<AnyField> {
        AnyField::of_levels(self.numbering(), self.graph().scale, goals, |goal| self.levels_to(goal))
    }
}

impl fmt::Debug for AnyField {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("AnyField").field(&self.goals).finish()
    }
}
