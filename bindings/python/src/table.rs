//! A table, a changed one or a search, asked by numbers.

use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use tablewalk::{AnySearch, AnyStep, AnyTable, Cost, Loader, Questions};

use crate::batches::{self, Integers, with_number};
use crate::coordinates::numbers;
use crate::errors::{OrRaise, with_keywords};
use crate::face::{or_infinity, plain_pose, takes_pairs};
use crate::field::FieldCore;
use crate::figures::{of_info, of_measures, of_stats, shape_of};
use crate::paths::Paths;
use crate::rules::{Rules, costs_of};
use crate::work::{pool, watched};

#[pyclass(frozen, module = "tablewalk._native")]
pub struct Core(pub Questions);

/// A move's name, which a graph's has not, and the state that it ends in.
type Named = (Option<String>, u32);

#[pymethods]
impl Core {
    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        AnyTable::open(path).map(Self::of).or_raise()
    }

    #[staticmethod]
    fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        AnyTable::from_bytes(bytes.to_vec()).map(Self::of).or_raise()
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
        let (rules, layout) = (rules.0.clone(), rules.1);
        let table = watched(py, progress, move |builder| {
            match (builder.layout(layout).threads(threads).force(force), path) {
                (builder, Some(path)) => AnyTable::open(builder.to_any_file(&rules, path)?.path),
                (builder, None) => builder.to_any_table(&rules),
            }
        });
        table.map(Self::of)
    }

    #[staticmethod]
    fn search(py: Python<'_>, rules: &Rules) -> PyResult<Self> {
        let rules = rules.0.clone();
        watched(py, None, |_| AnySearch::new(rules)).map(Self::of)
    }

    /// The changed table, and any notes. Squares and nodes go by number; an open one with no cost has NaN.
    fn changed(
        &self,
        py: Python<'_>,
        sites: Vec<(u32, f64)>,
        edges: Vec<(u32, u32, f64)>,
        both_ways: Option<bool>,
        fractions: Vec<(i64, u64)>,
    ) -> PyResult<(Self, Vec<String>)> {
        let mut loader = Loader::new().fractions(&costs_of(fractions)?);
        let make = || self.0.changed(&loader.numbered_changes(&sites, &edges, both_ways)?);
        Ok((Self::of(py.detach(make).or_raise()?), loader.take_notes().iter().map(with_keywords).collect()))
    }

    /// A board's shape, or nothing for a graph; and how many states each goal has.
    fn numbering(&self) -> (Vec<u32>, u32) {
        (shape_of(self.0.numbering()), self.0.numbering().headings())
    }

    /// What numbers the squares that a change can close, open or price.
    fn of_the_map(&self, py: Python<'_>) -> PyResult<Self> {
        py.detach(|| self.0.map()).map(Self).or_raise()
    }

    /// Its name, its piece's, and its count of open squares or nodes.
    fn subject(&self) -> (String, Option<&str>, u32) {
        let info = self.0.brief();
        (info.board_name, self.0.piece().map(|piece| piece.name()), info.squares)
    }

    fn fingerprint(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| Ok(format!("{:016x}", self.0.rules()?.fingerprint()))).or_raise()
    }

    fn rules(&self, py: Python<'_>, layout: &str) -> PyResult<Rules> {
        py.detach(|| Ok(Rules(self.0.rules()?.into_owned(), layout.parse()?))).or_raise()
    }

    /// `None` unless the place is a tuple of plain numbers on a board.
    fn plain_number(&self, place: &Bound<'_, PyAny>, is_start: bool) -> PyResult<Option<u32>> {
        let numbering = self.0.numbering();
        let pose =
            plain_pose(place).filter(|pose| takes_pairs(numbering) && (is_start || pose.heading.is_none()));
        pose.map(|pose| if is_start { numbering.start(pose) } else { numbering.goal(pose.square) })
            .transpose()
            .or_raise()
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, self.table()?.as_bytes()))
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        of_info(py, &self.0)
    }

    fn stats<'py>(
        &self,
        py: Python<'py>,
        start: Option<u32>,
        progress: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let table = self.0.clone();
        let stats = watched(py, progress, move |builder| {
            start.map_or_else(|| builder.stats_of(&table), |start| table.stats_from(start))
        })?;
        of_stats(py, self.0.piece().map(|piece| piece.name()), &stats)
    }

    /// The goals, and each column after its name.
    fn measures<'py>(
        &self,
        py: Python<'py>,
        within: Vec<f64>,
        weights: Option<PyReadonlyArray1<'py, f64>>,
        progress: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Integers<'py>, Bound<'py, PyDict>)> {
        let limits = within.into_iter().map(Cost::try_from).collect::<Result<Vec<_>, _>>().or_raise()?;
        let (table, weights) = (self.0.clone(), weights.map(|all| all.as_array().to_vec()));
        let measures = watched(py, progress, move |builder| match weights {
            Some(weights) => builder.weighted_measures_of(&table, &limits, &weights),
            None => builder.measures_of(&table, &limits),
        })?;
        of_measures(py, &measures)
    }

    fn betweenness<'py>(
        &self,
        py: Python<'py>,
        weights: Option<PyReadonlyArray1<'py, f64>>,
        sample: Option<u32>,
        progress: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (table, weights) = (self.0.clone(), weights.map(|all| all.as_array().to_vec()));
        let found = watched(py, progress, move |builder| {
            builder.betweenness(&*table.rules()?, weights.as_deref(), sample)
        })?;
        Ok(PyArray1::from_vec(py, found))
    }

    /// As bytes, the lowest first.
    fn count_paths(&self, py: Python<'_>, start: u32, goal: u32) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| self.0.count_paths(start, goal)).or_raise()?.to_le_bytes())
    }

    fn paths(&self, py: Python<'_>, start: u32, goal: u32) -> PyResult<Paths> {
        py.detach(|| self.0.paths(start, goal)).map(Paths).or_raise()
    }

    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        let pool = pool(py)?;
        let table = self.table()?;
        py.detach(|| pool.install(|| table.verify())).or_raise()
    }

    fn find(&self, name: &str, is_start: bool) -> PyResult<u32> {
        if is_start { self.0.find_start(name) } else { self.0.find(name) }.or_raise()
    }

    fn names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        py.detach(|| (0..self.0.numbering().goals()).map(|node| self.0.name(node)).collect::<Result<_, _>>())
            .or_raise()
    }

    fn square_at(&self, x: f64, y: f64) -> PyResult<(u32, u32)> {
        self.0.square_at(x, y).map(|square| (square.row, square.col)).or_raise()
    }

    fn point_of(&self, goal: u32) -> PyResult<(f64, f64)> {
        self.0.point_of(self.0.numbering().square(goal).unwrap_or_default()).or_raise()
    }

    /// The number of each named place: at a row and a column, or at an x and a y.
    fn places(
        &self,
        py: Python<'_>,
        places: Vec<(String, Option<u32>, f64, f64)>,
        is_xy: bool,
    ) -> PyResult<Vec<u32>> {
        let place = |(name, floor, first, second): &(String, _, _, _)| {
            self.0.place(name, *floor, (*first, *second), is_xy)
        };
        py.detach(|| places.iter().map(place).collect::<Result<_, _>>()).or_raise()
    }

    fn open_goals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u32>>> {
        Ok(PyArray1::from_vec(py, py.detach(|| self.0.open_goals()).or_raise()?))
    }

    fn distance(&self, py: Python<'_>, start: u32, goal: u32) -> PyResult<f64> {
        self.ask(py, |it| it.distance(start, goal)).map(or_infinity)
    }

    fn route(&self, py: Python<'_>, start: u32, goal: u32) -> PyResult<Option<(u32, Vec<Named>)>> {
        let route = self.ask(py, |it| it.route(start, goal))?;
        Ok(route.map(|route| (route.start, route.steps.into_iter().map(|step| self.named(step)).collect())))
    }

    /// The moves of a straight path, and its waypoints.
    fn straight(&self, py: Python<'_>, start: u32, goal: u32) -> PyResult<Option<(Vec<Named>, Vec<u32>)>> {
        let found = py.detach(|| self.0.straight(start, goal)).or_raise()?;
        Ok(found.map(|found| {
            (found.route.steps.into_iter().map(|step| self.named(step)).collect(), found.waypoints)
        }))
    }

    fn closest(&self, py: Python<'_>, start: u32, goal: u32) -> PyResult<u32> {
        py.detach(|| self.0.closest(start, goal)).or_raise()
    }

    fn next_move(&self, py: Python<'_>, start: u32, goal: u32) -> PyResult<Option<Named>> {
        Ok(self.ask(py, |it| it.next_move(start, goal))?.map(|step| self.named(step)))
    }

    fn best_moves(&self, py: Python<'_>, start: u32, goal: u32) -> PyResult<Vec<Named>> {
        Ok(py
            .detach(|| self.0.best_moves(start, goal))
            .or_raise()?
            .into_iter()
            .map(|step| self.named(step))
            .collect())
    }

    fn moves_from(&self, py: Python<'_>, state: u32) -> PyResult<Vec<(Named, f64)>> {
        Ok(py
            .detach(|| self.0.moves_from(state))
            .or_raise()?
            .into_iter()
            .map(|(step, cost)| (self.named(step), cost.to_f64()))
            .collect())
    }

    fn nearest(
        &self,
        py: Python<'_>,
        one: u32,
        many: PyReadonlyArray1<'_, u32>,
        k: usize,
        is_from_one: bool,
    ) -> PyResult<Vec<(usize, f64)>> {
        let many = many.as_slice()?;
        let found = py.detach(|| {
            if is_from_one { self.0.nearest_goals(one, many, k) } else { self.0.nearest_starts(many, one, k) }
        });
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

    fn field(
        &self,
        py: Python<'_>,
        goals: Vec<u32>,
        values: Option<PyReadonlyArray1<'_, f64>>,
    ) -> PyResult<FieldCore> {
        let (goals, values) = (&goals, values.as_ref().map(PyReadonlyArray1::as_slice).transpose()?);
        let open =
            || values.map_or_else(|| self.0.field(goals), |values| self.0.field_with_values(goals, values));
        Ok(FieldCore(py.detach(open).or_raise()?.into()))
    }

    /// Goals by their numbers, and their distances.
    fn within<'py>(
        &self,
        py: Python<'py>,
        start: u32,
        limit: f64,
        blocked: Vec<u32>,
    ) -> PyResult<(Integers<'py>, Bound<'py, PyArray1<f64>>)> {
        let found = py.detach(|| self.0.within_blocked(start, limit, &blocked)).or_raise()?;
        let goals = PyArray1::from_iter(py, found.iter().map(|&(goal, _)| goal.into()));
        Ok((goals, PyArray1::from_iter(py, found.iter().map(|(_, distance)| distance.to_f64()))))
    }

    fn next<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray2<'py, i64>,
        goals: PyReadonlyArray2<'py, i64>,
    ) -> PyResult<Integers<'py>> {
        let starts = numbers(self.0.numbering(), starts.as_array(), true)?;
        let goals = numbers(self.0.numbering(), goals.as_array(), false)?;
        batches::states(py, (&self.0, starts.len()), |table, next| table.next_into(&starts, &goals, next))
    }

    /// The number of each row of coordinates.
    fn numbers<'py>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray2<'py, i64>,
        are_starts: bool,
    ) -> PyResult<Bound<'py, PyArray1<u32>>> {
        Ok(PyArray1::from_vec(py, numbers(self.0.numbering(), places.as_array(), are_starts)?))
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
    fn of(answerer: impl Into<Questions>) -> Self {
        Self(answerer.into())
    }

    fn table(&self) -> PyResult<&Questions> {
        Some(&self.0)
            .filter(|table| table.is_stored())
            .ok_or_else(|| PyTypeError::new_err("a search stores nothing; build a table"))
    }

    /// A table answers sooner than the interpreter's lock could be let go. Others may not.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Questions) -> tablewalk::Result<T> + Send,
    ) -> PyResult<T> {
        if self.0.is_stored() { question(&self.0) } else { py.detach(|| question(&self.0)) }.or_raise()
    }

    fn named(&self, step: AnyStep) -> Named {
        (self.0.piece().map(|piece| self.0.numbering().step(piece, step).to_string()), step.to)
    }
}
