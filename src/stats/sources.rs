//! Where tiles come from: a stored table, or the engine.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::histogram::Histogram;
use super::lattice::TwoCosts;
use super::measures::largest_first;
use super::states::StateTally;
use super::summary::{Counted, Stats};
use super::tally::Tally;
use crate::build::{Advance, Builder, Plan, Planner, each_table, on_idle_threads};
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

impl Figures {
    fn tally(self, graph: &Graph, two_costs: Option<TwoCosts>) -> Tally {
        Tally::new(graph, (self == Self::All).then(|| Histogram::new(two_costs)))
    }
}

/// Which components of a board or a graph to count, each by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Components {
    /// The one with the most squares, and the first of those
    Largest,
    /// All, from the largest down
    Each,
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
        let two_costs = TwoCosts::of(&graph);
        let tallies = share_out(contents.tiles as usize, |tiles| {
            let (mut tally, mut levels) = (figures.tally(&graph, two_costs), Levels::default());
            for tile in tiles {
                let first_site = self.file.read_levels(tile as u32, &mut levels)?;
                tally.add(&levels, first_site)?;
                advance(levels.patterns.lanes() as u64 * u64::from(contents.sites))?;
            }
            Ok(tally)
        })?;
        let (scale, components) = (contents.scale, contents.components);
        finish(Counted { graph: &graph, numbering: self.numbering(), scale, components, labels, tallies })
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
        self.count(&all, Figures::All, |index, counted| Ok(keep(&boards[index], Stats::new(counted, None)?)))
    }

    /// Does [`AnyTable::stats`] with this builder's threads and callback.
    pub fn stats_of(&self, table: &AnyTable) -> Result<Stats> {
        let meter = self.meter([u64::from(table.file.contents.sites).pow(2)])?;
        self.on_pool(|| {
            table.count(Figures::All, &|pairs| meter.advance(pairs), |counted| {
                meter.finish()?;
                Stats::new(counted, None)
            })
        })
    }

    /// Does [`any_stats`](Self::any_stats) for many, sharing the cores between them, and keeps only what
    /// `keep` makes of each.
    pub fn map_any_stats<T: Send>(
        &self,
        all: &[AnyRules],
        keep: impl Fn(&AnyRules, Stats) -> T + Sync,
    ) -> Result<Vec<T>> {
        self.count(all, Figures::All, |index, counted| Ok(keep(&all[index], Stats::new(counted, None)?)))
    }

    /// Just [`Stats::eccentricities`], which take little memory however many distances differ.
    pub fn any_eccentricities(&self, rules: &AnyRules) -> Result<Vec<Option<Cost>>> {
        let all = std::slice::from_ref(rules);
        Ok(self.count(all, Figures::Eccentricities, |_, counted| counted.eccentricities())?.swap_remove(0))
    }

    /// For each of `all`, the figures of its largest component alone, or of each, with nothing stored.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Components, Piece, Rules};
    ///
    /// let bishop = Rules::new(Board::open(5, 5)?, Piece::named("bishop")?).into();
    /// let colours = Builder::new().component_stats(&[bishop], Components::Each)?.remove(0);
    /// assert_eq!([colours[0].squares, colours[1].squares], [13, 12]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn component_stats(&self, all: &[AnyRules], which: Components) -> Result<Vec<Vec<Stats>>> {
        self.each_graph(all, |index, graph, planner, (workshop, advance)| {
            drop(planner.take(&all[index]));
            let mut components = largest_first(graph);
            components.truncate(if which == Components::Largest { 1 } else { usize::MAX });
            let (mut scratch, mut pairs_left) = (vec![0; graph.len()], all[index].pairs());
            let of_component = |(number, members): (u32, Vec<_>)| {
                pairs_left -= (members.len() as u64).pow(2);
                let part = graph.subgraph(&members, &mut scratch);
                count_plan(
                    &planner.plan_of(&all[index], &part)?,
                    &part,
                    Figures::All,
                    (workshop, advance),
                    |counted| Stats::new(counted, Some(number)),
                )
            };
            let found = (0..).zip(components).map(of_component).collect::<Result<_>>()?;
            advance(pairs_left).map(|()| found)
        })
    }

    /// `finish` gets the place of each in `all`.
    fn count<T: Send>(
        &self,
        all: &[AnyRules],
        figures: Figures,
        finish: impl Fn(usize, Counted<'_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.each_graph(all, |index, graph, planner, (workshop, advance)| {
            count_plan(
                &planner.plan_of(&all[index], graph)?,
                graph,
                figures,
                (workshop, advance),
                |counted| finish(index, counted),
            )
        })
    }

    /// Runs `work` on each graph, with its place in `all`.
    fn each_graph<'r, T: Send>(
        &self,
        all: &'r [AnyRules],
        work: impl Fn(usize, &Graph, &Planner<'r>, (&Workshop, Advance<'_>)) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let meter = self.meter(all.iter().map(AnyRules::pairs))?;
        let workshop = Workshop::new(self.algorithm);
        self.on_pool(|| {
            let planner = Planner::new(self.algorithm, Version::NEWEST);
            planner.check_memory(&Vec::from_iter(all), false)?;
            each_table(&Vec::from_iter(0..all.len()), |&index| {
                work(
                    index,
                    &all[index].graph_to_plan()?,
                    &planner,
                    (&workshop, &|pairs| meter.advance(pairs)),
                )
            })
        })
    }
}

/// `graph` is the plan's: that of its rules, or of one of their components.
fn count_plan<T>(
    plan: &Plan<'_>,
    graph: &Graph,
    figures: Figures,
    (workshop, advance): (&Workshop, Advance<'_>),
    finish: impl FnOnce(Counted<'_>) -> Result<T>,
) -> Result<T> {
    let tallies = tally_plan(plan, graph, figures, workshop, advance)?;
    let (numbering, scale, components) = (plan.rules.numbering(), plan.scale(), plan.components());
    finish(Counted { graph, numbering, scale, components, labels: &plan.tiling.labels, tallies })
}

fn tally_plan(
    plan: &Plan<'_>,
    graph: &Graph,
    figures: Figures,
    workshop: &Workshop,
    advance: Advance<'_>,
) -> Result<Vec<Tally>> {
    // Taken in a scattered order, few tiles are any block's farthest so far.
    let mut jobs = plan.jobs(None);
    jobs.sort_by_key(|job| job.tiles.first().map(|&tile| (tile as u32).wrapping_mul(0x9E37_79B9)));
    let two_costs = TwoCosts::of(graph);
    share_out(jobs.len(), |taken| {
        let (mut tally, mut filler, mut states) =
            (figures.tally(graph, two_costs), workshop.lend(), StateTally::default());
        for job in taken {
            for &tile in &jobs[job].tiles {
                let span = &plan.tiling.tiles[tile];
                match plan.fill(&mut filler, tile, Wanted::Levels) {
                    Filled::Nodes(tile) => tally.add(&tile.levels, span.group.start)?,
                    Filled::Blocks(tile) => states.add(tile, &plan.tiling, span, &mut tally)?,
                }
                if filler.is_untidy() {
                    states.count_uses(filler.stock(), &mut tally)?;
                }
            }
            advance(jobs[job].pairs)?;
        }
        states.finish(filler.stock(), &plan.tiling, &mut tally).map(|()| tally)
    })
}

/// Shares out jobs between threads. Each that gets any runs `work` on them.
pub(super) fn share_out<T: Send>(
    jobs: usize,
    work: impl Fn(&mut dyn Iterator<Item = usize>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let mut taken =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < jobs).peekable();
        taken.peek()?;
        Some(work(&mut taken).inspect_err(|_| next.store(jobs, Relaxed)))
    };
    on_idle_threads(jobs, worker).into_iter().flatten().collect()
}
