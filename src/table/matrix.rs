//! A table read out as a plain matrix, in blocks of rows.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::board::Table;
use crate::cost::Cost;
use crate::error::Result;
use crate::format::{Damage, Goal, Layer, Start};
use crate::graph::{Level, UNREACHABLE};
use crate::rules::Square;
use crate::tile::{Lane, Levels, with_lane};

/// The matrix `[from][to]` over a table's open squares in row-major order.
///
/// Reading many rows tile by tile is far faster than asking pair by pair.
pub struct Matrix<'a> {
    table: &'a Table,
    squares: Vec<Square>,
    /// Every square, with its column as its offset.
    goals: Vec<Goal>,
}

impl<'a> Matrix<'a> {
    /// Numbers the squares.
    pub fn new(table: &'a Table) -> Result<Self> {
        let mut labels = table.file.labels()?;
        labels.sort_unstable();
        let goal = |(offset, &label)| Ok(Goal { address: table.file.address(label)?, label, offset });
        let goals: Result<Vec<Goal>, _> = labels.iter().enumerate().map(goal).collect();
        let mut goals = goals.map_err(|fault| table.file.error(fault))?;
        goals.sort_unstable();
        Ok(Self {
            table,
            squares: labels.iter().map(|&label| table.outline().shape.square(label)).collect(),
            goals,
        })
    }

    /// The square of each row, and of each column.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Every distance is a whole number of these.
    pub fn unit(&self) -> Cost {
        self.table.file.contents.scale.unit
    }

    /// The least and the greatest distance, in units.
    pub fn unit_range(&self) -> Result<RangeInclusive<i64>> {
        let widen =
            |(low, high): (Level, Level), (least, most): (Level, Level)| (low.min(least), high.max(most));
        let of_tile = |levels: &mut Levels, index| -> Result<_> {
            self.table.file.read_levels(index, levels)?;
            let spans: Vec<_> = with_lane!(levels.patterns.width(), L => {
                let span = |row: &[L]| row.iter().filter_map(|lane| lane.finite()).map(|delta| (delta as Level, delta as Level)).reduce(widen);
                levels.patterns.rows().map(span).collect()
            });
            let nodes = levels.bases.iter().zip(&levels.ids);
            Ok(nodes
                .filter_map(|(base, &id)| spans[id as usize].map(|(low, high)| (base + low, base + high)))
                .fold((0, 0), widen))
        };
        let tiles = (0..self.table.file.contents.tiles).into_par_iter().map_init(Levels::default, of_tile);
        let (least, most) = tiles.try_reduce(|| (0, 0), |a, b| Ok(widen(a, b)))?;
        Ok(self.table.file.contents.scale.units(least)..=self.table.file.contents.scale.units(most))
    }

    /// Writes the distance, in units and through `convert`, of each reachable pair of `rows`
    /// into `cells`. The other cells are left alone.
    pub fn distances<T>(
        &self,
        rows: Range<usize>,
        cells: &mut [T],
        convert: impl Fn(i64) -> T,
    ) -> Result<()> {
        let scale = self.table.file.contents.scale;
        self.cross(Layer::Levels, rows, |cell, level| {
            if level != UNREACHABLE {
                cells[cell] = convert(scale.units(level));
            }
        })
    }

    /// Like [`distances`](Self::distances), for the first move: its index, and how far it slides.
    pub fn next_moves<T>(
        &self,
        rows: Range<usize>,
        cells: &mut [T],
        convert: impl Fn(usize, u32) -> T,
    ) -> Result<()> {
        let (moves, columns) = (self.table.piece().moves(), self.squares.len());
        let mut kinds = vec![None; cells.len()];
        self.cross(Layer::Parents, rows.clone(), |cell, kind| kinds[cell] = u8::try_from(kind).ok())?;
        self.cross(Layer::Levels, rows.clone(), |cell, level| {
            kinds[cell] = kinds[cell].filter(|_| level != UNREACHABLE)
        })?;
        let rows = rows.zip(cells.chunks_exact_mut(columns.max(1)).zip(kinds.chunks_exact(columns.max(1))));
        for (from, (cells, kinds)) in rows {
            for (to, (cell, kind)) in cells.iter_mut().zip(kinds).enumerate().filter(|&(to, _)| to != from) {
                let Some(kind) = kind.map(usize::from) else { continue };
                let slide = || self.table.next_move(self.squares[from], self.squares[to]);
                let slides = moves.get(kind).ok_or(Damage::Id)?.slides();
                *cell = convert(kind, if slides { slide()?.ok_or(Damage::Walk)?.hops } else { 1 });
            }
        }
        Ok(())
    }

    fn cross(&self, layer: Layer, rows: Range<usize>, put: impl FnMut(usize, Level)) -> Result<()> {
        let start = |goal: &Goal| Start {
            address: goal.address,
            pose: 0,
            offset: (goal.offset - rows.start) * self.goals.len(),
        };
        let starts: Vec<Start> =
            self.goals.iter().filter(|goal| rows.contains(&goal.offset)).map(start).collect();
        Ok(self.table.file.cross(layer, &starts, &self.goals, put)?)
    }
}
