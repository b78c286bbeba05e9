//! What cutting and filling tiles ask of a graph, beyond what one search does.

use rayon::prelude::*;

use crate::graph::{Graph, Hops, Level, Link, Node, RUN, Site};
use crate::sort::Sort;

impl Hops {
    /// Every row, one after another.
    #[inline(always)]
    pub fn rows(&self) -> &[Node] {
        &self.landings
    }

    /// As `all`, for a hot loop, which a chained iterator would not be inlined into.
    #[inline(always)]
    pub fn for_each(&self, node: Node, mut each: impl FnMut(Link)) {
        for (&node, &cost) in self.row(node).iter().zip(self.row_costs(node)) {
            each(Link { node, cost });
        }
        for &link in self.links(node) {
            each(link);
        }
    }

    /// A copy in which each hop has the cost that `price` gives for its start and its old link.
    pub fn repriced(&self, price: impl Fn(Node, Link) -> Level) -> Self {
        let mut hops = Self { costs: Vec::new(), cost_stride: self.degree(), ..self.clone() };
        let mut links = hops.links.iter_mut();
        for node in self.nodes() {
            let mut prices = self.all(node).map(|hop| price(node, hop));
            hops.costs.extend(prices.by_ref().take(self.degree()));
            prices.zip(links.by_ref()).for_each(|(cost, link)| link.cost = cost);
        }
        hops
    }

    /// Whether each kind of move turned round is simply another kind at the same cost, as for most pieces.
    pub fn are_mirrored(&self) -> bool {
        let Some(costs) = self.shared_costs().filter(|_| !self.has_links()) else { return false };
        let mirror_of = |kind: usize| {
            let Some(from) = self.nodes().find(|&from| self.row(from)[kind] != from) else {
                return Some(kind);
            };
            let mirror = self.row(self.row(from)[kind]).iter().position(|&back| back == from)?;
            (costs[kind] == costs[mirror] && self.slides(kind) == self.slides(mirror)).then_some(mirror)
        };
        let Some(mirrors) = (0..self.degree()).map(mirror_of).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let leads_back = |from: Node| {
            let hops = self.row(from).iter().zip(&mirrors);
            hops.fold(true, |all, (&to, &mirror)| all & ((to == from) | (self.row(to)[mirror] == from)))
        };
        mirrors.iter().enumerate().all(|(kind, &mirror)| mirrors[mirror] == kind)
            && self.nodes().into_par_iter().with_min_len(RUN).all(leads_back)
    }

    /// Every hop turned round. It keeps its place in the row unless another has taken that, as
    /// when two moves of one kind land on one node, and then becomes a link.
    pub fn reversed(&self) -> Self {
        let degree = self.degree();
        let mut landings = vec![0; self.landings.len()];
        landings
            .par_chunks_mut(degree.max(1))
            .with_min_len(RUN)
            .enumerate()
            .for_each(|(node, row)| row.fill(node as Node));
        let mut costs = self.costs.clone();
        let mut links = Vec::new();
        for from in self.nodes() {
            for (kind, (&to, &cost)) in self.row(from).iter().zip(self.row_costs(from)).enumerate() {
                if to == from {
                    continue;
                }
                let landing = &mut landings[to as usize * degree + kind];
                if *landing == to {
                    *landing = from;
                    costs[to as usize * self.cost_stride + kind] = cost;
                } else {
                    links.push((to, Link { node: from, cost }));
                }
            }
            let legal = self.links(from).iter().filter(|link| link.node != from);
            links.extend(legal.map(|&Link { node: to, cost }| (to, Link { node: from, cost })));
        }
        Self::new(self.nodes, self.slides.clone(), landings, costs).with_links(&links)
    }
}

impl Graph {
    /// The highest potential among a site's nodes. `level - potential(node) + goal_potential(goal)`
    /// is never negative, whichever pose the path ends in.
    pub fn goal_potential(&self, goal: Site) -> Level {
        self.nodes_of(goal..goal + 1).map(|node| self.potential(node)).max().unwrap_or(0)
    }

    /// The graph with every move turned round.
    pub fn reversed(&self) -> Self {
        self.with_hops(self.hops.reversed(), self.potentials.iter().map(|potential| -potential).collect())
    }

    /// Whether every move can be made in reverse at the same cost.
    pub fn is_reversible(&self) -> bool {
        let hops = &self.hops;
        let degree = self.hops.degree();
        if hops.are_mirrored() {
            return true;
        }
        // A hub's edges are sorted, so that each neighbour does not go through them all.
        let mut links: Vec<(Node, Node, Level)> = Vec::new();
        links.extend(
            self.nodes().flat_map(|from| hops.links(from).iter().map(move |to| (from, to.node, to.cost))),
        );
        links.order_unstable();
        let has_edge = |from: Node, to: Node, cost: Level| {
            let mut in_row = hops.edges(from).take_while(|edge| edge.kind < degree);
            links.binary_search(&(from, to, cost)).is_ok()
                || in_row.any(|edge| (edge.node, edge.cost) == (to, cost))
        };
        self.nodes().all(|node| hops.edges(node).all(|edge| has_edge(edge.node, node, edge.cost)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_hops_of_one_kind_into_one_node_both_survive_reversal() {
        let hops = Hops::new(3, [false].into(), vec![2, 2, 2], vec![5, 7, 1]);
        let back = hops.with_links(&[(1, Link { node: 2, cost: 9 })]).reversed();
        let into_last: Vec<_> = back.edges(2).map(|edge| (edge.node, edge.cost)).collect();
        assert_eq!(into_last, [(0, 5), (1, 7), (1, 9)]);
    }
}
