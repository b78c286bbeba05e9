//! Fields by one search, however many goals they have, and which goal wins.

use super::searched::Searched;
use crate::cost::{Cost, common_unit, gcd};
use crate::error::{Error, Result};
use crate::format::{Damage, FieldLevels};
use crate::graph::{Level, UNREACHABLE};
use crate::limits::MAX_LEVEL;
use crate::search::local::{BACKWARD, MAX_SUM, Spread};
use crate::search::winners;

/// The decimals of a value that count, if the sums allow.
const DECIMALS: u32 = 9;
/// Below this, a float is within half a unit of the whole number that it stands for, after a few operations.
const MOST_UNITS: f64 = (1u64 << 48) as f64;

impl Searched {
    /// A unit that divides the steps' own, and each of some values in it. Infinity becomes [`UNREACHABLE`].
    pub fn in_units(&self, values: &[f64]) -> Result<(Cost, Vec<Level>)> {
        let (unit, longest) = match self.network()? {
            Some(network) => (network.scale.unit, network.overlay.longest),
            None => {
                let (prices, states) = (&self.whole()?.steps.prices, self.numbering.states().into());
                let dearest = prices.bounds().into_iter().map(Level::saturating_abs).fold(1, Level::max);
                (prices.unit, dearest.saturating_mul(states).min(MAX_LEVEL))
            }
        };
        let largest = values
            .iter()
            .filter(|value| value.is_finite())
            .fold(0.0, |largest, value| value.abs().max(largest));
        let finer = |decimal: Cost| {
            let (fine, factors) = common_unit(&[unit, decimal]).ok()?;
            let (sum, units) = (longest.checked_mul(factors[0])?, largest / fine.to_f64());
            (sum < MAX_SUM && units < MOST_UNITS && fine.times(sum + units as Level + 1).is_some())
                .then_some((fine, factors[0]))
        };
        let decimals = (0..=DECIMALS).rev().filter_map(|decimals| Cost::fraction(1, 10u64.pow(decimals)));
        let too_large = || {
            Error::invalid(
                "value",
                &largest.to_string(),
                "it is too large to add exactly to these distances; use smaller ones",
            )
        };
        let (fine, factor) = decimals.chain([unit]).find_map(finer).ok_or_else(too_large)?;

        let per_unit = 1.0 / fine.to_f64();
        let level =
            |value: &f64| if value.is_finite() { (value * per_unit).round() as Level } else { UNREACHABLE };
        let mut levels = Vec::from_iter(values.iter().map(level));
        let finite = levels.iter().filter(|&&level| level != UNREACHABLE);
        let common = finite
            .fold(factor.cast_unsigned(), |common, level| gcd(level.unsigned_abs(), common))
            .cast_signed();
        levels.iter_mut().filter(|level| **level != UNREACHABLE).for_each(|level| *level /= common);
        Ok((fine.product(common.into()).ok_or(Error::CostOverflow)?, levels))
    }

    /// The levels towards the nearest of some usable goals, and their unit.
    pub fn field(&self, goals: &[u32]) -> Result<(FieldLevels, Cost)> {
        let unit = match self.network()? {
            Some(network) => network.scale.unit,
            None => self.whole()?.steps.prices.unit,
        };
        Ok((self.field_of_values(goals.iter().map(|&goal| (goal, 0)), unit)?, unit))
    }

    /// The levels towards the best of some usable goals, each with a value in a `unit` from [`in_units`](Self::in_units).
    pub fn field_of_values(
        &self,
        goals: impl Iterator<Item = (u32, Level)> + Clone,
        unit: Cost,
    ) -> Result<FieldLevels> {
        let least = goals.clone().map(|(_, value)| value).min().unwrap_or(0);
        let roots =
            goals.flat_map(|(goal, value)| self.numbering.states_of(goal).map(move |state| (state, value)));
        let Some(network) = self.network()? else {
            return Ok(FieldLevels::of_levels(
                self.textbook()?.levels_to_best(roots, self.textbook_factor(unit)?)?,
            ));
        };
        let network = network.in_units_of(unit).ok_or(Error::CostOverflow)?;
        let spread = Spread::<BACKWARD>::new(network, roots.map(|(state, value)| (state, value - least)))
            .up_to(UNREACHABLE);
        let levels =
            spread.levels.levels().map(|level| if level == UNREACHABLE { level } else { level + least });
        Ok(FieldLevels::of_levels(levels.collect()))
    }

    /// The [`winners`] of a field, by states.
    pub fn winners(
        &self,
        roots: impl Iterator<Item = (u32, u32)>,
        levels: &FieldLevels,
        unit: Cost,
    ) -> Result<Vec<u32>> {
        let level = |state| levels.at(state);
        let Some(network) = self.network()? else {
            return self.textbook()?.winners(roots, level, self.textbook_factor(unit)?);
        };
        let network = network.in_units_of(unit).ok_or(Damage::Header)?;
        let entering = |state, _| network.hops::<BACKWARD>(state).map(|hop| (hop.state, hop.cost));
        Ok(winners(self.numbering.states() as usize, roots, level, entering))
    }

    fn textbook_factor(&self, unit: Cost) -> Result<Level> {
        Ok(self.textbook()?.graph().scale.unit.in_units_of(unit).ok_or(Damage::Header)?)
    }
}
