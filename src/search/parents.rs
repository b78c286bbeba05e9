//! Which of the shortest paths is the answer. Levels alone decide it, so every algorithm agrees.

use super::slides::{Passes, best_slides};
use crate::graph::{Edge, Graph, Level, Node, Site, UNREACHABLE};
use crate::sort::Sort;

/// The first move, in priority order, that lowers the level by its own cost.
/// `levels` lead to one target; without a path there is no move.
pub(crate) fn first_move(graph: &Graph, levels: &[Level], node: Node) -> Option<Edge> {
    graph.hops.edges(node).find(|edge| descends(levels, node, edge))
}

/// The first move of every node, with each line of slides read once.
pub(crate) fn first_moves(graph: &Graph, levels: &[Level]) -> Vec<Option<Edge>> {
    let hops = &graph.hops;
    let first_leap = |node| hops.edges_while(node, |_, _| false).find(|edge| descends(levels, node, edge));
    let mut firsts: Vec<Option<Edge>> = graph.nodes().map(first_leap).collect();
    for kind in (0..hops.degree()).filter(|&kind| hops.slides(kind)) {
        for (node, (first, slide)) in (0..).zip(firsts.iter_mut().zip(best_slides(hops, kind, levels))) {
            let is_earlier = first.is_none_or(|first| kind < first.kind);
            *first = slide.filter(|slide| is_earlier && descends(levels, node, slide)).or(*first);
        }
    }
    firsts
}

fn descends(levels: &[Level], node: Node, edge: &Edge) -> bool {
    let level = levels[node as usize];
    level != UNREACHABLE && levels[edge.node as usize] == level - edge.cost
}

/// A path ends on its goal, unless it pays to go on and come back in another pose.
pub(crate) fn has_arrived(graph: &Graph, levels: &[Level], goal: Site, node: Node) -> bool {
    graph.site_of(node) == goal && levels[node as usize] == 0
}

/// Each move by which an answer from `source` enters a node, with the node that it leaves, in the order of
/// those answers. `levels` lead from `source`.
///
/// An answer is the shortest path whose list of moves sorts first, so a depth-first search
/// of the shortest paths, in priority order, reaches each node by its answer.
pub(crate) fn entering_moves(graph: &Graph, levels: &[Level], source: Node) -> Vec<(Node, Edge)> {
    let mut moves = Vec::new();
    let mut is_entered = vec![false; graph.len()];
    // Only the lowest of the slides that pass a node can be shortest beyond it.
    let hops = &graph.hops;
    let passes = &Passes::new(&graph.hops);
    let mut rising: Vec<Node> =
        graph.nodes().filter(|&node| hops.has_slides() && levels[node as usize] != UNREACHABLE).collect();
    rising.order_unstable_by_key(|&node| levels[node as usize]);
    for node in rising {
        hops.edges_while(node, |at, kind| passes.improves(at, kind, levels[node as usize])).count();
    }
    // Where every step climbs, the first of those enters all that it can before another as low starts.
    let spent = Level::from(hops.costs().all(|cost| cost > 0));
    let edges_of = |node: Node| {
        let level = levels[node as usize];
        hops.edges_while(node, move |at, kind| {
            let lowest = passes.at(at, kind);
            (level <= lowest.get()).then(|| lowest.set(level - spent)).is_some()
        })
    };
    let mut stack = vec![(source, edges_of(source))];
    while let Some((node, edges)) = stack.last_mut() {
        let level = levels[*node as usize];
        match edges
            .find(|edge| levels[edge.node as usize] == level + edge.cost && !is_entered[edge.node as usize])
        {
            Some(edge) => {
                is_entered[edge.node as usize] = true;
                moves.push((*node, edge));
                stack.push((edge.node, edges_of(edge.node)));
            }
            None => drop(stack.pop()),
        }
    }
    moves
}
