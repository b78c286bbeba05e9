//! How hexagons lie in rows and columns.

use super::{Move, Piece};

/// Which rows of a board of hexagons are pushed right, or which columns down, counting from 0.
///
/// Squares keep their rows and columns. A move's offset is axial: where rows are pushed, `(1, 0)` is south-east
/// from every square, and where columns are, `(0, 1)` is.
///
/// ```
/// use tablewalk::{Board, Builder, Hex, Rules};
///
/// let rules = Rules::new(Board::open(5, 5)?.with_hex(Hex::OddR), Hex::OddR.piece());
/// let table = Builder::new().to_table(&rules)?;
/// assert_eq!(table.route((0, 0), (2, 2))?.expect("reachable").to_string(), "E SE SE");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Hex {
    /// Odd rows are pushed right.
    OddR,
    /// Even rows are.
    EvenR,
    /// Odd columns are pushed down.
    OddQ,
    /// Even columns are.
    EvenQ,
}

impl std::str::FromStr for Hex {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        crate::text::variant("layout of hexagons", text)
    }
}

impl Hex {
    /// Whether it is rows that are pushed, so that the hexagons stand on a point.
    #[doc(hidden)]
    pub fn pushes_rows(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    /// Whether the row, or the column, with this number is pushed.
    #[doc(hidden)]
    pub fn pushes(self, line: u32) -> bool {
        line.is_multiple_of(2) == matches!(self, Self::EvenR | Self::EvenQ)
    }

    /// The piece `hex`, which steps to the six neighbours, clockwise from the top.
    pub fn piece(self) -> Piece {
        let steps = match self.pushes_rows() {
            true => [("NE", -1, 1), ("E", 0, 1), ("SE", 1, 0), ("SW", 1, -1), ("W", 0, -1), ("NW", -1, 0)],
            false => [("N", -1, 0), ("NE", -1, 1), ("SE", 0, 1), ("S", 1, 0), ("SW", 1, -1), ("NW", 0, -1)],
        };
        Piece::unchecked("hex", steps.map(|(name, rows, cols)| Move::leap(rows, cols).named(name)).into())
    }
}
