//! A table asked by numbers, and the one method whose cost is the call itself.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyString, PyTuple};
use tablewalk::{AnyStep, AnyTable, Cost, Heading, Place, Pose};

use crate::batches::{self, with_number};
use crate::errors::OrRaise;
use crate::figures::{of_info, of_stats};
use crate::rules::Rules;
use crate::work::{pool, watched};

#[pyclass(frozen, module = "tablewalk._native")]
pub struct Core(Arc<AnyTable>);

/// A move's name, which a graph's has not, and the state that it ends in.
type Named = (Option<String>, u32);

#[pymethods]
impl Core {
    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        Ok(Self(AnyTable::open(path).or_raise()?.into()))
    }

    #[staticmethod]
    fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        Ok(Self(AnyTable::from_bytes(bytes.to_vec()).or_raise()?.into()))
    }

    #[staticmethod]
    fn build(
        py: Python<'_>,
        rules: &Rules,
        path: Option<PathBuf>,
        threads: usize,
        force: bool,
        progress: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let table = watched(py, progress, |builder| match (builder.threads(threads).force(force), path) {
            (builder, Some(path)) => AnyTable::open(builder.to_any_file(&rules.0, path)?.path),
            (builder, None) => builder.to_any_table(&rules.0),
        });
        Ok(Self(table?.into()))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.as_bytes())
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        of_info(py, &self.0)
    }

    fn stats<'py>(
        &self,
        py: Python<'py>,
        progress: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let stats = watched(py, progress, |builder| builder.stats_of(&self.0))?;
        of_stats(py, self.0.piece().map(|piece| piece.name()), &stats)
    }

    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        let pool = pool(py)?;
        py.detach(|| pool.install(|| self.0.verify())).or_raise()
    }

    fn find(&self, name: &str, is_start: bool) -> PyResult<u32> {
        if is_start { name.start_in(&self.0) } else { name.goal_in(&self.0) }.or_raise()
    }

    fn names(&self) -> PyResult<Vec<String>> {
        (0..self.0.numbering().goals()).map(|node| self.0.name(node)).collect::<Result<_, _>>().or_raise()
    }

    fn open_goals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u32>>> {
        Ok(PyArray1::from_vec(py, self.0.open_goals().or_raise()?))
    }

    fn distance(&self, start: u32, goal: u32) -> PyResult<f64> {
        self.0.distance(start, goal).map(or_infinity).or_raise()
    }

    fn route(&self, start: u32, goal: u32) -> PyResult<Option<(u32, Vec<Named>)>> {
        let route = self.0.route(start, goal).or_raise()?;
        Ok(route.map(|route| (route.start, route.steps.into_iter().map(|step| self.named(step)).collect())))
    }

    fn next_move(&self, start: u32, goal: u32) -> PyResult<Option<Named>> {
        Ok(self.0.next_move(start, goal).or_raise()?.map(|step| self.named(step)))
    }

    fn best_moves(&self, start: u32, goal: u32) -> PyResult<Vec<Named>> {
        Ok(self.0.best_moves(start, goal).or_raise()?.into_iter().map(|step| self.named(step)).collect())
    }

    fn moves_from(&self, state: u32) -> PyResult<Vec<(Named, f64)>> {
        Ok(self
            .0
            .moves_from(state)
            .or_raise()?
            .into_iter()
            .map(|(step, cost)| (self.named(step), cost.to_f64()))
            .collect())
    }

    fn nearest(
        &self,
        one: u32,
        many: PyReadonlyArray1<'_, u32>,
        k: usize,
        is_from_one: bool,
    ) -> PyResult<Vec<(usize, f64)>> {
        let many = many.as_slice()?;
        let found = if is_from_one {
            self.0.nearest_goals(one, many, k)
        } else {
            self.0.nearest_starts(many, one, k)
        };
        Ok(found.or_raise()?.into_iter().map(|(index, distance)| (index, distance.to_f64())).collect())
    }

    fn map<'py>(&self, py: Python<'py>, place: u32, is_goal: bool) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let numbering = self.0.numbering();
        let mut map = vec![0.0; if is_goal { numbering.states() } else { numbering.goals() } as usize];
        let fill = || {
            if is_goal {
                self.0.distances_to_into(place, &mut map)
            } else {
                self.0.distances_from_into(place, &mut map)
            }
        };
        py.detach(fill).or_raise()?;
        Ok(PyArray1::from_vec(py, map))
    }

    /// The number of each row of coordinates.
    fn numbers<'py>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray2<'py, i64>,
        are_starts: bool,
    ) -> PyResult<Bound<'py, PyArray1<u32>>> {
        Ok(PyArray1::from_vec(py, batches::numbers(self.0.numbering(), places.as_array(), are_starts)?))
    }

    fn pairs<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray2<'py, i64>,
        goals: PyReadonlyArray2<'py, i64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        batches::pairs(py, &self.0, starts.as_array(), goals.as_array())
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray1<'py, u32>,
        goals: PyReadonlyArray1<'py, u32>,
        dtype: &str,
    ) -> PyResult<Bound<'py, PyAny>> {
        with_number!(dtype, T => batches::matrix::<T>(py, &self.0, starts.as_slice()?, goals.as_slice()?))
    }
}

impl Core {
    fn named(&self, step: AnyStep) -> Named {
        (self.0.piece().map(|piece| self.0.numbering().step(piece, step).to_string()), step.to)
    }
}

#[inline]
fn or_infinity(distance: Option<Cost>) -> f64 {
    distance.map_or(f64::INFINITY, Cost::to_f64)
}

/// What `Table` inherits `distance` from. A method written in Python would take longer than the answer.
#[pyclass(frozen, subclass, module = "tablewalk._native")]
pub struct Face(Arc<AnyTable>);

#[pymethods]
impl Face {
    #[new]
    #[pyo3(signature = (core, *_rest))]
    fn new(core: &Core, _rest: &Bound<'_, PyTuple>) -> Self {
        Self(core.0.clone())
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
        let table = &this.get().0;
        match (plain_pose(start), plain_pose(goal)) {
            (Some(from), Some(Pose { square: to, heading: None })) if table.piece().is_some() => {
                let numbering = table.numbering();
                let distance = table
                    .distance(numbering.start(from).or_raise()?, numbering.goal(to).or_raise()?)
                    .or_raise()?;
                Ok(or_infinity(distance).into_pyobject(this.py())?.into_any())
            }
            _ => this.call_method1(pyo3::intern!(this.py(), "_distance"), (start, goal)),
        }
    }
}

/// A tuple of two plain integers, and perhaps a heading's letter.
#[inline(always)]
fn plain_pose(place: &Bound<'_, PyAny>) -> Option<Pose> {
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
