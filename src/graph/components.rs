//! The parts of a graph that no move joins.

use super::{Graph, Node};

/// The weak components, in order of their lowest nodes.
pub(crate) fn components(graph: &Graph) -> impl Iterator<Item = Vec<Node>> {
    let mut seen = vec![false; graph.len()];
    graph.nodes().filter_map(move |start| {
        if std::mem::replace(&mut seen[start as usize], true) {
            return None;
        }
        let (mut members, mut head) = (vec![start], 0);
        while let Some(&node) = members.get(head) {
            head += 1;
            graph.neighbours(node).for_each(|to| {
                if !std::mem::replace(&mut seen[to as usize], true) {
                    members.push(to);
                }
            });
        }
        Some(members)
    })
}
