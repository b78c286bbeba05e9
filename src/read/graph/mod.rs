//! Graphs from files. Each format's reader hands its nodes and edges to one [`Gathered`].

mod choice;
mod columns;
mod dimacs;
mod formats;
mod gathered;
mod graphml;
mod header;
mod list;
mod lookalikes;
mod matrix;
mod matrix_layout;
mod matrix_market;

use std::path::Path;

pub use choice::Choice;
pub(super) use choice::Column;
pub use columns::Columns;
pub use formats::GraphFormat;
pub(super) use formats::foreign_kind;
use gathered::Gathered;

use super::map::is_picture;
use super::rows::{Divider, Encoding, Line, Lines, is_blank, might_be_comment};
use super::{Loader, npy};
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::rules::EdgeList;
use crate::rules::edge_list::NamedEdges;

/// So many rows tell how a file is divided, and whether it has a header.
const ROWS_LOOKED_AT: usize = 40;

/// A file of text, which can be read more than once.
#[derive(Clone, Copy)]
struct Source<'a> {
    bytes: &'a [u8],
    encoding: Option<Encoding>,
}

impl<'a> Source<'a> {
    fn lines(self) -> Result<Lines<&'a [u8]>> {
        Lines::new(self.bytes, Path::new("the graph"), self.encoding)
    }

    /// The same, where a quoted cell may hold a line break.
    fn rows(self) -> Result<Lines<&'a [u8]>> {
        let mut rows = self.lines()?;
        rows.joins_quoted = true;
        Ok(rows)
    }

    /// The first rows that are no comments, and what divides them.
    fn top(self) -> Result<(Vec<Line>, Divider)> {
        let (mut rows, mut top) = (self.rows()?, Vec::<Line>::new());
        while top.len() < ROWS_LOOKED_AT
            && let Some(Line { number, text }) = rows.next(&mut || {})?
        {
            top.extend(
                (!is_blank(text) && !might_be_comment(text)).then(|| Line { number, text: text.into() }),
            );
        }
        let divider = Divider::of(&Vec::from_iter(top.iter().map(|line| &*line.text)));
        Ok((top, divider))
    }
}

pub(super) fn parse(bytes: &[u8], loader: &mut Loader) -> Result<EdgeList> {
    if bytes.starts_with(npy::MAGIC) && matches!(loader.graph_format, None | Some(GraphFormat::Matrix)) {
        let (shape, values) = npy::parse(bytes)?;
        return of_array(&shape, &values, loader).map_err(Error::at(0, 0));
    }
    if is_picture(bytes) {
        return Err(Error::syntax(0, 0, message!("this is a picture; give it as {}", option("map"))));
    }
    let source = Source { bytes, encoding: loader.encoding };
    let format = loader.graph_format.map_or_else(|| formats::of_content(source, &loader.choice), Ok)?;
    let mut graph = Gathered::new(loader, format)?;
    match format {
        GraphFormat::Edges => list::read(source, &mut graph),
        GraphFormat::Matrix => matrix::read(source, &mut graph),
        GraphFormat::Dimacs => dimacs::read(source, &mut graph),
        GraphFormat::MatrixMarket => matrix_market::read(source, &mut graph),
        GraphFormat::GraphMl => graphml::read(source, &mut graph),
    }?;
    graph.finish(Some(source))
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
