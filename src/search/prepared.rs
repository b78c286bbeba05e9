//! A graph, with whatever its searches can share. Each part is made on first use.

use std::ops::Range;
use std::sync::OnceLock;

use super::algorithm::Algorithm;
use super::engine::{Moves, Rays};
use super::textbook::{Passes, Predecessors, bellman_ford, bfs, dijkstra, floyd_warshall};
use crate::graph::{Graph, Level, Node, Site};

#[derive(Debug)]
pub(crate) struct Prepared {
    pub graph: Graph,
    moves: OnceLock<Moves>,
    rays: OnceLock<Rays>,
    predecessors: OnceLock<Predecessors>,
    all_pairs: OnceLock<Vec<Vec<Level>>>,
}

impl Prepared {
    pub fn new(graph: Graph) -> Self {
        let (moves, rays, predecessors, all_pairs) = Default::default();
        Self { graph, moves, rays, predecessors, all_pairs }
    }

    pub(super) fn moves(&self) -> &Moves {
        self.moves.get_or_init(|| Moves::new(&self.graph))
    }

    pub(super) fn rays(&self) -> &Rays {
        self.rays.get_or_init(|| Rays::new(&self.graph))
    }

    /// The level of every node on the way to `goal`, by one textbook search.
    /// `Auto` takes the simplest that serves the graph.
    pub fn levels_to(&self, goal: Site, algorithm: Algorithm) -> Vec<Level> {
        let graph = &self.graph;
        let roots = graph.nodes_of(goal..goal + 1);
        let predecessors = self.predecessors.get_or_init(|| Predecessors::new(&graph.hops));
        let passes = Passes::new(&graph.hops);
        let edges = |node, level| predecessors.edges(&graph.hops, node, level, &passes);
        match algorithm {
            Algorithm::Auto | Algorithm::Bfs if graph.uniform_step().is_some() => {
                bfs(graph.len(), roots, edges)
            }
            Algorithm::BellmanFord => bellman_ford(graph, goal),
            Algorithm::FloydWarshall => {
                let to_poses = &self.all_pairs.get_or_init(|| floyd_warshall(graph))
                    [roots.start as usize..roots.end as usize];
                (0..graph.len()).filter_map(|node| to_poses.iter().map(|levels| levels[node]).min()).collect()
            }
            _ => dijkstra(graph.len(), roots, edges, |node| graph.potential(node)),
        }
    }
}

/// The level of every node on the way from the best of `roots`, by the simplest search that serves the graph.
pub(crate) fn levels_from(graph: &Graph, roots: Range<Node>) -> Vec<Level> {
    let passes = &Passes::new(&graph.hops);
    let edges = |node, level| graph.hops.edges_while(node, move |at, kind| passes.improves(at, kind, level));
    match graph.uniform_step() {
        Some(_) => bfs(graph.len(), roots, edges),
        None => dijkstra(graph.len(), roots, edges, |node| -graph.potential(node)),
    }
}
