//! A graph's moves as the engine wants them: never negative, and known from both ends.

use crate::graph::{Graph, Hops, Link, Node};

/// A memo's value has a bit for each word of its key.
const MAX_KEY_WORDS: usize = u32::BITS as usize;

#[derive(Debug)]
pub(in crate::fill) struct Moves {
    /// The hops with potentials applied, if any cost is negative.
    lifted: Option<Hops>,
    /// The hops turned round, unless that gives the same hops.
    reversed: Option<Hops>,
    pub(super) keys: Option<Keys>,
    pub(super) least_cost: u64,
    pub most_cost: u64,
}

/// Which nodes make up each node's memo key: those that its row leads to, then any others whose
/// rows lead to it. So the key decides both the node's pattern and who gains by it.
#[derive(Debug)]
pub(super) struct Keys {
    /// For each word, the cost of the move from its node to the key's own, if there is one.
    pub costs_back: Vec<Option<u64>>,
    /// A key's nodes for each node, unless they are just its row.
    ///
    /// A node with a link, in or out, has itself in every place. No such key is ever stored, so the
    /// hot loops stop there without testing for links.
    nodes: Option<Vec<Node>>,
}

impl Moves {
    pub fn new(graph: &Graph) -> Self {
        let lift = |from: Node, Link { node, cost }| match node == from {
            true => 0,
            false => cost + graph.potential(node) - graph.potential(from),
        };
        let lifted = graph.hops.costs().any(|cost| cost < 0).then(|| graph.hops.repriced(lift));
        let out = lifted.as_ref().unwrap_or(&graph.hops);
        let least_cost = out.costs().min().unwrap_or(1) as u64;
        let most_cost = out.costs().max().unwrap_or(1) as u64;
        let reversed = (!out.are_mirrored()).then(|| out.reversed());
        let keys = Keys::new(out, reversed.as_ref()).filter(|_| least_cost > 0);
        Self { lifted, reversed, keys, least_cost, most_cost }
    }

    /// The hops out of each node of `graph`, which must be the one that these moves were made from.
    pub fn out<'a>(&'a self, graph: &'a Graph) -> &'a Hops {
        self.lifted.as_ref().unwrap_or(&graph.hops)
    }

    /// Whether the moves into each node are just the moves out of it, at the same costs.
    pub fn are_mirrored(&self) -> bool {
        self.reversed.is_none()
    }

    /// The hops into each node.
    pub fn back<'a>(&'a self, graph: &'a Graph) -> &'a Hops {
        self.reversed.as_ref().unwrap_or(self.out(graph))
    }
}

impl Keys {
    /// With no hops `back`, they are the hops `out`.
    fn new(out: &Hops, back: Option<&Hops>) -> Option<Self> {
        let costs = out.shared_costs().filter(|costs| (1..=MAX_KEY_WORDS).contains(&costs.len()))?;
        let Some(back) = back else {
            return Some(Self {
                costs_back: costs.iter().map(|&cost| Some(cost as u64)).collect(),
                nodes: None,
            });
        };
        let mut costs_back: Vec<Option<u64>> = vec![None; out.degree()];
        let mut one_way_kinds = Vec::new();
        for (kind, &cost) in costs.iter().enumerate() {
            let undoes =
                |&other: &usize| out.nodes().all(|node| out.row(node)[other] == back.row(node)[kind]);
            match (0..out.degree()).find(undoes) {
                Some(word) => costs_back[word] = Some(costs_back[word].unwrap_or(u64::MAX).min(cost as u64)),
                None => {
                    one_way_kinds.push(kind);
                    costs_back.push(Some(cost as u64));
                }
            }
        }
        let words = costs_back.len();
        let all_keys = || {
            let mut nodes = Vec::with_capacity(out.len() * words);
            for node in out.nodes() {
                // A link from a node to itself only holds a place, and is not among the links back.
                if !back.has_links() || out.links(node).len() + back.links(node).len() == 0 {
                    nodes.extend(out.row(node));
                    nodes.extend(one_way_kinds.iter().map(|&kind| back.row(node)[kind]));
                } else {
                    nodes.extend(std::iter::repeat_n(node, words));
                }
            }
            nodes
        };
        let is_just_rows = one_way_kinds.is_empty() && !back.has_links();
        (words <= MAX_KEY_WORDS).then(|| Self { nodes: (!is_just_rows).then(all_keys), costs_back })
    }

    /// Every key's nodes, one key after another.
    pub fn nodes<'a>(&'a self, out: &'a Hops) -> &'a [Node] {
        self.nodes.as_deref().unwrap_or(out.rows())
    }
}
