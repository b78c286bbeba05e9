//! One way for a piece to move, and one move as it is played.

use std::fmt;
use std::str::FromStr;

use super::pose::{Heading, Pose};
use super::square::Square;
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::limits;

/// What a [`Step`] along a link is made by.
pub(crate) static LINK: Move = Move {
    name: String::new(),
    floors: 0,
    offset: (0, 0),
    cost: Cost::ZERO,
    slides: false,
    turn: 0,
    blockers: Vec::new(),
};

/// One entry in a piece's list of moves: a leap, or a direction to slide in.
///
/// ```
/// use tablewalk::Move;
///
/// let dive = Move::leap(3, 0).named("dive").costing("2.5".parse()?);
/// assert_eq!(dive, "dive:3,0@2.5".parse()?);
/// assert_eq!(Move::leap(-2, 1).name(), "U2R1");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) name: String,
    pub(crate) floors: i32,
    pub(crate) offset: (i32, i32),
    pub(crate) cost: Cost,
    pub(crate) slides: bool,
    pub(crate) turn: i32,
    pub(crate) blockers: Vec<(i32, i32)>,
}

impl Move {
    /// A jump of so many rows down and columns right, at cost 1.
    pub fn leap(rows: i32, cols: i32) -> Self {
        Self::new((rows, cols), false)
    }

    /// Any number of such hops in a line, as one move at cost 1. It ends before a wall.
    pub fn slide(rows: i32, cols: i32) -> Self {
        Self::new((rows, cols), true)
    }

    pub(crate) fn new(offset: (i32, i32), slides: bool) -> Self {
        let unnamed = Self { offset, cost: Cost::ONE, slides, ..LINK.clone() };
        Self { name: unnamed.default_name(), ..unnamed }
    }

    fn default_name(&self) -> String {
        // A slide's name is followed by its length, so one that goes square by square drops its 1s.
        let bare = self.slides && self.reach() <= 1;
        let part = |amount: i32, back: char, forth: char| {
            let letter = if amount < 0 { back } else { forth };
            match amount.unsigned_abs() {
                0 => String::new(),
                _ if bare => letter.into(),
                size => format!("{letter}{size}"),
            }
        };
        let turn = ["", "CW", "ABOUT", "CCW"][self.turn.rem_euclid(4) as usize];
        part(self.floors, 'B', 'A') + &part(self.offset.0, 'U', 'D') + &part(self.offset.1, 'L', 'R') + turn
    }

    /// A name that was not given follows the change.
    fn changed(mut self, change: impl FnOnce(&mut Self)) -> Self {
        let is_unnamed = self.name == self.default_name();
        change(&mut self);
        if is_unnamed { Self { name: self.default_name(), ..self } } else { self }
    }

    /// Makes each hop go so many floors on as well. A move that has not been named gains `A`, for above, or `B`.
    #[must_use]
    pub fn climbing(self, floors: i32) -> Self {
        self.changed(|this| this.floors = floors)
    }

    /// Renames the move. A name holds no white space.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.name = name.into();
        self
    }

    /// Sets the cost, which is multiplied by the entry cost of the square where the move ends.
    #[must_use]
    pub fn costing(mut self, cost: Cost) -> Self {
        self.cost = cost;
        self
    }

    /// Forbids the move when there is a wall at this offset from its start.
    #[must_use]
    pub fn blocked_by(mut self, rows: i32, cols: i32) -> Self {
        self.blockers.push((rows, cols));
        self
    }

    /// Ends the move with so many quarter turns clockwise, from -1 to 2. It is for a piece
    /// [with headings](crate::Piece::with_headings), and may then leap by (0, 0).
    ///
    /// A move that has not been named gains `CW`, `CCW` or `ABOUT`.
    #[must_use]
    pub fn turning(self, quarters: i32) -> Self {
        self.changed(|this| this.turn = quarters)
    }

    /// The name; for a slide, without a length.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Rows down and columns right, of one hop.
    pub fn offset(&self) -> (i32, i32) {
        self.offset
    }

    /// The floors that one hop climbs.
    pub fn climb(&self) -> i32 {
        self.floors
    }

    /// The most that one hop goes along any axis.
    #[inline]
    pub(crate) fn reach(&self) -> u32 {
        self.floors.unsigned_abs().max(self.offset.0.unsigned_abs()).max(self.offset.1.unsigned_abs())
    }

    /// The cost, before terrain.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Whether the hop may be repeated within one move.
    pub fn slides(&self) -> bool {
        self.slides
    }

    /// The quarter turns clockwise that end the move.
    pub fn turn(&self) -> i32 {
        self.turn
    }

    /// The offsets at which a wall forbids the move.
    pub fn blockers(&self) -> &[(i32, i32)] {
        &self.blockers
    }

    /// The name of this move when it goes `hops` far: `U2R1`, `R5`, or `U2R1x3`.
    pub fn name_for(&self, hops: u32) -> impl fmt::Display {
        fmt::from_fn(move |out| match self.slides {
            false => out.write_str(&self.name),
            true if self.name.ends_with(|last: char| last.is_ascii_digit()) => {
                write!(out, "{}x{hops}", self.name)
            }
            true => write!(out, "{}{hops}", self.name),
        })
    }

    /// The move as it is made by a piece that faces `heading`.
    pub(crate) fn facing(&self, heading: Heading) -> Self {
        let blockers = self.blockers.iter().map(|&offset| heading.rotate(offset)).collect();
        Self { offset: heading.rotate(self.offset), blockers, ..self.clone() }
    }

    pub(crate) fn check(&self, has_headings: bool) -> Result<()> {
        for (rows, cols) in self.blockers.iter().chain([&self.offset, &(self.floors, 0)]) {
            limits::SIDE.check(rows.unsigned_abs().max(cols.unsigned_abs()).into())?;
        }
        let refuse = |problem| Err(Error::invalid("move", &self.name, problem));
        match self.turn {
            0 => {}
            _ if !has_headings => {
                return refuse("it turns, but the piece has no heading; give the piece 4 headings");
            }
            ..=-2 | 3.. => return refuse("a turn is -1, 0, 1 or 2 quarter turns clockwise"),
            _ if self.slides => return refuse("a slide cannot turn; make the turn a move of its own"),
            _ => {}
        }
        if self.reach() == 0 && self.turn == 0 {
            return Err(Error::invalid("move", "0,0", "it goes nowhere; leave it out"));
        }
        limits::BLOCKERS.check(self.blockers.len() as u64)?;
        limits::NAME_BYTES.check(self.name.len() as u64)?;
        if self.name.is_empty()
            || self.name.contains(|symbol: char| symbol.is_whitespace() || symbol.is_control())
        {
            return Err(Error::invalid("move name", &self.name, "use one word, with no control characters"));
        }
        Ok(())
    }
}

impl FromStr for Move {
    type Err = Error;

    /// Reads a leap written `[NAME:][FLOORS,]ROWS,COLS[@COST]`.
    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &mut Rounding::refused())
    }
}

impl Move {
    pub(crate) fn parse(text: &str, rounding: &mut Rounding) -> Result<Self> {
        let malformed =
            || Error::invalid("move", text, "write [NAME:]ROWS,COLS[@COST] with no spaces, as in UL:-2,-1");
        let (name, rest) = text.rsplit_once(':').map_or((None, text), |(name, rest)| (Some(name), rest));
        let mut blockers = rest.split('!');
        let rest = blockers.next().unwrap_or(rest);
        let (rest, cost) = rest.split_once('@').unwrap_or((rest, "1"));
        let (rest, turn) = rest.split_once('^').unwrap_or((rest, "0"));
        let (offset, slides) = rest.strip_suffix('*').map_or((rest, false), |offset| (offset, true));
        let (rows, cols) = offset.trim_matches(['(', ')']).split_once(',').ok_or_else(malformed)?;
        let number = |digits: &str| {
            digits.parse::<i32>().map_err(|error| match error.kind() {
                std::num::IntErrorKind::PosOverflow | std::num::IntErrorKind::NegOverflow => {
                    limits::SIDE.exceeded()
                }
                _ => malformed(),
            })
        };
        let (floors, (rows, cols)) =
            cols.split_once(',').map_or(("0", (rows, cols)), |offset| (rows, offset));
        let plain = Self::new((number(rows)?, number(cols)?), slides).climbing(number(floors)?);
        let mut made = plain.turning(number(turn)?).costing(rounding.cost(cost)?);
        for blocker in blockers {
            let (rows, cols) = blocker.split_once(',').ok_or_else(malformed)?;
            made = made.blocked_by(number(rows)?, number(cols)?);
        }
        Ok(match name {
            Some(name) => made.named(name),
            None => made,
        })
    }
}

/// One move of a path. It prints as the move's name, or as `to:` and a square along a link.
///
/// ```
/// use tablewalk::{Board, Builder, Heading, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(5, 5)?, Piece::named("robot")?))?;
/// let step = table.next_move((0, 0, Heading::North), (0, 4))?.expect("a move to make");
/// assert_eq!((step.to_string(), step.end()), ("CW".into(), (0, 0, Heading::East).into()));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The move that is made. For a link it is a blank one, with no name.
    pub by: &'a Move,
    /// The move's place in [`Piece::moves`](crate::Piece::moves). Links are numbered after those.
    pub index: usize,
    /// How far a slide goes; 1 for a leap.
    pub hops: u32,
    /// Where it lands.
    pub to: Square,
    /// Where the piece then faces, if it has headings.
    pub heading: Option<Heading>,
    /// The rows of each floor, or 0 if there are no floors.
    pub(crate) floor_rows: u32,
}

impl Step<'_> {
    /// Where it lands and faces: the start of the next step.
    #[inline]
    pub fn end(&self) -> Pose {
        Pose { square: self.to, heading: self.heading }
    }

    /// Whether it follows a [link](crate::Rules::with_edges), and no move of the piece.
    #[inline]
    pub fn is_link(&self) -> bool {
        self.by.name.is_empty()
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Square { row, col } = self.to;
        match row.checked_div(self.floor_rows) {
            _ if !self.is_link() => self.by.name_for(self.hops).fmt(out),
            Some(floor) => write!(out, "to:{floor},{},{col}", row % self.floor_rows),
            None => write!(out, "to:{row},{col}"),
        }
    }
}
