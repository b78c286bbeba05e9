//! Arrays in and out. A table's large ones go a slab at a time, so that Ctrl-C is seen between slabs.

use std::time::{Duration, Instant};

use numpy::ndarray::ArrayView2;
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use rayon::prelude::*;
use tablewalk::{Error, Number, Questions};

use crate::coordinates::{numbers, numbers_of_rows};
use crate::errors::{OrRaise, raise};
use crate::work::{pool, searching};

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

pub type Integers<'py> = Bound<'py, PyArray1<i64>>;

/// The `count` states that `fill` writes.
pub fn states<'py>(
    py: Python<'py>,
    (table, count): (&Questions, usize),
    fill: impl FnOnce(&Questions, &mut [u32]) -> tablewalk::Result<()> + Send,
) -> PyResult<Integers<'py>> {
    let mut states = vec![0; count];
    match table.is_stored() {
        true => py.detach(|| fill(table, &mut states)).or_raise(),
        false => searching(py, table, |search| fill(search, &mut states)),
    }?;
    Ok(PyArray1::from_iter(py, states.into_iter().map(i64::from)))
}

pub fn pairs<'py>(
    py: Python<'py>,
    table: &Questions,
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
    if !table.is_stored() {
        // Searches are shared over the whole batch.
        let (starts, goals) =
            (numbers(numbering, starts.view(), true)?, numbers(numbering, goals.view(), false)?);
        searching(py, table, |search| search.pairs_into(&starts, &goals, out))?;
    } else if out.len() <= PAIRS_IN_A_RUN {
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
    table: &Questions,
    starts: &[u32],
    goals: &[u32],
) -> PyResult<Bound<'py, PyAny>> {
    let pool = pool(py)?;
    T::check_room(starts.len(), goals.len()).or_raise()?;
    // The array's pages are first touched as they are filled.
    let result = PyArray1::<T>::zeros(py, starts.len() * goals.len(), false);
    let mut borrowed = result.readwrite();
    let out = borrowed.as_slice_mut()?;
    if !table.is_stored() {
        searching(py, table, |search| search.matrix_into(starts, goals, out))?;
    }
    let (mut first, mut rows) = (0, CELLS_IN_A_SLAB.div_ceil(goals.len().max(1)));
    while first < starts.len() && table.is_stored() {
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
