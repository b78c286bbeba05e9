//! Rules of any kind, as builds and searches see them.

use super::numbering::Numbering;
use super::outline::{BoardOutline, GraphOutline, Outline};

use super::{board, network};

use crate::error::Result;
use crate::graph::Graph;
use crate::rules::{AnyRules, Marker, Names};

impl AnyRules {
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
                is_undirected: list.is_undirected,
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
