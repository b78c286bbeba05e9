//! A cost as a fraction.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use crate::error::{Error, Result};

/// The cost of a move, a square or a whole path: an exact fraction.
///
/// ```
/// use tablewalk::Cost;
///
/// let cost: Cost = "2.50".parse()?;
/// assert_eq!((cost.to_string(), cost.to_f64(), cost.to_integer()), ("2.5".into(), 2.5, None));
/// assert_eq!("3.0".parse::<Cost>()?, Cost::from(3));
/// assert_eq!(Cost::SQRT_2.to_string(), "1.414214");
/// assert_eq!(Cost::try_from(0.1)? + Cost::try_from(0.2)?, Cost::from_fraction(3, 10)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    // Not kept in lowest terms: a query should not pay for a division.
    pub(super) numerator: i64,
    pub(super) denominator: u64,
}

impl Cost {
    /// No cost.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// The cost of a plain move.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };
    /// The octile diagonal, 47321/33461, which is within 4e-10 of √2. Written `sqrt2`.
    pub const SQRT_2: Self = Self { numerator: 47321, denominator: 33461 };

    /// The nearest floating-point number.
    #[inline]
    pub fn to_f64(self) -> f64 {
        if self.denominator == 1 {
            self.numerator as f64
        } else {
            // Without this, the compiler divides by 1 too.
            std::hint::cold_path();
            self.numerator as f64 / self.denominator as f64
        }
    }

    /// The cost, if it is a whole number.
    #[inline]
    pub fn to_integer(self) -> Option<i64> {
        let (numerator, denominator) = self.to_fraction();
        (denominator == 1).then_some(numerator)
    }

    /// The numerator and denominator, in lowest terms.
    #[inline]
    pub fn to_fraction(self) -> (i64, u64) {
        if self.denominator == 1 {
            return (self.numerator, 1);
        }
        let common = gcd(self.numerator.unsigned_abs(), self.denominator);
        ((i128::from(self.numerator) / i128::from(common)) as i64, self.denominator / common)
    }

    /// `numerator / denominator`, which must not be 0.
    pub fn from_fraction(numerator: i64, denominator: u64) -> Result<Self> {
        let refuse = || Error::invalid("cost", &format!("{numerator}/0"), "the denominator must not be 0");
        Self::fraction(numerator, denominator).ok_or_else(refuse)
    }

    pub(crate) fn fraction(numerator: i64, denominator: u64) -> Option<Self> {
        (denominator != 0).then_some(Self { numerator, denominator })
    }

    #[inline]
    pub(crate) fn times(self, count: i64) -> Option<Self> {
        Some(Self { numerator: self.numerator.checked_mul(count)?, ..self })
    }

    pub(crate) fn product(self, other: Self) -> Option<Self> {
        let denominator = self.denominator.checked_mul(other.denominator)?;
        Some(Self { numerator: self.numerator.checked_mul(other.numerator)?, denominator }.reduced())
    }

    /// How many of a positive `unit` this is, if that is a whole number.
    pub(crate) fn in_units_of(self, unit: Self) -> Option<i64> {
        let top = i128::from(self.numerator) * i128::from(unit.denominator);
        let bottom = i128::from(self.denominator) * i128::from(unit.numerator);
        (top.checked_rem(bottom)? == 0).then(|| i64::try_from(top / bottom).ok())?
    }

    pub(super) fn reduced(self) -> Self {
        let (numerator, denominator) = self.to_fraction();
        Self { numerator, denominator }
    }
}

/// The largest positive cost that divides all of `costs`, and each of them as a multiple of it.
pub(crate) fn common_unit(costs: &[Cost]) -> Result<(Cost, Vec<i64>)> {
    let divide = || {
        let (mut top, mut bottom) = (0, 1u64);
        for (numerator, denominator) in costs.iter().map(|cost| cost.to_fraction()) {
            top = gcd(top, numerator.unsigned_abs());
            bottom = (bottom / gcd(bottom, denominator)).checked_mul(denominator)?;
        }
        let top = i64::try_from(top.max(1)).ok()?;
        let multiples = costs.iter().map(|cost| {
            let (numerator, denominator) = cost.to_fraction();
            (numerator / top).checked_mul((bottom / denominator).try_into().ok()?)
        });
        Some((Cost::fraction(top, bottom)?, multiples.collect::<Option<_>>()?))
    };
    divide().ok_or(Error::CostOverflow)
}

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl From<i64> for Cost {
    fn from(whole: i64) -> Self {
        Self { numerator: whole, denominator: 1 }
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| i128::from(a.numerator) * i128::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cost {}

impl Hash for Cost {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_fraction().hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_common_unit_is_the_largest() {
        let costs = ["1.5", "-6", "0", "2.25"].map(|text| text.parse().unwrap());
        assert_eq!(common_unit(&costs).unwrap(), ("0.75".parse().unwrap(), vec![2, -8, 0, 3]));
        assert_eq!(common_unit(&[Cost::ONE, Cost::SQRT_2]).unwrap().1, [33461, 47321]);
    }
}
