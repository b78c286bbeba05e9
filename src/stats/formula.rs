//! Guessing a formula for a figure of boards of rising size.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational as Fraction;
use num_traits::{One, Signed, Zero};

use super::summary::Stats;
use super::total::Total;
use crate::cost::Cost;
use crate::error::{Error, Result};

/// The Wiener index of cubes has degree 7.
const MAX_DEGREE: usize = 12;

/// For each residue, so many more terms must agree than it takes to fix the polynomial.
const SPARE_TERMS: usize = 2;

/// One figure of a board's [`Stats`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Metric {
    /// The largest distance
    #[default]
    Diameter,
    /// The least eccentricity
    Radius,
    /// Half the sum of all distances
    Wiener,
    /// The mean distance
    Mean,
    /// The sum of all distances
    Total,
}

impl Stats {
    /// A figure as a sequence lists it: `None` if the board is not connected, or has no such figure.
    pub fn term(&self, metric: Metric) -> Option<Total> {
        let figure = match metric {
            Metric::Diameter => Some(Total::of_units(1, self.diameter)),
            Metric::Radius => Some(Total::of_units(1, self.radius)),
            Metric::Wiener => self.wiener,
            Metric::Mean => self
                .total
                .denominator
                .checked_mul(self.reachable_pairs)
                .filter(|&parts| parts > 0)
                .map(|denominator| Total { denominator, ..self.total }),
            Metric::Total => Some(self.total),
        };
        figure.filter(|_| self.is_connected())
    }
}

/// A conjecture: from some n on, a sequence is one polynomial for each n mod a period.
///
/// It prints for people, with a line for each polynomial unless one line says it all.
///
/// ```
/// use tablewalk::{Board, Builder, Formula, Metric, Piece, Rules};
///
/// let knight = |n| Builder::new().stats(&Rules::new(Board::open(n, n)?, Piece::named("knight")?));
/// let terms = (1..=24).map(|n| Ok(knight(n)?.term(Metric::Diameter))).collect::<tablewalk::Result<Vec<_>>>()?;
/// let formula = Formula::guess(1, &terms).expect("a formula");
/// assert_eq!((formula.to_string(), formula.from(), formula.period()), ("ceil(2n/3)".into(), 5, 3));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    from: u32,
    /// For each residue, the coefficients from the constant up.
    polynomials: Vec<Vec<Fraction>>,
    is_whole: bool,
    /// For a mean, the number of pairs. The polynomials are then the total's.
    divisor: Option<Box<Self>>,
}

impl Formula {
    /// [Guesses](Self::guess) a formula for a figure of boards that grow by one n at a time, along some sides or all. That of the
    /// mean is the total's, with a [`divisor`](Self::divisor).
    pub fn fit(boards: &[&Stats], metric: Metric) -> Result<Option<Self>> {
        let sides = Vec::from_iter(
            boards.iter().map(|board| board.numbering.size().map(|_| board.numbering.sides())),
        );
        let growth = |[small, large]: &[Option<Vec<u32>>; 2]| {
            let (small, large) =
                small.as_ref().zip(large.as_ref()).filter(|(small, large)| small.len() == large.len())?;
            let mut growing = small.iter().zip(large).filter(|(small, large)| small != large);
            let (&n, _) = growing.clone().next()?;
            growing.all(|sides| sides == (&n, &(n + 1))).then_some(n)
        };
        let each_n = Vec::from_iter(sides.array_windows().map(growth));
        let first = each_n.first().copied().flatten().unwrap_or(0);
        if sides.contains(&None) || !(first..).zip(each_n).all(|(wanted, n)| n == Some(wanted)) {
            let problem =
                "a formula needs a board for each n; give a range of sizes with no step, and one piece";
            return Err(Error::Options { problem: problem.into() });
        }
        let guess = |term: &dyn Fn(&Stats) -> Option<Total>| {
            Self::guess(first, &Vec::from_iter(boards.iter().map(|board| term(board))))
        };
        if metric != Metric::Mean {
            return Ok(guess(&|board| board.term(metric)));
        }
        let total = guess(&|board| board.term(Metric::Total));
        let pairs = guess(&|board| Some(Total::of_units(board.reachable_pairs.into(), Cost::ONE)));
        Ok(total.zip(pairs).map(|(total, pairs)| Self {
            from: total.from.max(pairs.from),
            divisor: Some(pairs.into()),
            ..total
        }))
    }

    /// What the polynomials are divided by, for a mean: the number of pairs.
    pub fn divisor(&self) -> Option<&Self> {
        self.divisor.as_deref()
    }

    /// The limit of the figure over n, written like `89/360`, if it has one other than 0.
    pub fn limit(&self) -> Option<String> {
        let (degree, coefficient) = self.leading_term()?;
        let (lower, divisor) = self.divisor().map_or(Some((0, Fraction::one())), Self::leading_term)?;
        (degree == lower + 1).then(|| (coefficient / divisor).to_string())
    }

    /// The degree and the coefficient, if all the polynomials agree on them.
    fn leading_term(&self) -> Option<(usize, Fraction)> {
        let mut terms = self
            .polynomials
            .iter()
            .map(|all| all.iter().cloned().enumerate().rfind(|(_, coefficient)| !coefficient.is_zero()));
        let first = terms.next()?;
        if terms.all(|term| term == first) { first } else { None }
    }

    /// The formula of the least period, and then the least degree, that holds for the last half of the terms or more,
    /// with two to spare for each residue. The terms are for n = `first`, `first + 1`, and so on.
    pub fn guess(first: u32, terms: &[Option<Total>]) -> Option<Self> {
        let fraction = |term: &Option<Total>| {
            term.map(|term| Fraction::new(term.numerator.into(), term.denominator.into()))
        };
        let mut values = Vec::from_iter(terms.iter().rev().map_while(fraction));
        values.reverse();
        let n_at = |index: usize| first as usize + terms.len() - values.len() + index;
        for period in 1..=values.len() / (1 + SPARE_TERMS) {
            for degree in
                (0..=MAX_DEGREE).take_while(|degree| period * (degree + 1 + SPARE_TERMS) <= values.len())
            {
                // Terms lie on a polynomial of some degree just where their next differences vanish.
                let span = period * (degree + 1);
                let vanishes = |&start: &usize| {
                    differences(values[start..=start + span].iter().step_by(period))
                        .last()
                        .is_some_and(Zero::is_zero)
                };
                let held = span + (0..values.len() - span).rev().take_while(vanishes).count();
                if held >= terms.len().div_ceil(2).max(span + period * SPARE_TERMS) {
                    let start = values.len() - held;
                    let mut polynomials = vec![Vec::new(); period];
                    for at in start..start + period {
                        let differences = differences(values[at..].iter().step_by(period).take(degree + 1));
                        polynomials[n_at(at) % period] = polynomial(&differences, n_at(at), period);
                    }
                    return Some(Self {
                        from: n_at(start) as u32,
                        polynomials,
                        is_whole: values[start..].iter().all(Fraction::is_integer),
                        divisor: None,
                    });
                }
            }
        }
        None
    }

    /// The least n from which it held.
    pub fn from(&self) -> u32 {
        self.from
    }

    /// How many polynomials take turns.
    pub fn period(&self) -> usize {
        self.polynomials.len()
    }

    /// For each n mod the period, the coefficients from the constant up, written like `-5` and `2/3`.
    pub fn polynomials(&self) -> Vec<Vec<String>> {
        self.polynomials
            .iter()
            .map(|coefficients| coefficients.iter().map(Fraction::to_string).collect())
            .collect()
    }

    /// One polynomial that gives them all by rounding, if they differ only by less than 1 in the constant.
    fn rounded(&self) -> Option<String> {
        let constants = self.polynomials.iter().map(|coefficients| &coefficients[0]);
        let (least, most, rest) = (constants.clone().min()?, constants.max()?, &self.polynomials[0][1..]);
        let is_alike = self.polynomials.iter().all(|other| other[1..] == *rest);
        let (way, constant) = if least.is_integer() { ("ceil", least) } else { ("floor", most) };
        (self.is_whole && is_alike && least < most && most - least < Fraction::one())
            .then(|| format!("{way}({})", written(&[std::slice::from_ref(constant), rest].concat())))
    }
}

/// The first of the values, of their differences, of those differences' own, and so on.
fn differences<'a>(values: impl Iterator<Item = &'a Fraction>) -> Vec<Fraction> {
    let mut row = Vec::from_iter(values.cloned());
    for order in 1..row.len() {
        (order..row.len()).rev().for_each(|at| row[at] = &row[at] - &row[at - 1]);
    }
    row
}

/// Newton's polynomial for those differences of the terms at `first`, `first + step`, and so on.
fn polynomial(differences: &[Fraction], first: usize, step: usize) -> Vec<Fraction> {
    let whole = |number: usize| Fraction::from(BigInt::from(number));
    let mut coefficients: Vec<Fraction> = Vec::new();
    for (order, difference) in differences.iter().enumerate().rev() {
        // Multiply by (n - root) / scale, and add the difference.
        let (root, scale) = (whole(first + order * step), whole((order + 1) * step));
        let lower = Vec::from_iter(coefficients.iter().map(|coefficient| coefficient / &scale));
        coefficients = [std::slice::from_ref(difference), &lower].concat();
        coefficients.iter_mut().zip(lower).for_each(|(coefficient, lower)| *coefficient -= lower * &root);
    }
    coefficients
}

/// Over one denominator: `(7n^5 - 5n^3 - 2n)/30`.
fn written(coefficients: &[Fraction]) -> String {
    let denominator =
        coefficients.iter().fold(BigInt::one(), |all, coefficient| (coefficient * &all).denom() * all);
    let terms = Vec::from_iter(
        coefficients.iter().enumerate().rev().filter(|(_, coefficient)| !coefficient.is_zero()),
    );
    let mut text = String::new();
    for &(power, coefficient) in &terms {
        let size = (coefficient * &denominator).abs();
        text += [["", "-"], [" + ", " - "]][usize::from(!text.is_empty())]
            [usize::from(coefficient.is_negative())];
        text.extend((power == 0 || !size.is_one()).then(|| size.to_string()));
        text.extend((power > 0).then(|| if power == 1 { "n".into() } else { format!("n^{power}") }));
    }
    match terms.len() {
        0 => "0".into(),
        _ if denominator.is_one() => text,
        1 => format!("{text}/{denominator}"),
        _ => format!("({text})/{denominator}"),
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(pairs) = self.divisor() {
            let total = Self { divisor: None, ..self.clone() };
            let [total, pairs] = [("total", &total), ("pairs", pairs)]
                .map(|(name, formula)| format!("\n{formula}").replace('\n', &format!("\n{name} = ")));
            return write!(out, "total / pairs, where{total}{pairs}");
        }
        let all = &self.polynomials;

        if let Some(line) = self.rounded().or_else(|| (all.len() == 1).then(|| written(&all[0]))) {
            return out.write_str(&line);
        }
        let line = |first: usize| {
            let residues = (first..all.len())
                .filter(|&other| all[other] == all[first])
                .map(|residue| residue.to_string());
            format!(
                "{} if n mod {} is {}",
                written(&all[first]),
                all.len(),
                Vec::from_iter(residues).join(" or ")
            )
        };
        let firsts = (0..all.len()).filter(|&residue| !all[..residue].contains(&all[residue]));
        out.write_str(&Vec::from_iter(firsts.map(line)).join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guessed(count: i128, term: impl Fn(i128) -> i128) -> Option<(String, u32)> {
        let terms = Vec::from_iter((1..=count).map(|n| Some(Total { numerator: term(n), denominator: 1 })));
        Formula::guess(1, &terms).map(|formula| (formula.to_string(), formula.from()))
    }

    #[test]
    fn formulas_are_found_and_written() {
        assert_eq!(guessed(3, |_| 0), Some(("0".into(), 1)));
        assert_eq!(guessed(9, |n| (n - n.pow(3)) / 6), Some(("(-n^3 + n)/6".into(), 1)));
        assert_eq!(guessed(20, |n| (n * n / 4).max(9)), Some(("floor(n^2/4)".into(), 6)));
        let by_turns = "2n if n mod 3 is 0\nn - 1 if n mod 3 is 1 or 2";
        assert_eq!(guessed(12, |n| if n % 3 == 0 { 2 * n } else { n - 1 }), Some((by_turns.into(), 1)));
    }

    #[test]
    fn too_little_evidence_gives_none() {
        assert_eq!(guessed(4, |n| n * n), None);
        assert_eq!(guessed(60, |n| 1 << n), None);
        assert_eq!(guessed(20, |n| if n < 12 { 1 << n } else { 0 }), None);
        assert_eq!(Formula::guess(1, &[]), None);
    }
}
