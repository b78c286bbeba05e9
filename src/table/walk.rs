//! Following parents from a start to a goal.

use std::fmt;
use std::hint::cold_path;
use std::iter::FusedIterator;

use crate::cost::Cost;
use crate::error::Result;
use crate::format::{Damage, Fault, Layer, TableFile, Towards};
use crate::rules::{Move, Square, Step};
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
    file: &'a TableFile,
    board: &'a BoardOutline,
    distance: Cost,
    parents: Towards<'a>,
    at: Square,
    goal: Square,
    /// No shortest path enters a square twice, so a forged table cannot hold a walk for ever.
    steps_left: u32,
    /// The last move made.
    kind: usize,
    by: &'a Move,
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
        let level = file.level(start, 0, end).map_err(|fault| file.error(fault))?;
        let Some(distance) = file.contents.scale.distance(level)? else { return Ok(None) };
        let parents = file.towards(end, Layer::Parents).map_err(|fault| file.error(fault))?;
        let (steps_left, by) = (file.contents.sites, &board.piece.moves()[0]);
        Ok(Some(Self { file, board, distance, parents, at, goal, steps_left, kind: 0, by }))
    }

    /// The cost of the whole path.
    #[inline]
    pub fn distance(&self) -> Cost {
        self.distance
    }

    #[inline(always)]
    fn step(&mut self) -> Result<Step<'a>, Fault> {
        let shape = self.board.shape;
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Damage::Walk)?;
        let kind = self.parents.value(shape.index(self.at) as u32, 0)? as usize;
        // Paths mostly run straight. As a branch, this lets the processor guess that the move
        // repeats and run ahead, where using `kind` directly would wait for each read in turn.
        if kind != self.kind {
            cold_path();
            self.by = self.board.piece.moves().get(kind).ok_or(Damage::Id)?;
            self.kind = kind;
        }
        let (to, hops) = match self.by.slides {
            false => (shape.shift(self.at, self.by.offset).ok_or(Damage::Walk)?, 1),
            true => self.slide()?,
        };
        self.at = to;
        Ok(Step { by: self.by, index: self.kind, hops, to })
    }

    /// Only a slide's direction is stored. It ends at the first square that lowers the level by its cost.
    #[inline(never)]
    fn slide(&self) -> Result<(Square, u32), Fault> {
        let (shape, mut to) = (self.board.shape, self.at);
        let levels = self.file.towards(shape.index(self.goal) as u32, Layer::Levels)?;
        let level = levels.value(shape.index(to) as u32, 0)?;
        for hops in 1..=self.file.contents.sites {
            to = shape.shift(to, self.by.offset).ok_or(Damage::Walk)?;
            let label = shape.index(to) as u32;
            if levels.value(label, 0)? == level.wrapping_sub(self.file.slide_step(self.kind, label)?) {
                return Ok((to, hops));
            }
        }
        Err(Damage::Walk.into())
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Result<Step<'a>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.at == self.goal {
            return None;
        }
        Some(self.step().map_err(|fault| {
            self.at = self.goal;
            match fault {
                Fault::Damage(damage) => damage.into(),
                Fault::NoSite(_) => Damage::Walk.into(),
            }
        }))
    }
}

impl FusedIterator for Walk<'_> {}

impl fmt::Debug for Walk<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Walk").field("at", &self.at).field("goal", &self.goal).finish_non_exhaustive()
    }
}
