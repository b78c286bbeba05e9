//! The hops from one square of a board, and what they cost.

use super::outline::BoardOutline;
use crate::cost::{Cost, common_unit};
use crate::error::Result;
use crate::graph::{Level, Link, Node};
use crate::rules::{Move, Rules};

/// A leap, a link or a graph's edge, seen from one of its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hop {
    /// The other end.
    pub state: u32,
    /// The step's place among its start's moves.
    pub kind: u32,
    pub cost: Level,
}

/// What each step costs, in one unit for moves, entries, weights and edges.
pub(super) struct Prices<'a> {
    rules: &'a Rules,
    pub unit: Cost,
    /// Each move's cost in the moves' own unit.
    pub moves: Vec<i64>,
    /// What one of the steps' own units, and one of the edges', is worth.
    step_factor: i64,
    edge_factor: i64,
}

impl<'a> Prices<'a> {
    pub fn new(rules: &'a Rules) -> Result<Self> {
        let (step_unit, moves) = match &rules.weights {
            Some(weights) => (weights.costs.unit, Vec::new()),
            None => BoardOutline::of(rules).step_units()?,
        };
        let edge_unit = rules.edges.as_ref().map_or(step_unit, |edges| edges.costs.unit);
        let (unit, factors) = common_unit(&[step_unit, edge_unit])?;
        Ok(Self { rules, unit, moves, step_factor: factors[0], edge_factor: factors[1] })
    }

    fn entry(&self, label: usize) -> i64 {
        self.rules.board().entries.get(label).copied().unwrap_or(1)
    }

    /// The cost of one hop of a move, before any edge changes it. `None` if it is forbidden.
    #[inline]
    fn step(&self, from: usize, to: usize, kind: usize, each: &Move) -> Option<Level> {
        let units = match &self.rules.weights {
            None => self.moves[kind].saturating_mul(self.entry(to)),
            Some(weights) => {
                let first = from * weights.for_each_square(self.rules.piece());
                weights.costs.multiple(first + weights.place(kind, each.offset()))?
            }
        };
        Some(units.saturating_mul(self.step_factor))
    }

    /// The end and the cost of each edge that leaves a square.
    fn edges(&self, from: u32) -> impl Iterator<Item = (u32, Option<Level>)> {
        let cost = |units: i64| units.saturating_mul(self.edge_factor);
        let edges = self.rules.edges.iter();
        edges.flat_map(move |edges| {
            edges.of(from).map(move |edge| (edges.ends[edge], edges.costs.multiple(edge).map(cost)))
        })
    }

    /// The most that a path's steps can come to if they are priced by entry: it enters no pose twice.
    pub fn longest_by_entry(&self, labels: &[u32], poses: usize) -> i128 {
        let entries: i128 = labels.iter().map(|&label| i128::from(self.entry(label as usize)).abs()).sum();
        let dearest = self.moves.iter().map(|&units| i128::from(units).abs()).max().unwrap_or(0);
        (entries.max(1) * poses as i128).saturating_mul(dearest).saturating_mul(self.step_factor.into())
    }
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

/// Works out the hops from a board's squares.
pub(super) struct Stepper<'a> {
    pub prices: Prices<'a>,
    pub by_pose: Vec<Vec<(Move, u32)>>,
    /// By label. If it is empty, nodes are numbered as states.
    pub first_node_at: Vec<Node>,
}

impl Stepper<'_> {
    #[inline(always)]
    fn first_node_at(&self, label: usize) -> Node {
        self.first_node_at.get(label).copied().unwrap_or((label * self.by_pose.len()) as Node)
    }

    /// Sets the rows of these squares' nodes. `costs` is empty if all nodes share one row of them.
    pub fn step(&self, labels: &[u32], landings: &mut [Node], costs: &mut [Level]) -> Extras {
        let Self { prices, by_pose, .. } = self;
        let (rules, topology) = (prices.rules, prices.rules.topology());
        let mut extras = Extras::default();
        let mut edges = Vec::new();
        let mut at = 0;
        for &label in labels {
            let (from, label) = (topology.square(label), label as usize);
            // Each edge, and whether a leap makes it a step.
            edges.clear();
            if rules.edges.is_some() {
                edges.extend(prices.edges(label as u32).map(|(to, cost)| (to as usize, cost, false)));
            }
            let mut dearest =
                edges.iter().filter_map(|edge| edge.1).map(i64::unsigned_abs).max().unwrap_or(0);
            for (node, moves) in (self.first_node_at(label)..).zip(by_pose) {
                for (kind, (each, pose)) in moves.iter().enumerate() {
                    let to = rules.hop(from, each).map(|to| topology.index(to) as usize);
                    let cost = |to| match edges.iter_mut().find(|edge| edge.0 == to && !each.slides()) {
                        Some((_, cost, is_step)) => {
                            *is_step = true;
                            *cost
                        }
                        None => prices.step(label, to, kind, each),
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
            extras.longest = extras.longest.saturating_add(i128::from(dearest) * by_pose.len() as i128);
            // An edge that is no link still holds its place, so that a link's kind tells which edge it is.
            let Some(last) = edges.iter().rposition(|&(_, cost, is_step)| cost.is_some() && !is_step) else {
                continue;
            };
            for (pose, node) in (0..by_pose.len() as Node).zip(self.first_node_at(label)..) {
                for &(to, cost, is_step) in &edges[..=last] {
                    let link = cost
                        .filter(|_| !is_step)
                        .map(|cost| Link { node: self.first_node_at(to) + pose, cost });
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
}

/// The legal hops from these open squares, and their unit.
pub(super) fn hops_from(rules: &Rules, labels: &[u32]) -> Result<(Cost, Vec<(u32, Hop)>)> {
    let stepper = Stepper {
        prices: Prices::new(rules)?,
        by_pose: rules.piece().moves_by_pose(),
        first_node_at: Vec::new(),
    };
    let (poses, degree) = (stepper.by_pose.len(), rules.piece().moves().len());
    let (mut landings, mut costs) = (vec![0; poses * degree], vec![0; poses * degree]);
    let mut hops = Vec::new();
    for &label in labels {
        let Extras { links, loops, .. } = stepper.step(&[label], &mut landings, &mut costs);
        for (pose, from) in (0..poses).zip(label * poses as u32..) {
            let row = landings.iter().zip(&costs).skip(pose * degree).take(degree);
            let links = links.iter().filter(|&&(start, _)| start == from).map(|&(_, link)| link);
            let all = (0..).zip(row.map(|(&node, &cost)| Link { node, cost }).chain(links));
            let hop = |kind, Link { node, cost }| (from, Hop { state: node, kind, cost });
            hops.extend(all.filter(|(_, link)| link.node != from).map(|(kind, link)| hop(kind, link)));
            hops.extend(loops.iter().filter(|link| link.node == from).map(|&link| hop(0, link)));
        }
    }
    Ok((stepper.prices.unit, hops))
}

/// Each square from which a leap might depend on this one: by starting there, landing there or passing it.
pub(super) fn squares_around(
    rules: &Rules,
    label: u32,
    by_pose: &[Vec<(Move, u32)>],
) -> impl Iterator<Item = u32> {
    let topology = rules.topology();
    let offsets = by_pose.iter().flatten().flat_map(|(each, _)| {
        let (rows, cols) = each.offset();
        let corners = [(0, 0), (rows, cols), (rows, 0), (0, cols)].into_iter();
        let climbed = corners.clone().filter(|_| each.climb() != 0).map(|offset| (each.climb(), offset));
        corners.chain(each.blockers().iter().copied()).map(|offset| (0, offset)).chain(climbed)
    });
    let back = move |(floors, (rows, cols)): (i32, (i32, i32))| {
        topology.go(topology.square(label), -floors, (-rows, -cols))
    };
    let squares = offsets.filter_map(back);
    squares.map(move |square| topology.index(square) as u32)
}
