//! The choice of algorithm, and what each can serve.

use crate::error::{Error, Result};
use crate::graph::Graph;

const FLOYD_WARSHALL_NODES: usize = 2500;

/// How a table is filled. Every algorithm writes the same bytes.
///
/// ```
/// use tablewalk::{Algorithm, Board, Builder, Piece, Rules};
///
/// let rules = Rules::new(Board::open(8, 8)?, Piece::named("knight")?);
/// assert_eq!(Builder::new().algorithm(Algorithm::Bfs).to_bytes(&rules)?, Builder::new().to_bytes(&rules)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Algorithm {
    /// The tile engine: many searches at once. It serves all rules.
    #[default]
    Auto,
    /// One breadth-first search a square. Every step must cost the same.
    Bfs,
    /// One run of Dijkstra's algorithm a square. No step may be negative.
    Dijkstra,
    /// One run of Bellman-Ford a square.
    BellmanFord,
    /// Floyd-Warshall, for up to 2,500 open squares, poses or nodes.
    FloydWarshall,
}

impl Algorithm {
    pub(crate) fn check(self, graph: &Graph) -> Result<()> {
        let (algorithm, reason) = match self {
            Self::Bfs if graph.uniform_step().is_none() => {
                ("bfs", "it needs every step to have the same positive cost")
            }
            Self::Dijkstra if graph.has_negative_steps() => ("dijkstra", "some steps have a negative cost"),
            Self::FloydWarshall if graph.len() > FLOYD_WARSHALL_NODES => (
                "floyd-warshall",
                "its limit is 2500 open squares, poses or nodes, as its time grows with their cube",
            ),
            _ => return Ok(()),
        };
        Err(Error::Unsupported { algorithm, reason })
    }
}
