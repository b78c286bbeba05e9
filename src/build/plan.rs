//! Everything about a table that is settled before any tile is filled. It follows from the rules alone.

use super::shard::Shard;
use crate::error::Result;
use crate::format::{Contents, fingerprint, v1};
use crate::graph::{Graph, Site, components};
use crate::search::{Algorithm, Filler, Prepared};
use crate::space::Space;
use crate::tile::{Cut, Span, Tile, Tiling, Wanted};

/// Small tiles are gathered into jobs of about this many nodes, to be worth handing to a thread.
const JOB_NODES: usize = 16_384;

/// Some tiles to fill in one go.
pub(crate) struct Job {
    pub tiles: Vec<usize>,
    /// Its share of the board's pairs, for progress.
    pub pairs: u64,
}

pub(crate) struct Plan {
    pub contents: Contents,
    pub tiling: Tiling,
    /// The graph of each group that has tiles, with its first site. A lone square needs none.
    groups: Vec<(Site, Prepared)>,
}

impl Plan {
    pub fn new(space: Space<'_>, algorithm: Algorithm) -> Result<Self> {
        // The whole graph, a component of it, and that component renumbered.
        Self::of_graph(space, &space.graph(2)?, algorithm)
    }

    pub fn of_graph(space: Space<'_>, graph: &Graph, algorithm: Algorithm) -> Result<Self> {
        algorithm.check(graph)?;
        let (components, mut tiling, mut groups) = (components(graph), Tiling::default(), Vec::new());
        let mut scratch = vec![0; graph.len()];
        for members in &components {
            if let [lone] = members[..] {
                tiling.labels.push(graph.labels[lone as usize]);
                continue;
            }
            let unordered = graph.subgraph(members, &mut scratch);
            let Cut { order, tiles } = Cut::new(&unordered);
            let (ordered, first) = (unordered.subgraph(&order, &mut scratch), tiling.labels.len() as Site);
            let group = first..first + order.len() as Site;
            let span = |tile: std::ops::Range<Site>| Span {
                group: group.clone(),
                targets: first + tile.start..first + tile.end,
            };
            tiling.tiles.extend(tiles.into_iter().map(span));
            tiling.labels.extend(&ordered.labels);
            groups.push((first, Prepared::new(ordered)));
        }
        let contents = Contents {
            outline: space.outline(),
            fingerprint: fingerprint(space),
            scale: graph.scale,
            sites: graph.sites().end,
            components: components.len() as u32,
            pairs: components.iter().map(|members| (members.len() as u64).pow(2)).sum(),
            tiles: tiling.tiles.len() as u32,
            part: None,
        };
        Ok(Self { contents, tiling, groups })
    }

    fn group_of(&self, tile: usize) -> &Prepared {
        let first = self.tiling.tiles[tile].group.start;
        &self.groups[self.groups.partition_point(|&(other, _)| other < first)].1
    }

    /// The tiles of one shard, or all of them, as jobs. There is always at least one.
    pub fn jobs(&self, shard: Option<&Shard>) -> Vec<Job> {
        let (skip, step) = shard.map_or((0, 1), |shard| (shard.index as usize - 1, shard.count as usize));
        let tiles = (0..self.tiling.tiles.len()).skip(skip).step_by(step);
        let work = |tile: usize| u128::from(self.tiling.tiles[tile].pairs());
        let (all_work, all_pairs) =
            (tiles.clone().map(work).sum::<u128>(), u128::from(self.contents.sites).pow(2));
        let (mut jobs, mut gathered, mut nodes, mut work_done, mut pairs_done) =
            (Vec::new(), Vec::new(), 0, 0, 0);
        for tile in tiles {
            gathered.push(tile);
            (nodes, work_done) = (nodes + self.group_of(tile).graph.len(), work_done + work(tile));
            if nodes >= JOB_NODES && work_done < all_work {
                let pairs = (all_pairs * work_done / all_work) as u64 - pairs_done;
                jobs.push(Job { tiles: std::mem::take(&mut gathered), pairs });
                (nodes, pairs_done) = (0, pairs_done + pairs);
            }
        }
        jobs.push(Job { tiles: gathered, pairs: all_pairs as u64 - pairs_done });
        jobs
    }

    pub fn fill<'f>(&self, filler: &'f mut Filler, tile: usize, wanted: Wanted) -> &'f Tile {
        filler.fill(self.group_of(tile), self.tiling.tiles[tile].targets_in_group(), wanted)
    }

    /// Fills tiles, and packs them in place of whatever `encoded` held.
    pub fn encode(&self, filler: &mut Filler, tiles: &[usize], encoded: &mut v1::EncodedTiles) {
        encoded.clear();
        for &tile in tiles {
            let (first_node, degree) =
                (self.tiling.tiles[tile].group.start, self.group_of(tile).graph.hops.degree());
            encoded.push(self.fill(filler, tile, Wanted::LevelsAndParents), first_node, degree);
        }
    }
}
