//! Rules of any kind, as builds and searches see them.

use super::numbering::Numbering;
use super::outline::{BoardOutline, GraphOutline, Outline};
use super::{board, network};
use crate::error::Result;
use crate::graph::Graph;
use crate::rules::{AnyRules, Marker, Names};

impl AnyRules {
    /// The graph of all sites, by rising label. It is refused if memory cannot hold `copies` of it.
    pub(crate) fn graph(&self, copies: u64) -> Result<Graph> {
        crate::memory::check(copies * self.graph_bytes())?;
        match self {
            Self::Board(rules) => board::graph(rules),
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

    pub(crate) fn numbering(&self) -> Numbering {
        match self {
            Self::Board(rules) => Numbering::of_board(rules.shape(), rules.piece()),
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
