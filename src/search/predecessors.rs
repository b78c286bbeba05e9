//! The moves into each node, listed plainly. The engine turns its edges round in another way, so
//! a mistake in either shows as a difference between them.

use super::slides::Passes;
use crate::graph::{Edge, Hops, Level, Node};

#[derive(Debug)]
pub(crate) struct Predecessors {
    /// Where each node's hops start, and where the last node's end.
    starts: Vec<usize>,
    /// The node that each hop leaves, and its kind there.
    hops: Vec<(Node, u32)>,
    /// If any move slides: for each node and kind in its row, the node one hop behind, or itself.
    behind: Vec<Node>,
}

impl Predecessors {
    pub fn new(out: &Hops) -> Self {
        let legal = || {
            let of_node = |from| (0..).zip(out.all(from)).map(move |(kind, hop)| (from, kind, hop.node));
            out.nodes().flat_map(of_node).filter(|&(from, _, to)| from != to)
        };
        // A counting sort. Each node's start is kept one place up until its hops are in.
        let mut starts = vec![0; out.len() + 2];
        legal().for_each(|(_, _, to)| starts[to as usize + 2] += 1);
        (2..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        let mut hops = vec![(0, 0); starts[out.len() + 1]];
        legal().for_each(|(from, kind, to)| {
            hops[starts[to as usize + 1]] = (from, kind);
            starts[to as usize + 1] += 1;
        });
        let mut behind = Vec::new();
        if out.has_slides() {
            behind.extend(out.nodes().flat_map(|node| std::iter::repeat_n(node, out.degree())));
            let slides = legal().filter(|&(_, kind, _)| out.slides(kind as usize));
            slides.for_each(|(from, kind, to)| behind[to as usize * out.degree() + kind as usize] = from);
        }
        Self { starts, hops, behind }
    }

    /// The moves that end at `end`, whose level is `level`, less slides that `passes` shows to be no gain.
    /// `out` must be the hops that these were listed from, and `price` turns their costs into levels.
    pub fn edges(
        &self,
        out: &Hops,
        (end, level): (Node, Level),
        passes: &Passes,
        price: impl Fn(Level) -> Level,
    ) -> impl Iterator<Item = Edge> {
        let last_hops = &self.hops[self.starts[end as usize]..self.starts[end as usize + 1]];
        last_hops.iter().flat_map(move |&(node, kind)| {
            let kind = kind as usize;
            let shortest = Edge { node, kind, hops: 1, cost: price(out.hop(node, kind).cost) };
            std::iter::successors(Some(shortest), move |&edge| {
                // On a wrapped board a slide can begin where it ends.
                let goes_on = out.slides(kind) && edge.node != end;
                let node = goes_on.then(|| self.behind[edge.node as usize * out.degree() + kind])?;
                (node != edge.node && passes.improves(node, kind, level + edge.cost)).then_some(Edge {
                    node,
                    hops: edge.hops + 1,
                    ..edge
                })
            })
        })
    }
}
