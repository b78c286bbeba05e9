//! The ways to write the squares and poses of one board.

use super::board::Board;
use super::pose::Pose;
use super::square::{FORMS, Square, file_and_rank};
use crate::error::{Error, Result};
use crate::text::{values, whole_number};

/// A symbol that occurs once on a text map, and its square.
pub type Marker = (char, Square);

/// What some values start with, if they have its form, and the values after it.
pub(crate) type Taken<'v, T> = Option<(Result<T>, &'v [&'v str])>;

/// How the squares of one board are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notation<'a> {
    /// The board's height, which places algebraic ranks.
    pub rows: u32,
    /// Whether the column comes first.
    pub xy: bool,
    /// Symbols that name squares.
    pub markers: &'a [Marker],
}

impl<'a> Notation<'a> {
    pub(crate) fn of(board: &'a Board) -> Self {
        Self { rows: board.rows(), xy: false, markers: board.markers() }
    }

    /// Reads a pair of numbers, an algebraic square, or a marker; and then any heading.
    pub fn pose(self, text: &str) -> Result<Pose> {
        let values: Vec<&str> = values(text).take(4).collect();
        let malformed = || {
            let is_symbol =
                matches!(values[..], [only] if only.chars().count() == 1 && whole_number(only).is_none());
            let cause = if is_symbol { "it does not stand exactly once on the map; " } else { "" };
            Error::invalid("square", text, format!("{cause}{FORMS}"))
        };
        let (square, rest) = self.take(&values).ok_or_else(malformed)?;
        let heading = match rest {
            [] => None,
            [word] if whole_number(word).is_none() => Some(word.parse()?),
            _ => return Err(malformed()),
        };
        Ok(Pose { square: square?, heading })
    }

    /// The same, where a heading has no meaning.
    pub fn parse(self, text: &str) -> Result<Square> {
        let Pose { square, heading: None } = self.pose(text)? else {
            return Err(Error::invalid("square", text, NO_HEADING));
        };
        Ok(square)
    }

    /// The square that some values start with, if they start like one, and the values after it.
    pub(crate) fn take<'v>(self, values: &'v [&'v str]) -> Taken<'v, Square> {
        let marked = |name: &str| self.markers.iter().find(|(symbol, _)| name.chars().eq([*symbol]));
        match values {
            [name, rest @ ..] if file_and_rank(name).is_some() => {
                Some((Square::algebraic(name, self.rows), rest))
            }
            [name, rest @ ..] if let Some(&(_, square)) = marked(name) => Some((Ok(square), rest)),
            [first, second, rest @ ..] => {
                Some((Ok(self.square(whole_number(first)?, whole_number(second)?)), rest))
            }
            _ => None,
        }
    }

    /// The square that two numbers name.
    #[inline]
    pub fn square(self, first: u32, second: u32) -> Square {
        if self.xy { (second, first).into() } else { (first, second).into() }
    }
}

pub(crate) const NO_HEADING: &str =
    "only the start of one path has a heading, as a goal is reached in any; leave it out";
