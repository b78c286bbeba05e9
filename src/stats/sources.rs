//! Where tiles come from: a stored table, or the engine.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::histogram::Histogram;
use super::lattice::TwoCosts;
use super::states::StateTally;
use super::summary::{Counted, Stats};
use super::tally::Tally;
use crate::build::{Advance, Builder, Plan, each_table, on_idle_threads};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::fill::Workshop;
use crate::graph::Graph;
use crate::rules::{AnyRules, Rules};
use crate::store::Version;
use crate::table::{AnyTable, Table};
use crate::tile::{Filled, Levels, Wanted};

#[derive(Clone, Copy, PartialEq)]
enum Figures {
    All,
    Eccentricities,
}

impl Table {
    /// The distribution of the table's distances, counted on rayon's current thread pool.
    pub fn stats(&self) -> Result<Stats> {
        self.any.stats()
    }
}

impl AnyTable {
    /// The distribution of the table's distances, counted on rayon's current thread pool.
    pub fn stats(&self) -> Result<Stats> {
        Builder::new().stats_of(self)
    }

    /// Just [`Stats::eccentricities`], which take little memory however many distances differ.
    pub fn eccentricities(&self) -> Result<Vec<Option<Cost>>> {
        self.count(Figures::Eccentricities, &|_| Ok(()), |counted| counted.eccentricities())
    }

    fn count<T>(
        &self,
        figures: Figures,
        advance: Advance<'_>,
        finish: impl FnOnce(Counted<'_>) -> Result<T>,
    ) -> Result<T> {
        let labels = self.labels()?;
        let contents = &self.file.contents;
        let graph = self.rules()?.graph().map_err(Error::in_stored_rules)?;
        let tallies = tally_jobs(&graph, figures, contents.tiles as usize, |tiles, tally| {
            let mut levels = Levels::default();
            for tile in tiles {
                let first_site = self.file.read_levels(tile as u32, &mut levels)?;
                tally.add(&levels, first_site)?;
                advance(levels.patterns.lanes() as u64 * u64::from(contents.sites))?;
            }
            Ok(())
        })?;
        finish(Counted::new(&graph, contents, labels, tallies))
    }
}

impl Builder<'_> {
    /// The distribution of distances under `rules`. Nothing is stored, and it takes less time
    /// than a build.
    pub fn any_stats(&self, rules: &AnyRules) -> Result<Stats> {
        Ok(self.map_any_stats(std::slice::from_ref(rules), |_, stats| stats)?.swap_remove(0))
    }

    /// [`any_stats`](Self::any_stats), for a board.
    pub fn stats(&self, rules: &Rules) -> Result<Stats> {
        self.any_stats(&rules.clone().into())
    }

    /// [`map_any_stats`](Self::map_any_stats), for boards.
    pub fn map_stats<T: Send>(
        &self,
        boards: &[Rules],
        keep: impl Fn(&Rules, Stats) -> T + Sync,
    ) -> Result<Vec<T>> {
        let all = Vec::from_iter(boards.iter().cloned().map(AnyRules::from));
        self.count(&all, Figures::All, |index, counted| Ok(keep(&boards[index], Stats::new(counted)?)))
    }

    /// Does [`AnyTable::stats`] with this builder's threads and callback.
    pub fn stats_of(&self, table: &AnyTable) -> Result<Stats> {
        let meter = self.meter([u64::from(table.file.contents.sites).pow(2)])?;
        self.on_pool(|| table.count(Figures::All, &|pairs| meter.advance(pairs), Stats::new))
    }

    /// Does [`any_stats`](Self::any_stats) for many, sharing the cores between them, and keeps only what
    /// `keep` makes of each.
    pub fn map_any_stats<T: Send>(
        &self,
        all: &[AnyRules],
        keep: impl Fn(&AnyRules, Stats) -> T + Sync,
    ) -> Result<Vec<T>> {
        self.count(all, Figures::All, |index, counted| Ok(keep(&all[index], Stats::new(counted)?)))
    }

    /// Just [`Stats::eccentricities`], which take little memory however many distances differ.
    pub fn any_eccentricities(&self, rules: &AnyRules) -> Result<Vec<Option<Cost>>> {
        let all = std::slice::from_ref(rules);
        Ok(self.count(all, Figures::Eccentricities, |_, counted| counted.eccentricities())?.swap_remove(0))
    }

    /// `finish` gets the place of each in `all`.
    fn count<T: Send>(
        &self,
        all: &[AnyRules],
        figures: Figures,
        finish: impl Fn(usize, Counted<'_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let meter = self.meter(all.iter().map(AnyRules::pairs))?;
        let workshop = Workshop::new(self.algorithm);
        let of_board = |&(index, rules): &(usize, &AnyRules)| {
            let graph = rules.graph_to_plan()?;
            let plan = Plan::new(rules, &graph, self.algorithm, Version::NEWEST)?;
            // Taken in a scattered order, few tiles are any block's farthest so far.
            let mut jobs = plan.jobs(None);
            jobs.sort_by_key(|job| job.tiles.first().map(|&tile| (tile as u32).wrapping_mul(0x9E37_79B9)));
            let tallies = tally_jobs(&graph, figures, jobs.len(), |taken, tally| {
                let (mut filler, mut states) = (workshop.lend(), StateTally::default());
                for job in taken {
                    for &tile in &jobs[job].tiles {
                        let span = &plan.tiling.tiles[tile];
                        match plan.fill(&mut filler, tile, Wanted::Levels) {
                            Filled::Nodes(tile) => tally.add(&tile.levels, span.group.start)?,
                            Filled::Blocks(tile) => states.add(tile, &plan.tiling, span, tally)?,
                        }
                        if filler.is_untidy() {
                            states.count_uses(filler.stock(), tally)?;
                        }
                    }
                    meter.advance(jobs[job].pairs)?;
                }
                states.finish(filler.stock(), &plan.tiling, tally)
            })?;
            finish(index, Counted::new(&graph, &plan.contents, &plan.tiling.labels, tallies))
        };
        self.on_pool(|| {
            self.check_memory(&Vec::from_iter(all), false)?;
            each_table(&Vec::from_iter(all.iter().enumerate()), of_board)
        })
    }
}

/// Shares out jobs between threads. Each that gets any runs `work` on them, into a tally of its own.
fn tally_jobs(
    graph: &Graph,
    figures: Figures,
    jobs: usize,
    work: impl Fn(&mut dyn Iterator<Item = usize>, &mut Tally) -> Result<()> + Sync,
) -> Result<Vec<Tally>> {
    let next = AtomicUsize::new(0);
    let two_costs = TwoCosts::of(graph);
    let worker = || {
        let mut taken =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < jobs).peekable();
        taken.peek()?;
        let mut tally = Tally::new(graph, (figures == Figures::All).then(|| Histogram::new(two_costs)));
        Some(work(&mut taken, &mut tally).inspect_err(|_| next.store(jobs, Relaxed)).map(|()| tally))
    };
    on_idle_threads(jobs, worker).into_iter().flatten().collect()
}
