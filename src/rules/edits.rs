//! Rules with some of their squares and edges changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;

use super::edges::{Edges, Row};
use super::{AnyRules, Board, EdgeList, Ground, Origin, Rules};
use crate::cost::Cost;
use crate::error::Result;

/// What some squares or nodes have become, by their labels. `None` is closed.
pub(crate) type Grounds = HashMap<u32, Option<Ground>>;

/// Changes by labels, each in place of any earlier one to the same square or edge.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    pub sites: Grounds,
    /// For each start, the ends and costs of its changed edges.
    pub edges: BTreeMap<u32, Vec<(u32, Option<Cost>)>>,
    /// The changes to a board's [`Origin`], from which `sites` follow.
    pub of_map: Grounds,
}

impl Edits {
    #[inline]
    pub fn closes(&self, label: u32) -> bool {
        matches!(self.sites.get(&label), Some(None))
    }

    pub fn len(&self) -> usize {
        self.sites.len() + self.edges.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() + self.of_map.len() == 0
    }

    /// Of these, between the same two places, the cheapest counts, as in any rules.
    pub fn add_edges(&mut self, rows: &[Row]) {
        for rows in Edges::cheapest(rows).chunk_by(|one, other| one.0 == other.0) {
            let new = Vec::from_iter(rows.iter().map(|&&(_, to, cost)| (to, cost)));
            override_with(self.edges.entry(rows[0].0).or_default(), &new, Some);
        }
    }

    /// Changes the edges of one start, whose costs are in the form that `price` gives. Those at a closed site go.
    pub fn change_edges<C: Copy>(
        &self,
        from: u32,
        edges: &mut Vec<(u32, Option<C>)>,
        price: impl Fn(Cost) -> Option<C>,
    ) {
        if let Some(new) = self.edges.get(&from) {
            override_with(edges, new, price);
        }
        edges.retain(|&(to, _)| !self.closes(from) && !self.closes(to));
    }

    fn rows_after(&self, old: Option<&Edges>, places: u32) -> Vec<Row> {
        let (mut rows, mut edges) = (Vec::new(), Vec::new());
        for from in 0..places {
            edges.extend(
                old.iter().flat_map(|old| old.of(from).map(|edge| (old.ends[edge], old.costs.get(edge)))),
            );
            self.change_edges(from, &mut edges, Some);
            rows.extend(edges.drain(..).map(|(to, cost)| (from, to, cost)));
        }
        rows
    }
}

/// Each new edge takes the place of an old one with the same end, and otherwise comes last.
fn override_with<C: Copy>(
    edges: &mut Vec<(u32, Option<C>)>,
    new: &[(u32, Option<Cost>)],
    price: impl Fn(Cost) -> Option<C>,
) {
    let priced = new.iter().map(|&(to, cost)| (to, cost.and_then(&price)));
    let mut costs: HashMap<_, _> = priced.clone().collect();
    edges.iter_mut().for_each(|(to, cost)| *cost = costs.remove(to).unwrap_or(*cost));
    edges.extend(priced.filter(|(to, _)| costs.contains_key(to)));
}

impl AnyRules {
    /// Every label must be one of the rules', and each edge's ends open or closed by an edit.
    pub(crate) fn edited(&self, edits: &Edits) -> Result<Self> {
        match self {
            Self::Graph(graph) => {
                let rows = edits.rows_after(Some(&graph.edges), graph.nodes());
                let edited = EdgeList::of_rows(graph.nodes(), graph.names.clone(), rows)?.named(&graph.name);
                Ok(EdgeList { is_undirected: graph.is_undirected, ..edited }.into())
            }
            Self::Board(rules) => {
                let mut board = rules.board.edited(&edits.sites)?;
                if let Some(Origin { map, shapings }) = rules.board.origin.as_deref() {
                    let origin = Origin { map: map.edited(&edits.of_map)?, shapings: shapings.clone() };
                    board.origin = Some(Arc::new(origin));
                }
                let mut edited = Rules::new(board, rules.piece().clone()).with_wrap(rules.wrap());
                edited.weights.clone_from(&rules.weights);
                let rows = edits.rows_after(rules.edges.as_ref(), rules.board.area() as u32);
                edited.edges =
                    (!rows.is_empty()).then(|| Edges::new(rules.board.area(), rows)).transpose()?;
                Ok(edited.into())
            }
        }
    }
}

impl Board {
    /// What a square is, after some changes.
    #[inline]
    pub(crate) fn ground_after(&self, changes: &Grounds, label: u32) -> Option<Ground> {
        changes.get(&label).copied().unwrap_or_else(|| self.ground(label as usize))
    }

    /// It has no origin.
    pub(crate) fn edited(&self, changes: &Grounds) -> Result<Self> {
        let mut board =
            Self::of_grounds(self.rows, self.cols, |label| self.ground_after(changes, label as u32))?;
        board.markers = self.markers.iter().copied().filter(|&(_, square)| !board.is_wall(square)).collect();
        Ok(board.laid_out_as(self))
    }
}
