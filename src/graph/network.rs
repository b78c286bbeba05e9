//! The graph itself: sites, their nodes, and the moves between them, made safe to search.

use std::borrow::Cow;
use std::ops::Range;

use super::RUN;
use super::hops::{Hops, Link, Node};
use super::potentials::potentials;
use super::scale::{Level, Scale};
use crate::cost::Cost;
use crate::system::tabulate;

/// A site's number.
pub(crate) type Site = u32;

/// Where a site lies: each bit, from the highest, says on which side of a line that halves what is left. It guides
/// the cutting of tiles, and changes no answer.
pub(crate) type Position = u64;

/// Why some costs cannot be searched.
#[derive(Debug)]
pub(crate) enum Flaw {
    Overflow,
    NegativeCycle(Vec<Node>),
}

/// A whole graph, or a part of one that no move enters or leaves.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// Nodes to a site.
    pub poses: u32,
    /// The number that each site has outside: its square in row-major order, or its place in a list.
    pub labels: Vec<u32>,
    /// For each site, or empty.
    pub positions: Vec<Position>,
    /// Whether it looks the same from every node, but near its edge. This is only a hint, for speed.
    pub is_open_board: bool,
    /// How many squares a move crosses at most, if it has squares. This too is a hint.
    pub longest_step: Option<u32>,
    pub hops: Hops,
    pub scale: Scale,
    /// Heights that make every step non-negative. Empty when no step is negative.
    pub potentials: Vec<Level>,
    uniform_step: Option<Level>,
}

impl Graph {
    /// Checks that sums fit, finds potentials if a step is negative, and breaks ties if a cycle is free.
    ///
    /// The costs of `hops` count `unit`s, and no path that repeats no node is further from zero than
    /// `longest`. `loops` are the legal hops that land on their own node, which look illegal in `hops`.
    pub fn new(
        labels: Vec<u32>,
        hops: Hops,
        unit: Cost,
        longest: i128,
        loops: &[Link],
    ) -> Result<Self, Flaw> {
        let mut graph = Self {
            poses: hops.len().checked_div(labels.len()).unwrap_or(1) as u32,
            labels,
            positions: Vec::new(),
            is_open_board: false,
            longest_step: None,
            hops,
            scale: Scale { unit, tie_scale: 1 },
            potentials: Vec::new(),
            uniform_step: None,
        };
        if !graph.scale.holds(longest, graph.len()) {
            return Err(Flaw::Overflow);
        }
        if let Some(negative) = loops.iter().find(|hop| hop.cost < 0) {
            return Err(Flaw::NegativeCycle(vec![negative.node]));
        }
        let has_free_loop = loops.iter().any(|hop| hop.cost == 0);
        if has_free_loop || graph.hops.costs().any(|cost| cost <= 0) {
            let has_free_cycle;
            (graph.potentials, has_free_cycle) = potentials(&graph.hops).map_err(Flaw::NegativeCycle)?;
            if has_free_loop || has_free_cycle {
                graph.break_ties(longest)?;
            }
            if graph.potentials.iter().all(|&potential| potential == 0) {
                graph.potentials = Vec::new();
            }
        }
        let first = graph.hops.costs().next().unwrap_or(1);
        graph.uniform_step = (first > 0 && graph.hops.costs().all(|cost| cost == first)).then_some(first);
        Ok(graph)
    }

    fn break_ties(&mut self, longest: i128) -> Result<(), Flaw> {
        self.scale.tie_scale = self.len() as i64 + 1;
        let scale = self.scale;
        if !scale.holds(longest, self.len()) {
            return Err(Flaw::Overflow);
        }
        self.hops.map_costs(|units| scale.step(units));
        self.potentials.iter_mut().for_each(|potential| *potential *= scale.tie_scale);
        Ok(())
    }

    /// The graph of `sites`, numbered in that order. No move may enter or leave them.
    /// `scratch` has a place for every node of `self`.
    pub fn subgraph(&self, sites: &[Site], scratch: &mut [Node]) -> Self {
        fn pick<T: Copy + Send + Sync>(values: &[T], places: &[u32]) -> Vec<T> {
            tabulate(places.len().min(values.len()), RUN, |index| values[places[index] as usize])
        }
        let nodes: Cow<[Node]> = match self.poses {
            1 => sites.into(),
            _ => sites.iter().flat_map(|&site| self.nodes_of(site..site + 1)).collect(),
        };
        (0..).zip(&*nodes).for_each(|(new, &old)| scratch[old as usize] = new);
        let hops = self.hops.of(&nodes, scratch);
        Self {
            labels: pick(&self.labels, sites),
            positions: pick(&self.positions, sites),
            hops,
            potentials: pick(&self.potentials, &nodes),
            ..*self
        }
    }

    /// The graph of a run of nodes, each as a site of its own, with no hop that leaves the run. The `firsts` are numbered
    /// first. Also returns each node's new number.
    pub fn inside(&self, run: Range<Node>, firsts: impl Iterator<Item = Node>) -> (Self, Vec<Node>) {
        const UNNUMBERED: Node = Node::MAX;
        let (mut order, mut numbers) = (Vec::with_capacity(run.len()), vec![UNNUMBERED; run.len()]);
        for node in firsts.chain(run.clone()) {
            let number = &mut numbers[(node - run.start) as usize];
            if *number == UNNUMBERED {
                *number = order.len() as Node;
                order.push(node);
            }
        }
        let hops =
            self.hops.inside(&order, |node| numbers.get(node.wrapping_sub(run.start) as usize).copied());
        let needs_potentials = self.has_negative_steps() && hops.costs().any(|cost| cost < 0);
        let potentials =
            order.iter().take_while(|_| needs_potentials).map(|&node| self.potential(node)).collect();
        (Self { poses: 1, labels: order, positions: Vec::new(), hops, potentials, ..*self }, numbers)
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.hops.len()
    }

    /// The graph with other hops, whose costs are all among its own, and potentials to suit.
    pub fn with_hops(&self, hops: Hops, potentials: Vec<Level>) -> Self {
        Self { labels: self.labels.clone(), positions: Vec::new(), hops, potentials, ..*self }
    }

    pub fn nodes(&self) -> Range<Node> {
        self.hops.nodes()
    }

    pub fn sites(&self) -> Range<Site> {
        0..self.labels.len() as Site
    }

    #[inline]
    pub fn nodes_of(&self, sites: Range<Site>) -> Range<Node> {
        sites.start * self.poses..sites.end * self.poses
    }

    #[inline]
    pub fn site_of(&self, node: Node) -> Site {
        if self.poses == 1 { node } else { node / self.poses }
    }

    /// The cost of every step, if they are all the same and positive.
    pub fn uniform_step(&self) -> Option<Level> {
        self.uniform_step
    }

    pub fn has_negative_steps(&self) -> bool {
        !self.potentials.is_empty()
    }

    /// `cost + potential(to) - potential(from)` is never negative.
    #[inline]
    pub fn potential(&self, node: Node) -> Level {
        self.potentials.get(node as usize).copied().unwrap_or(0)
    }
}
