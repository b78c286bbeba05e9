//! What each step costs, in one unit for moves, entries, weights and edges.

use crate::cost::{Cost, CostList, common_unit};
use crate::error::{Error, Result};
use crate::graph::Level;
use crate::rules::{AnyRules, Edges, Edits, Move, Rules};

/// The least and the most of some levels. With none, the first is above the second.
type Span = [Level; 2];

fn span(levels: impl IntoIterator<Item = Level>) -> Span {
    levels
        .into_iter()
        .fold([Level::MAX, Level::MIN], |[least, most], level| [least.min(level), most.max(level)])
}

/// Both ends of a span, if it has any.
fn ends([least, most]: Span, factor: Level) -> impl Iterator<Item = Level> {
    [least, most].into_iter().filter(move |_| least <= most).map(move |end| end.saturating_mul(factor))
}

fn multiples(costs: &CostList) -> impl Iterator<Item = Level> {
    (0..costs.len()).filter_map(|index| costs.multiple(index))
}

/// A step costs its move's number times its **rate**, which is the entry of its end or else its weight. Products saturate.
#[derive(Clone, Debug)]
pub(crate) struct Prices {
    pub unit: Cost,
    /// Each move's cost in `move_unit`s, or 1 if there are weights.
    pub moves: Vec<i64>,
    move_unit: Cost,
    /// What one of the rates' own units, and one of the edges', is worth.
    rate_factor: i64,
    edge_factor: i64,
    rates: Span,
    edges: Span,
}

impl Prices {
    pub fn new(rules: &AnyRules) -> Result<Self> {
        match rules {
            AnyRules::Board(rules) => Self::of_board(rules),
            AnyRules::Graph(graph) => Self::with_edges(
                (Cost::ONE, Vec::new()),
                (graph.edges.costs.unit, span([])),
                Some(&graph.edges),
            ),
        }
    }

    pub(super) fn of_board(rules: &Rules) -> Result<Self> {
        let (board, moves) = (rules.board(), rules.piece().moves());
        if let Some(weights) = &rules.weights {
            let rates = (weights.costs.unit, span(multiples(&weights.costs)));
            return Self::with_edges((Cost::ONE, vec![1; moves.len()]), rates, rules.edges.as_ref());
        }
        let moves = common_unit(&Vec::from_iter(moves.iter().map(Move::cost)))?;
        let unit = moves.0.product(board.entry_unit).ok_or(Error::CostOverflow)?;
        let open =
            board.entries.iter().enumerate().filter(|&(label, _)| board.walls.get(label) != Some(&true));
        let entries = open.map(|(_, &entry)| entry).chain(board.entries.is_empty().then_some(1));
        Self::with_edges(moves, (unit, span(entries)), rules.edges.as_ref())
    }

    fn with_edges(
        (move_unit, moves): (Cost, Vec<i64>),
        (rate_unit, rates): (Cost, Span),
        edges: Option<&Edges>,
    ) -> Result<Self> {
        let (unit, factors) = common_unit(&[rate_unit, edges.map_or(rate_unit, |edges| edges.costs.unit)])?;
        let (rate_factor, edge_factor) = (factors[0], factors[1]);
        let edges = span(edges.iter().flat_map(|edges| multiples(&edges.costs)));
        let (rates, edges) = (span(ends(rates, rate_factor)), span(ends(edges, edge_factor)));
        Ok(Self { unit, moves, move_unit, rate_factor, edge_factor, rates, edges })
    }

    /// The prices after some changes, and what one of the old units is then worth. It takes time only for the changes.
    pub fn after(&self, rules: &AnyRules, edits: &Edits) -> Option<(Self, Level)> {
        let has_entries = rules.as_board().is_some_and(|rules| rules.weights.is_none());
        let grounds = edits.sites.values().flatten().filter(|_| has_entries);
        let mut costs: Vec<Cost> =
            grounds.map(|ground| self.move_unit.product(ground.cost)).collect::<Option<_>>()?;
        let rates = costs.len();
        costs.extend(edits.edges.values().flatten().filter_map(|&(_, cost)| cost).chain([self.unit]));
        let (unit, mut levels) = common_unit(&costs).ok()?;
        let factor = levels.pop()?;
        let after = Self {
            unit,
            rate_factor: self.rate_factor.checked_mul(factor)?,
            edge_factor: self.edge_factor.checked_mul(factor)?,
            rates: span(ends(self.rates, factor).chain(levels[..rates].iter().copied())),
            edges: span(ends(self.edges, factor).chain(levels[rates..].iter().copied())),
            ..self.clone()
        };
        Some((after, factor))
    }

    /// No step costs less than the first, or more than the second.
    pub fn bounds(&self) -> Span {
        let steps = self.moves.iter().flat_map(|&units| ends(self.rates, units));
        Some(span(steps.chain(ends(self.edges, 1)))).filter(|[least, most]| least <= most).unwrap_or([1, 1])
    }

    /// No hop of this kind costs less, unless an edge changes it.
    pub fn least_of(&self, kind: usize) -> Level {
        span(ends(self.rates, self.moves[kind]))[0]
    }

    /// The cost of one hop of a move, before any edge changes it. `None` if it is forbidden.
    #[inline]
    pub(super) fn step(
        &self,
        (rules, edits): (&Rules, &Edits),
        [from, to]: [usize; 2],
        kind: usize,
        each: &Move,
    ) -> Option<Level> {
        let rate = match &rules.weights {
            Some(weights) => {
                let first = from * weights.for_each_square(rules.piece());
                weights
                    .costs
                    .multiple(first + weights.place(kind, each.offset()))?
                    .saturating_mul(self.rate_factor)
            }
            None if let Some(&ground) = edits.sites.get(&(to as u32)) => {
                self.move_unit.product(ground?.cost)?.in_units_of(self.unit)?
            }
            None => rules.board().entries.get(to).copied().unwrap_or(1).saturating_mul(self.rate_factor),
        };
        Some(self.moves[kind].saturating_mul(rate))
    }

    /// Sets `found` to the end and the cost of each edge that leaves a square or a node.
    pub(crate) fn edges(
        &self,
        (edges, edits): (Option<&Edges>, &Edits),
        from: u32,
        found: &mut Vec<(u32, Option<Level>)>,
    ) {
        found.clear();
        if let Some(edges) = edges {
            let cost = |edge| edges.costs.multiple(edge).map(|units| units.saturating_mul(self.edge_factor));
            found.extend(edges.of(from).map(|edge| (edges.ends[edge], cost(edge))));
        }
        if !edits.is_empty() {
            edits.change_edges(from, found, |cost| cost.in_units_of(self.unit));
        }
    }

    /// The most that a path's steps can come to if they are priced by entry: it enters no pose twice.
    pub(super) fn longest_by_entry(&self, rules: &Rules, labels: &[u32], poses: usize) -> i128 {
        let entry = |&label: &u32| {
            rules.board().entries.get(label as usize).map_or(1, |&entry| i128::from(entry).abs())
        };
        let entries: i128 = labels.iter().map(entry).sum();
        let moves = self.moves.iter().filter(|_| rules.weights.is_none());
        let dearest = moves.map(|&units| i128::from(units).abs()).max().unwrap_or(0);
        (entries.max(1) * poses as i128).saturating_mul(dearest).saturating_mul(self.rate_factor.into())
    }
}
