//! What is left of a board for a piece that covers several squares, and a board in larger squares.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::limits;
use crate::rules::{Board, Frame, Ground, Origin, Shaping, Square, Topology, Wrap};
use crate::sort::Sort;

/// What some squares hold together: their barred sectors, and a bit each for land and for water, over the rank of the
/// dearest entry cost.
#[derive(Clone, Copy)]
struct Mix(u64);

impl Mix {
    const RANK: u64 = (1 << 30) - 1;
    const LAND: u64 = 1 << 30;
    const WATER: u64 = 1 << 31;
    /// Nothing stands on both.
    const WALL: u64 = Self::LAND | Self::WATER;

    fn and(self, other: Self) -> Self {
        Self((self.0 | other.0) & !Self::RANK | (self.0 & Self::RANK).max(other.0 & Self::RANK))
    }
}

/// For each square, the mix of some squares that lie at fixed offsets from it.
#[derive(Clone)]
struct Cover {
    topology: Topology,
    mixes: Vec<Mix>,
}

impl Cover {
    /// Adds what `other` covers from `offset` away.
    fn add(&mut self, other: &Self, offset: (i32, i32)) {
        let topology = self.topology;
        for (square, mix) in topology.squares().zip(&mut self.mixes) {
            let there =
                topology.shift(square, offset).map(|square| other.mixes[topology.index(square) as usize]);
            *mix = mix.and(there.unwrap_or(Mix(Mix::WALL)));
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

    fn shaped(mut self, shaping: Shaping) -> Self {
        match shaping {
            Shaping::Footprint { rows, cols, wrap } => {
                self.topology.wrap = wrap;
                self.lengthen((0, 1), 1, cols as i32);
                self.lengthen((1, 0), 1, rows as i32);
                self
            }
            Shaping::Radius { radius, wrap } => {
                self.topology.wrap = wrap;
                let (mut disc, mut length) = (self.clone(), 1);
                let mut rows = Vec::from_iter(self.topology.disc(radius));
                rows.order_by_key(|&(_, first, last)| last - first);
                for (row, first, last) in rows {
                    self.lengthen((0, 1), length, last - first + 1);
                    length = last - first + 1;
                    disc.add(&self, (row, first));
                }
                disc
            }
            Shaping::Cells { .. } => {
                let topology = shaping.topology_after(self.topology);
                let mut mixes = vec![Mix(0); (topology.rows * topology.cols) as usize];
                for (square, &mix) in self.topology.squares().zip(&self.mixes) {
                    let cell = &mut mixes[topology.index(shaping.moved(self.topology, square)) as usize];
                    *cell = cell.and(mix);
                }
                Self { topology, mixes }
            }
        }
    }
}

impl Shaping {
    /// Fails unless a board of this outline can be shaped so.
    pub(crate) fn check(self, board: Topology) -> Result<()> {
        let problem = match self {
            Self::Radius { radius, .. } if radius >= 0.0 => {
                return limits::RADIUS.check(radius.ceil() as u64);
            }
            Self::Radius { .. } => "write a number from 0",
            Self::Footprint { .. } if board.hex.is_some() => "hexagons make no rectangle; give a radius",
            Self::Cells { .. } if board.hex.is_some() => "hexagons make no larger hexagon; leave it out",
            Self::Footprint { rows: 0, .. } | Self::Footprint { cols: 0, .. } | Self::Cells { side: 0 } => {
                "sizes start at 1"
            }
            Self::Footprint { rows, cols, .. } if rows > board.floor_rows() || cols > board.cols => {
                "it is larger than the board; make it smaller"
            }
            _ => return Ok(()),
        };
        Err(self.refusal(problem))
    }

    fn refusal(self, problem: &'static str) -> Error {
        match self {
            Self::Footprint { rows, cols, .. } => {
                Error::invalid("footprint", &format!("{rows}x{cols}"), problem)
            }
            Self::Radius { radius, .. } => Error::invalid("radius", &radius.to_string(), problem),
            Self::Cells { side } => Error::invalid("cell", &side.to_string(), problem),
        }
    }

    /// How many of the old squares lie along one side of a new one.
    pub(crate) fn side(self) -> u32 {
        if let Self::Cells { side } = self { side } else { 1 }
    }

    pub(crate) fn topology_after(self, before: Topology) -> Topology {
        let rows = before.floor_rows().div_ceil(self.side()) * before.floors.max(1);
        Topology { rows, cols: before.cols.div_ceil(self.side()), ..before }
    }

    /// The new square that an old one lies in.
    pub(super) fn moved(self, before: Topology, square: Square) -> Square {
        let ((floor, Square { row, col }), side) = (before.floor_of(square), self.side());
        Square { row: floor.unwrap_or(0) * before.floor_rows().div_ceil(side) + row / side, col: col / side }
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
        self.with_room(Shaping::Footprint { rows, cols, wrap }, NO_ROOM)
    }

    /// What a disc covers, on which a square stands for its centre. It covers each square whose centre is within
    /// `radius`, where neighbours are 1 apart.
    pub fn for_radius(&self, radius: f64, wrap: Wrap) -> Result<Self> {
        self.with_room(Shaping::Radius { radius, wrap }, NO_ROOM)
    }

    /// The board with each `side` x `side` squares, from the top left, made into one. That is a wall if any of
    /// them is, and costs what the dearest does.
    pub fn in_cells(&self, side: u32) -> Result<Self> {
        self.with_room(Shaping::Cells { side }, "every cell holds a wall; make them smaller")
    }

    /// The shaped board, which remembers its map. It is refused with `no_room` if it has no open square.
    fn with_room(&self, shaping: Shaping, no_room: &'static str) -> Result<Self> {
        shaping.check(self.topology())?;
        let board = Some(self.shaped(shaping)?).filter(|board| board.open_count() > 0);
        let as_origin = || Origin { map: Self { markers: Vec::new(), ..self.clone() }, shapings: Vec::new() };
        let mut origin = self.origin.as_deref().cloned().unwrap_or_else(as_origin);
        origin.shapings.push(shaping);
        limits::SHAPINGS.check(origin.shapings.len() as u64)?;
        Ok(Self { origin: Some(Arc::new(origin)), ..board.ok_or_else(|| shaping.refusal(no_room))? })
    }

    pub(super) fn shaped(&self, shaping: Shaping) -> Result<Self> {
        let mut costs = if self.entries.is_empty() { vec![1] } else { self.entries.clone() };
        costs.order_unstable();
        costs.dedup();
        let mix = |label| {
            let Some(ground) = self.ground(label) else { return Mix(Mix::WALL) };
            let rank = self.entries.get(label).map_or(0, |entry| costs.partition_point(|cost| cost < entry));
            Mix(u64::from(ground.barred) << 32
                | if ground.is_water { Mix::WATER } else { Mix::LAND }
                | rank as u64)
        };
        let each_alone = Cover { topology: self.topology(), mixes: (0..self.area()).map(mix).collect() };
        let Cover { topology, mixes } = each_alone.shaped(shaping);
        // In metres, a step across a cell is as long as its side.
        let side = if self.frame.is_some() { shaping.side().into() } else { 1 };
        let unit = self.entry_unit.times(side).ok_or(Error::CostOverflow)?;
        let ground = |label: usize| {
            let Mix(mix) = Some(mixes[label]).filter(|mix| mix.0 & Mix::WALL != Mix::WALL)?;
            let cost = unit.times(costs[(mix & Mix::RANK) as usize])?;
            Some(Ground { cost, is_water: mix & Mix::WATER != 0, barred: (mix >> 32) as u32 })
        };
        let mut board = Self::of_grounds(topology.rows, topology.cols, ground)?.laid_out_as(self);
        board.frame = self.frame.and_then(|frame| Some(Frame { side: frame.side.times(side)?, ..frame }));
        let markers =
            self.markers.iter().map(|&(symbol, square)| (symbol, shaping.moved(self.topology(), square)));
        board.markers = markers.filter(|&(_, square)| !board.is_wall(square)).collect();
        Ok(board)
    }
}

const NO_ROOM: &str = "the piece fits nowhere on the board; make it smaller";
