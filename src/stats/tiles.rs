//! The one driver: every tile's levels, stored or just filled, go to a reducer on each thread.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::build::{Advance, Builder, Plan, Planner, each_table, on_idle_threads};
use crate::error::{Error, Result};
use crate::fill::FillerPool;
use crate::format::TableFile;
use crate::graph::{Graph, Scale, Site};
use crate::rules::AnyRules;
use crate::sort::Sort;
use crate::space::Numbering;
use crate::table::Questions;
use crate::tile::{BlockPools, BlockTile, Filled, Levels, Span, Tiling, Wanted};
use crate::tuning::Tuning;

/// One thread's totals over the tiles that it has seen.
pub(super) trait Reducer: Send {
    /// Adds a tile of the group that starts at `first_site`.
    fn add_nodes(&mut self, levels: &Levels, first_site: Site) -> Result<()>;

    fn add_blocks(&mut self, tile: BlockTile, tiling: &Tiling, span: &Span) -> Result<()>;

    /// Comes before the ids of blocks lose their meaning, and after the last tile.
    fn flush(&mut self, _: &BlockPools) -> Result<()> {
        Ok(())
    }

    /// Comes last, if the tiles were filled.
    fn finish(&mut self, _: &Tiling) {}
}

/// All the tiles of some rules, or of one of their components.
pub(super) struct Tiles<'a> {
    pub graph: &'a Graph,
    pub numbering: Numbering,
    /// The scale of the tiles' levels.
    pub scale: Scale,
    pub components: u32,
    /// The label of each site, in the tiles' order.
    pub labels: &'a [u32],
    pub tuning: Tuning,
    source: Source<'a>,
    advance: Advance<'a>,
}

enum Source<'a> {
    Stored(&'a TableFile),
    Filled(&'a Plan<'a>, &'a FillerPool),
}

impl Tiles<'_> {
    /// Shows each tile to one reducer. Each thread that gets work makes a `new` one. With `weights`, by site, it skips tiles whose
    /// targets all weigh 0.
    pub fn reduce<R: Reducer>(&self, weights: Option<&[u64]>, new: impl Fn() -> R + Sync) -> Result<Vec<R>> {
        let is_wanted = |targets: Range<Site>| {
            weights.is_none_or(|all| {
                all.get(targets.start as usize..targets.end as usize)
                    .is_none_or(|weights| weights.iter().any(|&weight| weight > 0))
            })
        };
        // Where tiles are left out, the others share all the progress.
        let all_pairs = (self.labels.len() as u128).pow(2);
        let share = |job: usize, jobs: usize| {
            (all_pairs * (job as u128 + 1) / jobs as u128 - all_pairs * job as u128 / jobs as u128) as u64
        };
        let (plan, fillers) = match self.source {
            Source::Filled(plan, fillers) => (plan, fillers),
            Source::Stored(file) => {
                let mut firsts = (0..file.contents.tiles)
                    .map(|tile| file.first_target(tile))
                    .collect::<Result<Vec<_>>>()?;
                firsts.push(self.labels.len() as Site);
                let tiles = Vec::from_iter(
                    (0..).zip(firsts.array_windows()).filter(|&(_, &[first, end])| is_wanted(first..end)),
                );
                return share_out(tiles.len(), |jobs| {
                    let (mut reducer, mut levels) = (new(), Levels::default());
                    for job in jobs {
                        let first_site = file.read_levels(tiles[job].0, &mut levels)?;
                        reducer.add_nodes(&levels, first_site)?;
                        (self.advance)(share(job, tiles.len()))?;
                    }
                    Ok(reducer)
                });
            }
        };
        let mut jobs = plan.jobs(None);
        if weights.is_some() {
            jobs.iter_mut()
                .for_each(|job| job.tiles.retain(|&tile| is_wanted(plan.tiling.tiles[tile].targets.clone())));
            jobs.retain(|job| !job.tiles.is_empty());
            let count = jobs.len();
            jobs.iter_mut().enumerate().for_each(|(at, job)| job.pairs = share(at, count));
        }
        // Taken in a scattered order, few tiles are any block's farthest so far.
        jobs.order_by_key(|job| job.tiles.first().map(|&tile| (tile as u32).wrapping_mul(0x9E37_79B9)));
        share_out(jobs.len(), |taken| {
            let (mut reducer, mut filler) = (new(), fillers.lend());
            for job in taken.map(|job| &jobs[job]) {
                for &tile in &job.tiles {
                    let span = &plan.tiling.tiles[tile];
                    match plan.fill(&mut filler, tile, Wanted::Levels) {
                        Filled::Nodes(tile) => reducer.add_nodes(&tile.levels, span.group.start)?,
                        Filled::Blocks(tile) => reducer.add_blocks(tile, &plan.tiling, span)?,
                    }
                    if filler.is_untidy() {
                        reducer.flush(filler.pools())?;
                    }
                }
                (self.advance)(job.pairs)?;
            }
            reducer.flush(filler.pools())?;
            reducer.finish(&plan.tiling);
            Ok(reducer)
        })
    }
}

/// What fills the tiles of one of a list of rules.
pub(super) struct Filling<'a, 'r> {
    pub rules: &'r AnyRules,
    pub planner: &'a Planner<'r>,
    fillers: &'a FillerPool,
    pub advance: Advance<'a>,
}

impl Filling<'_, '_> {
    /// `graph` is that of the rules, or of one of their components.
    pub fn with_tiles<T>(&self, graph: &Graph, work: impl FnOnce(&Tiles<'_>) -> Result<T>) -> Result<T> {
        let plan = self.planner.plan_of(self.rules, graph)?;
        work(&Tiles {
            graph,
            numbering: self.rules.numbering(),
            scale: plan.scale(),
            components: plan.components(),
            labels: &plan.tiling.labels,
            tuning: self.planner.tuning,
            source: Source::Filled(&plan, self.fillers),
            advance: self.advance,
        })
    }
}

impl Builder<'_> {
    /// Runs `work` on the graph of each of `all`, sharing the cores between them.
    pub(super) fn each_graph<T: Send>(
        &self,
        all: &[AnyRules],
        work: impl Fn(&Graph, Filling<'_, '_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (meter, all) = (self.meter(all.iter().map(AnyRules::pairs))?, Vec::from_iter(all));
        let (planner, fillers) = (&self.planner(), &FillerPool::new(self.tuning));
        self.on_pool(|| {
            planner.check_memory(&all, false)?;
            each_table(&all, |&rules| {
                work(
                    &rules.graph_to_plan()?,
                    Filling { rules, planner, fillers, advance: &|pairs| meter.advance(pairs) },
                )
            })
        })
    }

    /// Runs `work` on tiles that are filled from the rules, with nothing stored.
    pub(super) fn with_filled<T: Send>(
        &self,
        rules: &AnyRules,
        work: impl Fn(&Tiles<'_>) -> Result<T> + Sync,
    ) -> Result<T> {
        Ok(self
            .each_graph(std::slice::from_ref(rules), |graph, filling| filling.with_tiles(graph, &work))?
            .swap_remove(0))
    }

    /// Runs `work` on a table's own tiles if it has them, and otherwise on those of the rules.
    pub(super) fn with_tiles<T: Send>(
        &self,
        of: &Questions,
        work: impl Fn(&Tiles<'_>) -> Result<T> + Sync,
    ) -> Result<T> {
        let rules = of.rules()?;
        let Some(file) = of.file().filter(|file| file.tiles().is_some()) else {
            return self.with_filled(&rules, work);
        };
        let meter = self.meter([rules.pairs()])?;
        self.on_pool(|| {
            work(&Tiles {
                graph: &rules.graph().map_err(Error::in_stored_rules)?,
                numbering: file.numbering,
                scale: file.contents.scale,
                components: file.contents.components,
                labels: file.labels()?,
                tuning: self.tuning,
                source: Source::Stored(file),
                advance: &|pairs| meter.advance(pairs),
            })
        })
    }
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
