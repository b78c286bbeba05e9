//! A table's sizes and counts.

use super::Questions;
use crate::format::{Section, TableFile};
use crate::graph::components;
use crate::rules::{AnyRules, Hex, Layout, Wrap};
use crate::space::Outline;
use crate::table::backend::Unstored;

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// How it is stored, which is never `Auto`. `None` for a search or a changed table.
    pub layout: Option<Layout>,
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

impl Questions {
    /// The table's sizes and counts. A search or a changed table stores nothing, so its bytes, pairs and format version are 0.
    pub fn info(&self) -> Info {
        let mut info = self.brief();
        if self.file().is_none()
            && let Ok(rules) = self.rules()
        {
            info.add_rules(&rules);
            info.components = rules.graph().map_or(0, |graph| components(&graph).len() as u32);
        }
        info
    }

    /// A table's [`info`](Self::info). Of any other, just the name, the shape and the count of squares, which take no search.
    #[doc(hidden)]
    pub fn brief(&self) -> Info {
        let outline = self.backend.outline();
        let (name, graph_edges) = match outline {
            Outline::Board(board) => (&board.name, None),
            Outline::Graph(graph) => (&graph.name, Some(graph.edges)),
        };
        let (rows, cols) = self.numbering.size().unwrap_or_default();
        let mut info = Info {
            board_name: name.clone(),
            rows,
            cols,
            floors: self.numbering.floors(),
            hex: outline.board().and_then(|board| board.topology.hex),
            wrap: outline.board().map_or(Wrap::None, |board| board.topology.wrap),
            has_terrain: outline.board().is_some_and(|board| board.has_terrain),
            has_headings: self.numbering.headings() > 1,
            graph_edges,
            ..Info::default()
        };
        match self.backend.either() {
            Ok(table) => info.add_file(&table.file),
            Err(Unstored { search, .. }) => {
                let gain = |&label: &u32| {
                    i64::from(search.has_site(label)) - i64::from(search.steps.rules.has_site(label))
                };
                info.squares = (search.steps.rules.sites() as i64
                    + search.edits.sites.keys().map(gain).sum::<i64>()) as u32;
            }
        }
        info
    }
}

impl Info {
    fn add_file(&mut self, file: &TableFile) {
        let contents = &file.contents;
        (self.squares, self.components, self.stored_pairs) =
            (contents.sites, contents.components, contents.pairs);
        (self.bytes, self.format_version, self.fingerprint) =
            (file.length(), file.version, contents.fingerprint);
        self.layout = Some(file.layout());
        self.has_weights = file.has(Section::WeightUnit);
        self.has_edges = self.graph_edges.is_none() && file.has(Section::EdgeStarts);
    }

    fn add_rules(&mut self, rules: &AnyRules) {
        self.fingerprint = rules.fingerprint();
        self.has_terrain = rules.as_board().is_some_and(|rules| !rules.board().entries.is_empty());
        self.graph_edges = rules.as_graph().map(|graph| graph.edges.ends.len() as u32);
        self.has_weights = rules.as_board().is_some_and(|rules| rules.weights().is_some());
        self.has_edges = rules.as_board().is_some_and(|rules| rules.edges().next().is_some());
    }
}
