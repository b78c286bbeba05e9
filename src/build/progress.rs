//! How far a job has come.

use std::sync::{Mutex, PoisonError};

use crate::space::Space;

/// A report to the callback of [`Builder::on_progress`](crate::Builder::on_progress).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Ordered pairs of open squares dealt with so far. It never falls.
    pub pairs_done: u64,
    /// What `pairs_done` will be at the end.
    pub pairs_total: u64,
}

pub(super) type Callback<'a> = dyn FnMut(Progress) + Send + 'a;

/// Adds up the work of all threads, and calls back one at a time.
pub(crate) struct Meter<'a, 'b> {
    progress: Mutex<Progress>,
    callback: Option<&'a Mutex<Box<Callback<'b>>>>,
}

impl<'a, 'b> Meter<'a, 'b> {
    pub(super) fn new<'r>(
        callback: Option<&'a Mutex<Box<Callback<'b>>>>,
        tables: impl IntoIterator<Item = Space<'r>>,
    ) -> Self {
        let pairs_total = tables.into_iter().map(Space::pairs).fold(0, u64::saturating_add);
        let meter = Self { progress: Mutex::new(Progress { pairs_done: 0, pairs_total }), callback };
        meter.advance(0);
        meter
    }

    pub fn advance(&self, pairs: u64) {
        let Some(callback) = self.callback else { return };
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        progress.pairs_done = progress.pairs_done.saturating_add(pairs);
        callback.lock().unwrap_or_else(PoisonError::into_inner)(*progress);
    }
}
