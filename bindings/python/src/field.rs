//! A field, asked by numbers or by plain tuples.

use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use tablewalk::{AnyField, Questions};

use crate::batches::{self, Integers};
use crate::coordinates::numbers;
use crate::errors::OrRaise;
use crate::face::{or_infinity, plain_pose, takes_pairs};

/// With what opened it.
#[pyclass(frozen, module = "tablewalk._native")]
pub struct FieldCore(pub Box<AnyField>, pub Questions);

#[pymethods]
impl FieldCore {
    /// `None` unless the start is a tuple of plain numbers on a board.
    fn plain_distance(&self, start: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
        let numbering = self.0.numbering();
        let pose = plain_pose(start).filter(|_| takes_pairs(numbering));
        pose.map(|pose| Ok(or_infinity(self.0.distance(numbering.start(pose).or_raise()?)))).transpose()
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray2<'py, i64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let starts = numbers(self.0.numbering(), starts.as_array(), true)?;
        Ok(PyArray1::from_iter(py, starts.into_iter().map(|start| or_infinity(self.0.distance(start)))))
    }

    fn next<'py>(&self, py: Python<'py>, starts: PyReadonlyArray2<'py, i64>) -> PyResult<Integers<'py>> {
        let starts = numbers(self.0.numbering(), starts.as_array(), true)?;
        batches::states(py, starts.len(), |next| self.0.next_into(&self.1, &starts, next))
    }
}
