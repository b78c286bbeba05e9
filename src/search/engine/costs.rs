//! Step costs as the engine wants them: never negative, and one load away.

use crate::graph::{Graph, Node};

#[derive(Debug)]
pub(in crate::search) struct StepCosts {
    /// One cost for each kind of move, or a row of them for each node.
    costs: Vec<u64>,
    /// How far apart the rows are: 0 when all nodes share one.
    stride: usize,
    pub least: u64,
    pub most: u64,
}

impl StepCosts {
    pub fn new(graph: &Graph) -> Self {
        let by_kind: Vec<i64> = (0..graph.degree()).map(|kind| graph.prices.step(kind, 1)).collect();
        let (costs, stride): (Vec<u64>, _) = if !graph.has_terrain() && by_kind.iter().all(|&cost| cost > 0) {
            (by_kind.into_iter().map(|cost| cost as u64).collect(), 0)
        } else {
            let row = |from: Node| {
                graph.hops_from(from).iter().enumerate().map(move |(kind, &to)| {
                    let cost = graph.step(kind, to) + graph.potential(to) - graph.potential(from);
                    // An illegal hop stays where it is, and must not look like a free move.
                    if to == from { cost.max(1) as u64 } else { cost as u64 }
                })
            };
            (graph.nodes().flat_map(row).collect(), graph.degree())
        };
        let (least, most) =
            costs.iter().fold((u64::MAX, 0), |(least, most), &cost| (least.min(cost), most.max(cost)));
        Self { costs, stride, least, most }
    }

    #[inline(always)]
    pub fn vary_by_node(&self) -> bool {
        self.stride != 0
    }

    /// The costs of the `degree` hops out of `node`.
    #[inline(always)]
    pub fn out_of(&self, node: Node, degree: usize) -> &[u64] {
        &self.costs[node as usize * self.stride..][..degree]
    }

    #[inline(always)]
    pub fn of(&self, from: Node, kind: usize) -> u64 {
        self.costs[from as usize * self.stride + kind]
    }
}
