//! How far a job has come.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, Result};

/// A report to the callback of [`Builder::on_progress`](crate::Builder::on_progress).
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Progress, Rules};
///
/// let show = |now: Progress| println!("{} of {} pairs", now.pairs_done, now.pairs_total);
/// Builder::new().on_progress(show).to_table(&Rules::new(Board::open(8, 8)?, Piece::named("king")?))?;
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Ordered pairs of open squares dealt with so far. It never falls.
    pub pairs_done: u64,
    /// What `pairs_done` will be at the end.
    pub pairs_total: u64,
}

pub(super) type Callback<'a> = dyn FnMut(Progress) -> ControlFlow<()> + Send + 'a;

/// Adds up the work of all threads, and calls back one at a time.
pub(crate) struct Meter<'a, 'b> {
    /// `None` once the work is cancelled.
    progress: Mutex<Option<Progress>>,
    callback: Option<&'a Mutex<Box<Callback<'b>>>>,
}

impl<'a, 'b> Meter<'a, 'b> {
    pub(super) fn new(
        callback: Option<&'a Mutex<Box<Callback<'b>>>>,
        pairs_of_tables: impl IntoIterator<Item = u64>,
    ) -> Result<Self> {
        let pairs_total = pairs_of_tables.into_iter().fold(0, u64::saturating_add);
        let meter = Self { progress: Mutex::new(Some(Progress { pairs_done: 0, pairs_total })), callback };
        meter.advance(0).map(|()| meter)
    }

    pub fn advance(&self, pairs: u64) -> Result<()> {
        let Some(callback) = self.callback else { return Ok(()) };
        let mut shared = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let mut progress = shared.ok_or(Error::Cancelled)?;
        progress.pairs_done = progress.pairs_done.saturating_add(pairs);
        let goes_on = callback.lock().unwrap_or_else(PoisonError::into_inner)(progress).is_continue();
        *shared = goes_on.then_some(progress);
        shared.map(drop).ok_or(Error::Cancelled)
    }
}

/// Reports so many more pairs as done, and fails if the work is cancelled.
pub(crate) type Advance<'a> = &'a (dyn Fn(u64) -> Result<()> + Sync);
