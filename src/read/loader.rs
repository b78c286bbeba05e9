//! Reading rules from files and text, with notes on what was assumed.

use std::io::Read;
use std::path::Path;

use super::graph::{Choice, Column};
use super::input::{is_piece_file, read_bytes, read_to_limit, stem};
use super::limits::{LIST_BYTES, MAP_BYTES, PIECE_BYTES};
use super::{Encoding, GraphFormat, Legend, Notes, array, edge_file, graph, map, piece_file};
use crate::cost::text::MAX_DECIMALS;
use crate::cost::{Cost, CostList, Rounding};
use crate::error::{Error, Result};
use crate::message::{Message, message, option};
use crate::rules::{Board, EdgeList, Piece, Rules, Weights};

/// Reads maps, pieces, weights, edges and graphs, and gathers notes for whoever wrote them.
///
/// Costs of up to nine decimals stay exact. A longer one is rounded to six, with a note.
///
/// ```
/// use tablewalk::Loader;
///
/// let mut loader = Loader::new().both_ways(true);
/// let graph = loader.parse_graph(b"from,to,minutes\nHarbour,Old Town,2.6999999999999997\n")?;
/// assert_eq!(Vec::from_iter(graph.edges()), [(0, 1, "2.7".parse()?), (1, 0, "2.7".parse()?)]);
/// assert!(loader.take_notes()[1].contains("rounded"));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    pub(super) rounding: Rounding,
    pub(super) both_ways: bool,
    pub(super) encoding: Option<Encoding>,
    pub(super) graph_format: Option<GraphFormat>,
    pub(super) choice: Choice,
    pub(super) layer: Option<String>,
    pub(super) notes: Notes,
}

impl Loader {
    /// Edges are one-way, and only costs of more than nine decimals are rounded.
    pub fn new() -> Self {
        Self::default()
    }

    /// Rounds every cost to so many decimals, from 0 to 9.
    pub fn decimals(mut self, decimals: u32) -> Result<Self> {
        if decimals > MAX_DECIMALS {
            return Err(Error::invalid("count of decimals", &decimals.to_string(), "write 0 to 9"));
        }
        self.rounding.decimals = Some(decimals);
        Ok(self)
    }

    /// Follows each edge of a file with its reverse.
    #[must_use]
    pub fn both_ways(mut self, both_ways: bool) -> Self {
        self.both_ways = both_ways;
        self
    }

    /// Decodes text in this way, and not as UTF-8 or UTF-16.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.encoding = Some(encoding);
        self
    }

    /// Reads graphs in this format, whatever their content looks like.
    #[must_use]
    pub fn graph_format(mut self, format: GraphFormat) -> Self {
        self.graph_format = Some(format);
        self
    }

    /// Chooses a graph's columns as `FROM,TO[,COST]`, by name or by number from 1. With no cost, each edge costs 1.
    pub fn columns(mut self, columns: &str) -> Result<Self> {
        self.choice.set_columns(columns).map(|()| self)
    }

    /// Chooses the column or the key that holds a graph's costs. With `None`, each edge costs 1.
    #[must_use]
    pub fn weight(mut self, name: Option<&str>) -> Self {
        self.choice.cost = Some(name.map(|name| Column::Named(name.into())));
        self
    }

    /// Chooses the layer of a Tiled map.
    #[must_use]
    pub fn layer(mut self, name: &str) -> Self {
        self.layer = Some(name.into());
        self
    }

    /// What has been assumed, skipped or rounded since the last call.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.take_messages().iter().map(Message::to_string).collect()
    }

    #[doc(hidden)]
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.notes.extend(self.rounding.take_note());
        self.notes.take()
    }

    /// An integer, a decimal or `sqrt2`.
    pub fn cost(&mut self, text: &str) -> Result<Cost> {
        self.rounding.cost(text)
    }

    /// A number of any type as its shortest decimal; `None` for infinity.
    pub fn number(&mut self, value: impl std::fmt::LowerExp) -> Result<Option<Cost>> {
        self.rounding.float(value)
    }

    /// A legend, as [`Legend`] describes it.
    pub fn legend(&mut self, text: &str) -> Result<Legend> {
        Legend::parse(text, &mut self.rounding)
    }

    /// A name that [`Piece::named`] takes, or the path of a `.toml` file.
    pub fn piece(&mut self, name: &str) -> Result<Piece> {
        let path = Path::new(name);
        if !is_piece_file(path) {
            return Piece::named(name);
        }
        piece_file::parse(&read_bytes(path, PIECE_BYTES)?, &stem(path), self.encoding, &mut self.rounding)
    }

    /// A piece from a list such as `UL:-2,-1 dive:3,0@2.5`.
    pub fn moves(&mut self, list: &str) -> Result<Piece> {
        Piece::parse_moves(list, &mut self.rounding)
    }

    /// The board of a map file, under the file's name. It is flat: floors are read by a [`Description`](crate::Description).
    pub fn map(&mut self, path: impl AsRef<Path>, legend: &Legend) -> Result<Board> {
        let path = path.as_ref();
        Ok(self.flat_map(&read_bytes(path, MAP_BYTES)?, Some(path), legend)?.named(&stem(path)))
    }

    /// The board of a map from any source of bytes.
    pub fn parse_map(&mut self, source: impl Read, legend: &Legend) -> Result<Board> {
        self.flat_map(&read_to_limit(source, Path::new("the map"), MAP_BYTES)?, None, legend)
    }

    /// A program that asks for one map counts on its rows and columns being all that there is.
    fn flat_map(&mut self, bytes: &[u8], path: Option<&Path>, legend: &Legend) -> Result<Board> {
        let sheet = map::parse(bytes, path, legend, self)?;
        if sheet.board.floors().is_some() {
            let problem = message!(
                "the array is {}; for floors, read it through a `Description`, or if it has a cost for each step, give it as {}",
                sheet.board.shape().to_string(),
                option("weights")
            );
            return Err(Error::syntax(0, 0, problem));
        }
        map::stacked(vec![sheet], legend, &mut self.notes)
    }

    /// The rules with the weights of a file: a planner's flat `.w` list, nested JSON, or `.npy`.
    pub fn weights(&mut self, rules: Rules, path: impl AsRef<Path>) -> Result<Rules> {
        self.parse_weights(rules, &read_bytes(path.as_ref(), LIST_BYTES)?)
    }

    /// The same, from the bytes of such a file.
    pub fn parse_weights(&mut self, rules: Rules, bytes: &[u8]) -> Result<Rules> {
        let (shape, costs) = array::parse(bytes, self)?;
        self.weigh(rules, &shape, costs)
    }

    /// The same, from an array in row-major order: flat or (rows, cols, 5) by direction, or (rows, cols, moves).
    pub fn weights_of_shape(
        &mut self,
        rules: Rules,
        shape: &[usize],
        costs: impl IntoIterator<Item = Option<Cost>>,
    ) -> Result<Rules> {
        self.weigh(rules, shape, CostList::new(costs.into_iter().map(Ok))?)
    }

    pub(super) fn weigh(&mut self, rules: Rules, shape: &[usize], costs: CostList) -> Result<Rules> {
        let weights = Weights::shaped(shape, costs, rules.board(), rules.piece())?;
        if !rules.board().entries.is_empty() {
            self.notes.push("the weights replace the map's entry costs; only its walls are used");
        }
        rules.with_weights(weights)
    }

    /// The rules with the edges of a file: `FROM TO [COST]` a line, as for [`Rules::with_edges`].
    pub fn edges(&mut self, rules: Rules, path: impl AsRef<Path>) -> Result<Rules> {
        self.parse_edges(rules, &read_bytes(path.as_ref(), LIST_BYTES)?)
    }

    /// The same, from the bytes of such a file.
    pub fn parse_edges(&mut self, rules: Rules, bytes: &[u8]) -> Result<Rules> {
        let edges = edge_file::parse(bytes, &rules, |square| rules.board().check(square), self)?;
        rules.with_edges(self.each_way(edges))
    }

    /// Each edge, and after it any reverse.
    pub(super) fn each_way<T: Copy, C: Copy>(
        &self,
        edges: impl IntoIterator<Item = (T, T, C)>,
    ) -> impl Iterator<Item = (T, T, C)> {
        let ways = 1 + usize::from(self.both_ways);
        edges
            .into_iter()
            .flat_map(move |(from, to, cost)| [(from, to, cost), (to, from, cost)].into_iter().take(ways))
    }

    /// The graph of a file in any [`GraphFormat`], under the file's name.
    pub fn graph(&mut self, path: impl AsRef<Path>) -> Result<EdgeList> {
        Ok(self.parse_graph(&read_bytes(path.as_ref(), LIST_BYTES)?)?.named(&stem(path.as_ref())))
    }

    /// The same, from the bytes of such a file.
    pub fn parse_graph(&mut self, bytes: &[u8]) -> Result<EdgeList> {
        graph::parse(bytes, self)
    }
}
