//! A graph, with whatever its engine's tiles can share.

use std::sync::OnceLock;

use super::algorithm::Algorithm;
use super::bellman_ford::bellman_ford;
use super::blocks::BlockGraph;
use super::floyd_warshall::floyd_warshall;
use super::nodes::{Moves, Rays};
use super::strategy::Engine;
use crate::graph::{Graph, Level, Node, Site};
use crate::search::Searcher;

#[derive(Debug)]
pub(crate) struct Prepared {
    searcher: Searcher,
    pub engine: Engine,
    pub(super) shared: Shared,
    all_pairs: OnceLock<Vec<Vec<Level>>>,
}

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a component has one")]
pub(super) enum Shared {
    /// With the blocks, if the block engine can take them.
    Moves(Moves, Option<BlockGraph>),
    Rays(Rays),
    Searches(Algorithm),
}

impl Prepared {
    /// All is made at once, on all threads, since a worker must not wait on the others. `blocks` has each block's first
    /// node, and then the end of the last.
    pub fn new(graph: Graph, engine: Engine, blocks: Vec<Node>) -> Self {
        let shared = match engine {
            Engine::Blocks | Engine::Nodes => {
                let moves = Moves::new(&graph);
                let block_graph =
                    (engine == Engine::Blocks).then(|| BlockGraph::new(&graph, &moves, blocks)).flatten();
                Shared::Moves(moves, block_graph)
            }
            Engine::Rays => Shared::Rays(Rays::new(&graph)),
            Engine::Textbook(algorithm) => Shared::Searches(algorithm),
        };
        Self { searcher: Searcher::new(graph), engine, shared, all_pairs: OnceLock::new() }
    }

    pub fn graph(&self) -> &Graph {
        &self.searcher.graph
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
