//! A board's outline, and how its squares are counted.

use super::{Hex, Square};
use crate::error::{Error, Result};

/// Which edges of a board are joined.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules, Wrap};
///
/// let ring = Rules::new(Board::open(1, 9)?, Piece::named("grid4")?).with_wrap(Wrap::Horizontal);
/// assert_eq!(Builder::new().to_table(&ring)?.distance((0, 0), (0, 8))?, Some(1.into()));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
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

impl std::str::FromStr for Wrap {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        crate::text::variant("wrap", text)
    }
}

/// Floors lie one under another, so that a square's row counts those of all earlier floors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Topology {
    /// Of all floors together.
    pub rows: u32,
    pub cols: u32,
    /// 0 where squares are named with no floor.
    pub floors: u32,
    pub hex: Option<Hex>,
    pub wrap: Wrap,
}

impl Topology {
    /// Whether it is one sheet of squares.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.floors == 0 && self.hex.is_none()
    }

    #[inline]
    pub fn joins(self, edges: Wrap) -> bool {
        self.wrap == edges || self.wrap == Wrap::Both
    }

    #[inline]
    pub fn floor_rows(self) -> u32 {
        self.rows.checked_div(self.floors).unwrap_or(self.rows)
    }

    /// Any floors, the rows of one, and the columns.
    pub fn sides(self) -> Vec<u32> {
        [self.floors, self.floor_rows(), self.cols][usize::from(self.floors == 0)..].into()
    }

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

    /// The square of one floor that is nearest to a row and a column, and whether it is they.
    pub fn nearest_to(self, (row, col): (f64, f64)) -> (Square, bool) {
        let square =
            Square { row: (row as u32).min(self.floor_rows() - 1), col: (col as u32).min(self.cols - 1) };
        (square, (f64::from(square.row), f64::from(square.col)) == (row, col))
    }

    /// Refuses a square that is off the board.
    #[inline(always)]
    pub fn check(self, square: Square) -> Result<()> {
        if self.contains(square) { Ok(()) } else { Err(self.off_board(self.floor_of(square))) }
    }

    /// A square's floor, if there are floors, and where it is on that.
    #[inline]
    pub fn floor_of(self, square: Square) -> (Option<u32>, Square) {
        if self.floors == 0 {
            return (None, square);
        }
        let rows = self.floor_rows();
        (Some(square.row / rows), Square { row: square.row % rows, ..square })
    }

    /// The reverse of `floor_of`. It refuses what is off the board.
    pub fn on_floor(self, floor: Option<u32>, square: Square) -> Result<Square> {
        let refuse = |text: String, problem| Err(Error::invalid("square", &text, problem));
        match floor {
            None if self.floors == 0 => self.check(square).map(|()| square),
            None => {
                refuse(square.to_string(), "this board has floors; give the floor, the row and the column")
            }
            Some(floor) if self.floors == 0 => refuse(
                format!("{floor},{square}"),
                "this board has no floors; give just the row and the column",
            ),
            Some(floor)
                if floor < self.floors && square.row < self.floor_rows() && square.col < self.cols =>
            {
                Ok(Square { row: floor * self.floor_rows() + square.row, ..square })
            }
            Some(_) => Err(self.off_board((floor, square))),
        }
    }

    /// `ROW,COL`, or `FLOOR,ROW,COL`.
    pub fn name(self, square: Square) -> String {
        let (floor, square) = self.floor_of(square);
        floor.map_or_else(|| square.to_string(), |floor| format!("{floor},{square}"))
    }

    #[cold]
    pub fn wall(self, square: Square) -> Error {
        let (floor, Square { row, col }) = self.floor_of(square);
        Error::Wall { row, col, floor, lacks_room: false }
    }

    #[cold]
    pub fn off_board(self, (floor, Square { row, col }): (Option<u32>, Square)) -> Error {
        let floors = floor.map(|_| self.floors);
        Error::OffBoard { row, col, rows: self.floor_rows(), cols: self.cols, floor, floors }
    }
}

/// `8 x 12`, or `3 x 8 x 12`.
impl std::fmt::Display for Topology {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&Vec::from_iter(self.sides().iter().map(u32::to_string)).join(" x "))
    }
}
