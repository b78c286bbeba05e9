//! Where a move lands, on squares, hexagons and floors, and what blocks it.

use crate::error::{Error, Result};
use crate::message::{message, option, setting};
use crate::rules::{Board, Corners, Edits, Hex, Move, Rules, Square, Topology, Wrap, sector};

impl Hex {
    /// How far the axial line through square 0,0 has drifted across the other axis by this row or column.
    #[inline]
    fn drift(self, line: i64) -> i64 {
        (line + i64::from(self.pushes(0))) >> 1
    }

    /// An axial offset from a square, as rows and columns.
    fn unskewed(self, from: Square, (rows, cols): (i32, i32)) -> (i32, i32) {
        let drift = |line: u32, by: i32| {
            (self.drift(i64::from(line) + i64::from(by)) - self.drift(line.into())) as i32
        };
        match self.pushes_rows() {
            true => (rows, cols + drift(from.row, rows)),
            false => (rows + drift(from.col, cols), cols),
        }
    }
}

impl Topology {
    /// The square `offset` away on the same floor, or `None` past an edge that is not joined.
    #[inline(always)]
    pub(crate) fn shift(self, from: Square, offset: (i32, i32)) -> Option<Square> {
        let (row, col) = (from.row.wrapping_add_signed(offset.0), from.col.wrapping_add_signed(offset.1));
        if self.is_plain() && self.contains(Square { row, col }) {
            return Some(Square { row, col });
        }
        self.shift_anyhow(from, offset)
    }

    #[inline(never)]
    fn shift_anyhow(self, from: Square, offset: (i32, i32)) -> Option<Square> {
        let on_floor = self.floor_of(from).1;
        let (rows, cols) = self.hex.map_or(offset, |hex| hex.unskewed(on_floor, offset));
        let around = |at: u32, side: u32, joined: Wrap| match at < side {
            true => Some(at),
            false => {
                self.joins(joined).then(|| at.cast_signed().rem_euclid(side.cast_signed()).cast_unsigned())
            }
        };
        let row = around(on_floor.row.wrapping_add_signed(rows), self.floor_rows(), Wrap::Vertical)?;
        let col = around(on_floor.col.wrapping_add_signed(cols), self.cols, Wrap::Horizontal)?;
        Some(Square { row: from.row - on_floor.row + row, col })
    }

    /// The square at an offset, so many floors on. The top floor and the lowest are never joined.
    #[inline(always)]
    pub(crate) fn go(self, from: Square, floors: i32, offset: (i32, i32)) -> Option<Square> {
        let to = self.shift(from, offset)?;
        if floors == 0 {
            return Some(to);
        }
        let row = u32::try_from(i64::from(to.row) + i64::from(floors) * i64::from(self.floor_rows())).ok()?;
        (row < self.rows).then_some(Square { row, ..to })
    }

    /// A square's floor, row and column, such that each move adds its own offset to them. On hexagons they are axial.
    #[inline]
    pub(crate) fn coordinates(self, square: Square) -> [i64; 3] {
        let (floor, Square { row, col }) = self.floor_of(square);
        let [floor, row, col] = [floor.unwrap_or(0), row, col].map(i64::from);
        match self.hex {
            None => [floor, row, col],
            Some(hex) if hex.pushes_rows() => [floor, row, col - hex.drift(row)],
            Some(hex) => [floor, row - hex.drift(col), col],
        }
    }

    /// How many floors apart two squares are; and four times the square of the distance between their centres on one floor,
    /// the short way round any joined edges.
    pub(crate) fn apart(self, one: Square, other: Square) -> (u32, u64) {
        let in_halves = |square| {
            let (floor, Square { row, col }) = self.floor_of(square);
            let is_pushed =
                |rows, line| self.hex.is_some_and(|hex| hex.pushes_rows() == rows && hex.pushes(line));
            [
                floor.unwrap_or(0),
                2 * row + u32::from(is_pushed(false, col)),
                2 * col + u32::from(is_pushed(true, row)),
            ]
        };
        let (one, other) = (in_halves(one), in_halves(other));
        let along = |axis: usize, side: u32, joined| {
            let halves = one[axis].abs_diff(other[axis]);
            u64::from(if self.joins(joined) { halves.min(2 * side - halves) } else { halves }).pow(2)
        };
        let (down, across) =
            (along(1, self.floor_rows(), Wrap::Vertical), along(2, self.cols, Wrap::Horizontal));
        // Lines of hexagons lie closer together, by the root of 3/4.
        let squared = match self.hex.map(Hex::pushes_rows) {
            None => down + across,
            Some(true) => down / 4 * 3 + across,
            Some(false) => down + across / 4 * 3,
        };
        (one[0].abs_diff(other[0]), squared)
    }

    /// Each row of a disc around 0,0: its offset, and the first and the last offset along it.
    pub(crate) fn disc(self, radius: f64) -> impl Iterator<Item = (i32, i32, i32)> {
        let reach = (2.0 * radius) as i32;
        // Axial lines meet at 60 degrees.
        let skew = i32::from(self.hex.is_some());
        (-reach..=reach).filter_map(move |rows| {
            let is_within =
                |&cols: &i32| f64::from(rows * rows + skew * rows * cols + cols * cols) <= radius * radius;
            Some((rows, (-reach..=reach).find(is_within)?, (-reach..=reach).rfind(is_within)?))
        })
    }

    /// A key for each square, in whose order every aligned box of a power of two squares is a run. With
    /// `is_solid` the boxes span floors.
    pub(super) fn key(self, square: Square, is_solid: bool) -> u64 {
        let (floor, Square { row, col }) = self.floor_of(square);
        let floor = floor.unwrap_or(0);
        let in_threes =
            |value: u32| (0..21).fold(0, |bits, bit| bits | u64::from(value >> bit & 1) << (3 * bit));
        match is_solid {
            true => in_threes(floor) << 2 | in_threes(row) << 1 | in_threes(col),
            false => u64::from(floor) << 42 | in_twos(row) << 1 | in_twos(col),
        }
    }
}

impl Board {
    /// The floors, rows and columns of a leap from one square to another, across no joined edge. On hexagons it is axial.
    #[doc(hidden)]
    pub fn offset_between(&self, from: Square, to: Square) -> [i64; 3] {
        let [from, to] = [from, to].map(|square| self.topology().coordinates(square));
        std::array::from_fn(|axis| to[axis] - from[axis])
    }
}

/// The value's bits, each followed by a gap.
fn in_twos(value: u32) -> u64 {
    let steps = [
        (16, 0x0000_FFFF_0000_FFFF),
        (8, 0x00FF_00FF_00FF_00FF),
        (4, 0x0F0F_0F0F_0F0F_0F0F),
        (2, 0x3333_3333_3333_3333),
        (1, 0x5555_5555_5555_5555),
    ];
    steps.into_iter().fold(u64::from(value), |bits, (shift, mask)| (bits | bits << shift) & mask)
}

impl Rules {
    /// Refuses a piece, or joined edges, that the board cannot have.
    pub(crate) fn check(&self) -> Result<()> {
        let (topology, piece) = (self.topology(), self.piece());
        let refuse = |problem| Err(Error::invalid("piece for this board", piece.name(), problem));
        if topology.floors == 0 && piece.climbs() {
            return refuse(message!(
                "it moves between floors, and the board has none; use {}, or give {} once for each floor",
                setting("size", "3x8x12"),
                option("map")
            ));
        }
        let Some(hex) = topology.hex else { return Ok(()) };
        let (lines, what, joined, other) = match hex.pushes_rows() {
            true => (topology.floor_rows(), "rows", Wrap::Vertical, Wrap::Horizontal),
            false => (topology.cols, "columns", Wrap::Horizontal, Wrap::Vertical),
        };
        if piece.has_headings() {
            refuse(message!("hexagons have no quarter turns; use {}", setting("piece", "hex")))
        } else if piece.corners() != Corners::Always {
            refuse(message!("hexagons have no corners to cut; use {}", setting("cut-corners", "always")))
        } else if self.weights.as_ref().is_some_and(|weights| weights.is_by_direction) {
            refuse("hexagons have no east, south, west and north; give a weight for each move".into())
        } else if topology.joins(joined) && lines % 2 == 1 {
            let problem = message!(
                "{lines} {what} of {hex} hexagons do not fit together; give an even number, or use {}",
                setting("wrap", other)
            );
            Err(Error::invalid("wrap", &topology.wrap.to_string(), problem))
        } else {
            Ok(())
        }
    }

    /// Where one hop of a move lands, if it is legal. A slide is a run of hops.
    #[inline(always)]
    pub(crate) fn hop(&self, from: Square, hop: &Move) -> Option<Square> {
        self.hop_after(&Edits::default(), from, hop)
    }

    /// Does [`hop`](Self::hop) on the board as some changes leave it.
    #[inline(always)]
    pub(super) fn hop_after(&self, edits: &Edits, from: Square, hop: &Move) -> Option<Square> {
        let (board, to) = (&self.board, self.topology().go(from, hop.floors, hop.offset)?);
        let is_blocked = match edits.sites.is_empty() {
            true if board.is_bare() => false,
            true => {
                let (is_afloat, barred) =
                    (board.is_water(from), board.barred.get(board.index(from)).copied().unwrap_or(0));
                self.is_blocked([from, to], hop, barred, |square| {
                    board.is_wall(square) || board.is_water(square) != is_afloat
                })
            }
            false => {
                let ground = |square| board.ground_after(&edits.sites, board.index(square) as u32);
                let own = ground(from)?;
                self.is_blocked([from, to], hop, own.barred, |square| {
                    ground(square).is_none_or(|other| other.is_water != own.is_water)
                })
            }
        };
        (!is_blocked).then_some(to)
    }

    #[inline]
    fn is_blocked(
        &self,
        [from, to]: [Square; 2],
        hop: &Move,
        barred: u32,
        is_wall: impl Fn(Square) -> bool + Copy,
    ) -> bool {
        let topology = self.topology();
        if barred != 0 && sector(hop, topology.hex).is_some_and(|sector| barred >> sector & 1 == 1) {
            return true;
        }
        let (rows, cols) = hop.offset;
        // A set of axes, with a bit each for the floors, the rows and the columns.
        let axes = u8::from(hop.floors != 0) << 2 | u8::from(rows != 0) << 1 | u8::from(cols != 0);
        let is_open = |along: u8| {
            let part = |bit: u8, amount: i32| if along & bit == 0 { 0 } else { amount };
            !topology.go(from, part(4, hop.floors), (part(2, rows), part(1, cols))).is_some_and(is_wall)
        };
        // A way round takes the axes one at a time: this one first, and that one last.
        let ways = [(1, 2), (2, 1), (1, 4), (4, 1), (2, 4), (4, 2)].into_iter();
        let mut ways = ways.filter(|&(first, last)| axes & (first | last) == first | last);
        let is_clear =
            |(first, last): (u8, u8)| is_open(first) && (first == axes ^ last || is_open(axes ^ last));
        let squeezed = axes.count_ones() > 1
            && hop.reach() == 1
            && match self.piece().corners() {
                Corners::Never => !ways.all(is_clear),
                Corners::OneSide => !ways.any(is_clear),
                Corners::Always => false,
            };
        is_wall(to)
            || squeezed
            || hop.blockers.iter().any(|&offset| topology.shift(from, offset).is_some_and(is_wall))
    }
}
