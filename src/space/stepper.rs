//! The hops from one square or node, worked out from the rules and any changes to them.

use super::prices::Prices;
use crate::graph::{Level, Link, Node};
use crate::rules::{AnyRules, Edits, Move, Rules};
use crate::sort::Sort;

/// A leap, a link or a graph's edge, seen from one of its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hop {
    /// The other end.
    pub state: u32,
    /// The step's place among its start's moves.
    pub kind: u32,
    pub cost: Level,
}

/// What a run of squares has besides its rows.
#[derive(Default)]
pub(super) struct Extras {
    pub links: Vec<(Node, Link)>,
    /// Legal hops that land where they start.
    pub loops: Vec<Link>,
    /// The most that its weights and edges can add to a path.
    pub longest: i128,
}

/// A piece's moves, as they are made from each pose. A graph has none.
#[derive(Debug, Default)]
pub(crate) struct Stepper {
    /// Each with the pose that it ends in.
    pub by_pose: Vec<Vec<(Move, u32)>>,
    /// By label. If it is empty, nodes are numbered as states.
    pub(super) first_node_at: Vec<Node>,
}

impl Stepper {
    /// One that numbers nodes as states.
    pub fn new(rules: &AnyRules) -> Self {
        let by_pose = rules.as_board().map(|rules| rules.piece().moves_by_pose()).unwrap_or_default();
        Self { by_pose, first_node_at: Vec::new() }
    }

    #[inline(always)]
    fn first_node_at(&self, label: usize) -> Node {
        self.first_node_at.get(label).copied().unwrap_or((label * self.by_pose.len()) as Node)
    }

    /// Sets the rows of these squares' nodes. `costs` is empty if all nodes share one row of them.
    pub(super) fn step(
        &self,
        (rules, edits, prices): (&Rules, &Edits, &Prices),
        labels: &[u32],
        landings: &mut [Node],
        costs: &mut [Level],
    ) -> Extras {
        let (topology, has_edges) = (rules.topology(), rules.edges.is_some() || !edits.edges.is_empty());
        let mut extras = Extras::default();
        // Each edge of a square, and whether a leap makes it a step.
        let (mut edges, mut are_steps) = (Vec::new(), Vec::new());
        let mut at = 0;
        for &label in labels {
            if has_edges {
                prices.edges((rules.edges.as_ref(), edits), label, &mut edges);
                are_steps.clear();
                are_steps.resize(edges.len(), false);
            }
            let (from, label) = (topology.square(label), label as usize);
            let mut dearest =
                edges.iter().filter_map(|edge| edge.1).map(i64::unsigned_abs).max().unwrap_or(0);
            for (node, moves) in (self.first_node_at(label)..).zip(&self.by_pose) {
                for (kind, (each, pose)) in moves.iter().enumerate() {
                    let to = rules.hop_after(edits, from, each).map(|to| topology.index(to) as usize);
                    let cost =
                        |to| match edges.iter().position(|edge| edge.0 as usize == to && !each.slides()) {
                            Some(edge) => {
                                are_steps[edge] = true;
                                edges[edge].1
                            }
                            None => prices.step((rules, edits), [label, to], kind, each),
                        };
                    let cost = if costs.is_empty() { Some(prices.moves[kind]) } else { to.and_then(cost) };
                    let hop =
                        to.zip(cost).map(|(to, cost)| Link { node: self.first_node_at(to) + pose, cost });
                    if rules.weights.is_some() {
                        dearest = dearest.max(hop.map_or(0, |hop| hop.cost.unsigned_abs()));
                    }
                    if let Some(hop) = hop.filter(|hop| hop.node == node) {
                        extras.loops.push(hop);
                    }
                    let hop = hop.filter(|hop| hop.node != node).unwrap_or(Link { node, cost: 0 });
                    landings[at] = hop.node;
                    if let Some(cost) = costs.get_mut(at) {
                        *cost = hop.cost;
                    }
                    at += 1;
                }
            }
            let poses = self.by_pose.len();
            extras.longest = extras.longest.saturating_add(i128::from(dearest) * poses as i128);

            // An edge that is no link still holds its place, so that a link's kind tells which edge it is.
            let link_cost = |edge: usize| edges[edge].1.filter(|_| !are_steps[edge]);
            let Some(last) = (0..edges.len()).rfind(|&edge| link_cost(edge).is_some()) else { continue };
            for (pose, node) in (0..poses as Node).zip(self.first_node_at(label)..) {
                for (edge, &(to, _)) in edges[..=last].iter().enumerate() {
                    let link = link_cost(edge)
                        .map(|cost| Link { node: self.first_node_at(to as usize) + pose, cost });
                    extras.loops.extend(link.filter(|link| link.node == node && link.cost < 0));
                    extras.links.push((
                        node,
                        link.filter(|link| link.node != node).unwrap_or(Link { node, cost: 0 }),
                    ));
                }
            }
        }
        extras
    }

    /// Calls `put` with each state of these open sites in turn, and its legal hops to other states, in priority order.
    pub fn hops(
        &self,
        (rules, edits, prices): (&AnyRules, &Edits, &Prices),
        labels: impl Iterator<Item = u32>,
        put: &mut dyn FnMut(u32, &[Hop]),
    ) {
        let mut hops = Vec::new();
        let AnyRules::Board(rules) = rules else {
            let mut edges = Vec::new();
            for from in labels {
                prices.edges((rules.edges(), edits), from, &mut edges);
                let kept = edges.iter().filter_map(|&(to, cost)| Some((to, cost.filter(|_| to != from)?)));
                hops.clear();
                hops.extend((0..).zip(kept).map(|(kind, (state, cost))| Hop { state, kind, cost }));
                put(from, &hops);
            }
            return;
        };
        let (poses, degree) = (self.by_pose.len(), rules.piece().moves().len());
        let (mut landings, mut costs) = (vec![0; poses * degree], vec![0; poses * degree]);
        for label in labels {
            let links = self.step((rules, edits, prices), &[label], &mut landings, &mut costs).links;
            for (pose, from) in (0..poses).zip(label * poses as u32..) {
                let row = landings.iter().zip(&costs).skip(pose * degree).take(degree);
                let links = links.iter().filter(|&&(start, _)| start == from).map(|&(_, link)| link);
                let all = (0..).zip(row.map(|(&node, &cost)| Link { node, cost }).chain(links));
                hops.clear();
                hops.extend(all.filter(|(_, link)| link.node != from).map(|(kind, link)| Hop {
                    state: link.node,
                    kind,
                    cost: link.cost,
                }));
                put(from, &hops);
            }
        }
    }

    /// Each state and kind of move that would leap into a pose on a square, if it were legal.
    pub fn leaps_into(&self, rules: &Rules, (label, pose): (u32, u32), put: &mut impl FnMut(u32, u32)) {
        let topology = rules.topology();
        let square = topology.square(label);
        for (first_pose, moves) in (0..).zip(&self.by_pose) {
            for (kind, (each, _)) in (0..).zip(moves).filter(|(_, (_, last_pose))| *last_pose == pose) {
                if let Some(from) = topology.go(square, -each.floors, (-each.offset.0, -each.offset.1)) {
                    put(self.first_node_at(topology.index(from) as usize) + first_pose, kind);
                }
            }
        }
    }

    /// Each square from which a leap might depend on one of these: by starting there, landing there or passing it. Some repeat.
    pub fn squares_around(&self, rules: &Rules, labels: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut offsets = Vec::from_iter(self.by_pose.iter().flatten().flat_map(|(each, _)| {
            let (rows, cols) = each.offset();
            let corners = [(0, 0), (rows, cols), (rows, 0), (0, cols)].into_iter();
            let climbed = corners.clone().map(|offset| (each.climb(), offset));
            corners.chain(each.blockers().iter().copied()).map(|offset| (0, offset)).chain(climbed)
        }));
        offsets.order_unstable();
        offsets.dedup();
        let topology = rules.topology();
        let around = |label| {
            let square = topology.square(label);
            offsets
                .iter()
                .filter_map(move |&(floors, (rows, cols))| topology.go(square, -floors, (-rows, -cols)))
        };
        labels.flat_map(around).map(|square| topology.index(square) as u32).collect()
    }
}
