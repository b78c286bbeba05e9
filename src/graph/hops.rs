//! The edges out of each node: a row of one length for all, and a list for those that have more.

use std::ops::Range;
use std::sync::Arc;

use super::RUN;
use super::scale::Level;
use crate::system::map_each;

/// A node's number.
pub(crate) type Node = u32;

/// A legal move, seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The other end.
    pub node: Node,
    /// The move's place among its start's moves, in priority order.
    pub kind: usize,
    /// How far a slide goes; 1 for anything else.
    pub hops: u32,
    pub cost: Level,
}

/// An edge that is not in a node's row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub node: Node,
    pub cost: Level,
}

/// A node's kinds of move are its row, then its links. Either may hold the node itself, for a move
/// that is not legal there. That can never shorten a path, so hot loops need no test for it.
#[derive(Clone, Debug)]
pub(crate) struct Hops {
    pub nodes: usize,
    /// For each place in a row, whether that hop may be repeated within one move.
    pub slides: Arc<[bool]>,
    pub landings: Vec<Node>,
    /// One row that all nodes share, or a row for each.
    pub costs: Vec<Level>,
    /// How far apart the rows of `costs` are: 0 when there is only one.
    pub cost_stride: usize,
    /// Where each node's links start, and where the last ends. Empty if no node has any.
    pub link_starts: Vec<u32>,
    pub links: Vec<Link>,
    /// The most kinds of move that any node has.
    pub most_kinds: usize,
}

impl Hops {
    /// `costs` is one row, or as many as `landings`.
    pub fn new(nodes: usize, slides: Arc<[bool]>, landings: Vec<Node>, costs: Vec<Level>) -> Self {
        debug_assert_eq!(landings.len(), nodes * slides.len());
        debug_assert!([slides.len(), landings.len()].contains(&costs.len()));
        let cost_stride = if costs.len() == slides.len() { 0 } else { slides.len() };
        Self {
            nodes,
            most_kinds: slides.len(),
            slides,
            landings,
            costs,
            cost_stride,
            link_starts: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Sets the links. Each comes with the node that it leaves, whose links keep their order.
    pub fn with_links(mut self, links: &[(Node, Link)]) -> Self {
        if links.is_empty() {
            return self;
        }
        // A counting sort, from the back, which leaves each node's end at its start.
        self.link_starts = vec![0; self.nodes + 1];
        links.iter().for_each(|&(from, _)| self.link_starts[from as usize] += 1);
        self.most_kinds = self.degree() + self.link_starts.iter().copied().max().unwrap_or(0) as usize;
        (0..self.nodes).for_each(|node| self.link_starts[node + 1] += self.link_starts[node]);
        self.links = vec![Link::default(); links.len()];
        for &(from, link) in links.iter().rev() {
            self.link_starts[from as usize] -= 1;
            self.links[self.link_starts[from as usize] as usize] = link;
        }
        self
    }

    pub fn len(&self) -> usize {
        self.nodes
    }

    pub fn nodes(&self) -> Range<Node> {
        0..self.nodes as Node
    }

    /// The length of a row.
    #[inline(always)]
    pub fn degree(&self) -> usize {
        self.slides.len()
    }

    #[inline(always)]
    pub fn slides(&self, kind: usize) -> bool {
        self.slides.get(kind) == Some(&true)
    }

    pub fn has_slides(&self) -> bool {
        self.slides.contains(&true)
    }

    #[inline(always)]
    pub fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    #[inline(always)]
    pub fn row(&self, node: Node) -> &[Node] {
        &self.landings[node as usize * self.degree()..][..self.degree()]
    }

    #[inline(always)]
    pub fn row_costs(&self, node: Node) -> &[Level] {
        &self.costs[node as usize * self.cost_stride..][..self.degree()]
    }

    /// The costs of a row, if they are the same for every node.
    pub fn shared_costs(&self) -> Option<&[Level]> {
        (self.cost_stride == 0).then_some(&self.costs)
    }

    #[inline(always)]
    pub fn links(&self, node: Node) -> &[Link] {
        match self.link_starts.get(node as usize..node as usize + 2) {
            Some(&[start, end]) => &self.links[start as usize..end as usize],
            _ => &[],
        }
    }

    /// One hop of each kind, legal or not.
    #[inline(always)]
    pub fn all(&self, node: Node) -> impl Iterator<Item = Link> {
        let row = self.row(node).iter().zip(self.row_costs(node));
        row.map(|(&node, &cost)| Link { node, cost }).chain(self.links(node).iter().copied())
    }

    #[inline(always)]
    pub fn hop(&self, node: Node, kind: usize) -> Link {
        match kind.checked_sub(self.degree()) {
            None => Link { node: self.row(node)[kind], cost: self.row_costs(node)[kind] },
            Some(link) => self.links(node)[link],
        }
    }

    /// The moves that start at `start`, in priority order. A slide costs what its last hop does.
    #[inline]
    pub fn edges(&self, start: Node) -> impl Iterator<Item = Edge> {
        self.edges_while(start, |_, _| true)
    }

    /// Visits a node's edges, with each slide cut short before the first node and kind that `admits` refuses.
    #[inline]
    pub fn edges_while(
        &self,
        start: Node,
        admits: impl Fn(Node, usize) -> bool,
    ) -> impl Iterator<Item = Edge> {
        let kinds = self.degree() + self.links(start).len();
        let mut kind = 0;
        let mut hops = 0;
        let mut at = start;
        std::iter::from_fn(move || {
            while kind < kinds {
                let Link { node, cost } = self.hop(at, kind);
                let edge = (node != at && (!self.slides(kind) || admits(node, kind))).then_some(Edge {
                    node,
                    kind,
                    hops: hops + 1,
                    cost,
                });
                // On a wrapped board a slide ends where it began.
                (kind, hops, at) = match edge {
                    Some(_) if self.slides(kind) && node != start => (kind, hops + 1, node),
                    _ => (kind + 1, 0, start),
                };
                if edge.is_some() {
                    return edge;
                }
            }
            None
        })
    }

    /// The cost of every hop. Where all nodes share a row, that is given once, legal or not.
    pub fn costs(&self) -> impl Iterator<Item = Level> {
        let legal = |node: Node| {
            let hops = self.all(node).skip(if self.cost_stride == 0 { self.degree() } else { 0 });
            hops.filter(move |hop| hop.node != node).map(|hop| hop.cost)
        };
        let varying =
            self.nodes().take(if self.cost_stride > 0 || self.has_links() { self.nodes } else { 0 });
        self.shared_costs().into_iter().flatten().copied().chain(varying.flat_map(legal))
    }

    pub(super) fn map_costs(&mut self, new: impl Fn(Level) -> Level) {
        let links = self.links.iter_mut().map(|link| &mut link.cost);
        self.costs.iter_mut().chain(links).for_each(|cost| *cost = new(*cost));
    }

    /// The hops of `nodes`, in that order. A hop to a node that has no new `number` becomes illegal.
    pub(super) fn inside(&self, nodes: &[Node], number: impl Fn(Node) -> Option<Node>) -> Self {
        let (mut landings, mut links) = (Vec::with_capacity(nodes.len() * self.degree()), Vec::new());
        for (new, &old) in (0..).zip(nodes) {
            landings.extend(self.row(old).iter().map(|&to| number(to).unwrap_or(new)));
            let renumbered =
                |link: &Link| Some((new, Link { node: number(link.node).filter(|&to| to != new)?, ..*link }));
            links.extend(self.links(old).iter().filter_map(renumbered));
        }
        Self::new(nodes.len(), self.slides.clone(), landings, self.costs_of(nodes)).with_links(&links)
    }

    fn costs_of(&self, nodes: &[Node]) -> Vec<Level> {
        match self.shared_costs() {
            Some(shared) => shared.to_vec(),
            None => nodes.iter().flat_map(|&old| self.row_costs(old)).copied().collect(),
        }
    }

    /// The hops of `nodes`, in that order, under their new `numbers`.
    pub(super) fn of(&self, nodes: &[Node], numbers: &[Node]) -> Self {
        let degree = self.degree();
        let mut landings = vec![0; nodes.len() * degree];
        let runs = nodes.chunks(RUN).zip(landings.chunks_mut(RUN * degree.max(1)));
        map_each(runs.collect(), |(nodes, landings)| {
            for (&old, row) in nodes.iter().zip(landings.chunks_exact_mut(degree)) {
                row.iter_mut().zip(self.row(old)).for_each(|(landing, &to)| *landing = numbers[to as usize]);
            }
        });

        let mut links = Vec::new();
        for (new, &old) in (0..).zip(nodes).take_while(|_| self.has_links()) {
            let renumbered = |link: &Link| (new, Link { node: numbers[link.node as usize], ..*link });
            links.extend(self.links(old).iter().map(renumbered));
        }
        Self::new(nodes.len(), self.slides.clone(), landings, self.costs_of(nodes)).with_links(&links)
    }
}
