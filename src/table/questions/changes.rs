//! Changes as users give them.

use std::sync::Arc;

use super::Questions;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::rules::{AnyRules, Edit, Edits, Square};
use crate::table::backend::{Backend, Edited};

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

/// Changes to squares, nodes and edges, for [`Changed`](crate::Changed). Of two to one square, the later counts.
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

    /// Sets the cost of a step or an edge, or adds a link or an edge; `None` takes it away. Each is one-way, and of
    /// several between the same two places the cheapest counts: see [`Rules::with_edges`](crate::Rules::with_edges).
    pub fn edge(&mut self, from: impl Into<Spot>, to: impl Into<Spot>, cost: Option<Cost>) -> &mut Self {
        self.edges.push((from.into(), to.into(), cost));
        self
    }

    fn with(&mut self, spot: impl Into<Spot>, edit: Edit) -> &mut Self {
        self.sites.push((spot.into(), edit));
        self
    }

    /// Checks these against an answerer and its rules, and adds them to its earlier `edits`.
    fn add_to(&self, edits: &mut Edits, answerer: &Questions, rules: &AnyRules) -> Result<()> {
        let has_entry_costs = rules.as_board().is_some_and(|rules| rules.weights().is_none());
        for (spot, edit) in &self.sites {
            let label = spot.label(answerer)?;
            let edit = match *edit {
                Edit::Costs(cost) if !has_entry_costs && cost == Cost::ONE => Edit::Open,
                Edit::Costs(cost) if !has_entry_costs => {
                    let problem = message!(
                        "here only steps have costs, and {} has none of its own; change its steps with {}",
                        answerer.name(label)?,
                        option("edges")
                    );
                    return Err(Error::invalid("cost of entry", &cost.to_string(), problem));
                }
                edit => edit,
            };
            edits.sites.insert(label, edit);
        }
        let end = |spot: &Spot| match spot.label(answerer)? {
            label if rules.has_site(label) || edits.sites.contains_key(&label) => Ok(label),
            label => Err(answerer.numbering().no_site(label)),
        };
        let row = |(index, (from, to, cost)): (usize, &(Spot, Spot, Option<Cost>))| {
            end(from).and_then(|from| Ok((from, end(to)?, *cost))).map_err(Error::in_list("edges", index))
        };
        let rows = self.edges.iter().enumerate().map(row).collect::<Result<_>>()?;
        edits.add_edges(answerer.numbering().goals(), rows)
    }
}

impl Questions {
    /// The questions of these rules with some more changes.
    pub(in crate::table) fn with_changes(&self, changes: &Changes) -> Result<Self> {
        let base_rules = self.backend.base_rules()?.clone();
        let mut edits = if let Backend::Changed(edited) = &self.backend {
            edited.edits.clone()
        } else {
            Edits::default()
        };
        changes.add_to(&mut edits, self, &base_rules)?;
        Ok(Self::new(Backend::Changed(Arc::new(Edited::new(
            self.backend.base().cloned(),
            base_rules,
            edits,
        )?))))
    }
}
