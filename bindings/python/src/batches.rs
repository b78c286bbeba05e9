//! Arrays in and out. Large ones go a slab at a time, so that Ctrl-C is seen between slabs.

use std::ops::Range;
use std::time::{Duration, Instant};

use numpy::ndarray::ArrayView2;
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;
use tablewalk::{Answerer, Error, Heading, Number, Numbering};

use crate::errors::{OrRaise, raise};
use crate::work::pool;

const PAIRS_IN_A_RUN: usize = 1 << 12;
const PAIRS_IN_A_SLAB: usize = 1 << 22;
/// A matrix's slabs start at this size, and double for as long as they are short.
const CELLS_IN_A_SLAB: usize = 1 << 21;
const SHORT_SLAB: Duration = Duration::from_millis(100);

/// Evaluates `$body` with `$kind` naming the type that NumPy calls `$dtype`.
macro_rules! with_number {
    ($dtype:expr, $kind:ident => $body:expr) => {
        with_number!(@each $dtype, $kind => $body, "float64" f64, "float32" f32, "uint8" u8, "uint16" u16, "uint32" u32,
            "uint64" u64, "int8" i8, "int16" i16, "int32" i32, "int64" i64)
    };
    (@each $dtype:expr, $kind:ident => $body:expr, $($name:literal $type:ty),*) => {
        match $dtype {
            $($name => { type $kind = $type; $body })*
            other => Err(pyo3::exceptions::PyTypeError::new_err(format!("distances cannot be {other}; use float64, float32 or an integer type"))),
        }
    };
}

pub(crate) use with_number;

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

pub type Integers<'py> = Bound<'py, PyArray1<i64>>;

/// The `count` states that `fill` writes.
pub fn states(
    py: Python<'_>,
    count: usize,
    fill: impl FnOnce(&mut [u32]) -> tablewalk::Result<()> + Send,
) -> PyResult<Integers<'_>> {
    let mut states = vec![0; count];
    let pool = pool(py)?;
    py.detach(|| pool.install(|| fill(&mut states))).or_raise()?;
    Ok(PyArray1::from_iter(py, states.into_iter().map(i64::from)))
}

pub fn pairs<'py>(
    py: Python<'py>,
    table: &dyn Answerer,
    starts: ArrayView2<'_, i64>,
    goals: ArrayView2<'_, i64>,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let numbering = table.numbering();
    let of_run = |first: usize, out: &mut [f64]| {
        let rows = first..first + out.len();
        let ends = |places, are_starts| numbers_of_rows(numbering, places, rows.clone(), are_starts);
        table
            .pairs_into(&ends(&starts, true)?, &ends(&goals, false)?, out)
            .map_err(from_entry("pairs", first))
    };
    // NumPy's own memory comes in large pages, and it raises MemoryError.
    let result = py
        .import("numpy")?
        .call_method1("empty", (starts.nrows().min(goals.nrows()),))?
        .cast_into::<PyArray1<f64>>()?;
    let mut borrowed = result.readwrite();
    let out = borrowed.as_slice_mut()?;
    if out.len() <= PAIRS_IN_A_RUN && table.as_table().is_some() {
        of_run(0, out)?;
    } else {
        let pool = pool(py)?;
        for (first, slab) in (0..).step_by(PAIRS_IN_A_SLAB).zip(out.chunks_mut(PAIRS_IN_A_SLAB)) {
            let runs = slab
                .par_chunks_mut(PAIRS_IN_A_RUN)
                .enumerate()
                .map(|(index, run)| of_run(first + index * PAIRS_IN_A_RUN, run));
            py.detach(|| pool.install(|| runs.find_first(Result::is_err))).unwrap_or(Ok(()))?;
            py.check_signals()?;
        }
    }
    drop(borrowed);
    Ok(result)
}

pub fn matrix<'py, T: Number + Element>(
    py: Python<'py>,
    table: &dyn Answerer,
    starts: &[u32],
    goals: &[u32],
) -> PyResult<Bound<'py, PyAny>> {
    let pool = pool(py)?;
    T::check_room(starts.len(), goals.len()).or_raise()?;
    // Its pages are first touched as they are filled.
    let result = PyArray1::<T>::zeros(py, starts.len() * goals.len(), false);
    let mut borrowed = result.readwrite();
    let out = borrowed.as_slice_mut()?;
    // With no table, the work is a search for each of the shorter list, so that is the one to divide.
    let is_by_goals = table.as_table().is_none() && goals.len() <= starts.len();
    let mut column = vec![T::NO_PATH; if is_by_goals { starts.len() } else { 0 }];
    for (index, goal) in goals.iter().enumerate().filter(|_| is_by_goals) {
        py.detach(|| table.matrix_into(starts, &[*goal], &mut column)).map_err(from_entry("goals", index))?;
        out[index..]
            .iter_mut()
            .step_by(goals.len())
            .zip(&column)
            .for_each(|(cell, &distance)| *cell = distance);
        py.check_signals()?;
    }
    let first_rows =
        if table.as_table().is_some() { CELLS_IN_A_SLAB.div_ceil(goals.len().max(1)) } else { 1 };
    let (mut first, mut rows) = (0, first_rows);
    while first < starts.len() && !is_by_goals {
        let (end, began) = (starts.len().min(first + rows), Instant::now());
        let slab = &mut out[first * goals.len()..end * goals.len()];
        py.detach(|| pool.install(|| table.matrix_into(&starts[first..end], goals, slab)))
            .map_err(from_entry("starts", first))?;
        py.check_signals()?;
        (first, rows) = (end, if began.elapsed() < SHORT_SLAB { 2 * rows } else { rows });
    }
    drop(borrowed);
    Ok(result.into_any())
}

/// For `map_err`: counts a bad entry from the start of the whole array, of which the library saw a part.
fn from_entry(divided: &'static str, first: usize) -> impl Fn(Error) -> PyErr {
    move |mut error| {
        if let Error::InList { list, index, .. } = &mut error
            && *list == divided
        {
            *index += first;
        }
        raise(error)
    }
}
