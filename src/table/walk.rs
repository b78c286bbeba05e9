//! A path on a board, move by move.

use std::fmt;
use std::iter::FusedIterator;

use super::trail::{Place, Played, Trail};
use crate::cost::Cost;
use crate::error::Result;
use crate::format::{Damage, Layer, TableFile};
use crate::rules::{Square, Step};
use crate::space::BoardOutline;

/// A shortest path, read from a table one move at a time. It allocates nothing.
///
/// A step fails only if the table is damaged, and the walk ends there.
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
#[derive(Clone)]
pub struct Walk<'a> {
    board: &'a BoardOutline,
    distance: Cost,
    trail: Trail<'a, 64>,
}

impl<'a> Walk<'a> {
    #[inline]
    pub(super) fn start(
        file: &'a TableFile,
        board: &'a BoardOutline,
        at: Square,
        goal: Square,
    ) -> Result<Option<Self>> {
        let (start, end) = (board.shape.label(at)?, board.shape.label(goal)?);
        let level = file.quick_level(start, 0, end).map_or_else(|| file.level(start, 0, end), Ok);
        let level = level.map_err(|fault| file.error(fault))?;
        let Some(distance) = file.contents.scale.distance(level)? else { return Ok(None) };
        let parents = file.towards(end, Layer::Parents).map_err(|fault| file.error(fault))?;
        Ok(Some(Self {
            board,
            distance,
            trail: Trail::new(file, parents, Place { label: start, pose: 0 }, end),
        }))
    }

    /// The cost of the whole path.
    #[inline]
    pub fn distance(&self) -> Cost {
        self.distance
    }

    /// The first step, with no more read than that.
    pub(super) fn first(self) -> Option<Result<Step<'a>>> {
        self.trail.first().map(|played| step(self.board, played))
    }
}

#[inline(always)]
fn step(board: &BoardOutline, played: Result<Played, Damage>) -> Result<Step<'_>> {
    let Played { kind, hops, to } = played?;
    Ok(Step {
        by: board.piece.moves().get(kind).ok_or(Damage::Id)?,
        index: kind,
        hops,
        to: board.shape.square(to.label),
    })
}

impl<'a> Iterator for Walk<'a> {
    type Item = Result<Step<'a>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.trail.next().map(|played| step(self.board, played))
    }
}

impl FusedIterator for Walk<'_> {}

impl fmt::Debug for Walk<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Walk")
            .field("goal", &self.board.shape.square(self.trail.goal))
            .finish_non_exhaustive()
    }
}
