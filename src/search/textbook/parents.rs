//! Which of the shortest paths is the answer. Levels alone decide it, so every algorithm agrees.

use crate::graph::{Edge, Graph, Level, Node, UNREACHABLE};

/// The first move, in priority order, that lowers the level by its own cost.
/// `levels` lead to one target; without a path there is no move.
pub(crate) fn first_move(graph: &Graph, levels: &[Level], node: Node) -> Option<Edge> {
    let level = Some(levels[node as usize]).filter(|&level| level != UNREACHABLE)?;
    graph.hops.edges(node).find(|edge| levels[edge.node as usize] == level - edge.cost)
}

/// The last move of the answer from `source` to each node. `levels` lead from `source`.
///
/// An answer is the shortest path whose list of moves sorts first, so a depth-first search
/// of the shortest paths, in priority order, reaches each node by its answer.
pub(crate) fn entering_moves(graph: &Graph, levels: &[Level], source: Node) -> Vec<Option<Edge>> {
    let mut entering = vec![None; graph.len()];
    let mut stack = vec![(source, graph.hops.edges(source))];
    while let Some((node, edges)) = stack.last_mut() {
        let level = levels[*node as usize];
        let is_new = |edge: &Edge| entering[edge.node as usize].is_none();
        match edges.find(|edge| levels[edge.node as usize] == level + edge.cost && is_new(edge)) {
            Some(edge) => {
                entering[edge.node as usize] = Some(edge);
                stack.push((edge.node, graph.hops.edges(edge.node)));
            }
            None => drop(stack.pop()),
        }
    }
    entering
}
