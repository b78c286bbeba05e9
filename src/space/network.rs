//! The graph of an edge list. Every edge is a link, so that a hub costs the other nodes nothing.

use crate::error::{Error, Result};
use crate::graph::{Flaw, Graph, Hops, Link};
use crate::rules::EdgeList;

pub(super) fn graph(list: &EdgeList) -> Result<Graph> {
    let edges = &list.edges;
    let mut links = Vec::with_capacity(edges.ends.len());
    let mut loops = Vec::new();
    let mut longest = 0;
    for from in 0..list.nodes() {
        let mut dearest = 0;
        for edge in edges.of(from) {
            let link =
                Link { node: edges.ends[edge], cost: edges.costs.multiple(edge).ok_or(Error::CostOverflow)? };
            loops.extend((link.node == from).then_some(link));
            links.push((from, link));
            dearest = dearest.max(link.cost.unsigned_abs());
        }
        // No path leaves a node twice.
        longest += i128::from(dearest);
    }
    let hops = Hops::new(list.nodes() as usize, [].into(), Vec::new(), Vec::new()).with_links(&links);
    Graph::new((0..list.nodes()).collect(), hops, edges.costs.unit, longest, &loops).map_err(
        |flaw| match flaw {
            Flaw::Overflow => Error::CostOverflow,
            Flaw::NegativeCycle(nodes) => Error::NegativeCycle {
                squares: Vec::new(),
                nodes: nodes.into_iter().filter_map(|node| list.node_name(node)).collect(),
            },
        },
    )
}

pub(super) fn graph_bytes(list: &EdgeList) -> u64 {
    48 * u64::from(list.nodes()) + 56 * list.edges.ends.len() as u64
}
