//! Squares, poses and nodes as numbers.

use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Graph, Node};
use crate::rules::{Heading, LINK, Marker, Notation, Piece, Pose, Square, Step, Topology, no_such_number};

/// Marks a start that is a goal's number, and stands for each of its poses.
const ANY_HEADING: u32 = 1 << 31;

/// How one table numbers its **goals**, and the **states** that paths start from and pass through.
///
/// | Rules | A goal | A state |
/// |---|---|---|
/// | A board | `row * cols + col`, walls included | The same |
/// | A board with floors | `(floor * rows + row) * cols + col` | The same |
/// | A piece with headings | The same | `4 * goal + heading`: 0 east, 1 south, 2 west, 3 north |
/// | A graph | A node's place in order | The same |
///
/// ```
/// use tablewalk::{Board, Builder, Heading, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(5, 5)?, Piece::named("robot")?))?;
/// let numbering = table.as_any().numbering();
/// assert_eq!((numbering.goal((1, 2))?, numbering.start((1, 2, Heading::West))?), (7, 30));
/// assert_eq!(numbering.pose(30), Some((1, 2, Heading::West).into()));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbering {
    /// As in [`Topology`]. All three are 0 for a graph.
    rows: u32,
    cols: u32,
    floors: u32,
    goals: u32,
    pose_bits: u32,
}

/// One move of a path, by numbers.
///
/// ```
/// use tablewalk::{Builder, EdgeList};
///
/// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 1, 9.into()), (0, 2, 1.into())])?.into())?;
/// assert_eq!(table.next_move(0, 2)?.map(|step| (step.index, step.to)), Some((1, 2)));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AnyStep {
    /// The move's place in priority order: among the piece's moves, and then the edges of the square or node that it leaves.
    pub index: u32,
    /// How far a slide goes; 1 for anything else.
    pub hops: u32,
    /// The state that it ends in.
    pub to: u32,
}

impl Numbering {
    pub(crate) fn of_board(Topology { rows, cols, floors, .. }: Topology, piece: &Piece) -> Self {
        Self { rows, cols, floors, goals: rows * cols, pose_bits: if piece.has_headings() { 2 } else { 0 } }
    }

    pub(super) fn of_graph(nodes: u32) -> Self {
        Self { rows: 0, cols: 0, floors: 0, goals: nodes, pose_bits: 0 }
    }

    /// A board's rows, of one floor, and its columns; `None` for a graph.
    #[inline]
    pub fn size(self) -> Option<(u32, u32)> {
        (self.cols > 0).then_some((self.topology().floor_rows(), self.cols))
    }

    /// How many floors a board has, if its squares are named with one.
    #[inline]
    pub fn floors(self) -> Option<u32> {
        (self.floors > 0).then_some(self.floors)
    }

    pub(crate) fn states_of(self, label: u32) -> std::ops::Range<u32> {
        self.state(label, 0)..self.state(label + 1, 0)
    }

    #[inline]
    pub(crate) fn state_at(self, graph: &Graph, node: Node) -> u32 {
        let site = graph.site_of(node);
        self.state(graph.labels[site as usize], node - site * graph.poses)
    }

    /// The shape of an array with a value for each goal: any floors, the rows and the columns; or a graph's nodes.
    pub fn sides(self) -> Vec<u32> {
        if self.cols > 0 { self.topology().sides() } else { vec![self.goals] }
    }

    /// A square's floor, if there are floors, and where it is on that floor.
    #[inline]
    pub fn floor_of(self, square: Square) -> (Option<u32>, Square) {
        self.topology().floor_of(square)
    }

    /// The reverse of [`floor_of`](Self::floor_of). Fails if the square is off the board.
    pub fn on_floor(self, floor: Option<u32>, square: impl Into<Square>) -> Result<Square> {
        self.topology().on_floor(floor, square.into())
    }

    #[doc(hidden)]
    pub fn notation(self, xy: bool, markers: &[Marker]) -> Notation<'_> {
        Notation { topology: self.topology(), xy, markers, frame: None }
    }

    /// Goals are numbered below this.
    #[inline]
    pub fn goals(self) -> u32 {
        self.goals
    }

    /// States are numbered below this.
    #[inline]
    pub fn states(self) -> u32 {
        self.goals << self.pose_bits
    }

    /// States for each goal: 4 for a piece with headings, and otherwise 1.
    #[inline]
    pub fn headings(self) -> u32 {
        1 << self.pose_bits
    }

    /// A square's number. Fails if it is off the board, or there is none.
    #[inline(always)]
    pub fn goal(self, square: impl Into<Square>) -> Result<u32> {
        let square = square.into();
        if self.topology().contains(square) {
            Ok(square.row * self.cols + square.col)
        } else {
            Err(self.off_board(square))
        }
    }

    /// A pose's state. With no heading, it is [`any_heading`](Self::any_heading) of the square.
    #[inline(always)]
    pub fn start(self, pose: impl Into<Pose>) -> Result<u32> {
        let pose = pose.into();
        let goal = self.goal(pose.square)?;
        match pose.heading {
            None => Ok(self.any_heading(goal)),
            Some(heading) if self.pose_bits > 0 => Ok(self.state(goal, heading as u32)),
            Some(heading) => Err(no_heading(heading)),
        }
    }

    /// A number that may be given as a start, to mean a goal's square in its best heading: the first of
    /// N, E, S, W in a tie. Where there are no headings, it is the goal's own.
    #[inline(always)]
    pub fn any_heading(self, goal: u32) -> u32 {
        if self.pose_bits == 0 { goal } else { goal | ANY_HEADING }
    }

    /// The goal that a start stands on.
    #[inline(always)]
    pub fn goal_at(self, start: u32) -> u32 {
        if self.is_any_heading(start) { start - ANY_HEADING } else { start >> self.pose_bits }
    }

    /// The square of a goal; `None` for a graph.
    #[inline]
    pub fn square(self, goal: u32) -> Option<Square> {
        (self.cols > 0).then(|| self.topology().square(goal))
    }

    /// The pose of a start; `None` for a graph.
    #[inline]
    pub fn pose(self, start: u32) -> Option<Pose> {
        let has_heading = self.pose_bits > 0 && !self.is_any_heading(start);
        Some(Pose {
            square: self.square(self.goal_at(start))?,
            heading: has_heading.then(|| Heading::ALL[start as usize % 4]),
        })
    }

    /// From a distance for each state to one for each goal's square, in its best heading.
    #[doc(hidden)]
    pub fn best_of_headings(self, by_state: Vec<Option<Cost>>) -> Vec<Option<Cost>> {
        let best = |poses: &[Option<Cost>]| poses.iter().flatten().min().copied();
        if self.pose_bits == 0 {
            by_state
        } else {
            by_state.chunks(self.headings() as usize).map(best).collect()
        }
    }

    /// A numbered step of `piece`, by its move and its square.
    #[inline(always)]
    pub fn step(self, piece: &Piece, AnyStep { index, hops, to }: AnyStep) -> Step<'_> {
        let label = to >> self.pose_bits;
        let cols = self.cols.max(1);
        Step {
            by: piece.moves().get(index as usize).unwrap_or(&LINK),
            index: index as usize,
            hops,
            to: Square { row: label / cols, col: label % cols },
            heading: (self.pose_bits > 0).then(|| Heading::ALL[to as usize % 4]),
            floor_rows: self.rows.checked_div(self.floors).unwrap_or(0),
        }
    }

    #[inline(always)]
    pub(crate) fn state(self, label: u32, pose: u32) -> u32 {
        label << self.pose_bits | pose
    }

    /// A state's label and pose. What is no state gets a label that no site has.
    #[inline(always)]
    pub(crate) fn split(self, state: u32) -> (u32, u32) {
        (state >> self.pose_bits, state & (self.headings() - 1))
    }

    #[inline(always)]
    pub(crate) fn is_any_heading(self, start: u32) -> bool {
        self.pose_bits > 0 && start >= ANY_HEADING
    }

    /// The poses that a start stands for, in the order in which they win a tie.
    pub(crate) fn poses_of(self, start: u32) -> impl Iterator<Item = u32> {
        let is_any = self.is_any_heading(start);
        let poses = if is_any {
            Heading::BY_PRIORITY.map(|heading| heading as u32)
        } else {
            [self.split(start).1; 4]
        };
        poses.into_iter().take(if is_any { 4 } else { 1 })
    }

    /// The states that a start stands for, in that order.
    pub(crate) fn states_at(self, start: u32) -> impl Iterator<Item = u32> {
        self.poses_of(start).map(move |pose| self.state(self.goal_at(start), pose))
    }

    /// The error for a label that is no site's.
    #[cold]
    pub(crate) fn no_site(self, label: u32) -> Error {
        match self.square(label) {
            None => no_such_number(label, self.goals),
            Some(square) if label < self.goals => self.topology().wall(square),
            Some(square) => self.off_board(square),
        }
    }

    #[cold]
    fn off_board(self, square: Square) -> Error {
        match self.cols {
            0 => Error::invalid("square", &square.to_string(), "a graph has no squares; name a node"),
            _ => self.topology().off_board(self.floor_of(square)),
        }
    }

    #[inline(always)]
    pub(crate) fn topology(self) -> Topology {
        Topology { rows: self.rows, cols: self.cols, floors: self.floors, ..Topology::default() }
    }
}

#[cold]
fn no_heading(heading: Heading) -> Error {
    Error::invalid("heading", &heading.to_string(), "this piece has none; give just the square")
}
