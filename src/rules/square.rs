//! A square.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text::{values, whole_number};

/// A square of a board, counted from 0 at the top left.
///
/// Wherever a square is asked for, a `(row, column)` pair will do.
///
/// ```
/// use tablewalk::Square;
///
/// assert_eq!(Square::from((6, 4)), Square { row: 6, col: 4 });
/// assert_eq!("6,4".parse::<Square>()?, Square { row: 6, col: 4 });
/// assert_eq!(Square::algebraic("e2", 8)?.to_string(), "6,4");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    /// Rows from the top.
    pub row: u32,
    /// Columns from the left.
    pub col: u32,
}

impl Square {
    /// Reads a chess square on a board of `rows` rows: `a1` is at the bottom left, and `aa` follows `z`.
    pub fn algebraic(text: &str, rows: u32) -> Result<Self> {
        let refuse = |problem: String| Error::invalid("square", text, problem);
        let (col, rank) = file_and_rank(text).ok_or_else(|| refuse(FORMS.into()))?;
        if !(1..=rows).contains(&rank) {
            return Err(refuse(format!("it is off the board, whose ranks are 1 to {rows}")));
        }
        Ok(Self { row: rows - rank, col })
    }
}

pub(crate) const FORMS: &str = "write two whole numbers from 0, such as 6,4, or a chess square such as e2";

pub(crate) fn file_and_rank(text: &str) -> Option<(u32, u32)> {
    let (letters, digits) = text.split_at(text.find(|symbol: char| !symbol.is_ascii_alphabetic())?);
    if !(1..=5).contains(&letters.len()) || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let file =
        letters.bytes().fold(0, |file, letter| file * 26 + u32::from(letter.to_ascii_lowercase() - b'a') + 1);
    Some((file - 1, digits.parse().ok()?))
}

impl From<(u32, u32)> for Square {
    fn from((row, col): (u32, u32)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.row, self.col)
    }
}

impl FromStr for Square {
    type Err = Error;

    /// Reads `ROW,COL`. A chess square needs the board's height, so see [`Square::algebraic`].
    fn from_str(text: &str) -> Result<Self> {
        let numbers: Vec<_> = values(text).map(whole_number).take(3).collect();
        match numbers[..] {
            [Some(row), Some(col)] => Ok(Self { row, col }),
            _ => Err(Error::invalid("square", text, "write two whole numbers from 0, such as 6,4")),
        }
    }
}

/// A symbol that occurs once on a text map, and its square.
pub type Marker = (char, Square);
