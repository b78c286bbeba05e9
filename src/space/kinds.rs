//! Rules of any kind, as builds and searches see them.

use super::numbering::Numbering;
use super::outline::{BoardOutline, GraphOutline, Outline};
use super::stepper::{self, Hop};
use super::{board, network};
use crate::cost::Cost;
use crate::error::Result;
use crate::graph::Graph;
use crate::rules::{AnyRules, Marker, Names};

impl AnyRules {
    /// Each legal hop from these sites after the state that it leaves, in priority order; and the unit of their costs.
    /// It takes time for these sites alone.
    pub(crate) fn hops_from(&self, labels: &[u32]) -> Result<(Cost, Vec<(u32, Hop)>)> {
        let edges = match self {
            Self::Board(rules) => return stepper::hops_from(rules, labels),
            Self::Graph(list) => &list.edges,
        };
        let of_node = |&from: &u32| {
            let hop = move |(kind, edge)| {
                Some((from, Hop { state: edges.ends[edge], kind, cost: edges.costs.multiple(edge)? }))
            };
            (0..).zip(edges.of(from)).filter_map(hop)
        };
        Ok((edges.costs.unit, labels.iter().flat_map(of_node).collect()))
    }

    /// These labels, and all from which a leap might depend on one of them, with repeats.
    pub(crate) fn labels_around(&self, labels: impl Iterator<Item = u32>) -> Vec<u32> {
        let Self::Board(rules) = self else { return labels.collect() };
        let by_pose = rules.piece().moves_by_pose();
        labels.flat_map(|label| stepper::squares_around(rules, label, &by_pose)).collect()
    }

    /// Whether a label below the count of goals is an open square's or a node's.
    #[inline]
    pub(crate) fn has_site(&self, label: u32) -> bool {
        self.as_board().is_none_or(|rules| rules.board().walls.get(label as usize) != Some(&true))
    }

    /// The graph of all sites, by rising label. It is refused if memory cannot hold it.
    pub(crate) fn graph(&self) -> Result<Graph> {
        self.graph_in_runs(1, usize::MAX)
    }

    /// The graph, if memory holds `copies` of it. Each `run` of sites may go to another thread.
    pub(crate) fn graph_in_runs(&self, copies: u64, run: usize) -> Result<Graph> {
        crate::memory::check(copies * self.graph_bytes())?;
        match self {
            Self::Board(rules) => board::graph(rules, run),
            Self::Graph(list) => network::graph(list),
        }
    }

    pub(crate) fn outline(&self) -> Outline {
        match self {
            Self::Board(rules) => Outline::Board(BoardOutline::of(rules)),
            Self::Graph(list) => Outline::Graph(GraphOutline {
                name: list.name.clone(),
                nodes: list.nodes(),
                edges: list.edges.ends.len() as u32,
                first_number: if let Names::From(first) = list.names { Some(first) } else { None },
            }),
        }
    }

    /// How their table numbers its states and goals.
    pub fn numbering(&self) -> Numbering {
        match self {
            Self::Board(rules) => Numbering::of_board(rules.topology(), rules.piece()),
            Self::Graph(list) => Numbering::of_graph(list.nodes()),
        }
    }

    /// The number of sites: open squares, or nodes.
    pub(crate) fn sites(&self) -> usize {
        match self {
            Self::Board(rules) => rules.board().open_count(),
            Self::Graph(list) => list.nodes() as usize,
        }
    }

    pub(crate) fn markers(&self) -> &[Marker] {
        if let Self::Board(rules) = self { rules.board().markers() } else { &[] }
    }

    /// Roughly the memory that the graph takes, with one search of it.
    pub(crate) fn graph_bytes(&self) -> u64 {
        match self {
            Self::Board(rules) => board::graph_bytes(rules),
            Self::Graph(list) => network::graph_bytes(list),
        }
    }
}
