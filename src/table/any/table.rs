//! A table of any rules, and single questions.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::answerer::{Answerer, Sealed};
use super::goal::{AnyGoal, best_pose};
use super::search::AnySearch;
use super::walk::{AnyRoute, AnyWalk};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::{Damage, Fault, Fields, Layer, TableFile};
use crate::graph::Level;
use crate::rules::node_names::spellings;
use crate::rules::{AnyRules, Piece, Square, counted_from};
use crate::space::{AnyStep, Numbering, Outline};
use crate::table::changed::Steps;
use crate::table::info::Info;
use crate::table::trail::Trail;

/// A table of any rules, a graph's included, asked by [numbers](Numbering) or by names.
///
/// It opens, checks its bytes and is shared as a [`Table`](crate::Table) is.
///
/// ```
/// use tablewalk::{Builder, Cost, EdgeList};
///
/// let ring = EdgeList::from_names([("a", "b", Cost::ONE), ("b", "c", Cost::ONE), ("c", "a", Cost::ONE)])?;
/// let table = Builder::new().to_any_table(&ring.into())?;
/// assert_eq!(table.distance("b", "a")?, table.distance(1, 0)?);
/// let step = table.next_move("b", "a")?.expect("a move to make");
/// assert_eq!(table.name(step.to)?, "c");
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub struct AnyTable {
    pub(crate) file: TableFile,
    /// Each is made when a question first needs it.
    labels: OnceLock<Vec<u32>>,
    search: OnceLock<Box<AnySearch>>,
    pub(super) fields: OnceLock<Option<Fields>>,
    rules: OnceLock<Arc<AnyRules>>,
    steps: OnceLock<Option<Arc<Steps>>>,
}

/// A start or a goal: its [number](Numbering), or its name.
///
/// A graph's node has the name that it was given. A square's is `ROW,COL`, a chess square, or a symbol
/// that stood once on its map; a start's may end with a heading, as in `3,4,E`.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Place, Rules};
///
/// let table = Builder::new().to_any_table(&Rules::new(Board::open(8, 8)?, Piece::named("king")?).into())?;
/// assert_eq!(("b8".goal_in(&table)?, "1,2".start_in(&table)?), (1, 10));
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub trait Place {
    /// Its number as a start.
    fn start_in(self, table: &AnyTable) -> Result<u32>;
    /// Its number as a goal.
    fn goal_in(self, table: &AnyTable) -> Result<u32>;
}

impl Place for u32 {
    #[inline(always)]
    fn start_in(self, _: &AnyTable) -> Result<u32> {
        Ok(self)
    }

    #[inline(always)]
    fn goal_in(self, _: &AnyTable) -> Result<u32> {
        Ok(self)
    }
}

impl Place for &str {
    fn start_in(self, table: &AnyTable) -> Result<u32> {
        match table.numbering().size() {
            Some(_) => {
                table.numbering().start(table.numbering().notation(false, &table.markers()?).pose(self)?)
            }
            None => self.goal_in(table),
        }
    }

    fn goal_in(self, table: &AnyTable) -> Result<u32> {
        match &table.file.contents.outline {
            Outline::Board(_) => {
                table.numbering().goal(table.numbering().notation(false, &table.markers()?).parse(self)?)
            }
            Outline::Graph(graph) if let Some(first) = graph.first_number => {
                counted_from(first, graph.nodes, self)
            }
            Outline::Graph(_)
                if let Some(node) =
                    spellings(self).find_map(|name| table.file.listed_node(&name).transpose()) =>
            {
                Ok(node?)
            }
            // All the names are read, to suggest one.
            Outline::Graph(_) => table.search()?.rules().as_graph().ok_or(Damage::Header)?.find(self),
        }
    }
}

impl Place for &String {
    fn start_in(self, table: &AnyTable) -> Result<u32> {
        self.as_str().start_in(table)
    }

    fn goal_in(self, table: &AnyTable) -> Result<u32> {
        self.as_str().goal_in(table)
    }
}

impl AnyTable {
    /// Maps a table file into memory, as [`Table::open`](crate::Table::open) does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::of(TableFile::open(path.as_ref())?)
    }

    /// Reads a table in place from bytes at any alignment.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::of(TableFile::new(bytes)?)
    }

    fn of(file: TableFile) -> Result<Self> {
        Ok(Self {
            file: file.whole()?,
            labels: OnceLock::new(),
            search: OnceLock::new(),
            fields: OnceLock::new(),
            rules: OnceLock::new(),
            steps: OnceLock::new(),
        })
    }

    /// The bytes of its file, whether or not they have been checked.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    /// The cost of the shortest path, or `None` if there is none. It takes a few reads.
    #[inline(always)]
    pub fn distance(&self, from: impl Place, to: impl Place) -> Result<Option<Cost>> {
        let level = self.level(from.start_in(self)?, to.goal_in(self)?)?;
        self.file.contents.scale.distance(level)
    }

    /// The shortest path, move by move, or `None` if there is none. It allocates nothing.
    #[inline]
    pub fn walk(&self, from: impl Place, to: impl Place) -> Result<Option<AnyWalk<'_>>> {
        let trail = self.trail(from.start_in(self)?, to.goal_in(self)?)?;
        Ok(trail.map(|(start, distance, trail)| AnyWalk::new(start, distance, trail)))
    }

    /// The state that a path starts from, its cost, and its moves.
    #[inline(always)]
    pub(in crate::table) fn trail(&self, from: u32, to: u32) -> Result<Option<(u32, Cost, Trail<'_>)>> {
        let (start, level) = match self.file.quick_level(from, to) {
            Some(level) => (from, level),
            None => best_pose(&self.file, from, |label, pose| self.file.level(label, pose, to))?,
        };
        let Some(distance) = self.file.contents.scale.distance(level)? else { return Ok(None) };
        let parents = self.file.towards(to, Layer::Parents).map_err(|fault| self.file.error(fault))?;
        Ok(Some((start, distance, Trail::new(&self.file, parents, start, to))))
    }

    /// Writes the states of the shortest path, the start first, for as long as `states` has room.
    /// Returns how many there are in all, or 0 if there is no path.
    pub fn path_into(&self, from: u32, to: u32, states: &mut [u32]) -> Result<usize> {
        let Some((start, _, mut trail)) = self.trail(from, to)? else { return Ok(0) };
        let mut count = 0;
        let mut put = |state| {
            if let Some(slot) = states.get_mut(count) {
                *slot = state;
            }
            count += 1;
            true
        };
        put(start);
        trail.run(
            #[inline(always)]
            |step| put(step.to),
        )?;
        Ok(count)
    }

    /// The whole shortest path, or `None` if there is none.
    pub fn route(&self, from: impl Place, to: impl Place) -> Result<Option<AnyRoute>> {
        self.walk(from, to)?.map(AnyWalk::into_route).transpose()
    }

    /// The first move of the shortest path; `None` if there is no path, or no need to move.
    pub fn next_move(&self, from: impl Place, to: impl Place) -> Result<Option<AnyStep>> {
        let from = from.start_in(self)?;
        // Where both ends are wrong, the start is the one that is named.
        let start_first = |error| self.check(self.numbering().goal_at(from)).err().unwrap_or(error);
        self.goal(to).map_err(start_first)?.next_move(from)
    }

    /// Looks a goal up once, for many questions about it.
    #[inline]
    pub fn goal(&self, goal: impl Place) -> Result<AnyGoal<'_>> {
        AnyGoal::new(&self.file, goal.goal_in(self)?)
    }

    /// Whether a number is a node's, or an open square's.
    pub fn is_open(&self, goal: u32) -> Result<bool> {
        match self.file.address(goal) {
            Err(Fault::Damage(damage)) => Err(damage.into()),
            found => Ok(found.is_ok()),
        }
    }

    /// The number of each node or open square, rising.
    pub fn open_goals(&self) -> Result<Vec<u32>> {
        let mut labels = self.labels()?.to_vec();
        labels.sort_unstable();
        Ok(labels)
    }

    /// The name of a node, or a square's as `ROW,COL` or `FLOOR,ROW,COL`.
    pub fn name(&self, goal: u32) -> Result<String> {
        match &self.file.contents.outline {
            _ if goal >= self.numbering().goals() => Err(self.numbering().no_site(goal)),
            Outline::Board(board) => Ok(board.shape.name(board.shape.square(goal))),
            Outline::Graph(graph) if let Some(first) = graph.first_number => {
                Ok((u64::from(first) + u64::from(goal)).to_string())
            }
            Outline::Graph(_) => Ok(String::from_utf8(self.file.listed_name(goal)?).map_err(|_| Damage::Id)?),
        }
    }

    /// The symbols that name squares: see [`Board::markers`](crate::Board::markers).
    pub fn markers(&self) -> Result<Vec<(char, Square)>> {
        Ok(self.file.markers()?)
    }

    /// How its states and goals are numbered.
    #[inline(always)]
    pub fn numbering(&self) -> Numbering {
        self.file.numbering
    }

    /// The piece whose moves these are; `None` for a graph.
    #[inline]
    pub fn piece(&self) -> Option<&Piece> {
        self.file.contents.outline.board().map(|board| &board.piece)
    }

    /// The table's sizes and counts.
    pub fn info(&self) -> Info {
        Info::of(&self.file)
    }

    /// The rules that the table was built from. This reads them all.
    pub fn rules(&self) -> Result<AnyRules> {
        self.file.rules()
    }

    #[inline(always)]
    pub(in crate::table) fn level(&self, start: u32, goal: u32) -> Result<Level> {
        match self.file.quick_level(start, goal) {
            Some(level) => Ok(level),
            None => self.level_of_any(start, goal),
        }
    }

    #[cold]
    #[inline(never)]
    fn level_of_any(&self, start: u32, goal: u32) -> Result<Level> {
        Ok(best_pose(&self.file, start, |label, pose| self.file.level(label, pose, goal))?.1)
    }

    pub(in crate::table) fn shared_rules(&self) -> Result<&Arc<AnyRules>> {
        kept(&self.rules, || self.rules().map(Arc::new))
    }

    /// `None` if changes must do without them.
    pub(in crate::table) fn steps(&self) -> Result<Option<&Arc<Steps>>> {
        let list = || {
            let steps = Steps::of(self.shared_rules()?).map_err(Error::in_stored_rules)?;
            Ok(steps.filter(|steps| steps.unit == self.file.contents.scale.unit).map(Arc::new))
        };
        kept(&self.steps, list).map(Option::as_ref)
    }

    /// The label of each site, in the table's order.
    pub(crate) fn labels(&self) -> Result<&[u32]> {
        kept(&self.labels, || Ok(self.file.labels()?)).map(Vec::as_slice)
    }
}

impl Sealed for AnyTable {
    fn search(&self) -> Result<&AnySearch> {
        kept(&self.search, || AnySearch::new(self.rules()?).map(Box::new).map_err(Error::in_stored_rules))
            .map(|search| &**search)
    }
}

/// Two threads may both make the value, but neither waits for the other, and a failure is not kept.
pub(in crate::table) fn kept<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

impl fmt::Debug for AnyTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("AnyTable")
            .field("piece", &self.piece().map(Piece::name))
            .field("info", &self.info())
            .finish()
    }
}
