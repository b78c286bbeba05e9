//! Building a table in memory, once searching would take longer.

use std::time::Duration;

use super::builder::Builder;
use crate::error::{Error, Result};
use crate::table::{AnyTable, Questions};

/// Estimating a build takes about this long for each state, as do some dozens of whole searches. No build is much quicker.
const ESTIMATING: Duration = Duration::from_micros(1);
/// Below this, neither way is worth a thought.
const A_MOMENT: Duration = Duration::from_millis(20);

/// Chooses between a search, or a changed table, and a table of its rules.
pub struct TableOnDemand<'a> {
    search: &'a Questions,
    /// How long the table would take, once that has been estimated. It is for ever if there is no room for it.
    building: Option<Duration>,
}

impl<'a> TableOnDemand<'a> {
    /// It estimates nothing yet.
    pub fn new(search: &'a Questions) -> Self {
        Self { search, building: search.is_stored().then_some(Duration::MAX) }
    }

    /// The table, if `builder` makes it in less time than `searching`: what searches have taken so far, or would take in all.
    pub fn within<'b>(
        &mut self,
        searching: Duration,
        builder: impl FnOnce() -> Builder<'b>,
    ) -> Result<Option<AnyTable>> {
        if self.building.is_none() && searching > A_MOMENT.max(ESTIMATING * self.search.numbering().states())
        {
            let estimate =
                unless_no_room(Builder::new().any_estimate(std::slice::from_ref(&*self.search.rules()?)))?;
            let fits = |estimate: &super::Estimate| {
                crate::memory::check(2 * estimate.bytes.saturating_add(estimate.memory).min(u64::MAX / 2))
                    .is_ok()
            };
            self.building = Some(estimate.filter(fits).map_or(Duration::MAX, |estimate| estimate.time));
        }
        if self.building.is_none_or(|building| building >= searching) {
            return Ok(None);
        }
        self.building = Some(Duration::MAX);
        unless_no_room(builder().to_any_table(&*self.search.rules()?))
    }
}

/// Searching goes on where a table cannot be had.
fn unless_no_room<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::NoRoom { .. } | Error::Limit { .. } | Error::CostOverflow) => Ok(None),
        outcome => outcome.map(Some),
    }
}
