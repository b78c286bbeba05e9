//! Exact costs and distances.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::error::{Error, Result};

const MAX_DECIMALS: u32 = 9;
const MAX_DIGITS: u32 = 16;

/// The cost of a move, a square or a whole path: an exact fraction.
///
/// ```
/// use tablewalk::Cost;
///
/// let cost: Cost = "2.50".parse()?;
/// assert_eq!((cost.to_string(), cost.to_f64(), cost.to_integer()), ("2.5".into(), 2.5, None));
/// assert_eq!("3.0".parse::<Cost>()?, Cost::from(3));
/// assert_eq!(Cost::SQRT_2.to_string(), "1.414214");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    // Not kept in lowest terms: a query should not pay for a division.
    numerator: i64,
    denominator: u64,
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
        self.numerator as f64 / self.denominator as f64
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

    fn reduced(self) -> Self {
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

fn gcd(mut a: u64, mut b: u64) -> u64 {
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

impl FromStr for Cost {
    type Err = Error;

    /// Reads an integer, a decimal such as `-2.5` or `1e-3`, or `sqrt2`.
    fn from_str(text: &str) -> Result<Self> {
        let refuse = |problem: String| Error::invalid("cost", text, problem);
        let malformed = || refuse("write an integer, a decimal such as 2.5, or sqrt2".into());
        let lower = text.trim().to_lowercase().replace('−', "-");
        if matches!(&*lower, "sqrt2" | "sqrt(2)" | "√2") {
            return Ok(Self::SQRT_2);
        }
        let (mantissa, exponent) = lower.split_once('e').unwrap_or((&lower, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| malformed())?;
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = format!("{whole}{decimals}");
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(malformed());
        }
        let significant = digits.trim_matches('0');
        if significant.is_empty() {
            return Ok(Self::ZERO);
        }
        let trailing_zeros = digits.len() - digits.trim_end_matches('0').len();
        let power = i64::from(exponent) + trailing_zeros as i64 - decimals.len() as i64;
        if -power > MAX_DECIMALS.into() {
            return Err(refuse(format!("the limit is {MAX_DECIMALS} decimals; round it")));
        }
        if significant.len() as i64 + power.max(0) > MAX_DIGITS.into() {
            return Err(refuse(format!("too large to add exactly: the limit is {MAX_DIGITS} digits")));
        }
        let size = significant.parse::<i64>().map_err(|_| malformed())? * 10i64.pow(power.max(0) as u32);
        let numerator = if mantissa.starts_with('-') { -size } else { size };
        Ok(Self { numerator, denominator: 10u64.pow((-power).max(0) as u32) }.reduced())
    }
}

/// Integers and decimals print exactly. Sums with √2 print six decimals, or more if they are tiny.
impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_fraction(self.numerator.into(), self.denominator, out)
    }
}

pub(crate) fn write_fraction(numerator: i128, denominator: u64, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (sign, size) = (if numerator < 0 { "-" } else { "" }, numerator.unsigned_abs());
    let denominator = u128::from(denominator);
    if size.is_multiple_of(denominator) {
        return fmt::Display::fmt(&(numerator / denominator as i128), out);
    }
    let exact = (1..=2 * MAX_DECIMALS)
        .find(|&decimals| (size % denominator * 10u128.pow(decimals)).is_multiple_of(denominator));
    let decimals = exact
        .unwrap_or_else(|| (6 + (denominator / size).checked_ilog10().unwrap_or(0)).min(2 * MAX_DECIMALS));
    let scale = 10u128.pow(decimals);
    let fraction = (size % denominator * scale + denominator / 2) / denominator;
    let (whole, decimals) = (size / denominator + fraction / scale, decimals as usize);
    out.pad(&format!("{sign}{whole}.{:0decimals$}", fraction % scale))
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
    fn costs_are_read_and_printed_exactly() {
        let cases =
            [("7", "7"), ("-0.250", "-0.25"), (".5", "0.5"), ("1e3", "1000"), ("1.000000000000e+00", "1")];
        for (text, printed) in cases.into_iter().chain([("-0", "0"), ("0.000000001", "0.000000001")]) {
            assert_eq!(text.parse::<Cost>().unwrap().to_string(), printed);
        }
        for text in ["", ".", "nan", "inf", "1,5", "--1", "1e99", "0.0000000001", "99999999999999999999"] {
            assert!(text.parse::<Cost>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_common_unit_is_the_largest() {
        let costs = ["1.5", "-6", "0", "2.25"].map(|text| text.parse().unwrap());
        assert_eq!(common_unit(&costs).unwrap(), ("0.75".parse().unwrap(), vec![2, -8, 0, 3]));
        assert_eq!(common_unit(&[Cost::ONE, Cost::SQRT_2]).unwrap().1, [33461, 47321]);
    }
}
