//! Rules of any kind, as builds and searches see them.

use super::numbering::Numbering;
use super::outline::{BoardOutline, GraphOutline, Outline};
use super::{board, network};
use crate::error::Result;
use crate::graph::Graph;
use crate::rules::{AnyRules, EdgeList, Marker, Rules};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Space<'a> {
    Board(&'a Rules),
    Graph(&'a EdgeList),
}

impl<'a> Space<'a> {
    pub fn of(rules: &'a AnyRules) -> Self {
        match rules {
            AnyRules::Board(rules) => Self::Board(rules),
            AnyRules::Graph(list) => Self::Graph(list),
        }
    }

    /// The graph of all sites, by rising label. It is refused if memory cannot hold `copies` of it.
    pub fn graph(self, copies: u64) -> Result<Graph> {
        crate::memory::check(copies * self.graph_bytes())?;
        match self {
            Self::Board(rules) => board::graph(rules),
            Self::Graph(list) => network::graph(list),
        }
    }

    pub fn outline(self) -> Outline {
        match self {
            Self::Board(rules) => Outline::Board(BoardOutline::of(rules)),
            Self::Graph(list) => Outline::Graph(GraphOutline::of(list)),
        }
    }

    pub fn numbering(self) -> Numbering {
        match self {
            Self::Board(rules) => Numbering::of_board(rules.shape(), rules.piece()),
            Self::Graph(list) => Numbering::of_graph(list.nodes()),
        }
    }

    /// The number of sites: open squares, or nodes.
    pub fn sites(self) -> usize {
        match self {
            Self::Board(rules) => rules.board().open_count(),
            Self::Graph(list) => list.nodes() as usize,
        }
    }

    /// Ordered pairs of sites.
    pub fn pairs(self) -> u64 {
        (self.sites() as u64).pow(2)
    }

    pub fn has_slides(self) -> bool {
        matches!(self, Self::Board(rules) if rules.piece().moves().iter().any(|each| each.slides()))
    }

    pub fn markers(self) -> &'a [Marker] {
        if let Self::Board(rules) = self { rules.board().markers() } else { &[] }
    }

    /// What these rules have beyond a plain piece on a board, if anything.
    pub fn addition(self) -> Option<&'static str> {
        match self {
            Self::Graph(_) => Some("a graph"),
            Self::Board(rules) if rules.piece().has_headings() => Some("headings"),
            Self::Board(rules) if !rules.board().water.is_empty() => Some("water"),
            Self::Board(rules) => {
                rules.weights.as_ref().map(|_| "weights").or(rules.edges.as_ref().map(|_| "edges"))
            }
        }
    }

    /// Somewhat more than the worst tables seen: those of long leapers, finely varied costs and random graphs.
    pub fn worst_case_bytes(self) -> f64 {
        let bytes_a_pair = match self {
            Self::Graph(_) => 10.0,
            Self::Board(_) if self.addition().is_some() => 4.0,
            Self::Board(rules) if !rules.board().entries.is_empty() => 1.0,
            Self::Board(rules) if rules.piece().moves().iter().any(|each| each.cost != 1.into()) => 1.0,
            Self::Board(_) => 0.25,
        };
        self.pairs() as f64 * bytes_a_pair + 80.0 * f64::from(self.numbering().goals())
    }

    /// Roughly the memory that the graph takes, with one search of it.
    pub fn graph_bytes(self) -> u64 {
        match self {
            Self::Board(rules) => board::graph_bytes(rules),
            Self::Graph(list) => network::graph_bytes(list),
        }
    }
}
