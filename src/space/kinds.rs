//! Rules of any kind, as builds and searches see them.

use super::board;
use super::outline::{BoardOutline, Outline};
use crate::error::Result;
use crate::graph::Graph;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Space<'a> {
    Board(&'a Rules),
}

impl Space<'_> {
    /// The graph of all sites, by rising label. It is refused if memory cannot hold `copies` of it.
    pub fn graph(self, copies: u64) -> Result<Graph> {
        crate::memory::check(copies * self.graph_bytes())?;
        match self {
            Self::Board(rules) => board::graph(rules),
        }
    }

    pub fn outline(self) -> Outline {
        match self {
            Self::Board(rules) => Outline::Board(BoardOutline::of(rules)),
        }
    }

    /// The number of sites: open squares.
    pub fn sites(self) -> usize {
        match self {
            Self::Board(rules) => rules.board().open_count(),
        }
    }

    /// Ordered pairs of sites.
    pub fn pairs(self) -> u64 {
        (self.sites() as u64).pow(2)
    }

    pub fn has_slides(self) -> bool {
        match self {
            Self::Board(rules) => rules.piece().moves().iter().any(|each| each.slides()),
        }
    }

    /// Somewhat more than the worst tables seen: those of long leapers, and of finely varied terrain.
    pub fn worst_case_bytes(self) -> f64 {
        let Self::Board(rules) = self;
        let is_plain = rules.board().entries.is_empty()
            && rules.piece().moves().iter().all(|each| each.cost == 1.into());
        self.pairs() as f64 * if is_plain { 0.25 } else { 1.0 } + 80.0 * rules.board().area() as f64
    }

    /// Roughly the memory that the graph takes, with one search of it.
    pub fn graph_bytes(self) -> u64 {
        match self {
            Self::Board(rules) => board::graph_bytes(rules),
        }
    }
}
