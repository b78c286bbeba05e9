//! A table's sizes and counts.

use super::AnySearch;
use crate::format::{Contents, Section, TableFile};
use crate::graph::components;
use crate::rules::{EdgeList, Hex, Rules, Wrap};
use crate::space::Outline;

/// What a table holds, from [`Table::info`](crate::Table::info). For a graph, the name is the graph's, its
/// nodes count as squares, and there are 0 rows and columns.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let info = Builder::new().to_table(&Rules::new(Board::open(8, 8)?, Piece::named("bishop")?))?.info();
/// assert_eq!((info.squares, info.components, info.stored_pairs), (64, 2, 2 * 32 * 32));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The board's name, or `""`.
    pub board_name: String,
    /// The board's height, of one floor.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// How many floors it has, if its squares are named with one.
    pub floors: Option<u32>,
    /// How its hexagons lie, if it has them.
    pub hex: Option<Hex>,
    /// Which edges are joined.
    pub wrap: Wrap,
    /// Whether squares differ in their cost of entry.
    pub has_terrain: bool,
    /// Squares that are not walls.
    pub squares: u32,
    /// Groups of squares that no move joins, in either direction.
    pub components: u32,
    /// Ordered pairs of squares within one component, each square with itself included.
    pub stored_pairs: u64,
    /// The length of the file.
    pub bytes: u64,
    /// The version of the file format.
    pub format_version: u32,
    /// A hash of the rules and the board.
    pub fingerprint: u64,
    /// Whether the piece faces one of four ways.
    pub has_headings: bool,
    /// Whether each step has a cost of its own.
    pub has_weights: bool,
    /// Whether edges change some steps of the board, or add links.
    pub has_edges: bool,
    /// How many edges a graph has; `None` for a board.
    pub graph_edges: Option<u32>,
}

impl Info {
    pub(super) fn of_search(search: &AnySearch) -> Self {
        let (rules, graph) = (search.rules(), search.rules().as_graph());
        let board = rules.as_board();
        let (rows, cols) = search.numbering().size().unwrap_or_default();
        Self {
            board_name: board
                .map(|rules| rules.board().name())
                .or(graph.map(EdgeList::name))
                .unwrap_or_default()
                .into(),
            rows,
            cols,
            floors: search.numbering().floors(),
            hex: board.and_then(|rules| rules.board().hex()),
            wrap: board.map_or(Wrap::None, Rules::wrap),
            has_terrain: board.is_some_and(|rules| !rules.board().entries.is_empty()),
            squares: search.graph().labels.len() as u32,
            components: components(search.graph()).len() as u32,
            stored_pairs: 0,
            bytes: 0,
            format_version: 0,
            fingerprint: rules.fingerprint(),
            has_headings: search.numbering().headings() > 1,
            has_weights: board.is_some_and(|rules| rules.weights().is_some()),
            has_edges: board.is_some_and(|rules| rules.edges().next().is_some()),
            graph_edges: graph.map(|graph| graph.edges.ends.len() as u32),
        }
    }

    pub(super) fn of(file: &TableFile) -> Self {
        let Contents { outline, fingerprint, sites, components, pairs, .. } = &file.contents;
        let (name, graph_edges) = match outline {
            Outline::Board(board) => (&board.name, None),
            Outline::Graph(graph) => (&graph.name, Some(graph.edges)),
        };
        let (rows, cols) = file.numbering.size().unwrap_or_default();
        Self {
            board_name: name.clone(),
            rows,
            cols,
            floors: file.numbering.floors(),
            hex: outline.board().and_then(|board| board.shape.hex),
            wrap: outline.board().map_or(Wrap::None, |board| board.shape.wrap),
            has_terrain: outline.board().is_some_and(|board| board.has_terrain),
            squares: *sites,
            components: *components,
            stored_pairs: *pairs,
            bytes: file.length(),
            format_version: file.version,
            fingerprint: *fingerprint,
            has_headings: file.numbering.headings() > 1,
            has_weights: file.has(Section::WeightUnit),
            has_edges: graph_edges.is_none() && file.has(Section::EdgeStarts),
            graph_edges,
        }
    }
}
