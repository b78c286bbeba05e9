//! A path on a board: move by move, or whole.

use std::fmt;
use std::iter::FusedIterator;

use crate::cost::Cost;
use crate::error::Result;
use crate::rules::{Piece, Pose, Square, Step};
use crate::space::Numbering;
use crate::table::questions::{AnyRoute, AnyWalk};

/// A shortest path, one move at a time.
///
/// A step fails only if the table is damaged, and the walk ends there. `for_each` and `fold` are
/// faster than a `for` loop.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(7, 7)?, Piece::named("red-knight")?))?;
/// let walk = table.walk((6, 6), (0, 1))?.expect("reachable");
/// assert_eq!(walk.distance().to_integer(), Some(4));
/// let names = walk.map(|step| Ok(step?.to_string())).collect::<tablewalk::Result<Vec<_>>>()?;
/// assert_eq!(names, ["UL", "UL", "UL", "L"]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    pub(super) walk: AnyWalk<'a>,
    pub(super) numbering: Numbering,
    pub(super) piece: &'a Piece,
}

impl Walk<'_> {
    /// The cost of the whole path.
    #[inline]
    pub fn distance(&self) -> Cost {
        self.walk.distance()
    }

    /// Where the path starts, with the heading that was chosen if none was given.
    pub fn start(&self) -> Pose {
        self.numbering.pose(self.walk.start()).unwrap_or_default()
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Result<Step<'a>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.walk.next()?.map(|step| self.numbering.step(self.piece, step)))
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, first: B, mut combine: F) -> B {
        let Self { walk, numbering, piece } = self;
        walk.fold(first, move |total, step| combine(total, step.map(|step| numbering.step(piece, step))))
    }
}

impl FusedIterator for Walk<'_> {}

/// A whole shortest path. It prints as the names of its moves.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(7, 7)?, Piece::named("red-knight")?))?;
/// let route = table.route((0, 3), (4, 3))?.expect("reachable");
/// assert_eq!((route.to_string(), route.squares().count()), ("LR LL".into(), 3));
/// assert_eq!(table.route((0, 0), (0, 1))?, None);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<'a> {
    /// The path's total cost.
    pub distance: Cost,
    /// The path's moves, in order.
    pub steps: Vec<Step<'a>>,
    /// Where it starts, with the heading that was chosen if none was given.
    pub start: Pose,
}

impl<'a> Route<'a> {
    pub(super) fn new(route: &AnyRoute, numbering: Numbering, piece: &'a Piece) -> Self {
        let steps = route.steps.iter().map(|&step| numbering.step(piece, step)).collect();
        Self { distance: route.distance, steps, start: numbering.pose(route.start).unwrap_or_default() }
    }

    /// The path's squares, from the start to the goal.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        [self.start.square].into_iter().chain(self.steps.iter().map(|step| step.to))
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = self.steps.iter().enumerate();
        steps.try_for_each(|(index, step)| write!(out, "{}{step}", if index == 0 { "" } else { " " }))
    }
}
