//! Numbering levels densely, in a way that respects addition.

use crate::graph::{Graph, Level};

/// More cells than this are counted in a hash map instead.
const MAX_CELLS: u64 = 1 << 22;

/// Rules whose steps have just two costs, as octile's do. Their levels are spread too thinly
/// for an array, but each is `a * short + b * long` for one small pair `(a, b)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TwoCosts {
    short: i64,
    long: i64,
    /// `inverse / short` and `1 / short` in fixed point, where `long * inverse` leaves 1 when
    /// divided by `short`. Dividing for each lane would be a third of the time.
    inverse_over_short: u64,
    one_over_short: i64,
}

impl TwoCosts {
    pub fn of(graph: &Graph) -> Option<Self> {
        let costs = || graph.hops.costs();
        let (short, long) = (costs().min()?, costs().max()?);
        let applies = costs().all(|cost| cost == short || cost == long);
        let is_small = (2..=1 << 20).contains(&short) && long < 1 << 30;
        if !applies || !is_small || graph.scale.tie_scale != 1 {
            return None;
        }
        let inverse = (1..short).find(|inverse| inverse * long % short == 1)?;
        let inverse_over_short = (((inverse as u128) << 64) / short as u128) as u64;
        Some(Self { short, long, inverse_over_short, one_over_short: (1 << 62) / short })
    }

    /// The `(a, b)` of a level, or of the difference between two, with `b` nearest to zero.
    #[inline(always)]
    fn steps(&self, level: Level) -> (i64, i64) {
        let rounded = |a: i64, b: i64, point: u32| {
            ((i128::from(a) * i128::from(b) + (1 << (point - 1))) >> point) as i64
        };
        let b = rounded(level.wrapping_mul(self.inverse_over_short.cast_signed()), self.short, 64);
        (rounded(level - b * self.long, self.one_over_short, 62), b)
    }
}

/// A map from a range of levels to `0..cells`, such that a base's cell plus a delta's offset is
/// the cell of their sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    lowest: Level,
    highest: Level,
    two_costs: Option<TwoCosts>,
    /// Cells between `(a, b)` and `(a + 1, b)`; 1 for a plain range.
    pub row: usize,
    pub cells: usize,
}

impl Lattice {
    /// A lattice with room to spare around these levels, if one is small enough.
    pub fn covering(lowest: Level, highest: Level, two_costs: Option<TwoCosts>) -> Option<Self> {
        let (lowest, highest) = (lowest.min(0) / 2 * 3 - i64::from(lowest < 0), highest.max(0) / 2 * 3 + 1);
        let grid = two_costs.filter(|_| lowest == 0).and_then(|costs| {
            let row = highest / costs.long + 2;
            let rows = highest / costs.short + 2;
            (2 * row < costs.short).then_some((row as usize, (row as u64).saturating_mul(rows as u64)))
        });
        let (row, cells) = grid.unwrap_or((1, highest.abs_diff(lowest) + 2));
        (cells <= MAX_CELLS).then_some(Self {
            lowest,
            highest,
            two_costs: grid.and(two_costs),
            row,
            cells: cells as usize,
        })
    }

    pub fn covers(&self, lowest: Level, highest: Level) -> bool {
        self.lowest <= lowest && highest <= self.highest
    }

    pub fn is_plain(&self) -> bool {
        self.two_costs.is_none()
    }

    /// How many cells lie between two levels that differ by `delta`. It may be negative, wrapped.
    #[inline(always)]
    pub fn offset(&self, delta: Level) -> usize {
        let Some((a, b)) = self.two_costs.map(|costs| costs.steps(delta)) else { return delta as usize };
        (a * self.row as i64 + b) as usize
    }

    #[inline(always)]
    pub fn cell(&self, level: Level) -> usize {
        self.offset(level - self.lowest)
    }

    pub fn level(&self, cell: usize) -> Level {
        match self.two_costs {
            Some(TwoCosts { short, long, .. }) => {
                (cell / self.row) as i64 * short + (cell % self.row) as i64 * long
            }
            None => self.lowest + cell as i64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Piece, Rules};

    #[test]
    fn levels_too_far_out_have_no_lattice() {
        let rules = Rules::new(Board::open(3, 3).unwrap(), Piece::named("octile").unwrap());
        let graph = crate::AnyRules::from(rules).graph().unwrap();
        let two_costs = TwoCosts::of(&graph);
        assert!(Lattice::covering(0, 1 << 24, two_costs).is_some_and(|lattice| !lattice.is_plain()));
        assert_eq!(Lattice::covering(0, 1 << 59, two_costs), None);
        assert_eq!(Lattice::covering(-(1 << 59), 1 << 59, two_costs), None);
    }
}
