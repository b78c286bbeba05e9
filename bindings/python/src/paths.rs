//! The shortest paths between two places, one after another.

use pyo3::prelude::*;

#[pyclass(module = "tablewalk._native")]
pub struct Paths(pub tablewalk::Paths);

#[pymethods]
impl Paths {
    /// The states of the next path; `None` after the last.
    fn take(&mut self) -> Option<Vec<u32>> {
        self.0.next().map(|route| route.states().collect())
    }
}
