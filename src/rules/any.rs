//! Rules of any kind.

use std::fmt;

use super::edge_list::EdgeList;
use super::edges::Edges;
use super::origin::Origin;
use super::ruleset::Rules;

/// What a table can be built from.
///
/// ```
/// use tablewalk::{AnyRules, Board, EdgeList, Piece, Rules};
///
/// let board = AnyRules::from(Rules::new(Board::open(8, 8)?, Piece::named("king")?));
/// let graph = AnyRules::from(EdgeList::new(2, [(0, 1, 5.into())])?);
/// assert!(board.as_board().is_some() && graph.as_graph().is_some());
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "both are small beside what they own")]
pub enum AnyRules {
    /// A piece on a board.
    Board(Rules),
    /// A graph.
    Graph(EdgeList),
}

impl AnyRules {
    /// The rules, if they are a board's.
    pub fn as_board(&self) -> Option<&Rules> {
        if let Self::Board(rules) = self { Some(rules) } else { None }
    }

    /// The map that a board was made from, for a large piece or in cells.
    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.as_board()?.board().origin.as_deref()
    }

    /// A graph's edges, or a board's if it has any.
    pub(crate) fn edges(&self) -> Option<&Edges> {
        match self {
            Self::Board(rules) => rules.edges.as_ref(),
            Self::Graph(graph) => Some(&graph.edges),
        }
    }

    /// The graph, if it is one.
    pub fn as_graph(&self) -> Option<&EdgeList> {
        if let Self::Graph(graph) = self { Some(graph) } else { None }
    }
}

/// A few words: `knight on 8 x 8`, or `graph metro, 24 nodes`.
impl fmt::Display for AnyRules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |name: &str| if name.is_empty() { String::new() } else { format!("{name}, ") };
        match self {
            Self::Board(rules) => {
                let board = rules.board();
                let piece = rules.piece().name();
                write!(out, "{piece} on {}{}", named(board.name()), board.topology())
            }
            Self::Graph(graph) => write!(out, "graph {}{} nodes", named(graph.name()), graph.nodes()),
        }
    }
}

impl From<Rules> for AnyRules {
    fn from(rules: Rules) -> Self {
        Self::Board(rules)
    }
}

impl From<EdgeList> for AnyRules {
    fn from(graph: EdgeList) -> Self {
        Self::Graph(graph)
    }
}
