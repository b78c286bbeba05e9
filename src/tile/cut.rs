//! Dividing a component into tiles, and those into blocks.

use super::cores::Cores;
use super::halving::keyed_by_hops;
use super::lines::{Keyed, key_of, runs};
use super::neighbours::Neighbours;
use crate::format::v2::{MAX_BLOCK_NODES, MAX_LANES};
use crate::graph::{Graph, Site};

/// The most sites that a box and a block should have.
///
/// A tile takes time for each node, shared by its L lanes, and for about L patterns of L lanes.
/// The sum is least when L grows as the square root of the sites. More moves make more patterns,
/// and different costs make large blocks less alike.
fn ideal_sizes(graph: &Graph) -> (usize, usize) {
    let is_uniform = graph.uniform_step().is_some();
    let moves = match graph.hops.degree().clamp(4, 8) {
        // A graph's tiles have ragged borders, and so as many patterns as a board's with eight moves.
        _ if graph.positions.is_empty() => 8.0,
        // Among walls it is the corners that make patterns, and a larger tile sees the same ones.
        _ if is_uniform && !graph.is_open_board && !graph.hops.has_slides() => 4.0,
        degree => degree as f64,
    };
    let ideal = (graph.sites().len() as f64).sqrt() * 10.5 / moves;
    // The nearest power of two, by a test that gives the same on every machine.
    let lanes =
        ((ideal * std::f64::consts::FRAC_1_SQRT_2) as usize).next_power_of_two().clamp(64, MAX_LANES / 2);
    (
        lanes,
        (lanes / if is_uniform { 2 } else { 8 }).clamp(32, 128).min(MAX_BLOCK_NODES / graph.poses as usize),
    )
}

/// An order for some sites, in which each block is a run of them, and each tile a run of blocks.
/// Neighbours in it are near each other, so that a search or a walk stays in few cache lines.
#[derive(Debug, Default)]
pub(crate) struct Cut {
    pub order: Vec<Site>,
    /// For each tile, the size of each of its blocks.
    pub tiles: Vec<Vec<u32>>,
}

impl Cut {
    /// Cuts a connected graph into tiles whose sites are few moves apart.
    pub fn new(graph: &Graph) -> Self {
        let (lanes, block) = ideal_sizes(graph);
        let neighbours = Neighbours::new(graph);
        let mut sites: Vec<Keyed> = graph.positions.iter().copied().map(key_of).zip(0..).collect();
        sites.sort_unstable();
        if sites.is_empty() {
            sites = keyed_by_hops(&neighbours, graph.sites().len());
        }
        let cores = Cores::new(&neighbours, &sites, lanes);
        let mut cut = Self::default();
        for tile in cores.grown().iter().flat_map(|grown| runs(grown, 2 * lanes)) {
            cut.order.extend(tile.iter().map(|&(_, site)| site));
            cut.tiles.push(runs(tile, block).map(|block| block.len() as u32).collect());
        }
        cut
    }

    /// All of a few sites as one block, in the order that they have.
    pub fn whole(sites: usize) -> Self {
        Self { order: (0..sites as Site).collect(), tiles: vec![vec![sites as u32]] }
    }
}
