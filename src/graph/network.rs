//! The graph itself: for each node and each kind of move, where one hop lands.

use std::sync::Arc;

use super::{Level, Prices, pricing};
use crate::error::Result;
use crate::rules::{Rules, Square};

/// A node's number.
pub(crate) type Node = u32;

/// A legal move, seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The other end.
    pub node: Node,
    /// The move's place in priority order.
    pub kind: usize,
    /// How far a slide goes; 1 for a leap.
    pub hops: u32,
    pub cost: Level,
}

/// A board's open squares, or one component of them, with the moves between them.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub squares: Vec<Square>,
    pub prices: Arc<Prices>,
    /// Whether each kind of move slides.
    pub slides: Arc<[bool]>,
    /// A row of `degree` landing nodes for each node. An illegal hop stays where it is,
    /// which can never shorten a path, so hot loops need no test for it.
    pub next: Vec<Node>,
    /// The same, backwards. Empty when the graph is mirrored.
    previous: Vec<Node>,
    /// Entry costs in units. Empty when all are 1.
    pub(super) entries: Vec<i64>,
    /// Heights that make every step non-negative. Empty when no step is negative.
    pub(super) potentials: Vec<Level>,
}

impl Graph {
    /// The graph of all open squares, numbered in row-major order.
    pub fn new(rules: &Rules) -> Result<Self> {
        let (board, moves) = (rules.board(), rules.piece().moves());
        let squares: Vec<Square> = board.open_squares().collect();
        let mut node_at = vec![0; board.area()];
        for (node, &square) in (0..).zip(&squares) {
            node_at[board.index(square)] = node;
        }
        let mut next = Vec::with_capacity(squares.len() * moves.len());
        // Hops that wrap right round onto their own square: they look illegal in `next`.
        let mut loops = Vec::new();
        for (node, &from) in (0..).zip(&squares) {
            next.extend(moves.iter().enumerate().map(|(kind, each)| {
                let to = rules.hop(from, each);
                if to == Some(from) {
                    loops.push((node, kind));
                }
                to.map_or(node, |to| node_at[board.index(to)])
            }));
        }
        let entries =
            squares.iter().filter_map(|&square| board.entries.get(board.index(square)).copied()).collect();
        let mut graph = Self {
            squares,
            prices: Prices::new(rules.piece(), board.entry_unit)?.into(),
            slides: moves.iter().map(|each| each.slides()).collect(),
            next,
            previous: Vec::new(),
            entries,
            potentials: Vec::new(),
        };
        if !graph.moves_mirror_each_other(rules) {
            graph.previous = graph.inverted_hops();
        }
        pricing::settle(&mut graph, &loops)?;
        Ok(graph)
    }

    /// Roughly the memory that the graph of these rules takes, with one search of it.
    pub fn bytes_for(rules: &Rules) -> u64 {
        let board = rules.board();
        (4 * board.area() + board.open_count() * (32 + 8 * rules.piece().moves().len())) as u64
    }

    /// Whether each kind of move is undone everywhere by another of the same cost.
    fn moves_mirror_each_other(&self, rules: &Rules) -> bool {
        let moves = rules.piece().moves();
        let opposite = |kind: usize| {
            let (this, (rows, cols)) = (&moves[kind], moves[kind].offset());
            let wanted = ((-rows, -cols), this.cost(), this.slides());
            moves.iter().position(|other| (other.offset(), other.cost(), other.slides()) == wanted)
        };
        let Some(opposites) = (0..moves.len()).map(opposite).collect::<Option<Vec<usize>>>() else {
            return false;
        };
        let undone = |node: Node| {
            let mut hops = self.hops_from(node).iter().zip(&opposites);
            hops.all(|(&to, &back)| to == node || self.hops_from(to)[back] == node)
        };
        // Blockers can make two moves of one offset differ, so each needs an opposite of its own.
        let paired = (0..moves.len()).all(|kind| opposites[opposites[kind]] == kind);
        paired && self.entries.is_empty() && self.nodes().all(undone)
    }

    fn inverted_hops(&self) -> Vec<Node> {
        let degree = self.degree();
        let mut previous: Vec<Node> =
            self.nodes().flat_map(|node| std::iter::repeat_n(node, degree)).collect();
        for node in self.nodes() {
            for (kind, &to) in self.hops_from(node).iter().enumerate().filter(|&(_, &to)| to != node) {
                previous[to as usize * degree + kind] = node;
            }
        }
        previous
    }

    /// The graph of `nodes`, numbered in that order. No move may enter or leave them.
    /// `scratch` has a place for every node of `self`.
    pub fn subgraph(&self, nodes: &[Node], scratch: &mut [Node]) -> Self {
        for (new, &old) in (0..).zip(nodes) {
            scratch[old as usize] = new;
        }
        let renumber = |hops: &[Node]| {
            let mut rows = Vec::with_capacity(if hops.is_empty() { 0 } else { nodes.len() * self.degree() });
            for &node in nodes.iter().filter(|_| !hops.is_empty()) {
                let row = &hops[node as usize * self.degree()..][..self.degree()];
                rows.extend(row.iter().map(|&to| scratch[to as usize]));
            }
            rows
        };
        let pick =
            |values: &[i64]| nodes.iter().filter_map(|&node| values.get(node as usize).copied()).collect();
        Self {
            squares: nodes.iter().map(|&node| self.squares[node as usize]).collect(),
            prices: self.prices.clone(),
            slides: self.slides.clone(),
            next: renumber(&self.next),
            previous: renumber(&self.previous),
            entries: pick(&self.entries),
            potentials: pick(&self.potentials),
        }
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    /// The number of kinds of move.
    #[inline]
    pub fn degree(&self) -> usize {
        self.slides.len()
    }

    pub fn has_slides(&self) -> bool {
        self.slides.contains(&true)
    }

    /// Whether the moves into a node are just the moves out of it, at the same costs.
    pub fn is_mirrored(&self) -> bool {
        self.previous.is_empty()
    }

    /// Like `next`, for the hops that land on each node.
    #[inline]
    pub fn previous(&self) -> &[Node] {
        if self.is_mirrored() { &self.next } else { &self.previous }
    }

    #[inline]
    pub fn hops_from(&self, node: Node) -> &[Node] {
        &self.next[node as usize * self.degree()..][..self.degree()]
    }

    #[inline]
    pub fn hops_into(&self, node: Node) -> &[Node] {
        &self.previous()[node as usize * self.degree()..][..self.degree()]
    }

    /// The nodes one hop away in either direction, with repeats.
    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        let backwards = if self.is_mirrored() { &[] } else { self.hops_into(node) };
        self.hops_from(node).iter().chain(backwards).copied()
    }

    /// The cost of a move of this kind that lands on `to`.
    #[inline]
    pub fn step(&self, kind: usize, to: Node) -> Level {
        self.prices.step(kind, self.entries.get(to as usize).copied().unwrap_or(1))
    }

    pub fn has_terrain(&self) -> bool {
        !self.entries.is_empty()
    }

    /// The cost of every step, if they are all the same and positive.
    pub fn uniform_step(&self) -> Option<Level> {
        let cost = self.prices.step(0, 1);
        let alike = !self.has_terrain() && (1..self.degree()).all(|kind| self.prices.step(kind, 1) == cost);
        (alike && cost > 0).then_some(cost)
    }

    pub fn has_negative_steps(&self) -> bool {
        !self.potentials.is_empty()
    }

    /// `cost + potential(to) - potential(from)` is never negative.
    #[inline]
    pub fn potential(&self, node: Node) -> Level {
        self.potentials.get(node as usize).copied().unwrap_or(0)
    }

    /// The moves that start at `node`, in priority order.
    #[inline]
    pub fn edges_from(&self, node: Node) -> impl Iterator<Item = Edge> {
        self.edges(&self.next, node, move |kind, to| self.step(kind, to))
    }

    /// The moves that end at `node`.
    #[inline]
    pub fn edges_into(&self, node: Node) -> impl Iterator<Item = Edge> {
        self.edges(self.previous(), node, move |kind, _| self.step(kind, node))
    }

    #[inline]
    fn edges(
        &self,
        table: &[Node],
        start: Node,
        cost: impl Fn(usize, Node) -> Level,
    ) -> impl Iterator<Item = Edge> {
        let (mut kind, mut hops, mut at) = (0, 0, start);
        std::iter::from_fn(move || {
            while kind < self.degree() {
                let node = table[at as usize * self.degree() + kind];
                let edge = (node != at).then(|| Edge { node, kind, hops: hops + 1, cost: cost(kind, node) });
                // On a wrapped board a slide ends where it began.
                (kind, hops, at) = match edge {
                    Some(_) if self.slides[kind] && node != start => (kind, hops + 1, node),
                    _ => (kind + 1, 0, start),
                };
                if edge.is_some() {
                    return edge;
                }
            }
            None
        })
    }

    /// Whether every move can be made in reverse at the same cost.
    pub fn is_reversible(&self) -> bool {
        let undone = |node, edge: Edge| {
            self.edges_from(edge.node).any(|back| (back.node, back.cost) == (node, edge.cost))
        };
        self.is_mirrored() || self.nodes().all(|node| self.edges_from(node).all(|edge| undone(node, edge)))
    }
}
