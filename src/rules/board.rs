//! The squares of a board: walls, and the cost of entering the rest.

use std::sync::Arc;

use super::{Frame, Ground, Hex, Marker, Origin, Square, Topology, Wrap};
use crate::cost::{Cost, CostList};
use crate::error::{Error, Result};
use crate::limits;

/// A rectangle of squares or hexagons, or several floors of them. Each is a wall, or open at some cost of entry.
///
/// ```
/// use tablewalk::{Board, Cost};
///
/// let pillars = Board::from_fn(5, 5, |at| (at.row % 2 == 0 || at.col % 2 == 0).then_some(Cost::ONE))?;
/// assert_eq!(pillars.open_squares().count(), 21);
/// assert_eq!(pillars.entry_cost((1, 1)), None);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Board {
    pub(crate) name: String,
    /// Of all floors together.
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    /// As in [`Topology`].
    pub(crate) floors: u32,
    pub(crate) hex: Option<Hex>,
    /// Row-major, or empty when there is no wall.
    pub(crate) walls: Vec<bool>,
    /// Row-major multiples of `entry_unit` (0 on a wall), or empty when every one is 1.
    pub(crate) entries: Vec<i64>,
    pub(crate) entry_unit: Cost,
    /// Row-major, or empty when there is none. To a move from water, land is a wall, and the other way round.
    pub(crate) water: Vec<bool>,
    /// Row-major [`Ground::barred`], or empty when no square is one-way.
    pub(crate) barred: Vec<u32>,
    pub(crate) markers: Vec<Marker>,
    pub(crate) origin: Option<Arc<Origin>>,
    /// Where it lies, if its costs are in metres.
    pub(crate) frame: Option<Frame>,
}

/// Markers, and the map that a board was made from, change no path, so they do not count.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let Self { name, walls, entries, entry_unit, water, barred, frame, .. } = self;
        (name, self.topology(), entry_unit) == (&other.name, other.topology(), &other.entry_unit)
            && (walls, entries, water) == (&other.walls, &other.entries, &other.water)
            && (barred, frame) == (&other.barred, &other.frame)
    }
}

pub(crate) fn check_size(rows: u32, cols: u32) -> Result<()> {
    if rows == 0 || cols == 0 {
        return Err(Error::invalid("size", &format!("{rows}x{cols}"), "sizes start at 1"));
    }
    limits::SIDE.check(rows.max(cols).into())?;
    limits::SQUARES.check(u64::from(rows) * u64::from(cols))
}

impl Board {
    /// A board with no walls, on which every square costs 1 to enter.
    pub fn open(rows: u32, cols: u32) -> Result<Self> {
        check_size(rows, cols)?;
        let (name, walls, entries, water, barred, markers, origin, frame) = Default::default();
        Ok(Self {
            name,
            rows,
            cols,
            floors: 0,
            hex: None,
            walls,
            entries,
            entry_unit: Cost::ONE,
            water,
            barred,
            markers,
            origin,
            frame,
        })
    }

    /// A board whose squares cost what `entry_cost` says, with a wall wherever it says `None`.
    pub fn from_fn(rows: u32, cols: u32, entry_cost: impl FnMut(Square) -> Option<Cost>) -> Result<Self> {
        let mut board = Self::open(rows, cols)?;
        let costs = CostList::new(board.topology().squares().map(entry_cost).map(Ok))?;
        let multiples = (0..costs.len()).map(|index| costs.multiple(index));
        if multiples.clone().any(|multiple| multiple.is_none()) {
            board.walls = multiples.clone().map(|multiple| multiple.is_none()).collect();
        }
        if multiples.clone().flatten().any(|multiple| multiple != 1) {
            board.entries = multiples.map(|multiple| multiple.unwrap_or(0)).collect();
        }
        board.entry_unit = costs.unit;
        Ok(board)
    }

    /// `ground` takes a square's place in row-major order, and gives `None` for a wall.
    pub(crate) fn of_grounds(rows: u32, cols: u32, ground: impl Fn(usize) -> Option<Ground>) -> Result<Self> {
        let (mut has_water, mut has_bars) = (false, false);
        let mut board = Self::from_fn(rows, cols, |at| {
            let ground = ground((at.row * cols + at.col) as usize)?;
            (has_water, has_bars) = (has_water || ground.is_water, has_bars || ground.barred != 0);
            Some(ground.cost)
        })?;
        let area = board.area();
        let grounds =
            |are_wanted| (0..if are_wanted { area } else { 0 }).map(|at| ground(at).unwrap_or(Ground::FLOOR));
        board.water = grounds(has_water).map(|ground| ground.is_water).collect();
        board.barred = grounds(has_bars).map(|ground| ground.barred).collect();
        Ok(board)
    }

    /// Divides the rows evenly among floors, the first rows for floor 0.
    ///
    /// A [`Square`] still counts its row from the top of floor 0. [`Numbering`](crate::Numbering) converts, and a
    /// square's name is `FLOOR,ROW,COL`.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Piece, Rules};
    ///
    /// let table = Builder::new().to_table(&Rules::new(Board::open(3 * 8, 12)?.with_floors(3)?, Piece::named("grid6")?))?;
    /// let far = table.as_any().numbering().on_floor(Some(2), (7, 5))?;
    /// assert_eq!(table.distance((0, 0), far)?, Some(14.into()));
    /// assert_eq!(table.as_any().distance("0,0,0", "2,7,5")?, Some(14.into()));
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn with_floors(self, floors: u32) -> Result<Self> {
        if floors == 0 || !self.rows.is_multiple_of(floors) {
            let problem = format!("it must divide the board's {} rows", self.rows);
            return Err(Error::invalid("count of floors", &floors.to_string(), problem));
        }
        Ok(Self { floors, ..self })
    }

    /// Makes each square a hexagon.
    #[must_use]
    pub fn with_hex(self, layout: Hex) -> Self {
        Self { hex: Some(layout), ..self }
    }

    /// Makes a step into a square cost its side, in metres, times what it did.
    pub(crate) fn in_metres(self, frame: Frame) -> Result<Self> {
        Ok(Self {
            entry_unit: self.entry_unit.product(frame.side).ok_or(Error::CostOverflow)?,
            frame: Some(frame),
            ..self
        })
    }

    /// With another's name, floors, hexagons and frame.
    pub(crate) fn laid_out_as(self, other: &Self) -> Self {
        Self { floors: other.floors, hex: other.hex, name: other.name.clone(), frame: other.frame, ..self }
    }

    /// Gives the board a name, which its table keeps. A name is cut after 255 bytes.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.name = name[..name.floor_char_boundary(limits::NAME_BYTES.most as usize)].into();
        self
    }

    /// The board's name, or `""`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many floors it has, if its squares are named with one.
    pub fn floors(&self) -> Option<u32> {
        (self.floors > 0).then_some(self.floors)
    }

    /// How its hexagons lie, if it has them.
    pub fn hex(&self) -> Option<Hex> {
        self.hex
    }

    /// The height, of one floor.
    pub fn rows(&self) -> u32 {
        self.topology().floor_rows()
    }

    /// The width.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// What entering a square costs; `None` for a wall or a square off the board.
    pub fn entry_cost(&self, square: impl Into<Square>) -> Option<Cost> {
        let square = square.into();
        self.check(square).ok()?;
        self.entry_unit.times(self.entries.get(self.index(square)).copied().unwrap_or(1))
    }

    /// The symbols, digits aside, that stand on exactly one open square of the text map that this was read from.
    pub fn markers(&self) -> &[(char, Square)] {
        &self.markers
    }

    /// The squares that are not walls, in row-major order.
    pub fn open_squares(&self) -> impl Iterator<Item = Square> {
        self.topology().squares().filter(|&square| !self.is_wall(square))
    }

    #[inline]
    pub(crate) fn topology(&self) -> Topology {
        Topology { rows: self.rows, cols: self.cols, floors: self.floors, hex: self.hex, wrap: Wrap::None }
    }

    /// Walls included.
    pub(crate) fn area(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    pub(crate) fn open_count(&self) -> usize {
        self.area() - self.walls.iter().filter(|&&wall| wall).count()
    }

    #[inline]
    pub(crate) fn index(&self, square: Square) -> usize {
        self.topology().index(square) as usize
    }

    #[inline]
    pub(crate) fn is_wall(&self, square: Square) -> bool {
        self.walls.get(self.index(square)) == Some(&true)
    }

    #[inline]
    pub(crate) fn is_water(&self, square: Square) -> bool {
        self.water.get(self.index(square)) == Some(&true)
    }

    /// `None` for a wall.
    #[inline]
    pub(crate) fn ground(&self, label: usize) -> Option<Ground> {
        (self.walls.get(label) != Some(&true)).then_some(())?;
        Some(Ground {
            cost: self.entry_unit.times(self.entries.get(label).copied().unwrap_or(1))?,
            is_water: self.water.get(label) == Some(&true),
            barred: self.barred.get(label).copied().unwrap_or(0),
        })
    }

    /// Whether no square stops any move.
    #[inline(always)]
    pub(crate) fn is_bare(&self) -> bool {
        self.walls.is_empty() && self.water.is_empty() && self.barred.is_empty()
    }

    /// Refuses a square that is off the board or on a wall.
    pub(crate) fn check(&self, square: Square) -> Result<()> {
        self.topology().check(square)?;
        if self.is_wall(square) {
            Err(self.topology().wall(square).for_size(self.origin.is_some()))
        } else {
            Ok(())
        }
    }
}
