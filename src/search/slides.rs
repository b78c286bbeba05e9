//! Keeping a search linear where moves slide. Listed plainly, a line of n squares has n^2 of them.

use std::cell::Cell;

use crate::graph::{Edge, Hops, Level, Node, UNREACHABLE};

/// For each node and direction, the best that any slide has carried past it. One that carries no better
/// can stop there, since all that lies beyond has had the better offer.
pub(crate) struct Passes {
    degree: usize,
    best: Vec<Cell<Level>>,
}

impl Passes {
    pub fn new(hops: &Hops) -> Self {
        let places = if hops.has_slides() { hops.len() * hops.degree() } else { 0 };
        Self { degree: hops.degree(), best: vec![Cell::new(UNREACHABLE); places] }
    }

    #[inline]
    pub fn at(&self, node: Node, kind: usize) -> &Cell<Level> {
        &self.best[node as usize * self.degree + kind]
    }

    /// Records a slide's passing, and says whether it should go on.
    #[inline]
    pub fn improves(&self, node: Node, kind: usize, carried: Level) -> bool {
        let best = self.at(node, kind);
        carried < best.replace(best.get().min(carried))
    }
}

/// For each node, its slide of one kind that is best by `levels`, and the shortest in a tie.
pub(super) fn best_slides(hops: &Hops, kind: usize, levels: &[Level]) -> Vec<Option<Edge>> {
    let value = |edge: &Edge| levels[edge.node as usize] + edge.cost;
    let mut best = vec![None::<Edge>; hops.len()];
    let mut is_seen = vec![false; hops.len()];
    let mut line = Vec::new();
    for first in hops.nodes() {
        line.clear();
        let mut node = first;
        while !std::mem::replace(&mut is_seen[node as usize], true) {
            line.push(node);
            node = hops.hop(node, kind).node;
        }
        // A node's best is its next hop, or that node's best. On a wrapped board, twice round settles a ring.
        let rounds = if node == first { 2 } else { 1 };
        for &node in line.iter().rev().cycle().take(rounds * line.len()) {
            let next = Some(hops.hop(node, kind)).filter(|next| next.node != node);
            best[node as usize] = next.and_then(|next| {
                let short = Some(Edge { node: next.node, kind, hops: 1, cost: next.cost })
                    .filter(|_| levels[next.node as usize] != UNREACHABLE);
                let long = best[next.node as usize].map(|edge| Edge { hops: edge.hops + 1, ..edge });
                short.into_iter().chain(long).min_by_key(value)
            });
        }
    }
    best
}
