//! Costs as the integers that searches add and tables store.

use crate::error::{Error, Result};
use crate::rules::{Cost, Piece, common_unit};

/// The cost of a path, in the units of [`Prices`].
pub(crate) type Level = i64;

/// The level of a node that has no path.
pub(crate) const UNREACHABLE: Level = Level::MAX;

/// No level is larger than this, so that a stored field is always one 64-bit load.
const MAX_LEVEL: i128 = 1 << 54;

/// How costs become levels, and levels distances.
#[derive(Clone, Debug)]
pub(crate) struct Prices {
    /// Each move's cost, in units.
    pub moves: Vec<i64>,
    /// What one unit of move cost times one unit of entry cost is worth.
    pub unit: Cost,
    /// 1, unless some cycle costs nothing. Then a level is `cost * tie_scale + moves made`,
    /// which prefers fewer moves and makes every cycle cost something.
    pub tie_scale: i64,
}

impl Prices {
    pub fn new(piece: &Piece, entry_unit: Cost) -> Result<Self> {
        let costs: Vec<Cost> = piece.moves().iter().map(|each| each.cost()).collect();
        let (move_unit, moves) = common_unit(&costs)?;
        Ok(Self { moves, unit: move_unit.product(entry_unit).ok_or(Error::CostOverflow)?, tie_scale: 1 })
    }

    /// What a move adds to the level when it lands on a square whose entry costs `entry` units.
    #[inline]
    pub fn step(&self, kind: usize, entry: i64) -> Level {
        // `check_sums` rules out wrapping for real rules; a forged table must still not panic.
        let cost = self.moves[kind].wrapping_mul(entry);
        if self.tie_scale == 1 { cost } else { cost.wrapping_mul(self.tie_scale).wrapping_add(1) }
    }

    /// A level as a whole number of units.
    #[inline]
    pub fn units(&self, level: Level) -> i64 {
        if self.tie_scale == 1 { level } else { level.div_euclid(self.tie_scale) }
    }

    /// The distance that a level stands for. Only a forged level is too large to have one.
    #[inline]
    pub fn distance(&self, level: Level) -> Result<Cost> {
        self.unit.times(self.units(level)).ok_or_else(|| Error::damaged("a distance is out of range"))
    }

    /// Refuses costs that could overflow on a path that enters every node once.
    pub(super) fn check_sums(&self, total_entry: i128, nodes: usize) -> Result<()> {
        let dearest = self.moves.iter().map(|&cost| i128::from(cost).abs()).max().unwrap_or(0);
        let units = total_entry.max(1).saturating_mul(dearest);
        let level = units.saturating_mul(self.tie_scale.into()).saturating_add(nodes as i128);
        let fits = level < MAX_LEVEL && self.unit.times(units as i64).is_some();
        if fits { Ok(()) } else { Err(Error::CostOverflow) }
    }
}
