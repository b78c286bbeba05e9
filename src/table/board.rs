//! A table of a board, asked by squares.

use std::fmt;
use std::path::Path;

use super::info::Info;
use super::walk::Walk;
use crate::cost::Cost;
use crate::error::Result;
use crate::format::{Fault, TableFile, fingerprint};
use crate::rules::{Piece, Rules, Square, Step};
use crate::space::{BoardOutline, Outline, Space};

/// The distance and the shortest path between every two squares of a board.
///
/// Opening takes the same time for any size of table. Each page is checked the first time it
/// is read, so any question can fail with [`Error::Damaged`], and none is answered from damaged
/// bytes. A table is `Send + Sync`.
///
/// ```
/// use tablewalk::{Board, Builder, Cost, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(8, 8)?, Piece::named("knight")?))?;
/// assert_eq!(table.distance((7, 0), (0, 7))?, Some(Cost::from(6)));
/// assert_eq!(table.next_move((7, 1), (5, 2))?.map(|step| step.to_string()).as_deref(), Some("U2R1"));
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub struct Table {
    pub(crate) file: TableFile,
}

impl Table {
    /// Maps a table file into memory.
    ///
    /// The file may be replaced or deleted while the table is open, but no program may change it
    /// in place: reading a part that has been cut off ends the process.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { file: TableFile::open(path.as_ref())?.whole()? })
    }

    /// Reads a table in place from bytes at any alignment, such as those of `include_bytes!`.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Ok(Self { file: TableFile::new(bytes)?.whole()? })
    }

    /// The cost of the shortest path, or `None` if there is none. It takes a few reads.
    #[inline]
    pub fn distance(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Cost>> {
        let shape = self.outline().shape;
        let (start, goal) = (shape.label(from.into())?, shape.label(to.into())?);
        let level = match self.file.quick_level(start, 0, goal) {
            Some(level) => level,
            None => self.file.level(start, 0, goal).map_err(|fault| self.file.error(fault))?,
        };
        self.file.contents.scale.distance(level)
    }

    /// The shortest path, move by move, or `None` if there is none. It allocates nothing.
    ///
    /// Of all shortest paths, it is the one that at each step takes the first move in the
    /// piece's order that stays on a shortest path.
    #[inline]
    pub fn walk(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Walk<'_>>> {
        Walk::start(&self.file, self.outline(), from.into(), to.into())
    }

    /// The first move of the shortest path; `None` if there is no path, or no need to move.
    pub fn next_move(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Step<'_>>> {
        self.walk(from, to)?.and_then(Walk::first).transpose()
    }

    /// The distance from every square to `goal`, row by row; `None` for a wall or no path.
    pub fn distances_to(&self, goal: impl Into<Square>) -> Result<Vec<Option<Cost>>> {
        let goal = goal.into();
        self.for_each_square(goal, |square| self.distance(square, goal))
    }

    /// The distance from `source` to every square, row by row; `None` for a wall or no path.
    pub fn distances_from(&self, source: impl Into<Square>) -> Result<Vec<Option<Cost>>> {
        let source = source.into();
        self.for_each_square(source, |square| self.distance(source, square))
    }

    /// The first move from every square towards `goal`, row by row; `None` where there is none.
    pub fn next_moves_to(&self, goal: impl Into<Square>) -> Result<Vec<Option<Step<'_>>>> {
        let goal = goal.into();
        self.for_each_square(goal, |square| self.next_move(square, goal))
    }

    /// The piece whose moves these are.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.outline().piece
    }

    /// Whether the table was built from exactly these rules, by their fingerprint.
    pub fn is_for(&self, rules: &Rules) -> bool {
        fingerprint(Space::Board(rules)) == self.file.contents.fingerprint
    }

    /// The table's sizes and counts.
    pub fn info(&self) -> Info {
        Info::of(&self.file)
    }

    /// The rules that the table was built from. This reads the whole board.
    pub fn rules(&self) -> Result<Rules> {
        self.file.rules()
    }

    #[inline]
    pub(super) fn outline(&self) -> &BoardOutline {
        let Outline::Board(board) = &self.file.contents.outline;
        board
    }

    fn for_each_square<T>(
        &self,
        fixed: Square,
        ask: impl Fn(Square) -> Result<Option<T>>,
    ) -> Result<Vec<Option<T>>> {
        self.distance(fixed, fixed)?;
        let is_wall = |label| matches!(self.file.address(label), Err(Fault::NoSite(_)));
        let squares = (0..).zip(self.outline().shape.squares());
        squares.map(|(label, square)| if is_wall(label) { Ok(None) } else { ask(square) }).collect()
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Table").field("piece", &self.piece().name()).field("info", &self.info()).finish()
    }
}
