//! The questions of a board, asked by squares and poses.

mod field;
mod goal;
mod walk;

use std::path::Path;

pub use field::Field;
pub use goal::Goal;
pub use walk::{Route, Walk};

use super::answerer::{Answerer, AnySearch, AnyTable, Changed};
use super::questions::{Changes, Info, Number, Straight};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::rules::{AnyRules, Piece, Pose, Rules, Square, Step};
use crate::space::{AnyStep, Numbering};

/// The distance and the shortest path between every two squares of a board.
///
/// Opening reads only the header, whatever the size of the table. Each page is checked the first time it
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
pub type Table = BySquares<AnyTable>;

/// Answers questions straight from the rules. Each answer takes a search that goes no farther than it must,
/// and is the same as a table's.
///
/// ```
/// use tablewalk::{Board, Piece, Rules, Search};
///
/// let search = Search::new(Rules::new(Board::open(7, 7)?, Piece::named("red-knight")?))?;
/// let route = search.route((0, 3), (4, 3))?.expect("reachable");
/// assert_eq!(route.steps.iter().map(|step| step.to_string()).collect::<Vec<_>>(), ["LR", "LL"]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub type Search = BySquares<AnySearch>;

/// A board's [`Questions`](crate::Questions), by squares and poses: those of a [`Table`], of a [`Search`], or of either
/// once it is [changed](Self::changed).
///
/// ```
/// use tablewalk::{Board, Builder, Changes, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(3, 3)?, Piece::named("grid4")?))?;
/// assert_eq!(table.changed(Changes::new().close((0, 1)))?.distance((0, 0), (0, 2))?, Some(4.into()));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BySquares<A> {
    any: A,
    piece: Piece,
}

impl Table {
    /// Maps a table file into memory.
    ///
    /// The file may be replaced or deleted while the table is open, but no program may change it
    /// in place: reading a part that has been cut off ends the process.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        AnyTable::open(path)?.try_into()
    }

    /// Reads a table in place from bytes at any alignment, such as those of `include_bytes!`.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        AnyTable::from_bytes(bytes)?.try_into()
    }
}

impl TryFrom<AnyTable> for Table {
    type Error = Error;

    /// Fails for a graph's table.
    fn try_from(any: AnyTable) -> Result<Self> {
        Self::of(any)
    }
}

impl From<Table> for AnyTable {
    fn from(table: Table) -> Self {
        table.any
    }
}

impl Search {
    /// Prepares to search. Fails if the costs allow a negative cycle or could overflow.
    pub fn new(rules: Rules) -> Result<Self> {
        Self::of(AnySearch::new(rules.into())?)
    }
}

impl<A: Answerer> BySquares<A> {
    fn of(any: A) -> Result<Self> {
        Ok(Self { piece: any.piece().ok_or(Error::NotABoard)?.clone(), any })
    }

    /// This board with these changes, after any earlier ones: see [`Changed`].
    pub fn changed(&self, changes: &Changes) -> Result<BySquares<Changed>> {
        BySquares::of(self.any.changed(changes)?)
    }

    /// The cost of the shortest path, or `None` if there is none. From a table it takes a few reads.
    #[inline]
    pub fn distance(&self, from: impl Into<Pose>, to: impl Into<Square>) -> Result<Option<Cost>> {
        self.any.distance(self.numbering().start(from)?, self.numbering().goal(to)?)
    }

    /// The shortest path, move by move, or `None` if there is none. From a full table it allocates nothing.
    ///
    /// Of all shortest paths, it is the one that at each step takes the first move in the
    /// piece's order that stays on a shortest path.
    #[inline]
    pub fn walk(&self, from: impl Into<Pose>, to: impl Into<Square>) -> Result<Option<Walk<'_>>> {
        let walk = self.any.walk(self.numbering().start(from)?, self.numbering().goal(to)?)?;
        Ok(walk.map(|walk| Walk { walk, numbering: self.numbering(), piece: &self.piece }))
    }

    /// The whole shortest path, or `None` if there is none.
    pub fn route(&self, from: impl Into<Pose>, to: impl Into<Square>) -> Result<Option<Route<'_>>> {
        let route = self.any.route(self.numbering().start(from)?, self.numbering().goal(to)?)?;
        Ok(route.map(|route| Route::new(&route, self.numbering(), &self.piece)))
    }

    /// A shortest path of few straight lines, and their ends: see [`Questions::straight`](crate::Questions::straight).
    pub fn straight(
        &self,
        from: impl Into<Pose>,
        to: impl Into<Square>,
    ) -> Result<Option<Straight<Route<'_>, Square>>> {
        let numbering = self.numbering();
        Ok(self.any.straight(numbering.start(from)?, numbering.goal(to)?)?.map(|straight| Straight {
            route: Route::new(&straight.route, numbering, &self.piece),
            waypoints: straight.waypoints.into_iter().filter_map(|state| numbering.square(state)).collect(),
        }))
    }

    /// The square to head for, if the goal may be a wall or cut off: see [`Questions::closest`](crate::Questions::closest).
    pub fn closest(&self, from: impl Into<Pose>, to: impl Into<Square>) -> Result<Square> {
        let closest = self.any.closest(self.numbering().start(from)?, self.numbering().goal(to)?)?;
        self.numbering().square(closest).ok_or(Error::NotABoard)
    }

    /// The first move of the shortest path; `None` if there is no path, or no need to move.
    pub fn next_move(&self, from: impl Into<Pose>, to: impl Into<Square>) -> Result<Option<Step<'_>>> {
        Ok(self
            .any
            .next_move(self.numbering().start(from)?, self.numbering().goal(to)?)?
            .map(|step| self.step(step)))
    }

    /// Every first move that is on a shortest path, in priority order.
    pub fn best_moves(&self, from: impl Into<Pose>, to: impl Into<Square>) -> Result<Vec<Step<'_>>> {
        let steps = self.any.best_moves(self.numbering().start(from)?, self.numbering().goal(to)?)?;
        Ok(steps.into_iter().map(|step| self.step(step)).collect())
    }

    /// Each legal move from a square or a pose, with its cost, in priority order.
    ///
    /// The first call of this or of [`best_moves`](Self::best_moves) reads the whole board.
    pub fn moves_from(&self, from: impl Into<Pose>) -> Result<Vec<(Step<'_>, Cost)>> {
        let moves = self.any.moves_from(self.numbering().start(from)?)?;
        Ok(moves.into_iter().map(|(step, cost)| (self.step(step), cost)).collect())
    }

    /// Looks a goal up once, for many questions about it.
    #[inline]
    pub fn goal(&self, goal: impl Into<Square>) -> Result<Goal<'_>> {
        Ok(Goal {
            goal: self.any.goal(self.numbering().goal(goal)?)?,
            numbering: self.numbering(),
            piece: &self.piece,
        })
    }

    /// Opens the field of one goal, or of the nearest of several, for a planner's inner loop.
    pub fn field(&self, goals: &[impl Into<Square> + Copy]) -> Result<Field> {
        self.any.field(&self.goals(goals)?).map(Field)
    }

    /// Opens a field in which each goal starts at its own value: see [`Questions::field_with_values`](crate::Questions::field_with_values).
    pub fn field_with_values(&self, goals: &[impl Into<Square> + Copy], values: &[f64]) -> Result<Field> {
        self.any.field_with_values(&self.goals(goals)?, values).map(Field)
    }

    /// Does [`within`](Self::within) with some squares closed: a unit's range among its enemies.
    pub fn within_blocked(
        &self,
        from: impl Into<Pose>,
        limit: f64,
        blocked: &[impl Into<Square> + Copy],
    ) -> Result<Vec<(Square, Cost)>> {
        let mut changes = Changes::new();
        blocked.iter().for_each(|&square| _ = changes.close(square.into()));
        self.changed(&changes)?.within(from, limit)
    }

    /// Each square that is at most `limit` from a start, with its distance, nearest first.
    pub fn within(&self, from: impl Into<Pose>, limit: f64) -> Result<Vec<(Square, Cost)>> {
        let found = self.any.within(self.numbering().start(from)?, limit)?;
        Ok(found
            .into_iter()
            .filter_map(|(goal, distance)| Some((self.numbering().square(goal)?, distance)))
            .collect())
    }

    /// The pose after each start on its path to its goal. At the goal, or with no path, that is the start itself.
    pub fn next(
        &self,
        starts: &[impl Into<Pose> + Copy],
        goals: &[impl Into<Square> + Copy],
    ) -> Result<Vec<Pose>> {
        let mut next = vec![0; starts.len()];
        self.any.next_into(&self.starts(starts)?, &self.goals(goals)?, &mut next)?;
        next.into_iter().map(|state| self.numbering().pose(state).ok_or(Error::NotABoard)).collect()
    }

    /// The `k` goals that are nearest from `from`, nearest first, each as its place in `goals` and its
    /// distance. Those with no path are left out, and ties go to the earlier.
    pub fn nearest_goals(
        &self,
        from: impl Into<Pose>,
        goals: &[impl Into<Square> + Copy],
        k: usize,
    ) -> Result<Vec<(usize, Cost)>> {
        self.any.nearest_goals(self.numbering().start(from)?, &self.goals(goals)?, k)
    }

    /// The `k` starts from which `to` is nearest, in that form: which robots to send.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Piece, Rules};
    ///
    /// let table = Builder::new().to_table(&Rules::new(Board::open(9, 9)?, Piece::named("grid4")?))?;
    /// assert_eq!(table.nearest_starts(&[(0, 0), (8, 8), (5, 0)], (7, 7), 1)?, [(1, 2.into())]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn nearest_starts(
        &self,
        starts: &[impl Into<Pose> + Copy],
        to: impl Into<Square>,
        k: usize,
    ) -> Result<Vec<(usize, Cost)>> {
        self.any.nearest_starts(&self.starts(starts)?, self.numbering().goal(to)?, k)
    }

    /// Sets `out[i]` to the distance from `starts[i]` to `goals[i]`. Large batches use all cores.
    pub fn pairs_into<T: Number>(
        &self,
        starts: &[impl Into<Pose> + Copy],
        goals: &[impl Into<Square> + Copy],
        out: &mut [T],
    ) -> Result<()> {
        self.any.pairs_into(&self.starts(starts)?, &self.goals(goals)?, out)
    }

    /// Sets `out[i * goals.len() + j]` to the distance from `starts[i]` to `goals[j]`.
    pub fn matrix_into<T: Number>(
        &self,
        starts: &[impl Into<Pose> + Copy],
        goals: &[impl Into<Square> + Copy],
        out: &mut [T],
    ) -> Result<()> {
        self.any.matrix_into(&self.starts(starts)?, &self.goals(goals)?, out)
    }

    /// The distance from every square to `goal`, row by row, in its best heading; `None` for a wall or no path.
    pub fn distances_to(&self, goal: impl Into<Square>) -> Result<Vec<Option<Cost>>> {
        Ok(self.numbering().best_of_headings(self.any.distances_to(self.numbering().goal(goal)?)?))
    }

    /// The distance from `source` to every square, row by row; `None` for a wall or no path.
    pub fn distances_from(&self, source: impl Into<Pose>) -> Result<Vec<Option<Cost>>> {
        self.any.distances_from(self.numbering().start(source)?)
    }

    /// The first move from every square towards `goal`, row by row; `None` where there is none.
    pub fn next_moves_to(&self, goal: impl Into<Square>) -> Result<Vec<Option<Step<'_>>>> {
        let goal = self.any.goal(self.numbering().goal(goal)?)?;
        let mut steps = vec![None; self.numbering().goals() as usize];
        for label in self.any.open_goals()? {
            steps[label as usize] =
                goal.next_move(self.numbering().any_heading(label))?.map(|step| self.step(step));
        }
        Ok(steps)
    }

    /// The last move of the path from `source` to every square, row by row, by one search; `None` for a wall, no path,
    /// or `source` itself.
    pub fn last_moves_from(&self, source: impl Into<Pose>) -> Result<Vec<Option<Step<'_>>>> {
        let start = self.numbering().start(source)?;
        if self.any.is_closed(self.numbering().goal_at(start)) {
            return Ok(vec![None; self.numbering().goals() as usize]);
        }
        Ok(self
            .any
            .search()?
            .textbook()?
            .path_ends_from(start)?
            .into_iter()
            .map(|ends| Some(self.step(ends?.1)))
            .collect())
    }

    /// Whether a square is on the board, and no wall.
    pub fn is_open(&self, square: impl Into<Square>) -> Result<bool> {
        self.numbering().goal(square).map_or(Ok(false), |goal| self.any.is_open(goal))
    }

    /// The piece whose moves these are.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Whether it answers for exactly these rules, by their fingerprint.
    pub fn is_for(&self, rules: &Rules) -> bool {
        AnyRules::from(rules.clone()).fingerprint() == self.any.info().fingerprint
    }

    /// The table's sizes and counts.
    pub fn info(&self) -> Info {
        self.any.info()
    }

    /// The rules that it answers for. A table reads the whole board.
    pub fn rules(&self) -> Result<Rules> {
        if let AnyRules::Board(rules) = self.any.rules()?.into_owned() {
            Ok(rules)
        } else {
            Err(Error::NotABoard)
        }
    }

    /// Checks every byte against its checksum, and that the board and the tiles fit together.
    pub fn verify(&self) -> Result<()> {
        self.any.verify()
    }

    /// Does [`verify`](Self::verify), then compares every level and parent with a textbook search:
    /// towards every square, or towards `sample` of them spread over the board.
    ///
    /// Returns the number of searches.
    pub fn verify_deep(&self, sample: Option<usize>) -> Result<usize> {
        self.any.verify_deep(sample)
    }

    /// Every question, by numbers and names.
    #[inline]
    pub fn as_any(&self) -> &A {
        &self.any
    }

    #[inline(always)]
    fn numbering(&self) -> Numbering {
        self.any.numbering()
    }

    fn step(&self, step: AnyStep) -> Step<'_> {
        self.numbering().step(&self.piece, step)
    }

    fn starts(&self, starts: &[impl Into<Pose> + Copy]) -> Result<Vec<u32>> {
        let number = |(index, &start)| self.numbering().start(start).map_err(Error::in_list("starts", index));
        starts.iter().enumerate().map(number).collect()
    }

    fn goals(&self, goals: &[impl Into<Square> + Copy]) -> Result<Vec<u32>> {
        let number = |(index, &goal)| self.numbering().goal(goal).map_err(Error::in_list("goals", index));
        goals.iter().enumerate().map(number).collect()
    }
}
