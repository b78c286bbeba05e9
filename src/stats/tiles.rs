//! The one driver: every tile's levels, stored or just filled, go to a reducer on each thread.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::build::{Advance, Builder, Plan, Planner, each_table, on_idle_threads};
use crate::error::{Error, Result};
use crate::fill::FillerPool;
use crate::format::TableFile;
use crate::graph::{Graph, Scale, Site};
use crate::rules::AnyRules;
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
    /// Shows each tile to one reducer. Each thread that gets any work makes a `new` one.
    pub fn reduce<R: Reducer>(&self, new: impl Fn() -> R + Sync) -> Result<Vec<R>> {
        let (plan, fillers) = match self.source {
            Source::Filled(plan, fillers) => (plan, fillers),
            Source::Stored(file) => {
                return share_out(file.contents.tiles as usize, |tiles| {
                    let (mut reducer, mut levels) = (new(), Levels::default());
                    for tile in tiles {
                        let first_site = file.read_levels(tile as u32, &mut levels)?;
                        reducer.add_nodes(&levels, first_site)?;
                        (self.advance)((levels.patterns.lanes() * self.labels.len()) as u64)?;
                    }
                    Ok(reducer)
                });
            }
        };
        // Taken in a scattered order, few tiles are any block's farthest so far.
        let mut jobs = plan.jobs(None);
        jobs.sort_by_key(|job| job.tiles.first().map(|&tile| (tile as u32).wrapping_mul(0x9E37_79B9)));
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
fn share_out<T: Send>(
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
