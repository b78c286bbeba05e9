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
    /// `long * inverse` leaves 1 when divided by `short`.
    inverse: i64,
}

impl TwoCosts {
    pub fn of(graph: &Graph) -> Option<Self> {
        let costs = &graph.prices.moves;
        let (short, long) = (*costs.iter().min()?, *costs.iter().max()?);
        let applies = costs.iter().all(|&cost| cost == short || cost == long) && !graph.has_terrain();
        let inverse = || (1..short).find(|inverse| inverse * long % short == 1);
        let small = (1..=1 << 20).contains(&short) && long < 1 << 30;
        Some(Self { short, long, inverse: (applies && small && graph.prices.tie_scale == 1).then(inverse)?? })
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
            let (row, rows) = (highest / costs.long + 2, highest / costs.short + 2);
            (2 * row < costs.short).then_some((row as usize, row as u64 * rows as u64))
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
        let Some(TwoCosts { short, long, inverse }) = self.two_costs else { return delta as usize };
        // The number of long steps, as the remainder nearest to zero.
        let b = (delta.wrapping_mul(inverse) + short / 2) % short - short / 2;
        ((delta - b * long) / short * self.row as i64 + b) as usize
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
