//! Adjacency matrices, as text or as an array: a row for each start, and a column for each end.

use hashbrown::HashMap;

use super::gathered::Gathered;
use super::matrix_layout::{Labels, Layout};
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::read::costs::Marks;
use crate::read::rows::Source;
use crate::read::rows::{Divider, Line, is_blank, might_be_comment};
use crate::rules::Names;
use crate::rules::node_names::composed;

pub(super) fn read(source: Source<'_>, graph: &mut Gathered<'_>) -> Result<()> {
    let Some(layout) = Layout::of(source, &mut graph.loader.notes)? else { return Ok(()) };
    let Layout { divider, labels, side, .. } = layout;
    limits::NODES.check(side as u64)?;
    let mut matrix = Matrix {
        divider,
        labels,
        side,
        columns: HashMap::new(),
        is_read: vec![false; side],
        count: 0,
        marks: Marks::default(),
    };
    for name in &layout.names {
        matrix.add_name(name, graph).map_err(Error::at(layout.last_above, 1))?;
    }
    if labels == Labels::None {
        graph.declared = Some((side as u32, Names::From(0)));
    }
    let mut lines = source.rows()?;
    while let Some(Line { number, text }) = lines.next(&mut || {})? {
        let is_spare = is_blank(text) && (text.is_empty() || !layout.has_empty_rows || matrix.count == side);
        if number > layout.last_above && !is_spare {
            matrix.read_row(text, graph).map_err(Error::at(number, 1))?;
        }
    }
    matrix.marks.finish()?;
    if matrix.count == side {
        return Ok(());
    }
    Err(Error::syntax(
        0,
        0,
        format!("the matrix has {side} columns but {} rows; make it square", matrix.count),
    ))
}

struct Matrix {
    divider: Divider,
    labels: Labels,
    side: usize,
    /// By their composed names.
    columns: HashMap<String, u32>,
    is_read: Vec<bool>,
    /// The rows so far.
    count: usize,
    marks: Marks,
}

impl Matrix {
    fn add_name(&mut self, name: &str, graph: &mut Gathered<'_>) -> Result<u32> {
        let node = graph.edges.number(name)?;
        match self.columns.insert(composed(name).into(), node) {
            None if !name.is_empty() => Ok(node),
            _ => Err(Error::invalid("node", name, "each row and column of a matrix needs a name of its own")),
        }
    }

    fn read_row(&mut self, text: &str, graph: &mut Gathered<'_>) -> Result<()> {
        let refuse = |problem: String| Err(Error::syntax(0, 0, problem));
        let cells = self.divider.all_cells(text);
        let is_named = matches!(self.labels, Labels::Rows | Labels::Both { .. });
        let name = cells.first().filter(|_| is_named).map(|name| composed(name));
        let named = name.as_ref().and_then(|name| self.columns.get(&**name).copied());
        let from = match (&name, self.labels) {
            _ if might_be_comment(text) && named.is_none() => return Ok(()),
            _ if self.count == self.side => {
                return refuse(format!(
                    "the matrix has {} columns, but more rows; make it square",
                    self.side
                ));
            }
            (Some(_), Labels::Rows) => self.add_name(&cells[0], graph)?,
            (Some(name), _) => match named.filter(|&node| !self.is_read[node as usize]) {
                Some(node) => node,
                None => {
                    return refuse(format!(
                        "no column is left for the row {:?}; give rows and columns the same names",
                        excerpt(name)
                    ));
                }
            },
            _ => self.count as u32,
        };
        (self.is_read[from as usize], self.count) = (true, self.count + 1);
        let entries = cells.get(usize::from(is_named)..).unwrap_or_default();
        let filled = entries.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        // Tabs at the end of a line are lost, as spaces are.
        if filled > self.side || (entries.len() < self.side && self.divider != Divider::Symbol('\t')) {
            return refuse(format!(
                "this row has {} entries, but the matrix needs {}; make it square, with - for no edge",
                entries.len(),
                self.side
            ));
        }
        for (to, cell) in (0..).zip(entries).filter(|(_, cell)| !matches!(&***cell, "" | "-" | "0" | "0.0")) {
            let cell = self.marks.with_point(cell, self.divider)?;
            // What is rounded to 0 is still an edge.
            if let Some(cost) =
                graph.cost(&cell)?.filter(|&cost| cost != Cost::ZERO || cell.parse() != Ok(0.0))
            {
                graph.push(from, to, Some(cost))?;
            }
        }
        Ok(())
    }
}

pub(super) fn read_array(shape: &[usize], values: &[f64], graph: &mut Gathered<'_>) -> Result<()> {
    let side = match *shape {
        [rows, cols] if rows == cols && rows.checked_mul(cols) == Some(values.len()) => rows,
        _ => {
            return Err(Error::invalid(
                "shape of a matrix",
                &format!("{shape:?}"),
                "it needs a row and a column for each node; save a list of edges as text",
            ));
        }
    };
    graph.declared = Some((side as u32, Names::From(0)));
    let mut rounding = graph.loader.rounding.clone();
    for (at, cost) in rounding.floats("matrix", shape, values).enumerate() {
        if let Some(cost) = cost?.filter(|_| values[at] != 0.0) {
            graph.push((at / side) as u32, (at % side) as u32, Some(cost))?;
        }
    }
    graph.loader.rounding = rounding;
    Ok(())
}
