//! A piece: its moves in priority order, and how it treats corners.

use super::{Corners, Heading, Move};
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{message, setting};

/// A list of moves in priority order: among shortest paths, the earlier move wins.
///
/// ```
/// use tablewalk::{Move, Piece};
///
/// assert_eq!(Piece::named("leaper:1,2")?.moves(), Piece::named("knight")?.moves());
/// let pawn = Piece::new("pawn", [Move::leap(-1, 0), Move::leap(-2, 0).blocked_by(-1, 0)])?;
/// assert_eq!(pawn.moves()[1].name(), "U2");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    moves: Vec<Move>,
    corners: Corners,
    has_headings: bool,
}

impl Piece {
    /// A piece of your own, which always cuts corners.
    pub fn new(name: &str, moves: impl IntoIterator<Item = Move>) -> Result<Self> {
        Self::of_moves(name, moves, false)
    }

    /// A piece that faces one of four ways. Its moves are given as when it faces north, and may
    /// [turn](Move::turning).
    ///
    /// ```
    /// use tablewalk::{Move, Piece};
    ///
    /// let car = Piece::with_headings("car", [Move::leap(-1, 0), Move::leap(-1, 1).turning(1).named("veer")])?;
    /// assert!(car.has_headings());
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn with_headings(name: &str, moves: impl IntoIterator<Item = Move>) -> Result<Self> {
        Self::of_moves(name, moves, true)
    }

    pub(crate) fn of_moves(
        name: &str,
        moves: impl IntoIterator<Item = Move>,
        has_headings: bool,
    ) -> Result<Self> {
        let moves: Vec<Move> = moves.into_iter().take(limits::MOVES.most as usize + 1).collect();
        limits::NAME_BYTES.check(name.len() as u64)?;
        limits::MOVES.check(moves.len() as u64)?;
        if moves.is_empty() {
            return Err(Error::invalid("piece", name, "it has no moves; give it at least one"));
        }
        moves.iter().try_for_each(|each| each.check(has_headings))?;
        Ok(Self { has_headings, ..Self::unchecked(name, moves) })
    }

    pub(super) fn unchecked(name: &str, moves: Vec<Move>) -> Self {
        Self { name: name.into(), moves, corners: Corners::Always, has_headings: false }
    }

    /// A piece from a list such as `UL:-2,-1 R:0,2 dive:3,0@2.5`. Its name is `moves`.
    ///
    /// It takes all that [`move_list`](Self::move_list) writes. If a move turns, the piece has headings.
    pub fn from_moves(list: &str) -> Result<Self> {
        Self::parse_moves(list, &mut Rounding::refused())
    }

    pub(crate) fn parse_moves(list: &str, rounding: &mut Rounding) -> Result<Self> {
        let items = list.split(|symbol: char| symbol.is_whitespace() || symbol == ';');
        let moves = items
            .map(|item| item.trim_end_matches(','))
            .filter(|item| !item.is_empty())
            .map(|item| Move::parse(item, rounding));
        let moves = moves.collect::<Result<Vec<Move>>>()?;
        let has_headings = moves.iter().any(|each| each.turn != 0);
        Self::of_moves("moves", moves, has_headings)
    }

    /// Changes the corner rule.
    #[must_use]
    pub fn with_corners(mut self, corners: Corners) -> Self {
        self.corners = corners;
        self
    }

    /// Changes the cost of every turn on the spot. Fails if the piece has none.
    pub fn with_turn_cost(mut self, cost: Cost) -> Result<Self> {
        let mut turns = self.moves.iter_mut().filter(|each| each.reach() == 0).peekable();
        if turns.peek().is_none() {
            let problem = message!(
                "it makes no turn on the spot, so there is no turn to give a cost; use {}",
                setting("piece", "robot")
            );
            return Err(Error::invalid("piece", &self.name, problem));
        }
        turns.for_each(|each| each.cost = cost);
        Ok(self)
    }

    /// Whether it faces one of four ways.
    pub fn has_headings(&self) -> bool {
        self.has_headings
    }

    /// Whether any move goes to another floor.
    pub fn climbs(&self) -> bool {
        self.moves.iter().any(|each| each.floors != 0)
    }

    /// For each pose by its number: the moves as they are made from it, and the pose that each ends in.
    pub(crate) fn moves_by_pose(&self) -> Vec<Vec<(Move, u32)>> {
        let facing = |heading: Heading| {
            self.moves.iter().map(|each| (each.facing(heading), heading.turned(each.turn) as u32)).collect()
        };
        match self.has_headings {
            true => Heading::ALL.map(facing).into(),
            false => vec![self.moves.iter().map(|each| (each.clone(), 0)).collect()],
        }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The moves, in priority order.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves on one line, as [`from_moves`](Self::from_moves) takes them: with `*` after a slide,
    /// `^` before the quarter turns of one that turns, and `!` before a blocking square.
    pub fn move_list(&self) -> String {
        let word = |each: &Move| {
            let (rows, cols) = each.offset;
            let slides = if each.slides { "*" } else { "" };
            let turn = if each.turn == 0 { String::new() } else { format!("^{}", each.turn) };
            let cost = match each.cost {
                cost if cost == Cost::ONE => String::new(),

                cost => format!("@{}", cost.as_written()),
            };
            let blockers: String =
                each.blockers.iter().map(|(rows, cols)| format!("!{rows},{cols}")).collect();
            let floors = if self.climbs() { format!("{},", each.floors) } else { String::new() };
            format!("{}:{floors}{rows},{cols}{slides}{turn}{cost}{blockers}", each.name)
        };
        self.moves.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    /// The corner rule.
    pub fn corners(&self) -> Corners {
        self.corners
    }
}
