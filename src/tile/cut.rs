//! Dividing a component into tiles, and those into blocks.

use rayon::prelude::*;

use super::cores::Cores;
use super::halving::keyed_by_hops;
use super::lines::{Keyed, runs, shortened};
use super::neighbours::Neighbours;

use crate::graph::{Graph, Node, RUN, Site};
use crate::system::tabulate;

/// An order for some sites, in which each block is a run of them, and each tile a run of blocks.
/// Neighbours in it are near each other, so that a search or a walk stays in few cache lines.
#[derive(Debug)]
pub(crate) struct Cut {
    pub order: Vec<Site>,
    /// For each tile, the size of each of its blocks.
    pub tiles: Vec<Vec<u32>>,
}

/// The most sites that a box and a block should have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    pub lanes: usize,
    pub block: usize,
}

/// A graph's sites in the order of their positions; none if they have no positions.
pub(crate) fn by_position(graph: &Graph) -> Vec<Keyed> {
    let mut sites = tabulate(graph.positions.len(), RUN, |site| (graph.positions[site], site as Site));
    if sites.len() > RUN {
        sites.par_sort_unstable()
    } else {
        sites.sort_unstable()
    }
    sites
}

impl Cut {
    /// Cuts a connected graph into tiles whose sites are few moves apart. `sites` are those of [`by_position`].
    pub fn new(graph: &Graph, mut sites: Vec<Keyed>, Sizes { lanes, block }: Sizes) -> Self {
        let neighbours = Neighbours::new(graph);
        if sites.is_empty() {
            sites = keyed_by_hops(&neighbours, graph.sites().len());
        }
        let boxes = Vec::from_iter(runs(&sites, lanes));
        let boxes = if graph.is_open_board { shortened(&boxes, lanes) } else { boxes };
        let parts = Cores::new(&neighbours, &sites, boxes).grown(|grown| {
            let blocks = |tile| Vec::from_iter(runs(tile, block).map(|block| block.len() as u32));
            (
                Vec::from_iter(grown.iter().map(|&(_, site)| site)),
                Vec::from_iter(runs(grown, 2 * lanes).map(blocks)),
            )
        });
        let (orders, tiles): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        Self { order: orders.concat(), tiles: tiles.into_iter().flatten().collect() }
    }

    /// All of a few sites as one block, in the order that they have.
    pub fn whole(sites: usize) -> Self {
        Self { order: (0..sites as Site).collect(), tiles: vec![vec![sites as u32]] }
    }

    /// Each block's first node, and then the end of the last block.
    pub fn block_starts(&self, poses: u32) -> Vec<Node> {
        let ends = self.tiles.iter().flatten().scan(0, |end, sites| {
            *end += sites * poses;
            Some(*end)
        });
        std::iter::once(0).chain(ends).collect()
    }
}
