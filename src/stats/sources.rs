//! Where tiles come from: a stored table, or the engine.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Stats;
use super::lattice::TwoCosts;
use super::tally::Tally;
use crate::build::{Builder, Plan, each_table, on_idle_threads};
use crate::error::{Error, Result};
use crate::format::Version;
use crate::graph::Graph;
use crate::rules::Rules;
use crate::search::Filler;
use crate::space::Space;
use crate::table::Table;
use crate::tile::{Levels, Wanted};

impl Table {
    /// The distribution of the table's distances, counted on rayon's current thread pool.
    pub fn stats(&self) -> Result<Stats> {
        let (rules, labels, contents) = (self.rules()?, self.file.labels()?, &self.file.contents);
        let graph = Space::Board(&rules).graph(1).map_err(Error::in_stored_rules)?;
        let tallies =
            tally_jobs(&graph, contents.tiles as usize, Levels::default, |levels, index, tally| {
                let first_site = self.file.read_levels(index as u32, levels)?;
                tally.add(levels, first_site)
            })?;
        Stats::new(&rules, &graph, contents, &labels, tallies)
    }
}

impl Builder<'_> {
    /// The distribution of distances under `rules`. Nothing is stored, and it takes less time
    /// than a build.
    pub fn stats(&self, rules: &Rules) -> Result<Stats> {
        Ok(self.map_stats(std::slice::from_ref(rules), |_, stats| stats)?.swap_remove(0))
    }

    /// Does [`stats`](Self::stats) for many boards, sharing the cores between them,
    /// and keeps only what `keep` makes of each.
    pub fn map_stats<T: Send>(
        &self,
        boards: &[Rules],
        keep: impl Fn(&Rules, Stats) -> T + Sync,
    ) -> Result<Vec<T>> {
        let meter = self.meter(boards.iter().map(Space::Board));
        let of_board = |rules: &Rules| {
            let graph = Space::Board(rules).graph(2)?;
            let plan = Plan::of_graph(Space::Board(rules), &graph, self.algorithm, Version::default())?;
            let jobs = plan.jobs(None);
            let tallies = tally_jobs(
                &graph,
                jobs.len(),
                || Filler::new(self.algorithm),
                |filler, job, tally| {
                    for &tile in &jobs[job].tiles {
                        let first_site = plan.tiling.tiles[tile].group.start;
                        tally.add(&plan.fill(filler, tile, Wanted::Levels).levels, first_site)?;
                    }
                    meter.advance(jobs[job].pairs);
                    Ok(())
                },
            )?;
            Stats::new(rules, &graph, &plan.contents, &plan.tiling.labels, tallies)
                .map(|stats| keep(rules, stats))
        };
        self.on_pool(|| each_table(boards, of_board))
    }
}

/// Runs the jobs in parallel, into one tally for each thread that took any.
fn tally_jobs<S>(
    graph: &Graph,
    jobs: usize,
    workspace: impl Fn() -> S + Sync,
    run: impl Fn(&mut S, usize, &mut Tally) -> Result<()> + Sync,
) -> Result<Vec<Tally>> {
    let (next, two_costs) = (AtomicUsize::new(0), TwoCosts::of(graph));
    let worker = || {
        let mut own = None;
        for job in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < jobs) {
            let (space, tally) = own.get_or_insert_with(|| (workspace(), Tally::new(graph.len(), two_costs)));
            run(space, job, tally).inspect_err(|_| next.store(jobs, Relaxed))?;
        }
        Ok(own.map(|(_, tally)| tally))
    };
    on_idle_threads(jobs, worker).into_iter().filter_map(Result::transpose).collect()
}
