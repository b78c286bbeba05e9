//! Dijkstra's algorithm, for moves of different costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::{Edge, Level, Node, UNREACHABLE};

/// The level of each of `nodes` nodes, spreading from `roots` at their own levels, along the `edges` of each node and its level.
///
/// The nearest node not yet settled can get no nearer, provided that no step is negative.
/// Where some are, nearness is measured as `level - potential`, which no step lowers. It stops past a nearness of `limit`.
pub(crate) fn dijkstra<I: Iterator<Item = Edge>>(
    nodes: usize,
    roots: impl Iterator<Item = (Node, Level)> + Clone,
    limit: Level,
    edges: impl Fn(Node, Level) -> I,
    potential: impl Fn(Node) -> Level,
) -> Vec<Level> {
    let mut levels = vec![UNREACHABLE; nodes];
    roots.clone().for_each(|(root, level)| levels[root as usize] = level.min(levels[root as usize]));
    let mut heap = BinaryHeap::from_iter(roots.map(|(root, level)| Reverse((level - potential(root), root))));
    while let Some(Reverse((nearness, node))) = heap.pop()
        && nearness <= limit
    {
        let level = levels[node as usize];
        if nearness > level - potential(node) {
            continue; // Already settled by a cheaper way.
        }
        for edge in edges(node, level) {
            let through = level + edge.cost;
            if through < levels[edge.node as usize] {
                levels[edge.node as usize] = through;
                heap.push(Reverse((through - potential(edge.node), edge.node)));
            }
        }
    }
    levels
}
