//! A board and a piece together.

use super::{Board, Corners, Move, Piece, Shape, Square, Wrap};

/// Everything that defines a table: a board, a piece, and whether the edges are joined.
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
    board: Board,
    piece: Piece,
    wrap: Wrap,
}

impl Rules {
    /// The rules for `piece` on `board`.
    pub fn new(board: Board, piece: Piece) -> Self {
        Self { board, piece, wrap: Wrap::None }
    }

    /// Joins edges of the board, so that leaving by one enters by the opposite one.
    #[must_use]
    pub fn with_wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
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

    pub(crate) fn shape(&self) -> Shape {
        Shape { wrap: self.wrap, ..self.board.shape() }
    }

    /// Where one hop of a move lands, if it is legal. A slide is a run of hops.
    #[inline]
    pub(crate) fn hop(&self, from: Square, hop: &Move) -> Option<Square> {
        let shape = self.shape();
        let to = shape.shift(from, hop.offset)?;
        if self.board.walls.is_empty() {
            return Some(to);
        }
        let wall_at = |offset| shape.shift(from, offset).is_some_and(|square| self.board.is_wall(square));
        let (rows, cols) = hop.offset;
        let squeezed = (rows.abs(), cols.abs()) == (1, 1)
            && match self.piece.corners() {
                Corners::Never => wall_at((rows, 0)) || wall_at((0, cols)),
                Corners::OneSide => wall_at((rows, 0)) && wall_at((0, cols)),
                Corners::Always => false,
            };
        let blocked = self.board.is_wall(to) || squeezed || hop.blockers.iter().copied().any(wall_at);
        (!blocked).then_some(to)
    }
}
