//! All that is within some distance of a start.

use super::{Changes, Place, Questions};
use crate::cost::Cost;
use crate::cost::text::PRINTING_ERROR;
use crate::error::{Error, Result};
use crate::graph::{Level, Scale, UNREACHABLE};
use crate::sort::Sort;

impl Questions {
    /// Each goal that is at most `limit` from a start, with its distance: nearest first, and then by number. A distance counts
    /// as within what it prints as.
    ///
    /// The time taken follows the size of the answer, but for a read for each tile of a table, or a pass over the board if a piece
    /// slides or a cost is negative.
    ///
    /// ```
    /// use tablewalk::{Builder, EdgeList};
    ///
    /// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 2, 4.into()), (2, 1, 3.into())])?.into())?;
    /// assert_eq!(table.within(0, 4.0)?, [(0, 0.into()), (2, 4.into())]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn within(&self, from: impl Place, limit: f64) -> Result<Vec<(u32, Cost)>> {
        let from = from.start_in(self)?;
        if limit.is_nan() {
            return Err(Error::invalid("limit", "NaN", "give a distance, or infinity for no limit"));
        }
        if !self.backend.is_usable(self.numbering.goal_at(from))? {
            return Ok(Vec::new());
        }
        let (found, scale) = self.backend.levels_within(from, |scale| bound(scale, limit))?;
        nearest_first(scale, found, limit, self.numbering.headings() > 1)
    }

    /// Does [`within`](Self::within) with some squares or nodes [closed](crate::Changes::close): a unit's range among its enemies.
    /// On a board that was made in cells, `blocked` numbers the squares of the map, row by row.
    ///
    /// ```
    /// use tablewalk::{Builder, EdgeList};
    ///
    /// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 2, 4.into()), (2, 1, 3.into())])?.into())?;
    /// assert_eq!(table.within_blocked(0, 9.0, &[2])?, [(0, 0.into())]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn within_blocked(&self, from: impl Place, limit: f64, blocked: &[u32]) -> Result<Vec<(u32, Cost)>> {
        if blocked.is_empty() {
            return self.within(from, limit);
        }
        let mut changes = Changes::new();
        blocked.iter().for_each(|&spot| _ = changes.close(spot));
        self.with_changes(&changes)?.within(from, limit)
    }
}

/// A level that no distance of at most `limit` is above, however the division rounds.
fn bound(scale: Scale, limit: f64) -> Level {
    let units = (limit + PRINTING_ERROR) / scale.unit.to_f64();
    let units =
        (units.max(units * (1.0 + 1e-12)).max(units * (1.0 - 1e-12)).floor() as i64).saturating_add(1);
    units.saturating_mul(scale.tie_scale).saturating_sub(1)
}

/// The goals within the limit, each at its least level if it `may_repeat`.
fn nearest_first(
    scale: Scale,
    mut found: Vec<(u32, Level)>,
    limit: f64,
    may_repeat: bool,
) -> Result<Vec<(u32, Cost)>> {
    found.retain(|&(_, level)| level != UNREACHABLE);
    if may_repeat {
        found.order_unstable();
        found.dedup_by_key(|&mut (goal, _)| goal);
    }
    found.order_unstable_by_key(|&(goal, level)| (scale.units(level), goal));
    let mut within = Vec::with_capacity(found.len());
    for (goal, level) in found {
        within.extend(
            scale
                .distance(level)?
                .filter(|distance| distance.is_within(limit))
                .map(|distance| (goal, distance)),
        );
    }
    Ok(within)
}
