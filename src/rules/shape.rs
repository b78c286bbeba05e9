//! A board's outline, and following an offset within it.

use super::Square;
use crate::error::{Error, Result};
use crate::text::named_variants;

/// Which edges of a board are joined.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules, Wrap};
///
/// let ring = Rules::new(Board::open(1, 9)?, Piece::named("grid4")?).with_wrap(Wrap::Horizontal);
/// assert_eq!(Builder::new().to_table(&ring)?.distance((0, 0), (0, 8))?, Some(1.into()));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// A move may not leave the board.
    #[default]
    None,
    /// Left and right are joined.
    Horizontal,
    /// Top and bottom are joined.
    Vertical,
    /// Both: a torus.
    Both,
}

named_variants!(Wrap, "wrap": None "none", Horizontal "horizontal", Vertical "vertical", Both "both");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub rows: u32,
    pub cols: u32,
    pub wrap: Wrap,
}

impl Shape {
    /// Every square, in row-major order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Square { row, col }))
    }

    /// A square's place in row-major order.
    #[inline(always)]
    pub fn index(self, square: Square) -> u64 {
        u64::from(square.row) * u64::from(self.cols) + u64::from(square.col)
    }

    /// The reverse of `index`.
    #[inline]
    pub fn square(self, label: u32) -> Square {
        Square { row: label / self.cols, col: label % self.cols }
    }

    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.col < self.cols
    }

    /// Refuses a square that is off the board.
    #[inline(always)]
    pub fn check(self, square: Square) -> Result<()> {
        let Self { rows, cols, .. } = self;
        let Square { row, col } = square;
        if self.contains(square) { Ok(()) } else { Err(Error::OffBoard { row, col, rows, cols }) }
    }

    /// The square `offset` away, or `None` past an edge that is not joined.
    #[inline(always)]
    pub fn shift(self, from: Square, offset: (i32, i32)) -> Option<Square> {
        let (row, col) = (from.row.wrapping_add_signed(offset.0), from.col.wrapping_add_signed(offset.1));
        if self.contains(Square { row, col }) {
            return Some(Square { row, col });
        }
        self.wrap_around(row, col)
    }

    #[cold]
    fn wrap_around(self, row: u32, col: u32) -> Option<Square> {
        let around = |at: u32, side: u32, joined: Wrap| {
            let allowed = at < side || self.wrap == joined || self.wrap == Wrap::Both;
            allowed.then(|| at.cast_signed().rem_euclid(side.cast_signed()).cast_unsigned())
        };
        Some(Square {
            row: around(row, self.rows, Wrap::Vertical)?,
            col: around(col, self.cols, Wrap::Horizontal)?,
        })
    }
}
