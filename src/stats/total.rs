//! Sums of distances.

use std::fmt;

use crate::cost::Cost;
use crate::cost::text::write_fraction;

/// An exact sum of distances, which may be too large for a [`Cost`]. It prints as one does.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let stats = Builder::new().stats(&Rules::new(Board::open(2, 2)?, Piece::named("grid4")?))?;
/// assert_eq!((stats.total.to_integer(), stats.total.to_f64()), (Some(16), 16.0));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    pub(super) numerator: i128,
    pub(super) denominator: u64,
}

impl Total {
    pub(super) fn of_units(units: i128, unit: Cost) -> Self {
        let (unit, denominator) = unit.to_fraction();
        Self { numerator: units.wrapping_mul(unit.into()), denominator }
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The sum, if it is a whole number.
    pub fn to_integer(self) -> Option<i128> {
        let denominator = i128::from(self.denominator);
        (self.numerator % denominator == 0).then(|| self.numerator / denominator)
    }
}

impl fmt::Display for Total {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_fraction(self.numerator, self.denominator, out)
    }
}
