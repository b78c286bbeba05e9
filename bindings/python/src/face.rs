//! The one method whose cost is the call itself.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};
use tablewalk::{Cost, Heading, Numbering, Pose, Questions};

use crate::errors::OrRaise;
use crate::table::Core;

#[inline]
pub fn or_infinity(distance: Option<Cost>) -> f64 {
    distance.map_or(f64::INFINITY, Cost::to_f64)
}

/// What `Table` and `Search` inherit `distance` from. A method written in Python would take longer than the answer.
#[pyclass(frozen, subclass, module = "tablewalk._native")]
pub struct Face(Option<Questions>);

#[pymethods]
impl Face {
    #[new]
    #[pyo3(signature = (core, *_rest))]
    fn new(core: &Core, _rest: &Bound<'_, PyTuple>) -> Self {
        Self(Some(core.0.clone()).filter(|table| takes_pairs(table.numbering())))
    }

    /// The cost of the shortest path, or `inf` if there is none.
    ///
    /// Arrays of starts and goals are broadcast, and give an array.
    ///
    /// >>> table = tw.build(n=8, piece="knight")
    /// >>> table.distance((0, 0), (7, 7))
    /// 6.0
    /// >>> table.distance([(0, 0), (5, 6)], (7, 7))
    /// array([6., 1.])
    #[pyo3(signature = (start, goal, /))]
    fn distance<'py>(
        this: &Bound<'py, Self>,
        start: &Bound<'py, PyAny>,
        goal: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match (&this.get().0, plain_pose(start), plain_pose(goal)) {
            (Some(table), Some(from), Some(Pose { square: to, heading: None })) => {
                let numbering = table.numbering();
                let (from, to) = (numbering.start(from).or_raise()?, numbering.goal(to).or_raise()?);
                let distance = if table.is_stored() {
                    table.distance(from, to)
                } else {
                    this.py().detach(|| table.distance(from, to))
                }
                .or_raise()?;
                Ok(or_infinity(distance).into_pyobject(this.py())?.into_any())
            }
            _ => this.call_method1(pyo3::intern!(this.py(), "_distance"), (start, goal)),
        }
    }
}

/// Whether a place is a row and a column.
#[inline(always)]
pub fn takes_pairs(numbering: Numbering) -> bool {
    numbering.size().is_some() && numbering.floors().is_none()
}

/// A tuple of two plain integers, and perhaps a heading's letter.
#[inline(always)]
pub fn plain_pose(place: &Bound<'_, PyAny>) -> Option<Pose> {
    let place = place.cast_exact::<PyTuple>().ok()?;
    let number = |index| {
        place
            .get_borrowed_item(index)
            .ok()
            .filter(|item| item.is_exact_instance_of::<PyInt>())?
            .extract::<u32>()
            .ok()
    };
    match place.len() {
        2 => Some((number(0)?, number(1)?).into()),
        3 => {
            let heading: Heading =
                place.get_item(2).ok()?.cast::<PyString>().ok()?.to_str().ok()?.parse().ok()?;
            Some((number(0)?, number(1)?, heading).into())
        }
        _ => None,
    }
}
