//! Costs as files and arrays hold them.

use std::fmt;

use hashbrown::HashMap;

use crate::cost::text::ROUNDED_DECIMALS;
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::message::message;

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
        self.cost_or_none(&format!("{value:e}"))
    }

    /// The same for each value of an array. An error gives its place in the array of this `name`.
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
        let decimals = self.decimals.unwrap_or(ROUNDED_DECIMALS);
        let plural = if decimals == 1 { "" } else { "s" };
        (std::mem::take(&mut self.count) > 0).then(|| {
            format!("rounded costs to {decimals} decimal{plural}; the largest change is {change:.1e}")
        })
    }
}
