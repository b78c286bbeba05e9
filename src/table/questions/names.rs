//! From names to numbers, and back.

use super::Questions;
use crate::error::{Error, Result};
use crate::format::Damage;
use crate::message::{message, setting};
use crate::rules::node_names::spellings;
use crate::rules::{Frame, Square, counted_from};
use crate::space::Outline;

/// A start or a goal: its [number](crate::Numbering), or its name.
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
    /// The number of the state that this names.
    fn start_in(self, table: &Questions) -> Result<u32>;
    /// The number of the goal that this names.
    fn goal_in(self, table: &Questions) -> Result<u32>;
}

impl Place for u32 {
    #[inline(always)]
    fn start_in(self, _: &Questions) -> Result<u32> {
        Ok(self)
    }

    #[inline(always)]
    fn goal_in(self, _: &Questions) -> Result<u32> {
        Ok(self)
    }
}

impl<T: AsRef<str> + ?Sized> Place for &T {
    fn start_in(self, table: &Questions) -> Result<u32> {
        table.find_start(self.as_ref())
    }

    fn goal_in(self, table: &Questions) -> Result<u32> {
        table.find(self.as_ref())
    }
}

impl Questions {
    /// The goal that has this name: see [`Place`].
    pub fn find(&self, name: &str) -> Result<u32> {
        match self.backend.outline() {
            Outline::Board(_) => {
                self.numbering.goal(self.numbering.notation(false, &self.markers()?).parse(name)?)
            }
            Outline::Graph(graph) if let Some(first) = graph.first_number => {
                counted_from(first, graph.nodes, name)
            }
            Outline::Graph(_) => {
                let listed = self.backend.base().and_then(|table| {
                    spellings(name).find_map(|name| table.file.listed_node(&name).transpose())
                });
                match listed {
                    Some(node) => Ok(node?),
                    // All the names are read, to suggest one.
                    None => self.backend.base_rules()?.as_graph().ok_or(Damage::Header)?.find(name),
                }
            }
        }
    }

    /// The start that has this name: see [`Place`].
    pub fn find_start(&self, name: &str) -> Result<u32> {
        match self.numbering.size() {
            Some(_) => self.numbering.start(self.numbering.notation(false, &self.markers()?).pose(name)?),
            None => self.find(name),
        }
    }

    /// The name of a node, or a square's as `ROW,COL` or `FLOOR,ROW,COL`.
    pub fn name(&self, goal: u32) -> Result<String> {
        match (self.backend.outline(), self.backend.base()) {
            _ if goal >= self.numbering.goals() => Err(self.numbering.no_site(goal)),
            (Outline::Board(board), _) => Ok(board.topology.name(board.topology.square(goal))),
            (Outline::Graph(graph), _) if let Some(first) = graph.first_number => {
                Ok((u64::from(first) + u64::from(goal)).to_string())
            }
            (_, Some(table)) => Ok(String::from_utf8(table.file.listed_name(goal)?).map_err(|_| Damage::Id)?),
            (_, None) => {
                Ok(self.rules()?.as_graph().and_then(|graph| graph.node_name(goal)).unwrap_or_default())
            }
        }
    }

    /// The square that holds a point of a map in metres. It may be a wall. With floors, it is on floor 0.
    ///
    /// ```
    /// use tablewalk::{AnySearch, Loader, Piece, Rules};
    ///
    /// let raster = "ncols 2\nnrows 2\nxllcorner 100\nyllcorner 0\ncellsize 30\n1 1\n1 1";
    /// let board = Loader::new().metres(true).parse_map(raster.as_bytes(), &Default::default())?;
    /// let search = AnySearch::new(Rules::new(board, Piece::named("grid4")?).into())?;
    /// assert_eq!((search.square_at(140.0, 10.0)?, search.point_of((0, 0))?), ((1, 1).into(), (115.0, 45.0)));
    /// assert_eq!(search.distance("0,0", "1,1")?, Some(60.into()));
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn square_at(&self, x: f64, y: f64) -> Result<Square> {
        self.needed_frame()?.square_at(self.numbering.topology(), (x, y))
    }

    /// The x and y of a square's centre, on a map in metres.
    pub fn point_of(&self, square: impl Into<Square>) -> Result<(f64, f64)> {
        let (frame, square) = (self.needed_frame()?, square.into());
        self.numbering.goal(square).map(|_| frame.point_of(self.numbering.floor_of(square).1))
    }

    /// The number of a named place at a row and a column, or else at the `x` and `y` of a file's columns. If that is off the map or
    /// on a wall, the error names the place and the nearest open square.
    #[doc(hidden)]
    pub fn place(&self, name: &str, floor: Option<u32>, numbers: (f64, f64), is_xy: bool) -> Result<u32> {
        let (topology, frame) =
            (self.backend.outline().board().ok_or(Error::NotABoard)?.topology, self.frame()?);
        let (row, col) = match frame {
            _ if !is_xy => numbers,
            Some(frame) => frame.row_and_col(numbers),
            None => (numbers.1, numbers.0),
        };
        if row.fract() != 0.0 || col.fract() != 0.0 {
            let problem = message!(
                "a square has whole numbers; for points in metres, name the columns x and y, and build with {}",
                setting("metres", true)
            );
            return Err(Error::invalid("place", name, problem));
        }
        let (square, is_on_the_map) = topology.nearest_to((row, col));
        let square = topology
            .on_floor(floor, square)
            .map_err(|error| Error::invalid("place", name, error.message()))?;
        let goal = topology.index(square) as u32;
        let what = match self.check(goal) {
            _ if !is_on_the_map => "is off the map",
            Err(Error::Wall { lacks_room: true, .. }) => "lacks room for the piece or the cell",
            Err(Error::Wall { .. }) => "is on a wall",
            outcome => return outcome.map(|()| goal),
        };
        let open = self.open_goals()?.into_iter().map(|label| topology.square(label));
        let advice = open.min_by_key(|&other| topology.apart(other, square)).map(|nearest| {
            let point = frame.map(|frame| frame.point_of(topology.floor_of(nearest).1));
            let at = point.map(|(x, y)| format!(", at x {x:.3}, y {y:.3}")).unwrap_or_default();
            format!("; the nearest open square is {}{at}", topology.name(nearest))
        });
        Err(Error::invalid("place", name, format!("it {what}{}", advice.unwrap_or_default())))
    }

    fn needed_frame(&self) -> Result<Frame> {
        let problem = || {
            message!(
                "it has no points in metres; build it from a ROS map or an ESRI raster, with {}",
                setting("metres", true)
            )
        };
        self.frame()?.ok_or_else(|| Error::Options { problem: problem() })
    }

    /// Where its map lies, if it is in metres.
    #[doc(hidden)]
    pub fn frame(&self) -> Result<Option<Frame>> {
        match self.backend.base() {
            Some(table) => Ok(table.file.frame()?),
            None => Ok(self.backend.base_rules()?.as_board().and_then(|rules| rules.board().frame)),
        }
    }

    /// The symbols that name squares: see [`Board::markers`](crate::Board::markers).
    pub fn markers(&self) -> Result<Vec<(char, Square)>> {
        match self.backend.base() {
            Some(table) => Ok(table.file.markers()?),
            None => Ok(self.backend.base_rules()?.markers().into()),
        }
    }
}
