//! Making rules from files and arrays.

use std::collections::HashMap;
use std::path::PathBuf;

use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tablewalk::{AnyRules, Board, Cost, EdgeList, Piece};

use crate::errors::{OrRaise, raise, with_keywords};

#[pyclass(frozen, module = "tablewalk._native")]
pub struct Rules(pub AnyRules);

#[pymethods]
impl Rules {
    /// The names of a graph's nodes.
    fn names(&self) -> Vec<String> {
        self.0
            .as_graph()
            .map_or(Vec::new(), |graph| (0..graph.nodes()).filter_map(|node| graph.node_name(node)).collect())
    }
}

/// Each method makes rules or adds to them. A board's are made with the piece and the wrap that were last set.
#[pyclass(module = "tablewalk._native")]
pub struct Loader {
    loader: tablewalk::Loader,
    piece: Piece,
    wrap: tablewalk::Wrap,
    ways: usize,
}

#[pyfunction]
pub fn pieces() -> Vec<&'static str> {
    Piece::built_in_names().collect()
}

#[pymethods]
impl Loader {
    #[new]
    fn new(both_ways: bool, decimals: Option<u32>) -> PyResult<Self> {
        let mut loader = tablewalk::Loader::new().both_ways(both_ways);
        if let Some(decimals) = decimals {
            loader = loader.decimals(decimals).or_raise()?;
        }
        Ok(Self {
            loader,
            piece: Piece::named("red-knight").or_raise()?,
            wrap: Default::default(),
            ways: 1 + usize::from(both_ways),
        })
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.loader.take_notes().iter().map(|note| with_keywords(note)).collect()
    }

    fn set_piece(
        &mut self,
        piece: Option<&str>,
        moves: Option<&str>,
        turn_cost: Option<&str>,
        corners: Option<&str>,
        wrap: Option<&str>,
    ) -> PyResult<()> {
        let mut set = || {
            let mut piece = match moves {
                Some(list) => self.loader.moves(list)?,
                None => self.loader.piece(piece.unwrap_or("red-knight"))?,
            };
            if let Some(cost) = turn_cost {
                piece = piece.with_turn_cost(self.loader.cost(cost)?)?;
            }
            self.piece = if let Some(rule) = corners { piece.with_corners(rule.parse()?) } else { piece };
            self.wrap = wrap.unwrap_or("none").parse()?;
            Ok(())
        };
        set().or_raise()
    }

    fn open_boards(&self, sizes: &str) -> PyResult<Vec<Rules>> {
        let sizes = tablewalk::parse_sizes(sizes).or_raise()?;
        sizes.into_iter().map(|(rows, cols)| Ok(self.on(Board::open(rows, cols).or_raise()?))).collect()
    }

    fn map(&mut self, py: Python<'_>, path: PathBuf, terrain: &str) -> PyResult<Rules> {
        let legend = self.loader.legend(terrain).or_raise()?;
        py.detach(|| self.loader.map(path, &legend)).map(|board| self.on(board)).or_raise()
    }

    fn board(&mut self, costs: PyReadonlyArray2<'_, f64>) -> PyResult<Rules> {
        let [rows, cols] = [0, 1].map(|axis| u32::try_from(costs.shape()[axis]).unwrap_or(u32::MAX));
        Board::open(rows, cols).or_raise()?;
        let costs = self.costs("costs", costs.shape(), costs.as_array().iter())?;
        Board::from_fn(rows, cols, |at| costs[(at.row * cols + at.col) as usize])
            .map(|board| self.on(board))
            .or_raise()
    }

    fn weights_file(&mut self, rules: &Rules, path: PathBuf) -> PyResult<Rules> {
        self.loader.weights(board_of(rules)?, path).map(wrapped).or_raise()
    }

    fn weights(&mut self, rules: &Rules, weights: PyReadonlyArrayDyn<'_, f64>) -> PyResult<Rules> {
        let costs = self.costs("weights", weights.shape(), weights.as_array().iter())?;
        self.loader.weights_of_shape(board_of(rules)?, weights.shape(), costs).map(wrapped).or_raise()
    }

    fn edges_file(&mut self, rules: &Rules, path: PathBuf) -> PyResult<Rules> {
        self.loader.edges(board_of(rules)?, path).map(wrapped).or_raise()
    }

    /// `ends` has a row of four numbers for each edge.
    fn edges(
        &mut self,
        rules: &Rules,
        ends: PyReadonlyArray2<'_, u32>,
        costs: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<Rules> {
        let costs = self.costs("edges", costs.shape(), costs.as_array().iter())?;
        let ends = ends.as_array();
        let ends = ends.rows().into_iter().map(|row| ((row[0], row[1]), (row[2], row[3])));
        board_of(rules)?.with_edges(self.each_way(ends.zip(costs))).map(wrapped).or_raise()
    }

    fn graph_file(&mut self, py: Python<'_>, path: PathBuf) -> PyResult<Rules> {
        py.detach(|| self.loader.graph(path)).map(wrapped).or_raise()
    }

    /// `ends` has a row of two nodes for each edge.
    fn graph(
        &mut self,
        nodes: u32,
        ends: PyReadonlyArray2<'_, u32>,
        costs: PyReadonlyArray1<'_, f64>,
        names: Option<Vec<String>>,
    ) -> PyResult<Rules> {
        let costs = self.costs("edges", costs.shape(), costs.as_array().iter())?;
        let ends = ends.as_array();
        let edges = self.each_way(ends.rows().into_iter().map(|row| (row[0], row[1])).zip(costs));
        let graph =
            EdgeList::new(nodes, edges.filter_map(|(from, to, cost)| Some((from, to, cost?)))).or_raise()?;
        if let Some(names) = names { graph.with_node_names(names) } else { Ok(graph) }.map(wrapped).or_raise()
    }
}

impl Loader {
    fn on(&self, board: Board) -> Rules {
        wrapped(tablewalk::Rules::new(board, self.piece.clone()).with_wrap(self.wrap))
    }

    fn each_way<T: Copy>(
        &self,
        edges: impl Iterator<Item = ((T, T), Option<Cost>)>,
    ) -> impl Iterator<Item = (T, T, Option<Cost>)> {
        edges.flat_map(|((from, to), cost)| [(from, to, cost), (to, from, cost)].into_iter().take(self.ways))
    }

    /// An array's values in row-major order, each as its shortest decimal.
    fn costs<'a>(
        &mut self,
        name: &str,
        shape: &[usize],
        values: impl Iterator<Item = &'a f64>,
    ) -> PyResult<Vec<Option<Cost>>> {
        let mut known = HashMap::new();
        let cost = |(mut index, &value): (usize, &f64)| {
            if let Some(&cost) = known.get(&value.to_bits()) {
                return Ok(cost);
            }
            let cost = self.loader.number(value).map_err(|error| {
                let mut at = vec![0; shape.len()];
                for (at, side) in at.iter_mut().zip(shape).rev() {
                    (*at, index) = (index % side, index / side);
                }
                PyValueError::new_err(format!("{name}{at:?}: {error}"))
            })?;
            Ok(*known.entry(value.to_bits()).or_insert(cost))
        };
        values.enumerate().map(cost).collect()
    }
}

fn wrapped(rules: impl Into<AnyRules>) -> Rules {
    Rules(rules.into())
}

fn board_of(rules: &Rules) -> PyResult<tablewalk::Rules> {
    rules.0.as_board().cloned().ok_or_else(|| raise(tablewalk::Error::NotABoard))
}
