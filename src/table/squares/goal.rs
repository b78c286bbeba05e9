//! Many questions about one square.

use super::walk::Walk;
use crate::cost::Cost;
use crate::error::Result;
use crate::rules::{Piece, Pose, Step};
use crate::space::Numbering;
use crate::table::questions::AnyGoal;

/// One square, looked up once as the goal of any number of starts: an [`AnyGoal`] by squares.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(9, 9)?, Piece::named("grid4")?))?;
/// let dock = table.goal((0, 8))?;
/// for (step, cost) in table.moves_from((4, 4))? {
///     let estimate = dock.distance(step.end())?.map(|rest| cost + rest);
///     assert!(estimate >= dock.distance((4, 4))?);
/// }
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Goal<'a> {
    pub(super) goal: AnyGoal<'a>,
    pub(super) numbering: Numbering,
    pub(super) piece: &'a Piece,
}

impl<'a> Goal<'a> {
    /// The cost of the shortest path from a start, or `None` if there is none.
    #[inline]
    pub fn distance(&self, from: impl Into<Pose>) -> Result<Option<Cost>> {
        self.goal.distance(self.numbering.start(from)?)
    }

    /// The first move from a start; `None` if there is no path, or no need to move.
    #[inline]
    pub fn next_move(&self, from: impl Into<Pose>) -> Result<Option<Step<'a>>> {
        Ok(self
            .goal
            .next_move(self.numbering.start(from)?)?
            .map(|step| self.numbering.step(self.piece, step)))
    }

    /// The shortest path from a start, move by move, or `None` if there is none.
    #[inline]
    pub fn walk(&self, from: impl Into<Pose>) -> Result<Option<Walk<'a>>> {
        let Self { numbering, piece, .. } = *self;
        Ok(self.goal.walk(numbering.start(from)?)?.map(|walk| Walk { walk, numbering, piece }))
    }
}
