//! One search at a time, by the simplest method that serves the graph.

use std::ops::Range;
use std::sync::OnceLock;

use super::bfs::bfs;
use super::dijkstra::dijkstra;
use super::predecessors::Predecessors;
use super::slides::Passes;
use super::winners::winners;
use crate::graph::{Graph, Level, Node, Site, UNREACHABLE};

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
        let passes = Passes::new(&graph.hops);
        let edges = |node, level| self.predecessors().edges(&graph.hops, (node, level), &passes, |cost| cost);
        match is_breadth_first {
            true => bfs(graph.len(), roots, edges),
            false => dijkstra(graph.len(), roots.map(|root| (root, 0)), UNREACHABLE, edges, |node| {
                graph.potential(node)
            }),
        }
    }

    /// Every node's level to the best of some roots, each of which starts at its own. A unit of the graph's is worth `factor`.
    pub fn levels_to_best(
        &self,
        roots: impl Iterator<Item = (Node, Level)> + Clone,
        factor: Level,
    ) -> Vec<Level> {
        let (graph, passes) = (&self.graph, Passes::new(&self.graph.hops));
        let price = |cost| graph.scale.units(cost) * factor;
        let edges = |node, level| self.predecessors().edges(&graph.hops, (node, level), &passes, price);
        dijkstra(graph.len(), roots, UNREACHABLE, edges, |node| price(graph.potential(node)))
    }

    /// The [`winners`] of some such levels.
    pub fn winners(
        &self,
        roots: impl Iterator<Item = (u32, Node)>,
        level: impl Fn(Node) -> Level,
        factor: Level,
    ) -> Vec<u32> {
        let (graph, passes) = (&self.graph, Passes::new(&self.graph.hops));
        let price = |cost| graph.scale.units(cost) * factor;
        let edges = |node, level| self.predecessors().edges(&graph.hops, (node, level), &passes, price);
        winners(graph.len(), roots, level, |node, level| {
            edges(node, level).map(|edge| (edge.node, edge.cost))
        })
    }

    fn predecessors(&self) -> &Predecessors {
        self.predecessors.get_or_init(|| Predecessors::new(&self.graph.hops))
    }
}

/// The level of every node on the way from the best of `roots`.
pub(crate) fn levels_from(graph: &Graph, roots: Range<Node>) -> Vec<Level> {
    levels_up_to(graph, roots, UNREACHABLE)
}

/// Does [`levels_from`], but a level over `limit` may be too high.
pub(crate) fn levels_up_to(graph: &Graph, roots: Range<Node>, limit: Level) -> Vec<Level> {
    let passes = &Passes::new(&graph.hops);
    let edges = |node, level| graph.hops.edges_while(node, move |at, kind| passes.improves(at, kind, level));
    // Beyond the limit, a negative step may lead back within it.
    let limit = if graph.has_negative_steps() { UNREACHABLE } else { limit };
    match graph.uniform_step() {
        Some(_) if limit == UNREACHABLE => bfs(graph.len(), roots, edges),
        _ => dijkstra(graph.len(), roots.map(|root| (root, 0)), limit, edges, |node| -graph.potential(node)),
    }
}
