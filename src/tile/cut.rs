//! A component's nodes, renumbered so that each tile is a run of them.

use std::ops::Range;

use super::boxes;
use super::cores::Cores;
use super::neighbours::Neighbours;
use crate::graph::{Graph, Node};

/// How many targets a tile of a component should have.
///
/// A tile stores a few numbers a node, shared by its L lanes, and about L patterns of L lanes.
/// The sum is least when L grows as the square root of the nodes. Costs make patterns dearer.
fn ideal_lanes(graph: &Graph) -> usize {
    let nodes = graph.len();
    let factor = if graph.uniform_step().is_some() { 1.3 } else { 0.9 };
    ((factor * (nodes as f64).sqrt()) as usize).clamp(16, 2048)
}

/// One way to divide a component into tiles.
#[derive(Debug)]
pub(crate) struct Cut {
    /// The nodes in their new order. Neighbours in it are neighbours on the board,
    /// so that a search or a walk stays in few cache lines.
    pub order: Vec<Node>,
    /// Each tile's run of `order`.
    pub tiles: Vec<Range<Node>>,
}

impl Cut {
    /// Cuts a connected graph into tiles whose nodes are few moves apart.
    pub fn new(graph: &Graph) -> Self {
        let mut lanes = ideal_lanes(graph);
        let neighbours = &Neighbours::new(graph);
        let mut cores = Cores::of(neighbours, boxes::cut(graph, lanes));
        // A piece that leaps clean out of its box has ten to a hundred times the patterns.
        if cores.nodes < graph.len() / 5 {
            lanes /= 2;
            cores = Cores::of(neighbours, boxes::cut(graph, lanes));
        }
        cores.grown(neighbours, 2 * lanes)
    }

    pub(super) fn with_capacity(nodes: usize) -> Self {
        Self { order: Vec::with_capacity(nodes), tiles: Vec::new() }
    }

    /// Makes a tile of the nodes added since the last one.
    pub(super) fn end_tile(&mut self) {
        self.tiles.push(self.tiles.last().map_or(0, |tile| tile.end)..self.order.len() as Node);
    }
}
