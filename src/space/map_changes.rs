//! What changes to a map do to the board that was made from it, for a large piece or in cells.

use crate::error::Result;
use crate::rules::{Board, Ground, Grounds, Origin, Shaping, Square, Topology, Wrap};
use crate::sort::Sort;

/// Shaping the whole map again takes about as long as this many looks at each of its squares.
const LOOKS_FOR_A_SQUARE: u64 = 16;

/// One shaping, square by square.
struct Stage {
    shaping: Shaping,
    /// The outline of the board that it shapes, with the edges that it joins.
    before: Topology,
    /// The squares that one stands for, from its top left.
    offsets: Vec<(i32, i32)>,
}

impl Stage {
    fn new(shaping: Shaping, before: Topology) -> Self {
        let rectangle = |rows: u32, cols: u32| {
            Vec::from_iter((0..rows as i32).flat_map(|row| (0..cols as i32).map(move |col| (row, col))))
        };
        let (offsets, wrap) = match shaping {
            Shaping::Footprint { rows, cols, wrap } => (rectangle(rows, cols), wrap),
            Shaping::Cells { side } => {
                (rectangle(side.min(before.floor_rows()), side.min(before.cols)), Wrap::None)
            }
            Shaping::Radius { radius, wrap } => {
                let row = |(row, first, last)| (first..=last).map(move |col| (row, col));
                (before.disc(radius).flat_map(row).collect(), wrap)
            }
        };
        Self { shaping, before: Topology { wrap, ..before }, offsets }
    }

    /// The new squares that stand for any of some old ones.
    fn covering(&self, old: Vec<Square>) -> Vec<Square> {
        let around = |square| {
            self.offsets.iter().filter_map(move |&(rows, cols)| self.before.shift(square, (-rows, -cols)))
        };
        let mut new = match self.shaping {
            Shaping::Cells { .. } => {
                Vec::from_iter(old.into_iter().map(|square| self.shaping.moved(self.before, square)))
            }
            _ => old.into_iter().flat_map(around).collect(),
        };
        new.order_unstable();
        new.dedup();
        new
    }
}

/// What a square is after some stages.
fn ground(stages: &[Stage], map: (&Board, &Grounds), square: Square) -> Option<Ground> {
    let Some((stage, earlier)) = stages.split_last() else {
        return map.0.ground_after(map.1, map.0.index(square) as u32);
    };
    let (floor, Square { row, col }) = stage.shaping.topology_after(stage.before).floor_of(square);
    let side = stage.shaping.side();
    let corner = Square { row: floor.unwrap_or(0) * stage.before.floor_rows() + row * side, col: col * side };
    // A cell at the map's edge is cut short, where a piece there would have no room.
    let covered = stage.offsets.iter().map(|&offset| stage.before.shift(corner, offset));
    let mut grounds = covered.filter(|old| old.is_some() || side == 1).map(|old| ground(earlier, map, old?));
    let all = grounds.next()?.and_then(|first| {
        grounds.try_fold(first, |all, one| {
            let one = one.filter(|one| one.is_water == all.is_water)?;
            Some(Ground { cost: all.cost.max(one.cost), barred: all.barred | one.barred, ..all })
        })
    })?;
    Some(Ground { cost: all.cost.times(if map.0.frame.is_some() { side.into() } else { 1 })?, ..all })
}

impl Origin {
    /// The squares of `board`, which was made from this, that differ once the map is changed.
    pub fn changes_to(&self, board: &Board, changes: &Grounds) -> Result<Grounds> {
        let mut stages: Vec<Stage> = Vec::new();
        for &shaping in &self.shapings {
            let before =
                stages.last().map_or(self.map.topology(), |last| last.shaping.topology_after(last.before));
            stages.push(Stage::new(shaping, before));
        }
        let differs = |&(label, ground): &(u32, _)| board.ground(label as usize) != ground;
        let covered =
            stages.iter().fold(1u64, |product, stage| product.saturating_mul(stage.offsets.len() as u64));
        if covered.saturating_pow(2).saturating_mul(changes.len() as u64)
            > LOOKS_FOR_A_SQUARE * self.map.area() as u64
        {
            let whole = self
                .shapings
                .iter()
                .try_fold(self.map.edited(changes)?, |map, &shaping| map.shaped(shaping))?;
            return Ok((0..whole.area())
                .map(|label| (label as u32, whole.ground(label)))
                .filter(differs)
                .collect());
        }
        let changed = changes.keys().map(|&label| self.map.topology().square(label)).collect();
        let near = stages.iter().fold(changed, |squares, stage| stage.covering(squares));
        let after = |square| (board.index(square) as u32, ground(&stages, (&self.map, changes), square));
        Ok(near.into_iter().map(after).filter(differs).collect())
    }
}
