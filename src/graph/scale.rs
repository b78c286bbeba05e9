//! Costs as the integers that searches add and tables store.

use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::limits::MAX_LEVEL;

/// The cost of a path, on some [`Scale`].
pub(crate) type Level = i64;

/// The level of a node that has no path.
pub(crate) const UNREACHABLE: Level = Level::MAX;

/// How costs become levels, and levels distances.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    /// Every cost is a whole number of these.
    pub unit: Cost,
    /// 1, unless some cycle costs nothing. Then a level is `units * tie_scale + moves made`,
    /// which prefers fewer moves and makes every cycle cost something.
    pub tie_scale: i64,
}

impl Scale {
    /// What a step of so many units adds to a level.
    #[inline]
    pub fn step(self, units: i64) -> Level {
        // `holds` rules out wrapping for real rules; a forged table must still not panic.
        if self.tie_scale == 1 { units } else { units.wrapping_mul(self.tie_scale).wrapping_add(1) }
    }

    /// A level as a whole number of units.
    #[inline]
    pub fn units(self, level: Level) -> i64 {
        if self.tie_scale == 1 { level } else { level.div_euclid(self.tie_scale) }
    }

    /// The distance that a level stands for. Only a forged level is too large to have one.
    #[inline]
    pub fn distance(&self, level: Level) -> Result<Option<Cost>> {
        if level == UNREACHABLE {
            return Ok(None);
        }
        if self.tie_scale == 1
            && let Some(distance) = self.unit.times(level)
        {
            return Ok(Some(distance));
        }
        std::hint::cold_path();
        Ok(Some(self.distance_without_ties(level)?))
    }

    /// Apart, so that a question's loop holds no division.
    #[inline(never)]
    fn distance_without_ties(&self, level: Level) -> Result<Cost> {
        self.unit.times(self.units(level)).ok_or_else(|| Error::damaged("a distance is out of range"))
    }

    /// Whether a level is its own distance.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.tie_scale == 1 && self.unit.to_integer() == Some(1)
    }

    /// Whether a path of this many units and moves can be searched for and stored.
    pub(super) fn holds(self, units: i128, moves: usize) -> bool {
        let level = units.saturating_mul(self.tie_scale.into()).saturating_add(moves as i128);
        level < MAX_LEVEL.into() && self.unit.times(units as i64).is_some()
    }
}
