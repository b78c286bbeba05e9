//! Filling in a description of rules.

use std::path::PathBuf;

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tablewalk::internal::Columns;
use tablewalk::{AnyRules, Cost, Input, Layout, Piece};

use crate::errors::{OrRaise, with_keywords};

#[pyclass(frozen, module = "tablewalk._native")]
pub struct Rules(pub AnyRules, pub Layout);

#[pymethods]
impl Rules {
    /// The names of a graph's nodes.
    fn names(&self) -> Vec<String> {
        self.0
            .as_graph()
            .map_or(Vec::new(), |graph| (0..graph.nodes()).filter_map(|node| graph.node_name(node)).collect())
    }
}

#[pyfunction]
pub fn pieces() -> Vec<&'static str> {
    Piece::built_in_names().chain(["hex"]).collect()
}

/// Each numerator over its denominator.
pub fn costs_of(fractions: Vec<(i64, u64)>) -> PyResult<Vec<Cost>> {
    fractions
        .into_iter()
        .map(|(numerator, denominator)| Cost::from_fraction(numerator, denominator).or_raise())
        .collect()
}

#[derive(Default)]
#[pyclass(module = "tablewalk._native")]
pub struct Description(tablewalk::Description);

#[pymethods]
impl Description {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&mut self, key: &str, value: &str) -> PyResult<()> {
        self.0.set(key, value).or_raise()
    }

    fn set_path(&mut self, key: &str, path: PathBuf) -> PyResult<()> {
        self.0.set_input(key, Input::Path(path)).or_raise()
    }

    fn set_array(&mut self, key: &str, shape: Vec<usize>, values: PyReadonlyArray1<'_, f64>) -> PyResult<()> {
        self.0.set_input(key, Input::Array { shape, values: values.as_array().to_vec() }).or_raise()
    }

    fn set_layers(&mut self, layers: Vec<String>) {
        self.0.layer = Some(layers);
    }

    /// The floats that are nearest to these stand for them.
    fn set_fractions(&mut self, fractions: Vec<(i64, u64)>) -> PyResult<()> {
        costs_of(fractions).map(|fractions| self.0.fractions = fractions)
    }

    /// For a map's floors, or several pieces.
    fn set_paths(&mut self, key: &str, paths: Vec<PathBuf>) {
        let list = if key == "map" { &mut self.0.map } else { &mut self.0.piece };
        *list = Some(paths.into_iter().map(Input::Path).collect());
    }

    /// `ends` has a row of four numbers for each edge, or of six with floors.
    fn set_edges(&mut self, ends: PyReadonlyArray2<'_, u32>, costs: PyReadonlyArray1<'_, f64>) {
        let ends = ends.as_array();
        let axes = ends.ncols() / 2;
        let steps = ends.rows().into_iter().zip(costs.as_array()).map(|(row, &cost)| {
            let square =
                |end: usize| ((axes == 3).then(|| row[end - 3]), (row[end - 2], row[end - 1]).into());
            ([square(axes), square(2 * axes)], cost)
        });
        self.0.edges = Some(Input::Steps(steps.collect()));
    }

    /// `ends` has a row of two nodes for each edge.
    fn set_graph(
        &mut self,
        nodes: u32,
        ends: PyReadonlyArray2<'_, u32>,
        costs: PyReadonlyArray1<'_, f64>,
        names: Option<Vec<String>>,
        is_undirected: bool,
    ) {
        self.0.is_undirected = is_undirected;
        let ends = ends.as_array();
        let edges = ends.rows().into_iter().zip(costs.as_array()).map(|(row, &cost)| (row[0], row[1], cost));
        self.0.graph = Some(Input::Graph { nodes, edges: edges.collect(), names });
    }

    /// Whether a graph's ends are chosen, whether its cost is, and by what name.
    fn choice(&self) -> PyResult<(bool, bool, Option<String>)> {
        let loader = self.0.loader().or_raise()?;
        let choice = loader.choice();
        Ok((choice.has_ends(), choice.has_cost(), choice.cost_name().map(String::from)))
    }

    /// The columns of a table's start, end and cost, by its first rows; and a note, if another might be the cost.
    fn columns(
        &self,
        header: Option<Vec<String>>,
        rows: Vec<Vec<String>>,
    ) -> PyResult<(usize, usize, Option<usize>, Option<String>)> {
        let names = header.as_ref().map(|names| Vec::from_iter(names.iter().map(String::as_str)));
        let rows = Vec::from_iter(rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()));
        let loader = self.0.loader().or_raise()?;
        let columns = Columns::new(names.as_deref(), &rows, loader.choice());
        let columns = columns.map_err(|problem| PyValueError::new_err(with_keywords(&problem)))?;

        let rivalled = names.filter(|names| columns.has_rival(names, loader.choice()));
        let taken = rivalled.zip(columns.cost).map(|(names, cost)| {
            format!("{:?} is taken as the cost, of several that might be; choose with weight=", names[cost])
        });
        Ok((columns.from, columns.to, columns.cost, taken))
    }

    /// The rules for each board, or the graph, over those of any rules file; and the notes on reading them.
    fn rules(&mut self, py: Python<'_>, file: Option<PathBuf>) -> PyResult<(Vec<Rules>, Vec<String>)> {
        let base = file.map(tablewalk::Description::read).transpose().or_raise()?;
        let description = std::mem::take(&mut self.0).over(base.unwrap_or_default());
        let mut notes = Vec::new();
        let all = py.detach(|| description.rules(|note| notes.push(with_keywords(&note)))).or_raise()?;
        Ok((
            all.into_iter().map(|rules| Rules(rules, description.layout.unwrap_or_default())).collect(),
            notes,
        ))
    }
}
