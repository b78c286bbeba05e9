//! What is left of a board for a piece that covers several squares, and a board in larger squares.

use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::{Board, Square, Topology, Wrap};

/// What some squares hold together: a bit each for land and for water, over the rank of the dearest entry cost.
#[derive(Clone, Copy)]
struct Ground(u32);

impl Ground {
    const LAND: u32 = 1 << 30;
    const WATER: u32 = 1 << 31;
    /// Nothing stands on both.
    const WALL: u32 = Self::LAND | Self::WATER;

    fn and(self, other: Self) -> Self {
        Self((self.0 | other.0) & Self::WALL | (self.0 & !Self::WALL).max(other.0 & !Self::WALL))
    }
}

/// For each square, the ground of some squares that lie at fixed offsets from it.
#[derive(Clone)]
struct Cover {
    topology: Topology,
    grounds: Vec<Ground>,
}

impl Cover {
    /// Adds what `other` covers from `offset` away.
    fn add(&mut self, other: &Self, offset: (i32, i32)) {
        let topology = self.topology;
        for (square, ground) in topology.squares().zip(&mut self.grounds) {
            let there =
                topology.shift(square, offset).map(|square| other.grounds[topology.index(square) as usize]);
            *ground = ground.and(there.unwrap_or(Ground(Ground::WALL)));
        }
    }

    /// From covering a run of `length` steps to covering one of `wanted`, by doubling.
    fn lengthen(&mut self, step: (i32, i32), mut length: i32, wanted: i32) {
        while length < wanted {
            let more = length.min(wanted - length);
            self.add(&self.clone(), (step.0 * more, step.1 * more));
            length += more;
        }
    }
}

impl Board {
    /// The board that is left for a piece of so many rows and columns, on which a square stands for its top left
    /// corner. All that it covers must be open, and it pays the dearest entry cost among them.
    ///
    /// ```
    /// use tablewalk::{Board, Wrap};
    ///
    /// assert_eq!(Board::open(4, 4)?.for_footprint(2, 3, Wrap::None)?.open_squares().count(), 6);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn for_footprint(&self, rows: u32, cols: u32, wrap: Wrap) -> Result<Self> {
        let refuse = |problem| Error::invalid("footprint", &format!("{rows}x{cols}"), problem);
        if self.hex.is_some() {
            return Err(refuse("hexagons make no rectangle; give a radius"));
        } else if rows == 0 || cols == 0 {
            return Err(refuse("sizes start at 1"));
        } else if rows > self.rows() || cols > self.cols {
            return Err(refuse("it is larger than the board; make it smaller"));
        }
        let (mut cover, costs) = self.cover(wrap);
        cover.lengthen((0, 1), 1, cols as i32);
        cover.lengthen((1, 0), 1, rows as i32);
        self.remade(cover, &costs, |square| square)?.with_room().ok_or_else(|| refuse(NO_ROOM))
    }

    /// What a disc covers, on which a square stands for its centre. It covers each square whose centre is within
    /// `radius`, where neighbours are 1 apart.
    pub fn for_radius(&self, radius: f64, wrap: Wrap) -> Result<Self> {
        let refuse = |problem| Error::invalid("radius", &radius.to_string(), problem);
        if radius.is_nan() || radius < 0.0 {
            return Err(refuse("write a number of squares, from 0"));
        }
        limits::RADIUS.check(radius.ceil() as u64)?;
        let (mut runs, costs) = self.cover(wrap);
        let mut disc = runs.clone();
        let mut rows = Vec::from_iter(runs.topology.disc(radius));
        rows.sort_by_key(|&(_, first, last)| last - first);
        let mut length = 1;
        for (row, first, last) in rows {
            runs.lengthen((0, 1), length, last - first + 1);
            length = last - first + 1;
            disc.add(&runs, (row, first));
        }
        self.remade(disc, &costs, |square| square)?.with_room().ok_or_else(|| refuse(NO_ROOM))
    }

    /// The board with each `side` x `side` squares, from the top left, made into one. That is a wall if any of
    /// them is, and costs what the dearest does.
    pub fn in_cells(&self, side: u32) -> Result<Self> {
        let refuse = |problem| Error::invalid("cell", &side.to_string(), problem);
        if self.hex.is_some() {
            return Err(refuse("hexagons make no larger hexagon; leave it out"));
        } else if side == 0 {
            return Err(refuse("sizes start at 1"));
        }
        let (fine, costs) = self.cover(Wrap::None);
        let rows = self.rows().div_ceil(side);
        let topology =
            Topology { rows: rows * self.floors.max(1), cols: self.cols.div_ceil(side), ..fine.topology };
        let cell_of = |square| {
            let (floor, Square { row, col }) = fine.topology.floor_of(square);
            Square { row: floor.unwrap_or(0) * rows + row / side, col: col / side }
        };
        let mut grounds = vec![Ground(0); (topology.rows * topology.cols) as usize];
        for (square, &ground) in fine.topology.squares().zip(&fine.grounds) {
            let cell = &mut grounds[topology.index(cell_of(square)) as usize];
            *cell = cell.and(ground);
        }
        let cells = self.remade(Cover { topology, grounds }, &costs, cell_of)?;
        cells.with_room().ok_or_else(|| refuse("every cell holds a wall; make them smaller"))
    }

    /// Each square by itself, and the entry costs by rank.
    fn cover(&self, wrap: Wrap) -> (Cover, Vec<i64>) {
        let mut costs = if self.entries.is_empty() { vec![1] } else { self.entries.clone() };
        costs.sort_unstable();
        costs.dedup();
        let ground = |square| {
            let rank = self
                .entries
                .get(self.index(square))
                .map_or(0, |entry| costs.partition_point(|cost| cost < entry));
            Ground(match (self.is_wall(square), self.is_water(square)) {
                (true, _) => Ground::WALL,
                (_, true) => Ground::WATER | rank as u32,
                _ => Ground::LAND | rank as u32,
            })
        };
        (
            Cover {
                topology: Topology { wrap, ..self.topology() },
                grounds: self.topology().squares().map(ground).collect(),
            },
            costs,
        )
    }

    /// `moved` says where a marker now stands.
    fn remade(
        &self,
        Cover { topology, grounds }: Cover,
        costs: &[i64],
        moved: impl Fn(Square) -> Square,
    ) -> Result<Self> {
        let cost = |square| -> Option<Cost> {
            let Ground(ground) = grounds[topology.index(square) as usize];
            let entry = (ground < Ground::WALL).then(|| costs[(ground & !Ground::WALL) as usize])?;
            self.entry_unit.times(entry)
        };
        let mut board = Self::from_fn(topology.rows, topology.cols, cost)?;
        let water = grounds.iter().map(|ground| ground.0 & Ground::WALL == Ground::WATER);
        if water.clone().any(|is_water| is_water) {
            board.water = water.collect();
        }
        let markers = self.markers.iter().map(|&(symbol, square)| (symbol, moved(square)));
        board.markers = markers.filter(|&(_, square)| !board.is_wall(square)).collect();
        Ok(board.laid_out_as(self))
    }

    fn with_room(self) -> Option<Self> {
        (self.open_count() > 0).then_some(self)
    }
}

const NO_ROOM: &str = "the piece fits nowhere on the board; make it smaller";
