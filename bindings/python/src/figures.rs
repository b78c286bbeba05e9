//! Distributions and descriptions, as the fields of Python's data classes.

use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tablewalk::{AnyRules, Column, Components, Cost, Formula, Measures, Numbering, Questions, Stats, Total};

use crate::batches::Integers;
use crate::errors::OrRaise;
use crate::rules::Rules;
use crate::work::watched;

/// The figures of each of `all`. Over a range, eccentricities would fill memory, and are left out.
fn counted<'py>(
    py: Python<'py>,
    all: &[PyRef<'py, Rules>],
    component: Option<&str>,
    threads: usize,
    progress: Option<Bound<'py, PyAny>>,
) -> PyResult<Vec<Vec<Stats>>> {
    let (theirs, are_several) = (Vec::from_iter(all.iter().map(|rules| rules.0.clone())), all.len() > 1);
    let keep = move |_: &AnyRules, mut stats: Stats| {
        if are_several {
            stats.eccentricities = Vec::new();
        }
        stats
    };
    let which = |name| match name {
        "largest" => Ok(Components::Largest),
        "each" => Ok(Components::Each),
        _ => Err(PyValueError::new_err(format!("component must be \"largest\" or \"each\", not {name:?}"))),
    };
    let which = component.map(which).transpose()?;
    watched(py, progress, move |builder| match which {
        Some(which) => builder.threads(threads).component_stats(&theirs, which),
        None => builder.threads(threads).map_any_stats(&theirs, |rules, stats| vec![keep(rules, stats)]),
    })
}

/// Its text, its first n, its polynomials, those that it is divided by, and its limit over n.
type Fit = (String, u32, Vec<Vec<String>>, Option<Vec<Vec<String>>>, Option<String>);

#[pyfunction]
pub fn fit<'py>(
    py: Python<'py>,
    all: Vec<PyRef<'py, Rules>>,
    metric: &str,
    component: Option<&str>,
    threads: usize,
    progress: Option<Bound<'py, PyAny>>,
) -> PyResult<Option<Fit>> {
    let unknown = |_| {
        PyValueError::new_err(format!(
            "metric must be diameter, radius, wiener, mean or total, not {metric:?}"
        ))
    };
    let metric = metric.parse().map_err(unknown)?;
    let found = counted(py, &all, component, threads, progress)?;
    let formula = py.detach(|| Formula::fit(&Vec::from_iter(found.iter().flatten()), metric)).or_raise()?;
    Ok(formula.map(|found| {
        (
            found.to_string(),
            found.from(),
            found.polynomials(),
            found.divisor().map(Formula::polynomials),
            found.limit(),
        )
    }))
}

#[pyfunction]
pub fn stats<'py>(
    py: Python<'py>,
    all: Vec<PyRef<'py, Rules>>,
    component: Option<&str>,
    threads: usize,
    progress: Option<Bound<'py, PyAny>>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let found = counted(py, &all, component, threads, progress)?;
    let each =
        all.iter().zip(&found).flat_map(|(rules, found)| found.iter().map(move |stats| (rules, stats)));
    each.map(|(rules, stats)| of_stats(py, rules.0.as_board().map(|rules| rules.piece().name()), stats))
        .collect()
}

macro_rules! dict {
    ($py:expr, $($key:ident: $value:expr),* $(,)?) => {{
        let dict = PyDict::new($py);
        $(dict.set_item(stringify!($key), $value)?;)*
        Ok(dict)
    }};
}

pub fn of_stats<'py>(py: Python<'py>, piece: Option<&str>, stats: &Stats) -> PyResult<Bound<'py, PyDict>> {
    // A sum stays exact where it is whole.
    let exact = |total: Total| -> PyResult<Bound<'py, PyAny>> {
        Ok(match total.to_integer() {
            Some(whole) => whole.into_pyobject(py)?.into_any(),
            None => total.to_f64().into_pyobject(py)?.into_any(),
        })
    };
    let (rows, cols) = stats.numbering.size().unzip();
    dict! { py,
        piece: piece,
        rows: rows,
        cols: cols,
        floors: stats.numbering.floors(),
        squares: stats.squares,
        components: stats.components,
        component: stats.component,
        connected: stats.is_connected(),
        reachable_pairs: stats.reachable_pairs,
        unreachable_pairs: stats.unreachable_pairs,
        diameter: stats.diameter.to_f64(),
        radius: stats.radius.to_f64(),
        mean: stats.mean,
        median: stats.median.map(Cost::to_f64),
        total: exact(stats.total)?,
        wiener: stats.wiener.map(exact).transpose()?,
        farthest_pair: stats.farthest_numbers,
        centre: stats.centre_number,
        headings: stats.numbering.headings(),
        distances: PyArray1::from_iter(py, stats.histogram.iter().map(|(distance, _)| distance.to_f64())),
        counts: PyArray1::from_iter(py, stats.histogram.iter().map(|&(_, pairs)| pairs as i64)),
        eccentricities: PyArray1::from_iter(py, stats.eccentricities.iter().map(|found| found.map_or(f64::NAN, Cost::to_f64))),
    }
}

pub fn of_measures<'py>(
    py: Python<'py>,
    measures: &Measures,
) -> PyResult<(Integers<'py>, Bound<'py, PyDict>)> {
    let integers = |numbers: &[u32]| PyArray1::from_iter(py, numbers.iter().map(|&number| i64::from(number)));
    let columns = PyDict::new(py);
    for (name, column) in measures.columns() {
        match column {
            Column::Counts(counts) => columns.set_item(name, integers(counts)),
            _ => columns.set_item(name, PyArray1::from_vec(py, column.to_f64())),
        }?;
    }
    Ok((integers(&measures.goals), columns))
}

/// Empty for a graph.
pub fn shape_of(numbering: Numbering) -> Vec<u32> {
    numbering.size().map(|_| numbering.sides()).unwrap_or_default()
}

pub fn of_info<'py>(py: Python<'py>, table: &Questions) -> PyResult<Bound<'py, PyDict>> {
    let info = py.detach(|| table.info());
    dict! { py,
        name: &info.board_name,
        piece: table.piece().map(|piece| piece.name()),
        hex: info.hex.map(|hex| hex.to_string()),
        has_headings: info.has_headings,
        has_weights: info.has_weights,
        squares: info.squares,
        components: info.components,
        bytes: info.bytes,
        format_version: info.format_version,
        layout: info.layout.map(|layout| layout.to_string()),
        fingerprint: format!("{:016x}", info.fingerprint),
    }
}
