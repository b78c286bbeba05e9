//! The Floyd-Warshall algorithm: all pairs at once, in V³ steps.

use crate::graph::{Graph, Level, UNREACHABLE};

/// `levels[target][node]` for every pair.
///
/// After round `via`, every shortest path that passes only through nodes up to `via` is known.
pub(crate) fn floyd_warshall(graph: &Graph) -> Vec<Vec<Level>> {
    let mut levels = vec![vec![UNREACHABLE; graph.len()]; graph.len()];
    for node in graph.nodes() {
        levels[node as usize][node as usize] = 0;
        for edge in graph.hops.edges(node) {
            let level = &mut levels[edge.node as usize][node as usize];
            *level = edge.cost.min(*level);
        }
    }
    for via in 0..graph.len() {
        let to_via = levels[via].clone();
        for to_target in &mut levels {
            let onward = to_target[via];
            if onward == UNREACHABLE {
                continue;
            }
            for (level, &first_leg) in to_target.iter_mut().zip(&to_via) {
                if first_leg != UNREACHABLE {
                    *level = (first_leg + onward).min(*level);
                }
            }
        }
    }
    levels
}
