//! How files are to be read, and the notes on reading them. Each reader adds its own methods.

use super::choice::{Choice, Column, GraphFormat};
use super::{Encoding, Legend, Notes};
use crate::cost::text::MAX_DECIMALS;
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::rules::Piece;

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
/// assert!(loader.take_notes()[1].to_string().contains("rounded"));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    pub(super) rounding: Rounding,
    /// `None` unless the user has said.
    pub(super) both_ways: Option<bool>,
    pub(super) xy: bool,
    pub(super) encoding: Option<Encoding>,
    pub(super) graph_format: Option<GraphFormat>,
    pub(super) choice: Choice,
    pub(super) layers: Vec<String>,
    pub(super) metres: bool,
    pub(super) notes: Notes,
}

impl Loader {
    /// Only costs of more than nine decimals are rounded.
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

    /// Says whether each edge of a file goes both ways, or one. A list in which few edges have their reverses needs this.
    #[must_use]
    pub fn both_ways(mut self, both_ways: bool) -> Self {
        self.both_ways = Some(both_ways);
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

    /// Chooses a layer of a Tiled map, or `LEVEL/LAYER` of LDtk. Each call adds one.
    #[must_use]
    pub fn layer(mut self, name: &str) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Makes a map's distances metres, by the scale of a ROS map or an ESRI raster. Its table keeps the map's frame.
    #[must_use]
    pub fn metres(mut self, metres: bool) -> Self {
        self.metres = metres;
        self
    }

    /// Takes the float that is nearest to each of these fractions for the fraction itself.
    #[doc(hidden)]
    #[must_use]
    pub fn fractions(mut self, fractions: &[Cost]) -> Self {
        self.rounding.fractions =
            fractions.iter().map(|&cost| (format!("{:e}", cost.to_f64()), cost)).collect();
        self
    }

    /// The columns that have been chosen.
    #[doc(hidden)]
    pub fn choice(&self) -> &Choice {
        &self.choice
    }

    /// What has been assumed, skipped or rounded since the last call.
    pub fn take_notes(&mut self) -> Vec<Message> {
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

    /// A piece from a list such as `UL:-2,-1 dive:3,0@2.5`.
    pub fn moves(&mut self, list: &str) -> Result<Piece> {
        Piece::parse_moves(list, &mut self.rounding)
    }

    /// Each edge, and after it any reverse.
    pub(super) fn each_way<T: Copy, C: Copy>(
        &self,
        edges: impl IntoIterator<Item = (T, T, C)>,
    ) -> impl Iterator<Item = (T, T, C)> {
        let ways = 1 + usize::from(self.both_ways == Some(true));
        edges
            .into_iter()
            .flat_map(move |(from, to, cost)| [(from, to, cost), (to, from, cost)].into_iter().take(ways))
    }
}
