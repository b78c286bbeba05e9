//! How large tiles and blocks should be.
//!
//! A tile takes time for each node, shared by its L lanes, and for about L patterns of L lanes. The sum is least
//! when L grows as the square root of the sites. The rest is from measuring time and size on many boards.

use hashbrown::HashSet;

use super::lines::Keyed;
use crate::format::v2::{MAX_BLOCK_NODES, MAX_LANES};
use crate::graph::Graph;

/// The most sites that a box and a block should have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    pub lanes: usize,
    pub block: usize,
    /// Whether a block might look the same from many tiles, and so is worth remembering.
    pub might_repeat: bool,
}

impl Sizes {
    /// `sites` are in the order of their positions, and empty if they have none.
    pub(super) fn of(graph: &Graph, sites: &[Keyed]) -> Self {
        let is_uniform = graph.uniform_step().is_some();
        // More moves make more patterns.
        let moves = match graph.hops.degree().clamp(4, 8) {
            // A graph's tiles have ragged borders, and so as many patterns as a board's with eight moves.
            _ if sites.is_empty() => 8.0,
            // Among walls it is the corners that make patterns, and a larger tile sees the same ones.
            _ if is_uniform && !graph.is_open_board && !graph.hops.has_slides() => 4.0,
            degree => degree as f64,
        };
        let ideal = (graph.sites().len() as f64).sqrt() * 10.5 / moves;
        // The nearest power of two, by a test that gives the same on every machine.
        let lanes =
            ((ideal * std::f64::consts::FRAC_1_SQRT_2) as usize).next_power_of_two().clamp(64, MAX_LANES / 2);
        // Different costs make large blocks less alike.
        let block = (lanes / if is_uniform { 2 } else { 8 }).clamp(32, 128);
        let step = longest_step(graph);
        let (lanes, block) = match step {
            // Nearly every block is a hit, and so the fewer the better.
            Some(..=3) if graph.is_open_board => (lanes, block.max(lanes / if is_uniform { 2 } else { 4 })),
            // Far blocks are cheap, and each tile's patterns are its own, so the fewer lanes the better.
            Some(..=1) if has_own_patterns(graph, sites) => ((lanes / 2).max(64), block),
            _ => (lanes, block),
        };
        let might_repeat = match step {
            // A leap over a whole block, or one among scattered walls, gives most nodes patterns of their own.
            Some(8..) => false,
            Some(2..) => graph.is_open_board || !has_own_patterns(graph, sites),
            _ => !sites.is_empty(),
        };
        Self { lanes, block: block.min(MAX_BLOCK_NODES / graph.poses as usize), might_repeat }
    }
}

/// How many rows or columns a step crosses at most, if every square has the same steps at the same costs.
fn longest_step(graph: &Graph) -> Option<u32> {
    let is_plain = !graph.hops.has_slides() && !graph.has_negative_steps() && graph.scale.tie_scale == 1;
    graph.longest_step.filter(|_| is_plain && graph.hops.shared_costs().is_some())
}

/// Whether patterns, and not entries, will be most of the table. It goes by the walls in each square of 16 x 16.
fn has_own_patterns(graph: &Graph, sites: &[Keyed]) -> bool {
    let (mut squares, mut open_squares, mut distinct) = (0, 0, HashSet::new());
    for square in sites.chunk_by(|one, other| one.0 >> 8 == other.0 >> 8) {
        let mut open = [0u64; 4];
        square.iter().for_each(|&(key, _)| open[key as usize >> 6 & 3] |= 1 << (key & 63));
        squares += 1;
        open_squares += usize::from(square.len() == 256);
        distinct.insert(open);
    }
    // Headings make so many more patterns that even the aisles of a warehouse have enough.
    3 * distinct.len() > squares || (graph.poses > 1 && 2 * open_squares < squares)
}
