//! Costs as files and arrays hold them.

use std::borrow::Cow;
use std::fmt;

use hashbrown::HashMap;

use super::rows::Divider;

use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::message::message;
use crate::text::might_be_thousands;

impl Rounding {
    /// Like `cost`, but `None` for the words that forbid a step.
    pub fn cost_or_none(&mut self, text: &str) -> Result<Option<Cost>> {
        let word = text.trim().trim_start_matches('+');
        let forbids =
            ["inf", "infinity", "null", "none", "∞"].iter().any(|known| known.eq_ignore_ascii_case(word));
        if forbids { Ok(None) } else { self.cost(text).map(Some) }
    }

    /// A binary float counts as its shortest decimal.
    pub fn float(&mut self, value: impl fmt::LowerExp) -> Result<Option<Cost>> {
        let text = format!("{value:e}");
        match self.fractions.get(&text).filter(|_| self.decimals.is_none()) {
            Some(&exact) => Ok(Some(exact)),
            None => self.cost_or_none(&text),
        }
    }

    /// A cost for each float of an array. An error gives its place in the array of this `name`.
    pub fn floats(
        &mut self,
        name: &str,
        shape: &[usize],
        values: &[f64],
    ) -> impl Iterator<Item = Result<Option<Cost>>> {
        let mut known = HashMap::new();
        values.iter().enumerate().map(move |(mut index, &value)| {
            if let Some(&cost) = known.get(&value.to_bits()) {
                return Ok(cost);
            }
            let cost = self.float(value).map_err(|error| {
                let mut at = vec![0; shape.len()];
                for (at, side) in at.iter_mut().zip(shape).rev() {
                    (*at, index) = (index % side, index / side);
                }
                Error::invalid("value", &value.to_string(), message!("at {name}{at:?}: {}", error.problem()))
            })?;
            Ok(*known.entry(value.to_bits()).or_insert(cost))
        })
    }

    /// What to say of the costs that were rounded since the last call, if any were.
    pub fn take_note(&mut self) -> Option<String> {
        let change = std::mem::take(&mut self.largest_change);
        let decimals = self.kept();
        let plural = if decimals == 1 { "" } else { "s" };
        (std::mem::take(&mut self.count) > 0).then(|| {
            format!("rounded costs to {decimals} decimal{plural}; the largest change is {change:.1e}")
        })
    }
}

/// The rows of a list that have no cost. Each costs 1 if no row has one. Among costs, it is a value that was lost.
#[derive(Default)]
pub(super) struct MissingCosts {
    /// Whether a row has one, or a header names them.
    pub are_expected: bool,
    first: Option<u64>,
}

impl MissingCosts {
    pub const EMPTY: &str = "its cost is empty or missing; write one, or inf for no edge";

    #[inline]
    pub fn see(&mut self, line: u64, has_cost: bool) {
        self.are_expected |= has_cost;
        self.first = self.first.or((!has_cost).then_some(line));
    }

    pub fn finish(&self) -> Result<()> {
        let refuse = |line| Err(Error::syntax(line, 1, format!("this is not an edge: {}", Self::EMPTY)));
        self.first.filter(|_| self.are_expected).map_or(Ok(()), refuse)
    }
}

/// The marks in a file's costs. Spreadsheets divide cells by semicolons where the comma is the decimal mark.
#[derive(Default)]
pub(super) struct Marks {
    has_commas: bool,
    has_points: bool,
    has_sure_decimals: bool,
}

impl Marks {
    /// A cost with a point for any decimal comma.
    #[inline]
    pub fn with_point<'a>(&mut self, cost: &'a str, divider: Divider) -> Result<Cow<'a, str>> {
        if divider != Divider::Symbol(';') || !cost.contains(['.', ',']) {
            return Ok(cost.into());
        }
        (self.has_commas, self.has_points) =
            (self.has_commas || cost.contains(','), self.has_points || cost.contains('.'));
        let pointed = cost.replacen(',', ".", 1);
        self.has_sure_decimals |= !might_be_thousands(&pointed);
        if self.has_commas && (self.has_points || might_be_thousands(&pointed)) {
            return Err(Error::invalid(
                "number",
                cost,
                "its mark could be for decimals or thousands; write all numbers as 1234.5",
            ));
        }
        Ok(pointed.into())
    }

    /// Refuses costs whose points could all mark thousands.
    pub fn finish(&self) -> Result<()> {
        let problem =
            "the points in the numbers could mark decimals or thousands; write 1.25 or 1250, and not 1.250";
        if self.has_points && !self.has_sure_decimals { Err(Error::syntax(0, 0, problem)) } else { Ok(()) }
    }
}
