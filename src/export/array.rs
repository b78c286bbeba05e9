//! What is exported: an array's shape, its type, and its cells, whatever the format.

use std::ops::{Range, RangeInclusive};

use clap::ValueEnum;
use tablewalk::internal::Matrix;
use tablewalk::{Cost, Result, Rules, Search, Square, Step, Table};

use super::element::Element;
use super::move_list::MoveList;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum What {
    /// The cost of the path
    Distance,
    /// The path's first move
    NextMove,
    /// The path's last move, which enters the goal
    Parent,
}

pub enum Selection {
    /// `[from][to]`
    Matrix,
    /// `[goal][row][col]`
    Goals(Vec<Square>),
    /// `[source][row][col]`
    Sources(Vec<Square>),
}

pub struct Array<'a> {
    table: &'a Table,
    matrix: Matrix<'a>,
    /// Last moves from one source take one search, where the table would take a walk for each.
    search: Option<Search>,
    pub rules: Rules,
    pub what: What,
    pub selection: Selection,
    pub moves: MoveList,
    pub shape: Vec<usize>,
    pub element: Element,
    /// The most characters that a value prints as.
    pub widest_value: usize,
}

impl<'a> Array<'a> {
    pub fn new(table: &'a Table, what: What, selection: Selection) -> Result<Self> {
        let (matrix, rules) = (Matrix::new(table)?, table.rules()?);
        let (moves, board) = (MoveList::new(&rules), rules.board());
        let shape = match &selection {
            Selection::Matrix => vec![matrix.squares().len(); 2],
            Selection::Goals(squares) | Selection::Sources(squares) => {
                squares.iter().try_for_each(|&square| table.distance(square, square).map(drop))?;
                vec![squares.len(), board.rows() as usize, board.cols() as usize]
            }
        };
        let (unit, range) = match (what, &selection) {
            (What::Distance, Selection::Matrix) => (matrix.unit(), matrix.unit_range()?),
            (What::Distance, Selection::Goals(goals)) => {
                (matrix.unit(), range_of(goals, matrix.unit(), |to| table.distances_to(to))?)
            }
            (What::Distance, Selection::Sources(sources)) => {
                (matrix.unit(), range_of(sources, matrix.unit(), |from| table.distances_from(from))?)
            }
            _ => (Cost::ONE, 0..=moves.moves.len() as i64 - 1),
        };
        let element = Element::holding(unit, &range);
        let printed = |units: i64| format!("{:.0}", units as f64 * unit.to_f64()).len();
        let (_, denominator) = unit.to_fraction();
        let decimals =
            (0..17).find(|&decimals| 10u64.pow(decimals).is_multiple_of(denominator)).unwrap_or(17) as usize;
        let widest_value =
            printed(*range.start()).max(printed(*range.end())) + decimals + usize::from(decimals > 0);
        let searches = what == What::Parent && !matches!(selection, Selection::Goals(_));
        let search = searches.then(|| Search::new(rules.clone())).transpose()?;
        Ok(Self { table, matrix, search, rules, what, selection, moves, shape, element, widest_value })
    }

    /// The square that each first index stands for.
    pub fn squares(&self) -> &[Square] {
        match &self.selection {
            Selection::Matrix => self.matrix.squares(),
            Selection::Goals(squares) | Selection::Sources(squares) => squares,
        }
    }

    /// The cells under one first index.
    pub fn slice_cells(&self) -> usize {
        self.shape[1..].iter().product()
    }

    pub fn cells(&self) -> u64 {
        self.shape.iter().map(|&length| length as u64).product()
    }

    pub fn index_order(&self) -> &'static str {
        match self.selection {
            Selection::Matrix => "[from][to]",
            Selection::Goals(_) => "[goal][row][col]",
            Selection::Sources(_) => "[source][row][col]",
        }
    }

    /// Such as `64 x 64 of u8, [from][to]`.
    pub fn summary(&self) -> String {
        let shape: Vec<String> = self.shape.iter().map(usize::to_string).collect();
        format!("{} of {}, {}", shape.join(" x "), self.element.name(), self.index_order())
    }

    /// Sets `cells` to the little-endian values under these first indices.
    pub fn fill(&self, indices: Range<usize>, cells: &mut Vec<u8>) -> Result<()> {
        cells.resize(indices.len() * self.slice_cells() * self.element.bytes(), 0);
        match self.element.bytes() {
            1 => self.fill_as::<1>(indices, cells.as_chunks_mut().0),
            2 => self.fill_as::<2>(indices, cells.as_chunks_mut().0),
            4 => self.fill_as::<4>(indices, cells.as_chunks_mut().0),
            _ => self.fill_as::<8>(indices, cells.as_chunks_mut().0),
        }
    }

    fn fill_as<const N: usize>(&self, indices: Range<usize>, cells: &mut [[u8; N]]) -> Result<()> {
        let cell = |value: u64| -> [u8; N] { std::array::from_fn(|byte| value.to_le_bytes()[byte]) };
        let (element, (numerator, denominator)) = (self.element, self.matrix.unit().to_fraction());
        cells.fill(cell(element.sentinel()));
        match (&self.selection, self.what, element) {
            (Selection::Matrix, What::Distance, Element::Float(_)) => {
                let value = |units: i64| units.wrapping_mul(numerator) as f64 / denominator as f64;
                self.matrix.distances(indices, cells, |units| cell(element.float(value(units))))
            }
            (Selection::Matrix, What::Distance, _) => self
                .matrix
                .distances(indices, cells, |units| cell(units.wrapping_mul(numerator).cast_unsigned())),
            (Selection::Matrix, What::NextMove, _) => {
                self.matrix.next_moves(indices, cells, |index, hops| cell(self.moves.number(index, hops)))
            }
            _ => indices.zip(cells.chunks_exact_mut(self.slice_cells())).try_for_each(|(index, cells)| {
                let values = self.slice(self.squares()[index])?;
                cells.iter_mut().zip(values).for_each(|(slot, value)| *slot = value.map_or(*slot, cell));
                Ok(())
            }),
        }
    }

    /// The values for one goal or source.
    fn slice(&self, fixed: Square) -> Result<Vec<Option<u64>>> {
        let (table, board) = (self.table, self.rules.board());
        let is_goal = matches!(self.selection, Selection::Goals(_));
        let index = |square: Square| square.row as usize * board.cols() as usize + square.col as usize;
        let number = |step: Step<'_>| self.moves.number(step.index, step.hops);
        if self.what == What::Distance {
            let value = |distance: Cost| match self.element {
                Element::Float(_) => self.element.float(distance.to_f64()),
                _ => distance.to_fraction().0.cast_unsigned(),
            };
            let distances = if is_goal { table.distances_to(fixed)? } else { table.distances_from(fixed)? };
            return Ok(distances.into_iter().map(|distance| distance.map(value)).collect());
        }
        let last_moves = self.search.as_ref().map(|search| search.last_moves_from(fixed)).transpose()?;
        let mut values = vec![None; self.slice_cells()];
        for (place, &square) in self.matrix.squares().iter().enumerate() {
            let (from, to) = if is_goal { (square, fixed) } else { (fixed, square) };
            let step = match (&last_moves, self.what) {
                (Some(last_moves), _) => last_moves[index(square)],
                (None, What::Parent) => table.walk(from, to)?.and_then(Iterator::last).transpose()?,
                (None, _) => table.next_move(from, to)?,
            };
            values[if self.shape.len() == 2 { place } else { index(square) }] = step.map(number);
        }
        Ok(values)
    }
}

/// The least and greatest distance in these squares' maps, in units.
fn range_of(
    squares: &[Square],
    unit: Cost,
    map: impl Fn(Square) -> Result<Vec<Option<Cost>>> + Sync,
) -> Result<RangeInclusive<i64>> {
    use rayon::prelude::*;

    let widen = |a: (Cost, Cost), b: (Cost, Cost)| (a.0.min(b.0), a.1.max(b.1));
    let zero = (Cost::ZERO, Cost::ZERO);
    let of_map = |&square: &Square| -> Result<_> {
        Ok(map(square)?.into_iter().flatten().map(|distance| (distance, distance)).fold(zero, widen))
    };
    let (least, most) = squares.par_iter().map(of_map).try_reduce(|| zero, |a, b| Ok(widen(a, b)))?;
    let units = |distance: Cost| {
        let ((top, bottom), (unit_top, unit_bottom)) = (distance.to_fraction(), unit.to_fraction());
        (i128::from(top) * i128::from(unit_bottom) / (i128::from(bottom) * i128::from(unit_top))) as i64
    };
    Ok(units(least)..=units(most))
}
