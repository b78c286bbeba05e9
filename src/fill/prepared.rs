//! A graph, with whatever its tiles can share.

use std::sync::OnceLock;

use super::algorithm::Algorithm;
use super::bellman_ford::bellman_ford;
use super::blocks::Mosaic;
use super::floyd_warshall::floyd_warshall;
use super::nodes::{Moves, Rays};
use crate::graph::{Graph, Level, Node, Site};
use crate::search::Searcher;

#[derive(Debug)]
pub(crate) struct Prepared {
    searcher: Searcher,
    /// Its blocks, if the block engine is to try them.
    pub(super) mosaic: Option<Mosaic>,
    /// If the engines serve it.
    pub(super) moves: Option<Moves>,
    rays: OnceLock<Rays>,
    all_pairs: OnceLock<Vec<Vec<Level>>>,
}

impl Prepared {
    /// The moves are made at once, on all threads, since a worker must not wait on the others.
    pub fn new(graph: Graph, algorithm: Algorithm) -> Self {
        let moves = (algorithm == Algorithm::Auto && !graph.hops.has_slides()).then(|| Moves::new(&graph));
        let (rays, all_pairs) = Default::default();
        Self { searcher: Searcher::new(graph), mosaic: None, moves, rays, all_pairs }
    }

    /// Offers the graph to the block engine. `starts` has each block's first node, and then the end of the last.
    pub fn in_blocks(mut self, starts: Vec<Node>) -> Self {
        let graph = self.graph();
        let moves = self.moves.as_ref().filter(|_| !graph.has_negative_steps() && graph.scale.tie_scale == 1);
        self.mosaic = moves.and_then(|moves| Mosaic::new(graph, moves, starts));
        self
    }

    pub fn graph(&self) -> &Graph {
        &self.searcher.graph
    }

    pub(super) fn rays(&self) -> &Rays {
        self.rays.get_or_init(|| Rays::new(self.graph()))
    }

    /// The level of every node on the way to `goal`, by one textbook search.
    pub(super) fn levels_to(&self, goal: Site, algorithm: Algorithm) -> Vec<Level> {
        let graph = self.graph();
        match algorithm {
            Algorithm::Auto | Algorithm::Bfs => self.searcher.levels_to(goal),
            Algorithm::Dijkstra => self.searcher.search(goal, false),
            Algorithm::BellmanFord => bellman_ford(graph, goal),
            Algorithm::FloydWarshall => {
                let all_pairs = self.all_pairs.get_or_init(|| floyd_warshall(graph));
                let least =
                    |node: usize| graph.nodes_of(goal..goal + 1).map(|to| all_pairs[to as usize][node]).min();
                (0..graph.len()).filter_map(least).collect()
            }
        }
    }
}
