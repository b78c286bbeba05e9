//! Which of the shortest paths is the answer. Levels alone decide it, so every algorithm agrees.

use crate::graph::{Edge, Graph, Level, Node, Site, UNREACHABLE};

/// The first move, in priority order, that lowers the level by its own cost.
/// `levels` lead to one target; without a path there is no move.
pub(crate) fn first_move(graph: &Graph, levels: &[Level], node: Node) -> Option<Edge> {
    let level = Some(levels[node as usize]).filter(|&level| level != UNREACHABLE)?;
    graph.hops.edges(node).find(|edge| levels[edge.node as usize] == level - edge.cost)
}

/// The same, but none once a path has ended. It ends on its goal, unless it pays to go on and come back
/// in another pose.
pub(crate) fn next_move(graph: &Graph, levels: &[Level], goal: Site, node: Node) -> Option<Edge> {
    let has_arrived = graph.site_of(node) == goal && levels[node as usize] == 0;
    if has_arrived { None } else { first_move(graph, levels, node) }
}

/// Each move by which an answer from `source` enters a node, with the node that it leaves, in the order of
/// those answers. `levels` lead from `source`.
///
/// An answer is the shortest path whose list of moves sorts first, so a depth-first search
/// of the shortest paths, in priority order, reaches each node by its answer.
pub(crate) fn entering_moves(graph: &Graph, levels: &[Level], source: Node) -> Vec<(Node, Edge)> {
    let (mut moves, mut is_entered) = (Vec::new(), vec![false; graph.len()]);
    let mut stack = vec![(source, graph.hops.edges(source))];
    while let Some((node, edges)) = stack.last_mut() {
        let level = levels[*node as usize];
        match edges
            .find(|edge| levels[edge.node as usize] == level + edge.cost && !is_entered[edge.node as usize])
        {
            Some(edge) => {
                is_entered[edge.node as usize] = true;
                moves.push((*node, edge));
                stack.push((edge.node, graph.hops.edges(edge.node)));
            }
            None => drop(stack.pop()),
        }
    }
    moves
}
