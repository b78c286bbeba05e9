//! Adding and subtracting costs.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use super::exact::{Cost, gcd};

impl Cost {
    /// The exact sum, or `None` if its numerator or denominator needs more than 64 bits.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.plus(other, 1)
    }

    /// The exact difference, or `None` if its numerator or denominator needs more than 64 bits.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.plus(other, -1)
    }

    #[inline]
    fn plus(self, other: Self, sign: i128) -> Option<Self> {
        // Distances from one table share a denominator, and take no division.
        if self.denominator == other.denominator
            && let Ok(numerator) =
                (i128::from(self.numerator) + sign * i128::from(other.numerator)).try_into()
        {
            return Some(Self { numerator, ..self });
        }
        let (ours, theirs) = (self.reduced(), other.reduced());
        let denominator =
            (ours.denominator / gcd(ours.denominator, theirs.denominator)).checked_mul(theirs.denominator)?;
        let scaled = |cost: Self| i128::from(cost.numerator) * i128::from(denominator / cost.denominator);
        let numerator = scaled(ours).checked_add(sign * scaled(theirs))?.try_into().ok()?;
        Some(Self { numerator, denominator })
    }

    /// A cost near a value that no cost can hold exactly.
    #[cold]
    fn near(value: f64) -> Self {
        let denominator = 1 << (62 - (value.abs() as u64).checked_ilog2().map_or(0, |bits| bits + 1).min(62));
        Self { numerator: (value * denominator as f64) as i64, denominator }
    }
}

/// Exact wherever [`Cost::checked_add`] succeeds. Past that it rounds and saturates, and never panics.
impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.checked_add(other).unwrap_or_else(|| Self::near(self.to_f64() + other.to_f64()))
    }
}

/// Exact wherever [`Cost::checked_sub`] succeeds. Past that it rounds and saturates, and never panics.
impl Sub for Cost {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.checked_sub(other).unwrap_or_else(|| Self::near(self.to_f64() - other.to_f64()))
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Cost {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_exact_until_they_cannot_be() {
        let [third, half] = [3, 2].map(|denominator| Cost::from_fraction(1, denominator).unwrap());
        assert_eq!([third; 3].into_iter().sum::<Cost>(), Cost::ONE);
        assert_eq!((third - half).to_fraction(), (-1, 6));
        let (most, least) = (Cost::from(i64::MAX), Cost::from(i64::MIN));
        assert_eq!((most.checked_add(Cost::ONE), most + most, least - most), (None, most, least));
        let [a, b] =
            [u64::MAX, u64::MAX - 1].map(|denominator| Cost::from_fraction(1 << 62, denominator).unwrap());
        assert_eq!((a.checked_add(b), a + b), (None, half));
    }
}
