//! Refusing a build that memory or the disk cannot hold.

use std::path::Path;

use super::compact::CompactPlan;
use super::compact_sample::ENTRY_BYTES;
use super::estimate::sampled;
use super::layouts::is_surely_full;
use super::planner::Planner;
use super::progress::Advance;
use super::sample::Effort;
use crate::error::Result;
use crate::fill::Bounds;
use crate::rules::{AnyRules, Layout};
use crate::store::Hubs;
use crate::{atomic, memory};

const FOR_SPACE: &str = "free some space, or write to another disk";
const UNREPORTED: Advance<'_> = &|_| Ok(());

impl<'r> Planner<'r> {
    /// Refuses to build those of `tables` that `layout` surely makes full, if there is no room for them beside `path`, or with
    /// none, in memory.
    pub(super) fn check_full_room(
        &self,
        tables: &[&'r AnyRules],
        layout: Layout,
        path: Option<&Path>,
        shares: u32,
    ) -> Result<()> {
        let full = Vec::from_iter(tables.iter().copied().filter(|rules| is_surely_full(rules, layout)));
        match path {
            _ if full.is_empty() => Ok(()),
            Some(path) => self.check_room(&full, path, shares),
            None => self.check_memory(&full, true),
        }
    }

    /// Refuses to fill these boards' tiles in memory that cannot hold the work, and the tables too if they `are_kept`.
    pub(crate) fn check_memory(&self, tables: &[&'r AnyRules], are_kept: bool) -> Result<()> {
        if self.surely_fits(tables, |bytes| !are_kept || memory::check(bytes as u64).is_ok())? {
            return Ok(());
        }
        let boards = self.sample_boards(tables, &Effort::ROUGH, UNREPORTED)?;
        let kept = if are_kept { boards.total(|sample| sample.least_bytes) as u64 } else { 0 };
        memory::check(boards.estimate().memory.saturating_sub(self.bytes()) + kept)
    }

    /// Refuses to write one of `shares` shares of these tables beside `path`, if it surely cannot be done.
    /// Each closer look is taken only if the last leaves a doubt.
    fn check_room(&self, tables: &[&'r AnyRules], path: &Path, shares: u32) -> Result<()> {
        let free = atomic::free_space(path).unwrap_or(u64::MAX);
        let fits = |bytes: f64| bytes / f64::from(shares) <= free as f64;
        if self.surely_fits(tables, fits)? {
            return Ok(());
        }
        let boards = self.sample_boards(tables, &Effort::ROUGH, UNREPORTED)?;
        memory::check(boards.estimate().memory.saturating_sub(self.bytes()))?;
        if fits(boards.total(|sample| sample.most_bytes)) {
            return Ok(());
        }
        // A rough look can be several times out, but not this many.
        let is_far_over = !fits(boards.total(|sample| sample.least_bytes) / 16.0);
        let boards =
            if is_far_over { boards } else { self.sample_boards(tables, &Effort::FULL, UNREPORTED)? };
        if fits(boards.total(|sample| sample.least_bytes)) {
            return Ok(());
        }
        let needed = boards.estimate().bytes / u64::from(shares);
        atomic::check_disk(path, needed, FOR_SPACE)
    }

    /// Whether the work fits in memory, and the files pass `fits`, even at their worst.
    fn surely_fits(&self, tables: &[&'r AnyRules], fits: impl Fn(f64) -> bool) -> Result<bool> {
        let threads = rayon::current_num_threads() as u64;
        let fit_within = |bounds: Bounds| {
            let bytes = |rules: &&AnyRules| {
                rules.pairs() as f64 * bounds.bytes_per_pair + 80.0 * f64::from(rules.numbering().goals())
            };
            let memory = |rules: &&AnyRules| {
                let nodes = rules.sites() as u64 * u64::from(rules.numbering().headings());
                threads * nodes * bounds.bytes_per_node
                    + 2 * rules.graph_bytes() * threads.min(tables.len() as u64)
            };
            fits(tables.iter().map(bytes).sum())
                && memory::check(tables.iter().map(memory).max().unwrap_or(0)).is_ok()
        };
        let (sites, sampled) = sampled(tables);
        if fit_within(Bounds::of_any(sites.first().copied().unwrap_or(0))) {
            return Ok(true);
        }
        let mut bounds = Bounds::default();
        for (_, rules) in sampled {
            let plan = self.plan(rules)?;
            bounds = bounds.max(plan.bounds);
            self.keep(plan, tables);
        }
        Ok(fit_within(bounds))
    }
}

impl CompactPlan<'_> {
    /// Refuses one of `shares` shares of the build if it will not fit: at `path`, or with none, in memory. In doubt it fills a
    /// sample into `hubs`.
    pub(super) fn check_room(
        &self,
        hubs: &Hubs<'_>,
        path: Option<&Path>,
        shares: u32,
        advance: Advance<'_>,
    ) -> Result<()> {
        let check = |memory: u64, bytes: u64| match path {
            None => memory::check(memory + bytes),
            Some(path) => memory::check(memory).and(atomic::check_disk(path, bytes, FOR_SPACE)),
        };
        let threads = rayon::current_num_threads() as u64;
        let searches = threads * 100 * self.dissection.graph.len() as u64;
        memory::check(self.rules.graph_bytes() + self.entries() * ENTRY_BYTES[1] / u64::from(shares))?;
        // At worst nothing repeats, and a level takes four bytes.
        let most_bytes = 4 * self.dissection.pairs() * self.sets() as u64 / u64::from(shares);
        if check(self.fixed_memory() + searches + 2 * most_bytes, most_bytes).is_ok() {
            return Ok(());
        }
        let sample = self.sample(hubs, (0, advance))?;
        let memory = sample.workspace + (sample.memory - sample.workspace) / u64::from(shares);
        let bytes = sample.bytes / u64::from(shares);
        // The estimate may be twice too high.
        check(memory / 2, bytes / 2).or_else(|_| check(memory, bytes))
    }
}
