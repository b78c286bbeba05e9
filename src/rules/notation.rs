//! The ways to write the squares and poses of one board.

use super::board::Board;
use super::frame::Frame;
use super::pose::Pose;
use super::square::Marker;
use super::square::{FORMS, Square, file_and_rank};
use super::topology::Topology;
use crate::error::{Error, Result};
use crate::text::{values, whole_number};

/// What some values start with, if they have its form, and the values after it.
pub(crate) type Taken<'v, T> = Option<(Result<T>, &'v [&'v str])>;

/// How the squares of one board are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notation<'a> {
    pub(crate) topology: Topology,
    /// Whether the column comes before the row.
    pub xy: bool,
    pub(crate) markers: &'a [Marker],
    /// With a frame, columns named x and y hold points in it.
    pub(crate) frame: Option<Frame>,
}

impl<'a> Notation<'a> {
    /// With the row first, and the board's own markers.
    pub fn of(board: &'a Board) -> Self {
        Self { topology: board.topology(), xy: false, markers: board.markers(), frame: board.frame }
    }

    /// For a board that may be in metres.
    #[must_use]
    pub fn in_frame(self, frame: Option<Frame>) -> Self {
        Self { frame, ..self }
    }

    /// The names of a square's numbers, in order. With a frame, `x` and `y` would be read back as a point.
    pub fn axes(self) -> impl Iterator<Item = &'static str> + Clone {
        let flat = match (self.xy, self.frame) {
            (false, _) => ["row", "col"],
            (true, None) => ["x", "y"],
            (true, Some(_)) => ["col", "row"],
        };
        self.has_floors().then_some("floor").into_iter().chain(flat)
    }

    /// Whether a square starts with its floor.
    #[inline]
    pub fn has_floors(self) -> bool {
        self.topology.floors > 0
    }

    /// Reads a marker, or any floor and then a pair of numbers or an algebraic square; and then any heading.
    pub fn pose(self, text: &str) -> Result<Pose> {
        let values: Vec<&str> = values(text).take(5).collect();
        let malformed = || {
            let is_symbol =
                matches!(values[..], [only] if only.chars().count() == 1 && whole_number(only).is_none());
            let cause = if is_symbol { "it does not stand exactly once on the map; " } else { "" };
            Error::invalid(
                "square",
                text,
                format!("{cause}{}", if self.has_floors() { ON_FLOORS } else { FORMS }),
            )
        };
        let (square, rest) = self.take(&values).ok_or_else(malformed)?;
        let heading = match rest {
            [] => None,
            [word] if whole_number(word).is_none() => Some(word.parse()?),
            _ => return Err(malformed()),
        };
        Ok(Pose { square: square?, heading })
    }

    /// Reads a square that must have no heading.
    pub fn parse(self, text: &str) -> Result<Square> {
        let Pose { square, heading: None } = self.pose(text)? else {
            return Err(Error::invalid("square", text, NO_HEADING));
        };
        Ok(square)
    }

    /// The square that some values start with, if they start like one, and the values after it.
    pub(crate) fn take<'v>(self, values: &'v [&'v str]) -> Taken<'v, Square> {
        let marked = |name: &str| self.markers.iter().find(|(symbol, _)| name.chars().eq([*symbol]));
        let (floor, values) = match values {
            [name, rest @ ..] if let Some(&(_, square)) = marked(name) => return Some((Ok(square), rest)),
            [floor, rest @ ..] if self.has_floors() => (Some(whole_number(floor)?), rest),
            _ => (None, values),
        };
        let (square, rest) = match values {
            [name, rest @ ..] if file_and_rank(name).is_some() => {
                (Square::algebraic(name, self.topology.floor_rows()), rest)
            }
            [first, second, rest @ ..] => {
                (Ok(self.square(whole_number(first)?, whole_number(second)?)), rest)
            }
            _ => return None,
        };
        Some((
            if floor.is_some() {
                square.and_then(|square| self.topology.on_floor(floor, square))
            } else {
                square
            },
            rest,
        ))
    }

    /// The square that two numbers name.
    #[inline]
    pub fn square(self, first: u32, second: u32) -> Square {
        if self.xy { (second, first).into() } else { (first, second).into() }
    }

    /// A square's numbers, in the order in which they are written.
    #[inline]
    pub fn numbers(self, square: Square) -> impl Iterator<Item = u32> + use<> {
        let (floor, Square { row, col }) = self.topology.floor_of(square);
        floor.into_iter().chain(if self.xy { [col, row] } else { [row, col] })
    }

    /// A square or a pose as text.
    pub fn text(self, pose: impl Into<Pose>) -> String {
        let Pose { square, heading } = pose.into();
        let numbers = self.numbers(square).map(|number| number.to_string());
        Vec::from_iter(numbers.chain(heading.map(|heading| heading.to_string()))).join(",")
    }
}

const ON_FLOORS: &str = "write a floor, a row and a column, each from 0, such as 1,6,4";

pub(crate) const NO_HEADING: &str =
    "only the start of one path has a heading, as a goal is reached in any; leave it out";
