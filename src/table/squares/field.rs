//! A field, asked by squares.

use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::rules::Pose;
use crate::table::questions::AnyField;

/// The distance from every square or pose to one goal, or to the nearest of several: an [`AnyField`] with a face.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(9, 9)?, Piece::named("grid4")?))?;
/// let docks = table.field(&[(0, 8), (8, 0)])?;
/// assert_eq!([(0, 6), (7, 0), (9, 9)].map(|square| docks.distance(square)), [Some(2.into()), Some(1.into()), None]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field(pub(super) AnyField);

impl Field {
    /// `None` for a wall, for what is off the board, and where there is no path.
    #[inline]
    pub fn distance(&self, from: impl Into<Pose>) -> Option<Cost> {
        self.0.distance(self.0.numbering().start(from).ok()?)
    }

    /// The distance as a whole number of [units](AnyField::unit), or else [`AnyField::NO_PATH`].
    #[inline]
    pub fn level(&self, from: impl Into<Pose>) -> i64 {
        self.0.numbering().start(from).map_or(AnyField::NO_PATH, |start| self.0.level(start))
    }

    /// The distance from every square, row by row, in its best heading.
    pub fn distances(&self) -> Vec<Option<Cost>> {
        let numbering = self.0.numbering();
        (0..numbering.goals()).map(|goal| self.0.distance(numbering.any_heading(goal))).collect()
    }

    /// The place among its goals of the one that is nearest, and the first in a tie; `None` with no path.
    pub fn nearest(&self, from: impl Into<Pose>) -> Result<Option<usize>> {
        self.0.nearest(self.0.numbering().start(from)?)
    }

    /// The pose after this one on the way to that goal. Where no move does better, that is the start itself.
    pub fn next(&self, from: impl Into<Pose>) -> Result<Pose> {
        let (numbering, mut next) = (self.0.numbering(), [0]);
        self.0.next_into(&[numbering.start(from)?], &mut next)?;
        numbering.pose(next[0]).ok_or(Error::NotABoard)
    }

    /// This field, asked by numbers.
    #[inline]
    pub fn as_any(&self) -> &AnyField {
        &self.0
    }
}
