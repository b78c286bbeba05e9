//! Following parents from a start to a goal.

use std::fmt;
use std::hint::cold_path;
use std::iter::FusedIterator;

use super::reader::{Pair, Table};
use crate::error::Result;
use crate::format::blocks::{Blocks, Damage};
use crate::format::v1::stored::LaneParents;
use crate::graph::Node;
use crate::rules::{Cost, Move, Square, Step};

/// A shortest path, read from a table one move at a time. It allocates nothing.
///
/// A step fails only if the table is damaged, and the walk ends there.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(7, 7)?, Piece::named("red-knight")?))?;
/// let walk = table.walk((6, 6), (0, 1))?.expect("reachable");
/// assert_eq!(walk.distance().to_integer(), Some(4));
/// let names = walk.map(|step| Ok(step?.to_string())).collect::<tablewalk::Result<Vec<_>>>()?;
/// assert_eq!(names, ["UL", "UL", "UL", "L"]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct Walk<'a> {
    table: &'a Table,
    blocks: Blocks<'a>,
    distance: Cost,
    parents: LaneParents,
    at: Square,
    goal: Square,
    /// `at` within the component.
    place: Node,
    first_node: Node,
    nodes: u32,
    /// No shortest path enters a square twice, so a forged table cannot hold a walk for ever.
    steps_left: u32,
    /// The last move made.
    kind: usize,
    by: &'a Move,
}

impl<'a> Walk<'a> {
    #[inline]
    pub(super) fn start(table: &'a Table, from: Square, goal: Square) -> Result<Option<Self>> {
        let blocks = table.blocks();
        let (level, parents, place, first_node, nodes) = match table.pair(blocks, from, goal)? {
            Some(Pair { tile, lane, place }) => {
                (tile.level(place, lane)?, tile.parents(lane), place, tile.entry.first_node, tile.entry.nodes)
            }
            None => ((from == goal).then_some(0), LaneParents::default(), 0, 0, 0),
        };
        let Some(level) = level else { return Ok(None) };
        let (distance, by) = (table.prices.distance(level)?, &table.piece().moves()[0]);
        let steps_left = table.header.nodes;
        Ok(Some(Self {
            table,
            blocks,
            distance,
            parents,
            at: from,
            goal,
            place,
            first_node,
            nodes,
            steps_left,
            kind: 0,
            by,
        }))
    }

    /// The cost of the whole path.
    #[inline]
    pub fn distance(&self) -> Cost {
        self.distance
    }

    #[inline(always)]
    fn step(&mut self) -> Result<Step<'a>, Damage> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Damage::Walk)?;
        let kind = self.parents.kind_in(&self.blocks, self.parents.id(&self.blocks, self.place)?)?;
        // Paths mostly run straight. As a branch, this lets the processor guess that the move
        // repeats and run ahead, where using `kind` directly would wait for each read in turn.
        if kind != self.kind {
            cold_path();
            self.by = self.table.piece().moves().get(kind).ok_or(Damage::Id)?;
            self.kind = kind;
        }
        let shape = self.table.shape;
        let (to, hops) = match self.by.slides {
            false => (shape.shift(self.at, self.by.offset).ok_or(Damage::Walk)?, 1),
            true => slide(self.table, self.at, self.goal, self.kind).ok_or(Damage::Walk)?,
        };
        self.place = self.blocks.u32(4 * shape.index(to))?.wrapping_sub(self.first_node);
        if self.place >= self.nodes {
            return Err(Damage::Walk);
        }
        self.at = to;
        Ok(Step { by: self.by, index: self.kind, hops, to })
    }
}

/// Only a slide's direction is stored. It ends at the first square that lowers the level by its cost.
#[inline(never)]
fn slide(table: &Table, from: Square, goal: Square, kind: usize) -> Option<(Square, u32)> {
    let (blocks, offset) = (table.blocks(), table.piece().moves()[kind].offset);
    let Pair { tile, lane, place } = table.pair(blocks, from, goal).ok()??;
    let (level, mut to) = (tile.level(place, lane).ok()??, from);
    for hops in 1..=table.header.nodes {
        to = table.shape.shift(to, offset)?;
        let entry = match table.header.rules.has_terrain {
            true => blocks.u64(table.header.sections()[1] + 8 * table.shape.index(to)).ok()?.cast_signed(),
            false => 1,
        };
        let place = tile.place_of(table.node(&blocks, to).ok()?)?;
        if tile.level(place, lane).ok()? == Some(level.wrapping_sub(table.prices.step(kind, entry))) {
            return Some((to, hops));
        }
    }
    None
}

impl<'a> Iterator for Walk<'a> {
    type Item = Result<Step<'a>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.at == self.goal {
            return None;
        }
        Some(self.step().map_err(|damage| {
            self.at = self.goal;
            damage.into()
        }))
    }
}

impl FusedIterator for Walk<'_> {}

impl fmt::Debug for Walk<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Walk").field("at", &self.at).field("goal", &self.goal).finish_non_exhaustive()
    }
}
