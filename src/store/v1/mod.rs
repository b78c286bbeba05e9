//! Version 1, for readers that were written from its description.

mod encode;
mod tiles;
mod writer;

use super::Version;
use crate::rules::AnyRules;

pub(super) use encode::EncodedTiles;
pub(super) use writer::{Writer, front};

pub(super) const VERSION: Version = Version {
    number: 1,
    refusal: AnyRules::addition,
    keeps_ties: true,
    has_blocks: false,
    group_sites: None,
    batches_ahead: 4,
    writer_bytes: 0,
};

impl AnyRules {
    /// What these rules have beyond a plain piece on a board, if anything.
    pub(crate) fn addition(&self) -> Option<&'static str> {
        match self {
            Self::Graph(_) => Some("a graph"),
            Self::Board(rules) if rules.piece().has_headings() => Some("headings"),
            Self::Board(rules) if rules.board().floors().is_some() => Some("floors"),
            Self::Board(rules) if rules.board().hex().is_some() => Some("hexagons"),
            Self::Board(rules) if !rules.board().water.is_empty() => Some("water"),
            Self::Board(rules) => {
                rules.weights.as_ref().map(|_| "weights").or(rules.edges.as_ref().map(|_| "edges"))
            }
        }
    }
}
