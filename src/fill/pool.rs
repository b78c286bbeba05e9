//! Fillers that outlast a table, so that the next board of a range finds their memos full.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

use super::Filler;
use crate::tuning::Tuning;

/// It comes to hold as many fillers as threads have worked at once.
#[derive(Debug)]
pub(crate) struct FillerPool {
    tuning: Tuning,
    idle: Mutex<Vec<Filler>>,
}

/// A filler that goes back to its pool.
pub(crate) struct Lent<'a> {
    fillers: &'a FillerPool,
    filler: Filler,
}

impl FillerPool {
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, idle: Mutex::default() }
    }

    pub fn lend(&self) -> Lent<'_> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Lent { fillers: self, filler: idle.unwrap_or_else(|| Filler::new(self.tuning)) }
    }
}

impl Deref for Lent<'_> {
    type Target = Filler;

    fn deref(&self) -> &Filler {
        &self.filler
    }
}

impl DerefMut for Lent<'_> {
    fn deref_mut(&mut self) -> &mut Filler {
        &mut self.filler
    }
}

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        let filler = std::mem::replace(&mut self.filler, Filler::new(self.fillers.tuning));
        self.fillers.idle.lock().unwrap_or_else(PoisonError::into_inner).push(filler);
    }
}
