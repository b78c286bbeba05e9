//! The plain searches: slow, easy to trust, and the measure of the engine.

mod bellman_ford;
mod bfs;
mod dijkstra;
mod floyd_warshall;
mod parents;

pub(crate) use bellman_ford::bellman_ford;
pub(crate) use bfs::bfs;
pub(crate) use dijkstra::dijkstra;
pub(crate) use floyd_warshall::floyd_warshall;
pub(crate) use parents::{entering_moves, first_move};

use crate::graph::{Graph, Level, Node};

/// The level of every node on the way to `target`, by the simplest search that serves the graph.
pub(crate) fn levels_to(graph: &Graph, target: Node) -> Vec<Level> {
    match graph.uniform_step() {
        Some(_) => bfs(graph.len(), target, |node| graph.edges_into(node)),
        None => dijkstra(graph.len(), target, |node| graph.edges_into(node), |node| graph.potential(node)),
    }
}

/// The level of every node on the way from `source`.
pub(crate) fn levels_from(graph: &Graph, source: Node) -> Vec<Level> {
    match graph.uniform_step() {
        Some(_) => bfs(graph.len(), source, |node| graph.edges_from(node)),
        None => dijkstra(graph.len(), source, |node| graph.edges_from(node), |node| -graph.potential(node)),
    }
}
