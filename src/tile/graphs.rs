//! What cutting and filling tiles ask of a graph, beyond what one search does.

use crate::graph::{Graph, Hops, Level, Link, Node, Site};

impl Hops {
    /// Every row, one after another.
    #[inline(always)]
    pub fn rows(&self) -> &[Node] {
        &self.landings
    }

    /// The same for a hot loop, which a chained iterator would not be inlined into.
    #[inline(always)]
    pub fn for_each(&self, node: Node, mut each: impl FnMut(Link)) {
        for (&node, &cost) in self.row(node).iter().zip(self.row_costs(node)) {
            each(Link { node, cost });
        }
        for &link in self.links(node) {
            each(link);
        }
    }

    /// The same hops, with a cost for each from its start and its old self.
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

    /// Every hop turned round. It keeps its place in the row unless another has taken that, as
    /// when two moves of one kind land on one node, and then becomes a link.
    pub fn reversed(&self) -> Self {
        let degree = self.degree();
        let mut landings: Vec<Node> =
            self.nodes().flat_map(|node| std::iter::repeat_n(node, degree)).collect();
        let mut costs = self.costs.clone();
        let mut links = Vec::new();
        for from in self.nodes() {
            for (kind, Link { node: to, cost }) in
                self.all(from).enumerate().filter(|(_, hop)| hop.node != from)
            {
                let place = to as usize * degree + kind;
                if kind < degree && landings[place] == to {
                    landings[place] = from;
                    costs[to as usize * self.cost_stride + kind] = cost;
                } else {
                    links.push((to, Link { node: from, cost }));
                }
            }
        }
        Self::new(self.nodes, self.slides.clone(), landings, costs).with_links(&links)
    }
}

impl Graph {
    pub fn has_negative_steps(&self) -> bool {
        !self.potentials.is_empty()
    }

    /// The highest potential among a site's nodes. `level - potential(node) + goal_potential(goal)`
    /// is never negative, whichever pose the path ends in.
    pub fn goal_potential(&self, goal: Site) -> Level {
        self.nodes_of(goal..goal + 1).map(|node| self.potential(node)).max().unwrap_or(0)
    }

    /// Whether every move can be made in reverse at the same cost.
    pub fn is_reversible(&self) -> bool {
        let hops = &self.hops;
        let degree = self.hops.degree();
        let back = hops.reversed();
        // Nearly always, each kind of move turned round is simply another kind.
        let mirrors = |kind: usize, other: usize| {
            let costs = hops.shared_costs().is_some_and(|costs| costs[kind] == costs[other]);
            let lands_alike = |node| back.row(node)[kind] == hops.row(node)[other];
            costs && hops.slides(kind) == hops.slides(other) && self.nodes().all(lands_alike)
        };
        if !back.has_links() && (0..degree).all(|kind| (0..degree).any(|other| mirrors(kind, other))) {
            return true;
        }
        // A hub's edges are sorted, so that each neighbour does not go through them all.
        let mut links: Vec<(Node, Node, Level)> = Vec::new();
        links.extend(
            self.nodes().flat_map(|from| hops.links(from).iter().map(move |to| (from, to.node, to.cost))),
        );
        links.sort_unstable();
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
