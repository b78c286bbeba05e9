//! A graph, with whatever its tiles can share. Each part is made on first use.

use std::sync::OnceLock;

use super::algorithm::Algorithm;
use super::bellman_ford::bellman_ford;
use super::floyd_warshall::floyd_warshall;
use super::nodes::{Moves, Rays};
use crate::graph::{Graph, Level, Site};
use crate::search::Searcher;

#[derive(Debug)]
pub(crate) struct Prepared {
    searcher: Searcher,
    moves: OnceLock<Moves>,
    rays: OnceLock<Rays>,
    all_pairs: OnceLock<Vec<Vec<Level>>>,
}

impl Prepared {
    pub fn new(graph: Graph) -> Self {
        let (moves, rays, all_pairs) = Default::default();
        Self { searcher: Searcher::new(graph), moves, rays, all_pairs }
    }

    pub fn graph(&self) -> &Graph {
        &self.searcher.graph
    }

    pub(super) fn moves(&self) -> &Moves {
        self.moves.get_or_init(|| Moves::new(self.graph()))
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
