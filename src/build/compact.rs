//! Building a compact table: each tile of hubs is filled inside its own region, by the engines that fill a full one's.

use std::io::{self, Seek, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::progress::Advance;
use super::shard::{Shard, to_write};
use crate::dissect::{Dissection, Grid};
use crate::error::Result;
use crate::fill::{Algorithm, Engine, Filler, Prepared};
use crate::format::Contents;
use crate::format::compact::Region;
use crate::graph::{Graph, Node, RUN};
use crate::limits::{BLOCK_TILES, ENTRIES};
use crate::rules::AnyRules;
use crate::store::{Front, HubEncoder, Hubs};
use crate::tile::{Levels, Wanted};
use crate::tuning::Tuning;

/// A region's tiles go to several threads if it has this many nodes.
const SHARED_NODES: usize = 2048;

/// Everything about a compact table that is settled before any tile is filled. It follows from the rules alone.
pub(crate) struct CompactPlan<'a> {
    pub rules: &'a AnyRules,
    algorithm: Algorithm,
    tuning: Tuning,
    contents: Contents,
    pub dissection: Dissection,
    /// The graph turned round, for the levels from the hubs. `None` if those are the levels to them.
    reversed: Option<Graph>,
}

/// One thread's memory.
struct Worker {
    filler: Filler,
    encoder: HubEncoder,
    by_sites: Levels,
    /// Roughly the most that a tile has taken to fill.
    memory: usize,
}

/// One call of [`CompactPlan::fill`].
struct Filling<'a> {
    plan: &'a CompactPlan<'a>,
    hubs: &'a Hubs<'a>,
    idle: Mutex<Vec<Worker>>,
    /// Told the nodes of each tile that is filled.
    advance: Advance<'a>,
}

impl<'a> CompactPlan<'a> {
    /// `None` if one region's nodes times its estimated hubs are over `most_pairs`. No move may slide.
    pub fn new(
        rules: &'a AnyRules,
        graph: &Graph,
        (algorithm, tuning): (Algorithm, Tuning),
        most_pairs: u64,
        advance: Advance<'_>,
    ) -> Result<Option<Self>> {
        algorithm.check(graph)?;
        let grid = rules
            .as_board()
            .map(|board| Grid { numbering: rules.numbering(), is_solid: board.piece().climbs() });
        let Some(dissection) = Dissection::new(graph, grid, most_pairs, &|| advance(0))? else {
            return Ok(None);
        };
        let depths =
            dissection.regions.iter().filter(|region| region.is_leaf()).map(|leaf| u64::from(leaf.depth));
        BLOCK_TILES.check(depths.clone().max().unwrap_or(0)).and(ENTRIES.check(depths.sum()))?;
        let components = graph.components_in_runs(4 * RUN);
        let contents = Contents::new(rules, graph.scale, components.iter().map(Vec::len), 0);
        let reversed = (graph.poses > 1 || !graph.is_reversible()).then(|| dissection.graph.reversed());
        Ok(Some(Self { rules, algorithm, tuning, contents, dissection, reversed }))
    }

    /// The levels to the hubs, and perhaps others from them.
    pub fn sets(&self) -> usize {
        1 + usize::from(self.reversed.is_some())
    }

    /// How many levels a full table would hold.
    pub fn stored_pairs(&self) -> u64 {
        self.contents.pairs * u64::from(self.dissection.graph.poses)
    }

    /// A store with no tile yet.
    pub fn hubs(&self) -> Hubs<'_> {
        Hubs::new(&self.dissection.regions, self.sets())
    }

    /// The sum, over each set of each `wanted` tile, of a `size` of its region.
    pub fn total(&self, wanted: impl Fn(u32) -> bool, size: impl Fn(&Region) -> usize) -> u64 {
        let of_region = |region: &Region| {
            (region.tiles.clone().filter(|&tile| wanted(tile)).count() * size(region)) as u64
        };
        self.dissection.regions.iter().map(of_region).sum::<u64>() * self.sets() as u64
    }

    /// The nodes that filling these tiles goes through.
    pub fn work(&self, wanted: impl Fn(u32) -> bool) -> u64 {
        self.total(wanted, |region| self.dissection.nodes_of(region).len())
    }

    /// Fills the `wanted` tiles that `hubs` lacks. Progress counts up to `pairs`. Returns roughly the memory that one thread took.
    pub fn fill(
        &self,
        hubs: &Hubs<'_>,
        wanted: &(dyn Fn(u32) -> bool + Sync),
        (pairs, advance): (u64, Advance<'_>),
    ) -> Result<u64> {
        let is_wanted = Vec::from_iter(
            (0..self.dissection.tiles.len() as u32).map(|tile| wanted(tile) && !hubs.has(0, tile)),
        );
        let wanted = |tile: u32| is_wanted[tile as usize];
        let (work, done) = (self.work(wanted), AtomicU64::new(0));
        if work == 0 {
            return advance(pairs).map(|()| 0);
        }
        let share = |nodes: u64| (u128::from(pairs) * u128::from(nodes) / u128::from(work)) as u64;
        let advance = |nodes: u64| {
            let before = done.fetch_add(nodes, Relaxed);
            // Most tiles are tiny, and a report takes a lock.
            let [from, to] = [before, before + nodes]
                .map(|done| if done == work { done } else { done - done % RUN as u64 });
            if from < to { advance(share(to) - share(from)) } else { Ok(()) }
        };
        let filling = Filling { plan: self, hubs, idle: Mutex::default(), advance: &advance };
        self.dissection.regions.par_iter().with_max_len(64).try_for_each(|region| {
            let tiles = Vec::from_iter(region.tiles.clone().filter(|&tile| wanted(tile)));
            (0..self.sets())
                .take_while(|_| !tiles.is_empty())
                .try_for_each(|set| filling.region(region, set, &tiles))
        })?;
        let workers = filling.idle.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(workers.iter().map(|worker| worker.memory as u64).max().unwrap_or(0))
    }

    /// What the header of the table, or of a shard's part, says.
    pub fn contents(&self, shard: Option<&Shard>) -> Contents {
        to_write(&self.contents, self.rules, shard)
    }

    pub fn write<W: Write + Seek>(
        &self,
        hubs: &Hubs<'_>,
        contents: &Contents,
        sink: W,
    ) -> io::Result<(W, u64)> {
        hubs.write(sink, contents, &Front::of_hubs(self.rules, &self.dissection))
    }
}

impl Filling<'_> {
    fn region(&self, region: &Region, set: usize, tiles: &[u32]) -> Result<()> {
        let CompactPlan { dissection, reversed, algorithm, .. } = self.plan;
        let whole = reversed.as_ref().filter(|_| set == 1).unwrap_or(&dissection.graph);
        let hubs_of = |tile: u32| &dissection.tiles[tile as usize];
        // An engine takes a run of nodes as its targets, so the hubs come first.
        let (graph, places) =
            whole.inside(dissection.nodes_of(region), tiles.iter().flat_map(|&tile| hubs_of(tile)).copied());
        let engine = Engine::by_nodes(&graph, *algorithm);
        let prepared = Prepared::new(graph, engine, Vec::new());
        let fill = |&tile: &u32| {
            let first = places[(hubs_of(tile)[0] - dissection.nodes_of(region).start) as usize];
            self.tile(&prepared, first..first + hubs_of(tile).len() as Node, &places, (region, set, tile));
            (self.advance)(places.len() as u64)
        };
        match places.len() >= SHARED_NODES {
            true => tiles.par_iter().with_max_len(1).try_for_each(fill),
            false => tiles.iter().try_for_each(fill),
        }
    }

    /// `places` has the number in `prepared` of each node of the region.
    fn tile(
        &self,
        prepared: &Prepared,
        targets: std::ops::Range<Node>,
        places: &[Node],
        (region, set, tile): (&Region, usize, u32),
    ) {
        let Dissection { graph, block_starts, .. } = &self.plan.dissection;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let lent = idle().pop();
        let new = || Worker {
            filler: Filler::new(self.plan.tuning),
            encoder: HubEncoder::default(),
            by_sites: Levels::default(),
            memory: 0,
        };
        let mut worker = lent.unwrap_or_else(new);
        let levels = &worker.filler.fill_nodes(prepared, targets, Wanted::Levels).levels;
        let starts = block_starts[region.blocks.start as usize..=region.blocks.end as usize].array_windows();
        let sizes = |each: u32| starts.map(move |[start, end]| ((end - start) * each) as usize);
        let entries = if set == 0 || graph.poses == 1 {
            worker.encoder.encode(self.hubs, (levels, graph.scale.tie_scale), places, sizes(graph.poses))
        } else {
            // A goal is a site, in whichever pose.
            worker.by_sites.take_least_of_each(levels, places.chunks_exact(graph.poses as usize));
            let sites = Vec::from_iter(0..worker.by_sites.ids.len() as Node);
            worker.encoder.encode(self.hubs, (&worker.by_sites, graph.scale.tie_scale), &sites, sizes(1))
        };
        self.hubs.put(set, tile, entries);
        worker.memory = worker.memory.max(worker.filler.memory());
        idle().push(worker);
    }
}
