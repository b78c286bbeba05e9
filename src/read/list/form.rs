//! What the lines of a list hold.

use crate::cost::{Cost, Rounding};
use crate::error::Result;

/// What each line of a list holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// One square or node.
    Square,
    /// A start and a goal.
    Pair,
    /// A pair, and perhaps a cost.
    Edge,
    /// One square or node, and what it becomes.
    Change,
}

impl Form {
    pub(super) fn is_single(self) -> bool {
        matches!(self, Self::Square | Self::Change)
    }

    pub(super) fn has_cost(self) -> bool {
        matches!(self, Self::Edge | Self::Change)
    }
}

/// What a square or a node becomes.
pub(in crate::read) enum Change {
    Close,
    Open,
    Cost(Cost),
}

impl Change {
    pub fn of_word(word: &str) -> Option<Self> {
        match &*word.to_lowercase() {
            "wall" | "close" | "closed" => Some(Self::Close),
            "open" => Some(Self::Open),
            _ => None,
        }
    }

    /// A word, or a cost.
    pub fn parse(text: &str, rounding: &mut Rounding) -> Result<Self> {
        Self::of_word(text)
            .map_or_else(|| Ok(rounding.cost_or_none(text)?.map_or(Self::Close, Self::Cost)), Ok)
    }
}
