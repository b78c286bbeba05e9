//! Filling one tile, by whichever method suits the graph and the chosen algorithm.

use std::ops::Range;
use std::sync::OnceLock;

use super::Algorithm;
use super::dense::Dense;
use super::engine::{Rays, StepCosts, Sweeper, fill_by_rays};
use super::textbook::{bellman_ford, bfs, dijkstra, floyd_warshall, levels_to};
use crate::graph::{Graph, Level, Node};
use crate::tile::Tile;

/// A component to search, with whatever its tiles can share. Each part is made on first use.
#[derive(Debug)]
pub(crate) struct Subject {
    pub graph: Graph,
    costs: OnceLock<StepCosts>,
    rays: OnceLock<Rays>,
    all_pairs: OnceLock<Vec<Vec<Level>>>,
}

impl Subject {
    pub fn new(graph: Graph) -> Self {
        Self { graph, costs: OnceLock::new(), rays: OnceLock::new(), all_pairs: OnceLock::new() }
    }
}

/// How much of a tile to fill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    Levels,
    LevelsAndParents,
}

/// One thread's workspace. Its memory is reused from tile to tile.
#[derive(Debug)]
pub(crate) struct Filler {
    algorithm: Algorithm,
    simd: fearless_simd::Level,
    sweeper: Sweeper,
    dense: Dense,
    tile: Tile,
}

impl Filler {
    pub fn new(algorithm: Algorithm) -> Self {
        Self::with_simd(algorithm, fearless_simd::Level::new())
    }

    pub fn with_simd(algorithm: Algorithm, simd: fearless_simd::Level) -> Self {
        Self { algorithm, simd, sweeper: Sweeper::default(), dense: Dense::default(), tile: Tile::default() }
    }

    pub fn fill(&mut self, subject: &Subject, targets: Range<Node>, wanted: Wanted) -> &Tile {
        let graph = &subject.graph;
        self.tile.levels.first_target = targets.start;
        if self.algorithm == Algorithm::Auto && !graph.has_slides() {
            let costs = subject.costs.get_or_init(|| StepCosts::new(graph));
            self.sweeper.fill(self.simd, graph, costs, targets, wanted, &mut self.tile);
        } else {
            self.fill_dense(subject, targets);
            self.dense.compress_levels(&mut self.tile);
            if wanted == Wanted::LevelsAndParents {
                self.dense.compress_parents(&mut self.tile);
            }
        }
        self.tile.levels.remove_potentials(graph);
        &self.tile
    }

    /// Roughly the bytes that the last tile took to fill, allowing for vectors that double.
    pub fn memory(&self) -> usize {
        let (levels, parents) = (&self.tile.levels, &self.tile.parents);
        let patterns = levels.patterns.bytes() + parents.patterns.bytes() + self.sweeper.pattern_bytes();
        40 * levels.ids.len() + 2 * patterns + self.dense.levels.bytes() + 2 * self.dense.parents.bytes()
    }

    fn fill_dense(&mut self, subject: &Subject, targets: Range<Node>) {
        let graph = &subject.graph;
        // A ray carries a running minimum, which unsigned lanes cannot do across negative steps.
        if self.algorithm == Algorithm::Auto && !graph.has_negative_steps() {
            let rays = subject.rays.get_or_init(|| Rays::new(graph));
            return fill_by_rays(self.simd, graph, rays, targets, &mut self.dense);
        }
        self.dense.fill_by_lane(graph, targets, |target| match self.algorithm {
            Algorithm::Auto => levels_to(graph, target),
            Algorithm::Bfs => bfs(graph.len(), target, |node| graph.edges_into(node)),
            Algorithm::Dijkstra => dijkstra(graph.len(), target, |node| graph.edges_into(node), |_| 0),
            Algorithm::BellmanFord => bellman_ford(graph, target),
            Algorithm::FloydWarshall => {
                subject.all_pairs.get_or_init(|| floyd_warshall(graph))[target as usize].clone()
            }
        });
    }
}
