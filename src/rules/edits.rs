//! Rules with some of their squares and edges changed.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::edges::{Edges, Row};
use super::{AnyRules, Board, EdgeList, Rules};
use crate::cost::Cost;
use crate::error::Result;

/// What a square or a node has become.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edit {
    Closed,
    /// At the cost that it had, or at 1 if it was a wall.
    Open,
    Costs(Cost),
}

/// Changes by labels, each in place of any earlier one to the same square or edge.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    pub sites: BTreeMap<u32, Edit>,
    pub edges: Vec<Row>,
}

impl Edits {
    #[inline]
    pub fn closes(&self, label: u32) -> bool {
        self.sites.get(&label) == Some(&Edit::Closed)
    }

    /// Of these, between the same two places, the cheapest counts, as in any rules.
    pub fn add_edges(&mut self, places: u32, rows: Vec<Row>) -> Result<()> {
        if !rows.is_empty() {
            self.edges = overridden(self.edges.drain(..), Edges::new(places as usize, rows)?.rows());
        }
        Ok(())
    }

    /// These edges once they are changed, less those at a closed site.
    fn edges_after(&self, edges: Option<&Edges>) -> Vec<Row> {
        let mut rows = overridden(edges.into_iter().flat_map(Edges::rows), self.edges.iter().copied());
        rows.retain(|&(from, to, _)| !self.closes(from) && !self.closes(to));
        rows
    }
}

/// Each new row takes the place of an old one between the same two places, and otherwise comes last.
fn overridden(old: impl Iterator<Item = Row>, new: impl Iterator<Item = Row>) -> Vec<Row> {
    let new = Vec::from_iter(new);
    let mut costs: HashMap<_, _> = new.iter().map(|&(from, to, cost)| ((from, to), cost)).collect();
    let mut rows =
        Vec::from_iter(old.map(|(from, to, cost)| (from, to, costs.remove(&(from, to)).unwrap_or(cost))));
    rows.extend(new.into_iter().filter(|&(from, to, _)| costs.contains_key(&(from, to))));
    rows
}

impl AnyRules {
    /// Every label must be one of the rules', and each edge's ends open or closed by an edit.
    pub(crate) fn edited(&self, edits: &Edits) -> Result<Self> {
        match self {
            Self::Graph(graph) => {
                let rows = edits.edges_after(Some(&graph.edges));
                Ok(EdgeList::of_rows(graph.nodes(), graph.names.clone(), rows)?.named(&graph.name).into())
            }
            Self::Board(rules) => {
                let mut edited =
                    Rules::new(rules.board.edited(edits)?, rules.piece().clone()).with_wrap(rules.wrap());
                edited.weights.clone_from(&rules.weights);
                let rows = edits.edges_after(rules.edges.as_ref());
                edited.edges =
                    (!rows.is_empty()).then(|| Edges::new(rules.board.area(), rows)).transpose()?;
                Ok(edited.into())
            }
        }
    }
}

impl Board {
    fn edited(&self, edits: &Edits) -> Result<Self> {
        let topology = self.topology();
        let cost_of = |label: u32, edit: Edit| match edit {
            Edit::Closed => None,
            Edit::Open => Some(self.entry_cost(topology.square(label)).unwrap_or(Cost::ONE)),
            Edit::Costs(cost) => Some(cost),
        };
        let mut costs = edits.sites.iter().map(|(&label, &edit)| (label, cost_of(label, edit))).peekable();
        let mut board = if self.entries.is_empty()
            && costs.clone().all(|(_, cost)| cost.is_none_or(|cost| cost == self.entry_unit))
        {
            // Most changes are doors, and need no pass over the costs.
            let mut walls = if self.walls.is_empty() { vec![false; self.area()] } else { self.walls.clone() };
            costs.for_each(|(label, cost)| walls[label as usize] = cost.is_none());
            walls.truncate(if walls.contains(&true) { walls.len() } else { 0 });
            Self { walls, entry_unit: self.entry_unit, ..Self::open(self.rows, self.cols)? }
        } else {
            Self::from_fn(self.rows, self.cols, |square| {
                let edited = costs.next_if(|&(label, _)| label as usize == self.index(square));
                edited.map_or_else(|| self.entry_cost(square), |(_, cost)| cost)
            })?
        };
        board.water = self
            .water
            .iter()
            .enumerate()
            .map(|(at, &water)| water && board.walls.get(at) != Some(&true))
            .collect();
        board.water.truncate(if board.water.contains(&true) { board.area() } else { 0 });
        board.markers = self.markers.iter().copied().filter(|&(_, square)| !board.is_wall(square)).collect();
        Ok(board.laid_out_as(self))
    }
}
