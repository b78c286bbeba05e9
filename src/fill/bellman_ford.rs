//! The Bellman-Ford algorithm, which takes negative costs as they are.

use crate::graph::{Graph, Level, Site, UNREACHABLE};

/// The level of every node on the way to `target`.
///
/// After round k, every shortest path of k moves is known. A [`Graph`] has no negative cycle,
/// so the rounds end.
pub(crate) fn bellman_ford(graph: &Graph, target: Site) -> Vec<Level> {
    let mut levels = vec![UNREACHABLE; graph.len()];
    graph.nodes_of(target..target + 1).for_each(|node| levels[node as usize] = 0);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for node in graph.nodes() {
            for edge in graph.hops.edges(node) {
                let onward = levels[edge.node as usize];
                if onward != UNREACHABLE && edge.cost + onward < levels[node as usize] {
                    levels[node as usize] = edge.cost + onward;
                    changed = true;
                }
            }
        }
    }
    levels
}
