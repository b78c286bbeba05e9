//! Which way a piece faces.

use std::fmt;
use std::str::FromStr;

use super::square::Square;
use crate::error::{Error, Result};

/// Where a piece that must turn is facing. North is up. As numbers they run clockwise from east.
///
/// ```
/// use tablewalk::Heading;
///
/// assert_eq!("n".parse::<Heading>()?.turned(1), Heading::East);
/// assert_eq!((Heading::West as u32, Heading::West.to_string()), (2, "W".into()));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heading {
    /// To the right.
    East,
    /// Down.
    South,
    /// To the left.
    West,
    /// Up.
    North,
}

impl Heading {
    /// Each heading, at the place of its number.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The order in which headings win a tie.
    pub(crate) const BY_PRIORITY: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after so many quarter turns clockwise.
    #[must_use]
    pub fn turned(self, quarters: i32) -> Self {
        Self::ALL[(self as i32).wrapping_add(quarters).rem_euclid(4) as usize]
    }

    /// What an offset for a piece that faces north becomes when it faces this way.
    pub(crate) fn rotate(self, (rows, cols): (i32, i32)) -> (i32, i32) {
        match self {
            Self::North => (rows, cols),
            Self::East => (cols, -rows),
            Self::South => (-rows, -cols),
            Self::West => (-cols, rows),
        }
    }

    pub(crate) fn named(text: &str) -> Option<Self> {
        let is_it = |name: &&str| name.eq_ignore_ascii_case(text) || name[..1].eq_ignore_ascii_case(text);
        ["east", "south", "west", "north"].iter().position(is_it).map(|number| Self::ALL[number])
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["E", "S", "W", "N"][*self as usize])
    }
}

impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text.trim()).ok_or_else(|| Error::invalid("heading", text, "write N, E, S or W"))
    }
}

/// Where a path starts: a square, and a heading if the piece has one.
///
/// A square will do for a pose. A piece with headings then takes the best, the first of N, E, S, W in a tie.
///
/// ```
/// use tablewalk::{Board, Builder, Heading, Piece, Pose, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(5, 5)?, Piece::named("robot")?))?;
/// assert_eq!(table.distance((0, 0, Heading::North), (2, 2))?, Some(6.into()));
/// assert_eq!(table.distance((0, 0), (2, 2))?, Some(5.into()));
/// assert_eq!(Pose::from((3, 4, Heading::East)).to_string(), "3,4,E");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pose {
    /// Where the piece stands.
    pub square: Square,
    /// Where it faces.
    pub heading: Option<Heading>,
}

impl<T: Into<Square>> From<T> for Pose {
    #[inline]
    fn from(square: T) -> Self {
        Self { square: square.into(), heading: None }
    }
}

impl From<(u32, u32, Heading)> for Pose {
    #[inline]
    fn from((row, col, heading): (u32, u32, Heading)) -> Self {
        Self { square: Square { row, col }, heading: Some(heading) }
    }
}

impl fmt::Display for Pose {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.square.fmt(out)?;
        self.heading.map_or(Ok(()), |heading| write!(out, ",{heading}"))
    }
}
