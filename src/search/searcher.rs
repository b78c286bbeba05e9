//! One search at a time, by the simplest method that serves the graph.

use std::ops::Range;
use std::sync::OnceLock;

use super::bfs::bfs;
use super::dijkstra::dijkstra;
use super::predecessors::Predecessors;
use super::slides::Passes;
use crate::graph::{Graph, Level, Node, Site};

/// A graph, with the moves into each node once a search has needed them.
#[derive(Debug)]
pub(crate) struct Searcher {
    pub graph: Graph,
    predecessors: OnceLock<Predecessors>,
}

impl Searcher {
    pub fn new(graph: Graph) -> Self {
        Self { graph, predecessors: OnceLock::new() }
    }

    /// The level of every node on the way to `goal`.
    pub fn levels_to(&self, goal: Site) -> Vec<Level> {
        self.search(goal, self.graph.uniform_step().is_some())
    }

    /// Every node's level to `goal`, breadth-first or by Dijkstra's algorithm.
    pub fn search(&self, goal: Site, is_breadth_first: bool) -> Vec<Level> {
        let graph = &self.graph;
        let roots = graph.nodes_of(goal..goal + 1);
        let predecessors = self.predecessors.get_or_init(|| Predecessors::new(&graph.hops));
        let passes = Passes::new(&graph.hops);
        let edges = |node, level| predecessors.edges(&graph.hops, node, level, &passes);
        match is_breadth_first {
            true => bfs(graph.len(), roots, edges),
            false => dijkstra(graph.len(), roots, edges, |node| graph.potential(node)),
        }
    }
}

/// The level of every node on the way from the best of `roots`.
pub(crate) fn levels_from(graph: &Graph, roots: Range<Node>) -> Vec<Level> {
    let passes = &Passes::new(&graph.hops);
    let edges = |node, level| graph.hops.edges_while(node, move |at, kind| passes.improves(at, kind, level));
    match graph.uniform_step() {
        Some(_) => bfs(graph.len(), roots, edges),
        None => dijkstra(graph.len(), roots, edges, |node| -graph.potential(node)),
    }
}
