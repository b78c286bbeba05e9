//! From arrays of coordinates to the numbers of states and goals.

use std::ops::Range;

use numpy::ndarray::ArrayView2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tablewalk::{Heading, Numbering};

/// A board's rows, of all its floors, and its columns. Python has made one number of a floor and a row.
#[inline(always)]
fn all_rows(numbering: Numbering) -> Option<(u32, u32)> {
    numbering.size().map(|(rows, cols)| (rows * numbering.floors().unwrap_or(1), cols))
}

/// The number of one row of coordinates: a node, a square, or a square and a heading.
#[inline(always)]
fn number(numbering: Numbering, places: &ArrayView2<'_, i64>, row: usize, is_start: bool) -> Option<u32> {
    let at = |col: usize| u32::try_from(*places.get((row, col))?).ok();
    match (places.ncols(), all_rows(numbering)) {
        (1, None) => at(0).filter(|&node| node < numbering.goals()),
        (2, Some((rows, cols))) => {
            let goal = at(0).filter(|&row| row < rows)? * cols + at(1).filter(|&col| col < cols)?;
            Some(if is_start { numbering.any_heading(goal) } else { goal })
        }
        (3, _) if is_start => numbering.start((at(0)?, at(1)?, *Heading::ALL.get(at(2)? as usize)?)).ok(),
        _ => None,
    }
}

/// The usual case, in a loop with no branch: squares that lie one after another, and are all on the board.
fn plain_squares(
    numbering: Numbering,
    places: &ArrayView2<'_, i64>,
    range: Range<usize>,
    are_starts: bool,
) -> Option<Vec<u32>> {
    let (rows, cols) = all_rows(numbering).filter(|_| places.ncols() == 2)?;
    let mut are_on_board = true;
    let flag = if are_starts { numbering.any_heading(0) } else { 0 };
    let number = |&[row, col]: &[i64; 2]| {
        are_on_board &= (row.cast_unsigned() < rows.into()) & (col.cast_unsigned() < cols.into());
        (row as u32).wrapping_mul(cols).wrapping_add(col as u32) | flag
    };
    let numbers = places.as_slice()?.as_chunks().0.get(range)?.iter().map(number).collect();
    are_on_board.then_some(numbers)
}

#[cold]
fn refusal(numbering: Numbering, places: &ArrayView2<'_, i64>, row: usize, is_start: bool) -> PyErr {
    let problem = match (places.ncols(), all_rows(numbering)) {
        (_, None) => format!("is no node: the graph has {}, numbered from 0", numbering.goals()),
        (3, _) if !is_start => "has a heading, but a goal is reached in any; leave it out".into(),
        (3, _) if numbering.headings() == 1 => "has a heading, but this piece has none; leave it out".into(),
        (3, Some((rows, cols))) => {
            format!("is no pose: the board is {rows} x {cols}, and a heading is 0 to 3, for E, S, W, N")
        }
        (_, Some((rows, cols))) => {
            format!("is off the board, which has {rows} rows and {cols} columns, counted from 0")
        }
    };
    let list = if is_start { "starts" } else { "goals" };
    PyValueError::new_err(format!("{list}[{row}]: {:?} {problem}", places.row(row).to_vec()))
}

pub fn numbers(numbering: Numbering, places: ArrayView2<'_, i64>, are_starts: bool) -> PyResult<Vec<u32>> {
    numbers_of_rows(numbering, &places, 0..places.nrows(), are_starts)
}

pub fn numbers_of_rows(
    numbering: Numbering,
    places: &ArrayView2<'_, i64>,
    rows: Range<usize>,
    are_starts: bool,
) -> PyResult<Vec<u32>> {
    if let Some(numbers) = plain_squares(numbering, places, rows.clone(), are_starts) {
        return Ok(numbers);
    }
    let mut numbers = vec![0; rows.len()];
    for (row, slot) in rows.zip(&mut numbers) {
        *slot = number(numbering, places, row, are_starts)
            .ok_or_else(|| refusal(numbering, places, row, are_starts))?;
    }
    Ok(numbers)
}
