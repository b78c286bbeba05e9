//! Many costs, held as multiples of one unit.

use hashbrown::HashMap;

use super::exact::{Cost, common_unit};
use crate::error::{Error, Result};

/// In place of a multiple, where there is no cost.
const FORBIDDEN: i64 = i64::MIN;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CostList {
    /// The largest that divides them all.
    pub unit: Cost,
    multiples: Vec<i64>,
}

impl CostList {
    /// `None` forbids a step.
    pub fn new(costs: impl IntoIterator<Item = Result<Option<Cost>>>) -> Result<Self> {
        let mut distinct = Vec::new();
        let mut index_of = HashMap::new();
        let mut indices = Vec::new();
        let mut last = (None, FORBIDDEN);
        for cost in costs {
            // Most are like the one before, which spares them the hashing.
            let cost = cost?;
            if cost != last.0 {
                let add = |&cost: &Cost| {
                    distinct.push(cost);
                    distinct.len() as i64 - 1
                };
                last = (cost, cost.map_or(FORBIDDEN, |cost| *index_of.entry(cost).or_insert_with_key(add)));
            }
            indices.push(last.1);
        }
        let (unit, multiples) = common_unit(&distinct)?;
        if multiples.iter().any(|multiple| multiple.unsigned_abs() >= 1 << 62) {
            return Err(Error::CostOverflow);
        }
        indices
            .iter_mut()
            .filter(|index| **index != FORBIDDEN)
            .for_each(|index| *index = multiples[*index as usize]);
        Ok(Self { unit, multiples: indices })
    }

    pub fn len(&self) -> usize {
        self.multiples.len()
    }

    /// A cost, in units.
    #[inline]
    pub fn multiple(&self, index: usize) -> Option<i64> {
        Some(self.multiples[index]).filter(|&multiple| multiple != FORBIDDEN)
    }

    pub fn get(&self, index: usize) -> Option<Cost> {
        self.unit.times(self.multiple(index)?)
    }

    /// The unit's two terms; and twice each multiple, or 1 where there is none. So none is far from the rest.
    pub fn to_numbers(&self) -> [Vec<i64>; 2] {
        let (numerator, denominator) = self.unit.to_fraction();
        let codes = (0..self.len()).map(|index| self.multiple(index).map_or(1, |multiple| 2 * multiple));
        [vec![numerator, denominator.cast_signed()], codes.collect()]
    }

    /// The reverse of `to_numbers`.
    pub fn from_numbers(unit: &[i64], mut codes: Vec<i64>) -> Option<Self> {
        let &[numerator @ 1..=i64::MAX, denominator] = unit else { return None };
        codes.iter_mut().for_each(|code| *code = if *code % 2 == 0 { *code / 2 } else { FORBIDDEN });
        Some(Self { unit: Cost::fraction(numerator, denominator.cast_unsigned())?, multiples: codes })
    }
}
