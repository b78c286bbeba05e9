//! Making zero and negative costs safe to search.

use super::hops::{Hops, Node};
use super::scale::Level;

/// Bellman-Ford: the cost of the cheapest path from each node to anywhere, itself included.
/// Fails with the nodes of a negative cycle.
pub(super) fn potentials(hops: &Hops) -> Result<Vec<Level>, Vec<Node>> {
    let mut potentials = vec![0; hops.len()];
    let mut successors: Vec<Option<Node>> = vec![None; hops.len()];
    let mut order: Vec<Node> = hops.nodes().collect();
    loop {
        let mut changed = false;
        for &node in &order {
            for edge in hops.edges(node) {
                let through = edge.cost + potentials[edge.node as usize];
                if through < potentials[node as usize] {
                    potentials[node as usize] = through;
                    successors[node as usize] = Some(edge.node);
                    changed = true;
                }
            }
        }
        if !changed {
            return Ok(potentials);
        }
        // A cycle among the successors is negative, and appears long before round V.
        if let Some(cycle) = find_cycle(&successors) {
            return Err(cycle);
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

/// A free cycle uses only moves that are free once potentials are applied. Peeling off the nodes
/// that no such move enters leaves something exactly when they form a cycle.
pub(super) fn has_free_cycle(hops: &Hops, potentials: &[Level]) -> bool {
    let free_moves = |node: Node| {
        let is_free = move |to: Node, cost| cost + potentials[to as usize] == potentials[node as usize];
        hops.edges(node).filter(move |edge| is_free(edge.node, edge.cost)).map(|edge| edge.node)
    };
    let mut entering = vec![0u32; hops.len()];
    hops.nodes().flat_map(free_moves).for_each(|to| entering[to as usize] += 1);
    let mut ready: Vec<Node> = hops.nodes().filter(|&node| entering[node as usize] == 0).collect();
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
    peeled < hops.len()
}
