//! Changes as users give them.

use std::sync::Arc;

use hashbrown::HashSet;

use super::Questions;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::rules::{AnyRules, Edits, Ground, Rules, Square};
use crate::table::backend::{Backend, Edited, Searched};

/// A square or a node: by its [number](crate::Numbering), by its row and column, or by its [name](crate::Place).
///
/// ```
/// use tablewalk::Spot;
///
/// assert_eq!(Spot::from((2, 4)), Spot::Square((2, 4).into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named for what it holds")]
pub enum Spot {
    Number(u32),
    Square(Square),
    Name(String),
}

impl From<u32> for Spot {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl From<Square> for Spot {
    fn from(square: Square) -> Self {
        Self::Square(square)
    }
}

impl From<(u32, u32)> for Spot {
    fn from(square: (u32, u32)) -> Self {
        Self::Square(square.into())
    }
}

impl From<&str> for Spot {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl Spot {
    fn label(&self, answerer: &Questions) -> Result<u32> {
        let numbering = answerer.numbering();
        match self {
            Self::Number(label) if *label < numbering.goals() => Ok(*label),
            Self::Number(label) => Err(numbering.no_site(*label)),
            Self::Square(square) => numbering.goal(*square),
            Self::Name(name) => answerer.find(name),
        }
    }
}

/// What a square or a node is to become.
#[derive(Clone, Copy, Debug)]
enum Edit {
    Closed,
    /// At the cost that it had, or at 1 if it was a wall.
    Open,
    Costs(Cost),
}

/// Changes to squares, nodes and edges, for [`Changed`](crate::Changed). Of two to one square, the later counts.
///
/// For a large piece, or in cells, a change is to a square of the map, and an edge joins the table's own squares.
///
/// ```
/// use tablewalk::Changes;
///
/// let mut today = Changes::new();
/// today.close((2, 4)).open((1, 1)).cost((0, 3), 5.into()).edge((0, 0), (4, 9), Some(2.into()));
/// assert!(!today.is_empty());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Changes {
    sites: Vec<(Spot, Edit)>,
    edges: Vec<(Spot, Spot, Option<Cost>)>,
    both_ways: Option<bool>,
}

impl Changes {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.sites.is_empty() && self.edges.is_empty()
    }

    /// Makes a square a wall, or takes a node's edges away. No path then starts or ends there.
    pub fn close(&mut self, spot: impl Into<Spot>) -> &mut Self {
        self.with(spot, Edit::Closed)
    }

    /// Opens a wall, which then costs 1 to enter. A square or a node that the table has is put back as it was.
    pub fn open(&mut self, spot: impl Into<Spot>) -> &mut Self {
        self.with(spot, Edit::Open)
    }

    /// Opens a square, at this cost of entry. Where only steps have costs, as in a graph, it must be 1.
    pub fn cost(&mut self, spot: impl Into<Spot>, cost: Cost) -> &mut Self {
        self.with(spot, Edit::Costs(cost))
    }

    /// Sets the cost of a step or an edge, or adds a link or an edge; `None` takes it away. Of several between the
    /// same two places the cheapest counts: see [`Rules::with_edges`]. It is one-way, unless the graph's own edges went [both ways](Self::both_ways).
    pub fn edge(&mut self, from: impl Into<Spot>, to: impl Into<Spot>, cost: Option<Cost>) -> &mut Self {
        self.edges.push((from.into(), to.into(), cost));
        self
    }

    /// Says whether each of these edges goes both ways, or one. By default they go both ways only in a graph that was read both
    /// ways or was undirected; there, an edge whose reverse is also given keeps to its own way.
    pub fn both_ways(&mut self, both_ways: bool) -> &mut Self {
        self.both_ways = Some(both_ways);
        self
    }

    fn with(&mut self, spot: impl Into<Spot>, edit: Edit) -> &mut Self {
        self.sites.push((spot.into(), edit));
        self
    }

    /// Checks the changes to squares and nodes, and adds them to an answerer's earlier `edits` of these rules.
    fn add_sites(&self, edits: &mut Edits, answerer: &Questions, rules: &AnyRules) -> Result<()> {
        let has_entry_costs = rules.as_board().is_some_and(|rules| rules.weights().is_none());
        let board = rules.as_board().map(Rules::board);
        let (map, grounds) = match rules.origin() {
            Some(origin) => (Some(&origin.map), &mut edits.of_map),
            None => (board, &mut edits.sites),
        };
        // In metres, an entry costs so many times the side of a square.
        let side = map.and_then(|map| map.frame).map_or(Cost::ONE, |frame| frame.side);
        let names = answerer.map()?;
        for (spot, edit) in &self.sites {
            let label = spot.label(&names)?;
            let old = map.map_or(Some(Ground::FLOOR), |map| map.ground(label as usize));
            let open = old.unwrap_or(Ground::costing(side));
            let new = match *edit {
                Edit::Closed => None,
                Edit::Costs(cost) if has_entry_costs => {
                    Some(Ground { cost: cost.product(side).ok_or(Error::CostOverflow)?, ..open })
                }
                Edit::Costs(cost) if cost != Cost::ONE => {
                    let problem = message!(
                        "here only steps have costs, and {} has none of its own; change its steps with {}",
                        names.name(label)?,
                        option("edges")
                    );
                    return Err(Error::invalid("cost of entry", &cost.to_string(), problem));
                }
                Edit::Open | Edit::Costs(_) => Some(open),
            };
            // A change that is undone leaves no trace.
            if new.is_some() && new == old {
                grounds.remove(&label)
            } else {
                grounds.insert(label, new)
            };
        }
        if let Some((origin, board)) = rules.origin().zip(board).filter(|_| !self.sites.is_empty()) {
            let before = std::mem::replace(&mut edits.sites, origin.changes_to(board, &edits.of_map)?);
            // A wall that was open for a time stays listed, so that any edge that it was given goes.
            for label in before.into_keys().filter(|&label| !rules.has_site(label)) {
                edits.sites.entry(label).or_insert(None);
            }
        }
        Ok(())
    }

    fn add_edges(&self, edits: &mut Edits, answerer: &Questions, rules: &AnyRules) -> Result<()> {
        let end = |spot: &Spot| match spot.label(answerer)? {
            label if rules.has_site(label) || edits.sites.contains_key(&label) => Ok(label),
            label => Err(answerer.numbering().no_site(label)),
        };
        let row = |(index, (from, to, cost)): (usize, &(Spot, Spot, Option<Cost>))| {
            end(from).and_then(|from| Ok((from, end(to)?, *cost))).map_err(Error::in_list("edges", index))
        };
        let mut rows: Vec<_> = self.edges.iter().enumerate().map(row).collect::<Result<_>>()?;
        if self.both_ways.unwrap_or(rules.as_graph().is_some_and(|graph| graph.is_undirected)) {
            let given: HashSet<_> =
                rows.iter().filter(|_| self.both_ways.is_none()).map(|&(from, to, _)| (from, to)).collect();
            let reverse = |&(from, to, cost): &_| (!given.contains(&(to, from))).then_some((to, from, cost));
            rows = rows.iter().flat_map(|row| [Some(*row), reverse(row)]).flatten().collect();
        }
        edits.add_edges(&rows);
        Ok(())
    }
}

impl Questions {
    /// What names and numbers the squares that a change can close, open or price. That is these questions themselves, unless the board
    /// was made in cells. Then it is a search of the map, whose squares are smaller.
    #[doc(hidden)]
    pub fn map(&self) -> Result<Self> {
        let rules = self.backend.base_rules()?;
        let Some((origin, rules)) = rules.origin().zip(rules.as_board()) else { return Ok(self.clone()) };
        if origin.map.topology() == rules.board().topology() {
            return Ok(self.clone());
        }
        let search = self
            .backend
            .search()?
            .of_the_map(|| Rules::new(origin.map.clone(), rules.piece().clone()).into())?;
        Ok(Self::new(Backend::Searched(search)))
    }

    /// The questions of these rules with some more changes.
    pub(in crate::table) fn with_changes(&self, changes: &Changes) -> Result<Self> {
        let search: &Arc<Searched> = self.backend.search()?;
        let mut edits = Edits::clone(&search.edits);
        changes.add_sites(&mut edits, self, &search.steps.rules)?;
        changes.add_edges(&mut edits, self, &search.steps.rules)?;
        let search = search.changed(edits)?;
        Ok(Self::new(match self.backend.base() {
            Some(table) => Backend::Changed(Edited::new(table.clone(), search).into()),
            None => Backend::Searched(search),
        }))
    }
}
