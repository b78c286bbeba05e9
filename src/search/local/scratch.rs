//! A level for each state, kept between searches. Using it, and clearing it, take time only for the states that get one.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::graph::{Level, UNREACHABLE};
use crate::search::queue::Queue;

/// More than this many are freed when they come back.
const MOST_KEPT: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// Each level xor [`UNREACHABLE`], so that fresh memory has none, and is not touched.
    coded: Vec<Level>,
    /// The states that have one, in the order that they got it.
    pub set: Vec<u32>,
    pub(super) queue: Queue,
}

impl Scratch {
    /// [`UNREACHABLE`] if it has none.
    #[inline(always)]
    pub fn at(&self, state: u32) -> Level {
        self.coded[state as usize] ^ UNREACHABLE
    }

    #[inline(always)]
    pub fn get(&self, state: u32) -> Option<Level> {
        Some(self.at(state)).filter(|&level| level != UNREACHABLE)
    }

    #[inline(always)]
    pub fn put(&mut self, state: u32, level: Level) {
        if std::mem::replace(&mut self.coded[state as usize], level ^ UNREACHABLE) == 0 {
            self.set.push(state);
        }
    }

    /// For every state.
    pub fn levels(&self) -> impl Iterator<Item = Level> {
        self.coded.iter().map(|coded| coded ^ UNREACHABLE)
    }
}

#[derive(Clone, Debug)]
pub(super) struct ScratchPool {
    states: usize,
    spare: Arc<Mutex<Vec<Scratch>>>,
}

impl ScratchPool {
    pub fn new(states: u32) -> Self {
        Self { states: states as usize, spare: Arc::default() }
    }

    /// One in which no state is set.
    pub fn lend(&self) -> Lent {
        let spare = self.spare().pop();
        Lent(
            spare.unwrap_or_else(|| Scratch { coded: vec![0; self.states], ..Scratch::default() }),
            self.clone(),
        )
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Scratch>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It goes back to its pool when it is dropped.
#[derive(Debug)]
pub(crate) struct Lent(Scratch, ScratchPool);

impl Deref for Lent {
    type Target = Scratch;

    #[inline(always)]
    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl DerefMut for Lent {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Scratch {
        &mut self.0
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        let mut scratch = std::mem::take(&mut self.0);
        if scratch.set.len() > scratch.coded.len() / 8 {
            scratch.coded.fill(0);
            scratch.set.clear();
        }
        scratch.set.drain(..).for_each(|state| scratch.coded[state as usize] = 0);
        let mut spare = self.1.spare();
        if spare.len() < MOST_KEPT {
            spare.push(scratch);
        }
    }
}
