//! Breadth-first search, for moves that all cost the same.

use std::collections::VecDeque;
use std::ops::Range;

use crate::graph::{Edge, Level, Node, UNREACHABLE};

/// The level of each of `nodes` nodes, spreading from `roots` along the `edges` of each node and its level.
///
/// The queue holds nodes in order of level, so the first way found to a node is a shortest one.
pub(crate) fn bfs<I: Iterator<Item = Edge>>(
    nodes: usize,
    roots: Range<Node>,
    edges: impl Fn(Node, Level) -> I,
) -> Vec<Level> {
    let mut levels = vec![UNREACHABLE; nodes];
    roots.clone().for_each(|root| levels[root as usize] = 0);
    let mut queue = VecDeque::from_iter(roots);
    while let Some(node) = queue.pop_front() {
        for edge in edges(node, levels[node as usize]) {
            if levels[edge.node as usize] == UNREACHABLE {
                levels[edge.node as usize] = levels[node as usize] + edge.cost;
                queue.push_back(edge.node);
            }
        }
    }
    levels
}
