//! Making zero and negative costs safe to search.

use std::sync::Arc;

use super::{Graph, Level, Node};
use crate::error::{Error, Result};

/// Checks that sums fit, finds potentials if a step is negative, and breaks ties if a cycle is free.
/// `loops` are the hops that land on their own node.
pub(super) fn settle(graph: &mut Graph, loops: &[(Node, usize)]) -> Result<()> {
    let total_entry = match graph.has_terrain() {
        true => graph.entries.iter().map(|&entry| i128::from(entry).abs()).sum(),
        false => graph.len() as i128,
    };
    graph.prices.check_sums(total_entry, graph.len())?;
    if graph.prices.moves.iter().chain(&graph.entries).all(|&cost| cost > 0) {
        return Ok(());
    }
    if let Some(&(node, _)) = loops.iter().find(|&&(node, kind)| graph.step(kind, node) < 0) {
        return Err(negative_cycle(graph, [node]));
    }
    let potentials = potentials(graph)?;
    if potentials.iter().any(|&potential| potential != 0) {
        graph.potentials = potentials;
    }
    if loops.iter().any(|&(node, kind)| graph.step(kind, node) == 0) || has_free_cycle(graph) {
        let scale = graph.len() as i64 + 1;
        Arc::make_mut(&mut graph.prices).tie_scale = scale;
        graph.prices.check_sums(total_entry, graph.len())?;
        graph.potentials.iter_mut().for_each(|potential| *potential *= scale);
    }
    Ok(())
}

/// Bellman-Ford: the cost of the cheapest path from each node to anywhere, itself included.
fn potentials(graph: &Graph) -> Result<Vec<Level>> {
    let mut potentials = vec![0; graph.len()];
    let mut successors: Vec<Option<Node>> = vec![None; graph.len()];
    let mut order: Vec<Node> = graph.nodes().collect();
    loop {
        let mut changed = false;
        for &node in &order {
            for edge in graph.edges_from(node) {
                let through = edge.cost + potentials[edge.node as usize];
                if through < potentials[node as usize] {
                    (potentials[node as usize], successors[node as usize]) = (through, Some(edge.node));
                    changed = true;
                }
            }
        }
        if !changed {
            return Ok(potentials);
        }
        // A cycle among the successors is negative, and appears long before round V.
        if let Some(cycle) = find_cycle(&successors) {
            return Err(negative_cycle(graph, cycle));
        }
        order.reverse(); // So that a slope in either direction settles in one round.
    }
}

fn find_cycle(successors: &[Option<Node>]) -> Option<Vec<Node>> {
    let chain = |start: Node| std::iter::successors(Some(start), |&node| successors[node as usize]);
    let mut reached_from = vec![None; successors.len()];
    for start in 0..successors.len() as Node {
        for node in chain(start) {
            match reached_from[node as usize] {
                None => reached_from[node as usize] = Some(start),
                Some(earlier) if earlier != start => break,
                Some(_) => {
                    return Some(
                        [node].into_iter().chain(chain(node).skip(1).take_while(|&at| at != node)).collect(),
                    );
                }
            }
        }
    }
    None
}

fn negative_cycle(graph: &Graph, nodes: impl IntoIterator<Item = Node>) -> Error {
    let squares = nodes.into_iter().map(|node| graph.squares[node as usize]);
    Error::NegativeCycle { squares: squares.map(|square| (square.row, square.col)).collect() }
}

/// A free cycle uses only moves that are free once potentials are applied. Peeling off the nodes
/// that no such move enters leaves something exactly when they form a cycle.
fn has_free_cycle(graph: &Graph) -> bool {
    let free_moves = |node: Node| {
        let edges = graph.edges_from(node);
        edges
            .filter(move |edge| edge.cost + graph.potential(edge.node) == graph.potential(node))
            .map(|edge| edge.node)
    };
    let mut entering = vec![0u32; graph.len()];
    graph.nodes().flat_map(free_moves).for_each(|to| entering[to as usize] += 1);
    let mut ready: Vec<Node> = graph.nodes().filter(|&node| entering[node as usize] == 0).collect();
    let mut peeled = 0;
    while let Some(node) = ready.pop() {
        peeled += 1;
        for to in free_moves(node) {
            entering[to as usize] -= 1;
            if entering[to as usize] == 0 {
                ready.push(to);
            }
        }
    }
    peeled < graph.len()
}
