//! Everything about a table that is settled before any tile is filled. It follows from the rules alone.

use std::io::{self, Seek, Write};

use super::shard::{Shard, to_write};
use crate::error::Result;
use crate::fill::{Algorithm, Bounds, Engine, Filler, Prepared, Strategy};
use crate::format::Contents;
use crate::graph::{Graph, RUN, Scale, Site};
use crate::rules::AnyRules;
use crate::store::{Batch, Encoder, Front, Writer};
use crate::tile::{Cut, Filled, Tiling, Wanted, by_position};
use crate::tuning::Tuning;

/// Small tiles are gathered into jobs of about this many nodes, to be worth handing to a thread.
const JOB_NODES: usize = 16_384;

/// Tiny components are gathered into groups of up to this many sites, to share one tile.
const GROUP_SITES: usize = 32;

/// Some tiles to fill in one go.
pub(crate) struct Job {
    pub tiles: Vec<usize>,
    /// The group's share of the board's pairs, for progress.
    pub pairs: u64,
}

pub(crate) struct Plan<'a> {
    pub rules: &'a AnyRules,
    tuning: Tuning,
    pub bounds: Bounds,
    /// The fingerprint is left to the writer, since it takes a pass over the whole board.
    contents: Contents,
    pub tiling: Tiling,
    /// The graph of each group that has tiles, with its first site.
    groups: Vec<(Site, Prepared)>,
}

impl AnyRules {
    /// The graph, made on all threads. It is refused unless memory also holds a plan's copy of it.
    pub(crate) fn graph_to_plan(&self) -> Result<Graph> {
        self.graph_in_runs(2, RUN)
    }
}

impl<'a> Plan<'a> {
    pub fn new(rules: &'a AnyRules, graph: &Graph, algorithm: Algorithm, tuning: Tuning) -> Result<Self> {
        algorithm.check(graph)?;
        // Long runs have few moves between them.
        let components = graph.components_in_runs(4 * RUN);
        let mut tiling = Tiling::new();
        let mut groups = Vec::new();
        let mut bounds = Bounds::default();
        let mut scratch = vec![0; graph.len()];
        let is_tiny = |members: &&Vec<Site>| members.len() <= GROUP_SITES;
        let (tiny, large): (Vec<_>, Vec<_>) = components.iter().partition(is_tiny);
        for members in large {
            let part = (components.len() > 1).then(|| graph.subgraph(members, &mut scratch));
            let unordered = part.as_ref().unwrap_or(graph);
            let sites = by_position(unordered);
            let strategy = Strategy::new(unordered, &sites, algorithm, tuning);
            bounds = bounds.max(strategy.bounds);
            let cut = Cut::new(unordered, sites, strategy.sizes);
            let ordered = unordered.subgraph(&cut.order, &mut scratch);
            let first = tiling.push(&ordered.labels, &cut);
            groups.push((first, Prepared::new(ordered, strategy.engine, cut.block_starts(graph.poses))));
        }
        for members in gathered(&tiny) {
            let group = graph.subgraph(&members, &mut scratch);
            let (first, engine) =
                (tiling.push(&group.labels, &Cut::whole(members.len())), Engine::by_nodes(&group, algorithm));
            groups.push((first, Prepared::new(group, engine, Vec::new())));
        }
        // Counts of moves, which break ties in a search, would widen every field. Only a walk that must find where a
        // slide ends needs them.
        let tie_scale = if graph.hops.has_slides() { graph.scale.tie_scale } else { 1 };
        let contents = Contents::new(
            rules,
            Scale { tie_scale, ..graph.scale },
            components.iter().map(Vec::len),
            tiling.tiles.len() as u32,
        );
        Ok(Self { rules, tuning, bounds, contents, tiling, groups })
    }

    /// The scale of the levels that it fills.
    pub fn scale(&self) -> Scale {
        self.contents.scale
    }

    pub fn components(&self) -> u32 {
        self.contents.components
    }

    pub fn group_of(&self, tile: usize) -> &Prepared {
        let first = self.tiling.tiles[tile].group.start;
        &self.groups[self.groups.partition_point(|&(other, _)| other < first)].1
    }

    /// The tiles of one shard, or all of them, as jobs. There is always at least one.
    pub fn jobs(&self, shard: Option<&Shard>) -> Vec<Job> {
        let (skip, step) = shard.map_or((0, 1), |shard| (shard.index as usize - 1, shard.count as usize));
        let tiles = (0..self.tiling.tiles.len()).skip(skip).step_by(step);
        let work = |tile: usize| u128::from(self.tiling.tiles[tile].pairs());
        let all_work = tiles.clone().map(work).sum::<u128>();
        let all_pairs = u128::from(self.contents.sites).pow(2);
        let mut jobs = Vec::new();
        let mut gathered = Vec::new();
        let mut nodes = 0;
        let mut work_done = 0;
        let mut pairs_done = 0;
        for tile in tiles {
            gathered.push(tile);
            (nodes, work_done) = (nodes + self.group_of(tile).graph().len(), work_done + work(tile));
            if nodes >= JOB_NODES && work_done < all_work {
                let pairs = (all_pairs * work_done / all_work) as u64 - pairs_done;
                jobs.push(Job { tiles: std::mem::take(&mut gathered), pairs });
                (nodes, pairs_done) = (0, pairs_done + pairs);
            }
        }
        jobs.push(Job { tiles: gathered, pairs: all_pairs as u64 - pairs_done });
        jobs
    }

    /// Fills a tile, with its levels on the scale that is stored.
    pub fn fill<'f>(&self, filler: &'f mut Filler, tile: usize, wanted: Wanted) -> Filled<'f> {
        let group = self.group_of(tile);
        let targets = self.tiling.tiles[tile].targets_in_group();
        if group.graph().scale == self.contents.scale {
            return filler.fill(group, targets, wanted);
        }
        filler.fill_nodes(group, targets, wanted);
        Filled::Nodes(filler.without_ties(group.graph().scale.tie_scale))
    }

    /// Fills a tile, and adds it to `batch`. Returns whether the block engine filled it.
    pub fn encode(&self, filler: &mut Filler, encoder: &mut Encoder, tile: usize, batch: &mut Batch) -> bool {
        let filled = self.fill(filler, tile, Wanted::LevelsAndParents);
        encoder.push(filled, &self.tiling, &self.tiling.tiles[tile], batch);
        matches!(filled, Filled::Blocks(_))
    }

    /// Starts the table, or a shard's part of it.
    pub fn writer<W: Write + Seek>(&self, sink: W, shard: Option<&Shard>) -> io::Result<Writer<W>> {
        let contents = to_write(&self.contents, self.rules, shard);
        Writer::new(sink, &contents, &Front::new(self.rules, &self.tiling), self.tuning)
    }
}

fn gathered(tiny_components: &[&Vec<Site>]) -> Vec<Vec<Site>> {
    let mut groups: Vec<Vec<Site>> = Vec::new();
    for &members in tiny_components {
        match groups.last_mut() {
            Some(group) if group.len() + members.len() <= GROUP_SITES => group.extend(members),
            _ => groups.push(members.clone()),
        }
    }
    groups
}
