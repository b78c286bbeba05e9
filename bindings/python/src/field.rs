//! A field, asked by numbers or by plain tuples.

use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use tablewalk::AnyField;

use crate::batches::Integers;
use crate::coordinates::numbers;
use crate::errors::OrRaise;

use crate::face::{or_infinity, plain_pose, takes_pairs};

#[pyclass(frozen, module = "tablewalk._native")]
pub struct FieldCore(pub Box<AnyField>);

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
        let mut next = vec![0; starts.len()];

        py.detach(|| self.0.next_into(&starts, &mut next)).or_raise()?;
        Ok(PyArray1::from_iter(py, next.into_iter().map(i64::from)))
    }

    /// The index of the goal that wins, or -1.
    fn nearest<'py>(&self, py: Python<'py>, starts: PyReadonlyArray2<'py, i64>) -> PyResult<Integers<'py>> {
        let starts = numbers(self.0.numbering(), starts.as_array(), true)?;
        let index = |&start: &u32| Ok(self.0.nearest(start)?.map_or(-1, |index| index as i64));
        Ok(PyArray1::from_vec(
            py,
            py.detach(|| starts.iter().map(index).collect::<tablewalk::Result<_>>()).or_raise()?,
        ))
    }

    /// For every state.
    fn whole<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let mut distances = vec![0.0; self.0.numbering().states() as usize];
        py.detach(|| self.0.distances_into(&mut distances)).or_raise()?;
        Ok(PyArray1::from_vec(py, distances))
    }
}
