//! Graphs from files. Each format's reader hands its nodes and edges to one [`Gathered`].

mod columns;
mod dimacs;
mod gathered;
mod graphml;
mod header;
mod list;
mod lookalikes;
mod matrix;
mod matrix_layout;
mod matrix_market;

use std::path::Path;

pub use columns::Columns;
use gathered::Gathered;

use super::choice::GraphFormat;
use super::input::{read_bytes, stem};
use super::kind::Kind;
use super::limits::LIST_BYTES;
use super::rows::Source;
use super::{Loader, npy, rare};
use crate::error::{Error, Result};
use crate::rules::EdgeList;
use crate::rules::edge_list::NamedEdges;

impl Loader {
    /// The graph of a file in any [`GraphFormat`], under the file's name.
    pub fn graph(&mut self, path: impl AsRef<Path>) -> Result<EdgeList> {
        Ok(self.parse_graph(&read_bytes(path.as_ref(), LIST_BYTES)?)?.named(&stem(path.as_ref())))
    }

    /// The graph of the bytes of such a file.
    pub fn parse_graph(&mut self, bytes: &[u8]) -> Result<EdgeList> {
        let source = Source { bytes, encoding: self.encoding };
        let format = match (Kind::of(source)?, self.graph_format) {
            (Kind::Npy, None | Some(GraphFormat::Matrix)) => {
                let (shape, values) = npy::parse(bytes, |_| Ok(()))?;
                return of_array(&shape, &values, self).map_err(Error::at(0, 0));
            }
            // `P1 2 3` may be an edge.
            (Kind::Picture(_), format) if matches!(bytes, [b'P', _, b' ' | b'\t', ..]) => {
                format.unwrap_or(GraphFormat::Edges)
            }
            (kind @ Kind::Picture(_), _) | (kind, None) if let Some(problem) = kind.instead_of_a_graph() => {
                return Err(Error::syntax(0, 0, problem));
            }
            (_, Some(format)) => format,
            (Kind::GraphMl, _) => GraphFormat::GraphMl,
            (Kind::MatrixMarket, _) => GraphFormat::MatrixMarket,
            (Kind::Dimacs, _) => GraphFormat::Dimacs,
            _ if !self.choice.has_ends() && matrix_layout::is_labelled(source)? => GraphFormat::Matrix,
            _ => GraphFormat::Edges,
        };
        if !matches!(format, GraphFormat::Edges | GraphFormat::Matrix) {
            rare::needs("DIMACS, Matrix Market or GraphML", "give its edges as a list")?;
        }
        let mut graph = Gathered::new(self, format)?;
        match format {
            GraphFormat::Edges => list::read(source, &mut graph),
            GraphFormat::Matrix => matrix::read(source, &mut graph),
            GraphFormat::Dimacs => dimacs::read(source, &mut graph),
            GraphFormat::MatrixMarket => matrix_market::read(source, &mut graph),
            GraphFormat::GraphMl => graphml::read(source, &mut graph),
        }?;
        graph.finish(Some(source))
    }
}

/// The rows of a list of edges as they stand, those that forbid an edge too.
pub(super) fn parse_rows(bytes: &[u8], loader: &mut Loader) -> Result<NamedEdges> {
    let source = Source { bytes, encoding: loader.encoding };
    let mut graph = Gathered::new(loader, GraphFormat::Edges)?;
    list::read(source, &mut graph).map(|()| graph.edges)
}

/// The graph of a matrix in row-major order.
pub(super) fn of_array(shape: &[usize], values: &[f64], loader: &mut Loader) -> Result<EdgeList> {
    let mut graph = Gathered::new(loader, GraphFormat::Matrix)?;
    matrix::read_array(shape, values, &mut graph)?;
    graph.finish(None)
}
