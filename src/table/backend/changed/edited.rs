//! A changed table, and choosing how it answers. Work is counted in the states that a search could reach in the same time.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::mend::mend;
use super::ports::{Ports, Shortcut};
use crate::cost::Cost;
use crate::error::Result;
use crate::format::FieldLevels;
use crate::graph::{Level, UNREACHABLE};
use crate::memory::cached;
use crate::search::local::{FAR, Found, Network};
use crate::table::backend::searched::Searched;
use crate::table::backend::stored::Stored;

/// A search that reaches no more states than this ends sooner than the changes could be compared.
const NEAR: usize = 256;
/// On a board with fewer states than this, every way is quick.
const SMALL_BOARD: usize = 1 << 13;

pub(in crate::table) struct Edited {
    pub table: Arc<Stored>,
    pub search: Arc<Searched>,
    ports: OnceLock<Option<Ports>>,
    /// The work of the plain searches so far.
    spent: AtomicUsize,
}

impl Edited {
    pub fn new(table: Arc<Stored>, search: Arc<Searched>) -> Self {
        Self { table, search, ports: OnceLock::new(), spent: 0.into() }
    }

    /// The work of a whole search.
    fn whole_search(&self) -> usize {
        SMALL_BOARD.max(self.table.file.contents.sites as usize * self.search.numbering.headings() as usize)
    }

    /// The table's estimates, if they are worth their work by now.
    fn shortcut(&self) -> Result<Option<Shortcut<'_>>> {
        let Some(network) = self.search.overlay.as_ref().and_then(Network::new) else { return Ok(None) };
        let ports = cached(&self.ports, || Ports::new(network.overlay, &self.table))?.as_ref();
        let is_worth_it = |ports: &&Ports| {
            ports.asking <= self.whole_search() / 4
                && ports.preparing <= self.whole_search() + self.spent.load(Relaxed)
        };
        Ok(ports.filter(is_worth_it).map(|ports| Shortcut { table: &self.table, network, ports }))
    }

    /// Whether so many distances come sooner from the estimates than from a search.
    pub fn has_quick_distances(&self, count: usize) -> Result<bool> {
        let is_quick = |shortcut: Shortcut<'_>| {
            count.saturating_mul(1 + shortcut.ports.exits()) <= 4 * self.whole_search()
        };
        let has_them =
            self.shortcut()?.is_some_and(|shortcut| shortcut.ports.are_exact && is_quick(shortcut));
        self.spent.fetch_add(if has_them { 0 } else { self.whole_search() }, Relaxed);
        Ok(has_them)
    }

    /// The levels towards the nearest of some usable goals, and their unit, unless a search would give them sooner.
    pub fn mended_field(&self, goals: &[u32]) -> Option<Result<(FieldLevels, Cost)>> {
        let overlay = self.search.overlay.as_ref().filter(|overlay| overlay.least_cost > 0)?;
        let (old, new): (Vec<u32>, Vec<u32>) =
            goals.iter().partition(|&&goal| overlay.steps.rules.has_site(goal));
        // A mended field is read through a call, so folding would gain it little.
        let stored = (!old.is_empty() && self.table.merges_quickly(old.len()))
            .then(|| self.table.field(&old, false))?;
        Some(stored.map(|stored| (mend(overlay, stored, &new), overlay.unit)))
    }

    /// The answer for two usable ends, with its moves if they are wanted.
    pub fn pair(&self, network: Network<'_>, pair: (u32, u32), wants_steps: bool) -> Result<Option<Found>> {
        let search = |budget: usize| {
            let mut left = budget;
            let found = network.pair(pair, wants_steps, &mut left);
            (found, self.spent.fetch_add(budget - left, Relaxed)).0
        };
        if self.ports.get().is_none()
            && !self.search.edits.is_empty()
            && let Some(found) = search(NEAR)
        {
            return Ok(Some(found));
        }
        // Where a step is free, levels alone may not tell which path is the answer.
        let shortcut = if wants_steps && network.overlay.least_cost == 0 { None } else { self.shortcut()? };
        let found = shortcut.map(|shortcut| shortcut.answer(pair, wants_steps)).transpose()?.flatten();
        Ok(found.or_else(|| search(usize::MAX)))
    }
}

impl Shortcut<'_> {
    /// `None` leaves it to a plain search.
    fn answer(self, (start, goal): (u32, u32), wants_steps: bool) -> Result<Option<Found>> {
        let mut best = Found::none(self.network.numbering, start);
        for start in self.network.numbering.states_at(start) {
            let Some(found) = self.answer_of_a_state((start, goal), wants_steps)? else { return Ok(None) };
            if found.level < best.level {
                best = found;
            }
        }
        Ok(Some(best))
    }

    fn answer_of_a_state(self, pair: (u32, u32), wants_steps: bool) -> Result<Option<Found>> {
        let is_enough = self.ports.are_exact && !wants_steps;
        let exits = if is_enough { self.exits_from(pair.0) } else { 0..self.ports.exits() };
        let rests = self.rests(pair.1, exits.clone())?;
        let level = self.estimate(pair, (exits.start, &rests), |_, _| {})?;
        let found = |level: Level, steps| Ok(Some(Found { start: pair.0, level, steps }));
        match level {
            FAR.. => found(UNREACHABLE, Vec::new()),
            _ if is_enough => found(level, Vec::new()),
            _ if self.network.overlay.least_cost > 0
                && let Some(steps) = self.follow(pair, level, &rests)? =>
            {
                found(level, steps)
            }
            _ => self.detour(pair, &rests, wants_steps),
        }
    }
}
