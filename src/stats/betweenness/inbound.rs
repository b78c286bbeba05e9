//! The moves into each node, listed for many searches back from a goal.

use crate::error::{Error, Result};
use crate::graph::{Edge, Graph, Level, Node};
use crate::limits::Limit;
use crate::memory;

const MOVES: Limit = Limit { what: "legal moves, for betweenness", most: 500_000_000 };

pub(super) struct Inbound {
    /// Where each node's moves begin, and the last one's end.
    firsts: Vec<u32>,
    starts: Vec<Node>,
    /// With potentials applied, so that none is negative.  If all are alike, they are 1.
    costs: Vec<Level>,
    pub cheapest: Level,
    pub dearest: Level,
    /// The most moves that leave one node.
    pub most_out: usize,
    /// If some moves are free: an order of the nodes in which each comes after all that it reaches for nothing.
    pub ranks: Vec<u32>,
}

impl Inbound {
    pub fn new(graph: &Graph) -> Result<Self> {
        if graph.scale.tie_scale != 1 {
            let problem = "with a cycle of zero cost the shortest paths have no end, so there is no betweenness; give those moves a cost";
            return Err(Error::Options { problem: problem.into() });
        }
        let edges = |start: Node| graph.hops.edges(start).filter(move |edge| edge.node != start);
        let (mut firsts, mut moves, mut most_out) = (vec![0u32; graph.len() + 1], 0, 0);
        for start in graph.nodes() {
            let own = edges(start).inspect(|edge| firsts[edge.node as usize] += 1).count();
            (moves, most_out) = (moves + own, most_out.max(own));
            MOVES.check(moves as u64)?;
        }
        let of_a_thread = 8 * moves as u64 + 96 * graph.len() as u64;
        memory::check(12 * moves as u64 + rayon::current_num_threads() as u64 * of_a_thread)?;

        // A counting sort, which leaves each node's end at its beginning.
        (0..graph.len()).for_each(|node| firsts[node + 1] += firsts[node]);
        let mut starts = vec![0; moves];
        let mut costs = vec![1; moves];
        for start in graph.nodes() {
            for Edge { node, cost, .. } in edges(start) {
                firsts[node as usize] -= 1;
                let at = firsts[node as usize] as usize;
                starts[at] = start;
                if graph.uniform_step().is_none() {
                    costs[at] = cost + graph.potential(node) - graph.potential(start);
                }
            }
        }
        let cheapest = costs.iter().copied().min().unwrap_or(1);
        let dearest = costs.iter().copied().max().unwrap_or(1);
        let inbound = Self { firsts, starts, costs, cheapest, dearest, most_out, ranks: Vec::new() };
        Ok(Self { ranks: if cheapest == 0 { inbound.ranks(graph) } else { Vec::new() }, ..inbound })
    }

    pub fn moves(&self) -> usize {
        self.starts.len()
    }

    #[inline(always)]
    pub fn starts(&self, node: Node) -> &[Node] {
        &self.starts[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }

    /// Each move's number, its start and its cost.
    #[inline(always)]
    pub fn priced(&self, node: Node) -> impl Iterator<Item = (usize, Node, Level)> {
        let run = self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize;
        let moves = self.starts[run.clone()].iter().zip(&self.costs[run.clone()]);
        run.zip(moves).map(|(number, (&start, &cost))| (number, start, cost))
    }

    /// Kahn's algorithm on the free moves, which have no cycle.
    fn ranks(&self, graph: &Graph) -> Vec<u32> {
        let free =
            |node| self.priced(node).filter(|&(.., cost)| cost == 0).map(|(_, start, _)| start as usize);
        let (mut waiting, mut ranks) = (vec![0u32; graph.len()], vec![0; graph.len()]);
        graph.nodes().flat_map(free).for_each(|start| waiting[start] += 1);
        let mut ready = Vec::from_iter(graph.nodes().filter(|&node| waiting[node as usize] == 0));
        for rank in 0.. {
            let Some(node) = ready.pop() else { break };
            ranks[node as usize] = rank;
            for start in free(node) {
                waiting[start] -= 1;
                ready.extend((waiting[start] == 0).then_some(start as Node));
            }
        }
        ranks
    }
}
