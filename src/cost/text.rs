//! Reading and printing costs.

use std::fmt;
use std::str::FromStr;

use super::exact::Cost;
use crate::error::{Error, Result};

pub(crate) const MAX_DECIMALS: u32 = 9;
const MAX_DIGITS: u32 = 16;

/// What is kept of a cost that has too many decimals to be exact. It is mostly a float's noise.
pub(crate) const ROUNDED_DECIMALS: u32 = 6;

/// Reads costs, and keeps count of how it has had to round them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rounding {
    /// What every cost is rounded to, if anything.
    pub decimals: Option<u32>,
    refuses: bool,
    /// The decimals beyond the usual that are kept because every cost is small.
    more_decimals: u32,
    /// The decimals that no cost may pass, because the sums would not fit.
    most_decimals: Option<u32>,
    /// By the shortest decimals of their floats.
    pub fractions: hashbrown::HashMap<String, Cost>,
    dearest: f64,
    pub count: u64,
    pub largest_change: f64,
}

impl Rounding {
    /// For callers that have no way to show a note.
    pub fn refused() -> Self {
        Self { refuses: true, ..Self::default() }
    }

    /// The decimals that a rounded cost keeps.
    pub fn kept(&self) -> u32 {
        self.decimals.or(self.most_decimals).unwrap_or(ROUNDED_DECIMALS + self.more_decimals)
    }

    /// One to read the same costs again with, if this one kept too few figures of the dearest.
    pub fn finer(&self) -> Option<Self> {
        let is_enough = |&more: &u32| self.dearest * 10u64.pow(more) as f64 >= 1.0;
        let more_decimals = (0..2 * MAX_DECIMALS - ROUNDED_DECIMALS)
            .find(is_enough)
            .unwrap_or(2 * MAX_DECIMALS - ROUNDED_DECIMALS);
        (self.count > 0 && self.decimals.is_none() && more_decimals > self.more_decimals).then(|| Self {
            more_decimals,
            fractions: self.fractions.clone(),
            ..Self::default()
        })
    }

    /// One to read the same costs again with, keeping so many fewer decimals, if this one chose how to round them.
    pub fn coarser(&self, fewer: u32) -> Option<Self> {
        let most_decimals = Some(self.kept().saturating_sub(fewer));
        (self.count > 0 && self.decimals.is_none() && self.kept() > 0)
            .then(|| Self { most_decimals, ..Self::default() })
    }

    pub fn cost(&mut self, text: &str) -> Result<Cost> {
        let rounded_before = self.count;
        let cost = self.read(text)?;
        let size = if self.count > rounded_before {
            text.trim().parse().unwrap_or(cost.to_f64())
        } else {
            cost.to_f64()
        };
        self.dearest = self.dearest.max(size.abs());
        Ok(cost)
    }

    fn read(&mut self, text: &str) -> Result<Cost> {
        if text.len() <= MAX_DIGITS as usize
            && let Ok(whole) = text.parse::<i64>()
        {
            return Ok(whole.into());
        }
        let refuse = |problem: String| Error::invalid("cost", text, problem);
        let malformed =
            || refuse("write an integer, a decimal such as 2.5, a fraction such as 2/3, or sqrt2".into());
        let lower = text.trim().to_lowercase().replace('−', "-");
        match &*lower {
            "sqrt2" | "sqrt(2)" | "√2" => return Ok(Cost::SQRT_2),
            "nan" | "-nan" => {
                return Err(refuse("NaN is no cost; write a number, or inf to forbid a step".into()));
            }
            _ => {}
        }
        if let Some((top, bottom)) = lower.split_once('/') {
            let (top, bottom) =
                top.parse::<i32>().ok().zip(bottom.parse::<u32>().ok()).ok_or_else(malformed)?;
            let exact = Cost::from_fraction(top.into(), bottom.into())?.reduced();
            return if self.decimals.is_some() {
                self.read(&format!("{:e}", exact.to_f64()))
            } else {
                Ok(exact)
            };
        }
        let (mantissa, exponent) = lower.split_once('e').unwrap_or((&lower, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| malformed())?;
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = format!("{whole}{decimals}");
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(malformed());
        }
        let mut significant = digits.trim_matches('0');
        if significant.is_empty() {
            return Ok(Cost::ZERO);
        }
        let trailing_zeros = digits.len() - digits.trim_end_matches('0').len();
        let mut power = i64::from(exponent) + trailing_zeros as i64 - decimals.len() as i64;
        let mut carry = 0;
        if -power > self.decimals.or(self.most_decimals).unwrap_or(MAX_DECIMALS.max(self.kept())).into() {
            if self.refuses {
                return Err(refuse(format!("the limit is {MAX_DECIMALS} decimals; round it")));
            }
            let kept = i64::from(self.kept());
            let dropped;
            (significant, dropped) =
                significant.split_at((significant.len() as i64 + power + kept).max(0) as usize);
            let share: f64 = format!("{dropped}e{}", power + kept).parse().map_err(|_| malformed())?;
            // Unless the user chose the decimals, no step becomes free.
            let is_all_dropped = significant.is_empty() && self.decimals.is_none();
            carry = i64::from(is_all_dropped || (dropped.len() as i64 == -power - kept && dropped >= "5"));
            power = -kept;
            self.count += 1;
            self.largest_change =
                self.largest_change.max((carry as f64 - share).abs() * 10f64.powi(power as i32));
        }
        if significant.len() as i64 + power.max(0) > MAX_DIGITS.into() {
            return Err(refuse(format!("too large to add exactly: the limit is {MAX_DIGITS} digits")));
        }
        let size = (significant.parse::<i64>().unwrap_or(0) + carry) * 10i64.pow(power.max(0) as u32);
        let numerator = if mantissa.starts_with('-') { -size } else { size };
        Ok(Cost { numerator, denominator: 10u64.pow((-power).max(0) as u32) }.reduced())
    }
}

impl FromStr for Cost {
    type Err = Error;

    /// Reads an integer, a decimal such as `-2.5` or `1e-3` with up to nine decimals, a fraction such as `2/3`, or `sqrt2`.
    fn from_str(text: &str) -> Result<Self> {
        Rounding::refused().cost(text)
    }
}

impl TryFrom<f64> for Cost {
    type Error = Error;

    /// Takes the float's shortest decimal, and rounds that to six decimals if it has more than nine.
    fn try_from(value: f64) -> Result<Self> {
        Rounding::default().cost(&format!("{value:e}"))
    }
}

impl Cost {
    /// Text that reads back as exactly this cost.
    #[doc(hidden)]
    pub fn as_written(self) -> String {
        let (top, bottom) = self.to_fraction();
        match 10u64.pow(2 * MAX_DECIMALS) % bottom {
            0 => self.to_string(),
            _ if self == Self::SQRT_2 => "sqrt2".into(),
            _ => format!("{top}/{bottom}"),
        }
    }

    /// Whether a distance is at most `limit`: as it is, or as it prints.
    #[doc(hidden)]
    pub fn is_within(self, limit: f64) -> bool {
        let value = self.to_f64();
        value <= limit
            || (value <= limit + PRINTING_ERROR
                && self.to_string().parse().is_ok_and(|printed: f64| printed <= limit))
    }
}

/// No distance prints as less than it is by more than this.
pub(crate) const PRINTING_ERROR: f64 = 1e-6;

/// Integers and decimals print exactly. Sums with √2 print six decimals, or more if they are tiny.
impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_fraction(self.numerator.into(), self.denominator, out)
    }
}

pub(crate) fn write_fraction(numerator: i128, denominator: u64, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let sign = if numerator < 0 { "-" } else { "" };
    let size = numerator.unsigned_abs();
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
    let whole = size / denominator + fraction / scale;
    let decimals = decimals as usize;
    out.pad(&format!("{sign}{whole}.{:0decimals$}", fraction % scale))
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
    fn long_decimals_are_rounded_and_counted() {
        let rounded = |decimals, text| {
            let mut rounding = Rounding { decimals, ..Rounding::default() };
            let cost = rounding.cost(text).unwrap().to_string();
            (cost, rounding.take_note().map(|note| note.rsplit(' ').next().unwrap().to_owned()))
        };
        assert_eq!(rounded(None, "2.6999999999999997"), ("2.7".into(), Some("3.0e-16".into())));
        assert_eq!(rounded(None, "0.123456789"), ("0.123456789".into(), None));
        assert_eq!(rounded(None, "9e-300"), ("0.000001".into(), Some("1.0e-6".into())));
        assert_eq!(rounded(Some(1), "-9.95"), ("-10".into(), Some("5.0e-2".into())));
        assert_eq!(rounded(Some(0), "0.5"), ("1".into(), Some("5.0e-1".into())));
        assert_eq!(rounded(Some(0), "0.05"), ("0".into(), Some("5.0e-2".into())));
    }
}
