//! A search that stops at a limit, and touches nothing beyond it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use hashbrown::HashMap;

use super::searcher::levels_from;
use crate::graph::{Graph, Level, Node};

/// Each node whose level from the best of `roots` is at most `limit`, with that level, in no order.
pub(crate) fn levels_within(graph: &Graph, roots: Range<Node>, limit: Level) -> Vec<(Node, Level)> {
    // Beyond the limit, a negative step may lead back within it.
    if graph.has_negative_steps() {
        return (0..).zip(levels_from(graph, roots)).filter(|&(_, level)| level <= limit).collect();
    }
    let mut levels = HashMap::<Node, Level>::from_iter(roots.filter(|_| limit >= 0).map(|root| (root, 0)));
    let mut heap = BinaryHeap::from_iter(levels.keys().map(|&root| Reverse((0, root))));
    while let Some(Reverse((level, node))) = heap.pop() {
        if level > levels[&node] {
            continue; // Already settled by a cheaper way.
        }
        for edge in graph.hops.edges(node) {
            let through = level + edge.cost;
            if through <= limit && levels.get(&edge.node).is_none_or(|&known| through < known) {
                levels.insert(edge.node, through);
                heap.push(Reverse((through, edge.node)));
            }
        }
    }
    levels.into_iter().collect()
}
