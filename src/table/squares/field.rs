//! A field, asked by squares.

use crate::cost::Cost;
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

    /// This field, asked by numbers.
    #[inline]
    pub fn as_any(&self) -> &AnyField {
        &self.0
    }
}
