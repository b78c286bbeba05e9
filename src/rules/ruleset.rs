//! A board and a piece together.

use super::edges::Edges;
use super::{Board, Piece, Square, Topology, Weights, Wrap};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::limits;

/// Everything that defines a table: a board, a piece, whether the sides are joined, and any weights and edges.
///
/// ```
/// use tablewalk::{Board, Piece, Rules, Wrap};
///
/// let torus = Rules::new(Board::open(8, 8)?, Piece::named("knight")?).with_wrap(Wrap::Both);
/// assert_eq!(torus.piece().moves().len(), 8);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) board: Board,
    piece: Piece,
    wrap: Wrap,
    pub(crate) weights: Option<Weights>,
    pub(crate) edges: Option<Edges>,
}

impl Rules {
    /// The rules for `piece` on `board`.
    pub fn new(board: Board, piece: Piece) -> Self {
        Self { board, piece, wrap: Wrap::None, weights: None, edges: None }
    }

    /// Joins edges of the board, so that leaving by one enters by the opposite one.
    #[must_use]
    pub fn with_wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// Gives each step its cost. Fails if the weights do not fit the board or the piece.
    pub fn with_weights(mut self, weights: Weights) -> Result<Self> {
        weights.check(&self.board, &self.piece)?;
        self.weights = Some(weights);
        Ok(self)
    }

    /// Changes single steps, in place of any earlier edges. Each edge is one-way.
    ///
    /// If a leap of the piece joins its two squares, it sets that step's cost, and `None` forbids the step.
    /// Otherwise it is a **link**: a stair, a lift, a portal. A link keeps the heading. Links come after
    /// the piece's moves in priority, in this order. Of edges between the same squares, the cheapest counts.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Piece, Rules};
    ///
    /// let rules = Rules::new(Board::open(9, 9)?, Piece::named("grid4")?);
    /// let table = Builder::new().to_table(&rules.with_edges([((0, 1), (8, 8), Some(3.into()))])?)?;
    /// assert_eq!(table.route((0, 0), (8, 8))?.expect("reachable").to_string(), "R to:8,8");
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn with_edges<S: Into<Square>>(
        mut self,
        edges: impl IntoIterator<Item = (S, S, Option<Cost>)>,
    ) -> Result<Self> {
        let label = |square: Square| self.board.check(square).map(|()| self.board.index(square) as u32);
        let row = |(index, (from, to, cost)): (usize, (S, S, _))| {
            limits::EDGES.check(index as u64 + 1)?;
            let label = |square: S| label(square.into()).map_err(Error::in_list("edges", index));
            Ok((label(from)?, label(to)?, cost))
        };
        let rows: Vec<_> = edges.into_iter().enumerate().map(row).collect::<Result<_>>()?;
        self.edges = (!rows.is_empty()).then(|| Edges::new(self.board.area(), rows)).transpose()?;
        Ok(self)
    }

    /// The weights, if there are any.
    pub fn weights(&self) -> Option<&Weights> {
        self.weights.as_ref()
    }

    /// The edges that count, by their starts in row-major order.
    pub fn edges(&self) -> impl Iterator<Item = (Square, Square, Option<Cost>)> {
        let topology = self.topology();
        self.edges
            .iter()
            .flat_map(Edges::rows)
            .map(move |(from, to, cost)| (topology.square(from), topology.square(to), cost))
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    #[inline(always)]
    pub(crate) fn topology(&self) -> Topology {
        Topology { wrap: self.wrap, ..self.board.topology() }
    }
}
