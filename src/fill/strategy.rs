//! How a component is filled: the engine, the sizes of its tiles and blocks, and what that can take at worst. Nothing
//! else chooses an engine.
//!
//! A tile takes time for each node, shared by its L lanes, and for about L patterns of L lanes. The sum is least
//! when L grows as the square root of the sites. The rest is from measuring time and size on many boards.

use hashbrown::HashSet;

use super::algorithm::Algorithm;
use crate::graph::Graph;
use crate::limits::{MAX_BLOCK_NODES, MAX_LANES};
use crate::tile::{Keyed, Sizes};
use crate::tuning::Tuning;

/// Every engine fills the same tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Engine {
    /// A block at a time, and as `Nodes` where too little repeats.
    Blocks,
    Nodes,
    /// Along the lines of slides.
    Rays,
    /// A search for each target.
    Textbook(Algorithm),
}

impl Engine {
    /// The best that needs no blocks.
    pub fn by_nodes(graph: &Graph, algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Auto if !graph.hops.has_slides() => Self::Nodes,
            // A ray carries a running minimum, which unsigned lanes cannot do across negative steps.
            Algorithm::Auto if !graph.has_negative_steps() => Self::Rays,
            _ => Self::Textbook(algorithm),
        }
    }

    /// Whether it holds a full row of lanes for every node.
    pub fn is_dense(self) -> bool {
        matches!(self, Self::Rays | Self::Textbook(_))
    }
}

/// Somewhat more than the worst that has been seen. A build that fits within these needs no closer estimate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    /// In the file.
    pub bytes_per_pair: f64,
    /// In the memory of each thread.
    pub bytes_per_node: u64,
}

impl Bounds {
    /// For any rules of so many sites. The worst are random graphs.
    pub fn of_any(sites: usize) -> Self {
        // A node has a few copies of a few bytes for each lane, unless it shares its pattern.
        Self { bytes_per_pair: 10.0, bytes_per_node: 100 + 32 * sites.isqrt() as u64 }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            bytes_per_pair: self.bytes_per_pair.max(other.bytes_per_pair),
            bytes_per_node: self.bytes_per_node.max(other.bytes_per_node),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strategy {
    pub engine: Engine,
    pub sizes: Sizes,
    pub bounds: Bounds,
}

impl Strategy {
    /// `sites` are in the order of their positions, and empty if they have none.
    pub fn new(graph: &Graph, sites: &[Keyed], algorithm: Algorithm, tuning: Tuning) -> Self {
        let step = longest_step(graph);
        let sizes = sizes(graph, sites, step);
        let might_repeat = match step {
            // A leap over a whole block, or one among scattered walls, gives most nodes patterns of their own.
            Some(8..) => false,
            Some(2..) => graph.is_open_board || !has_own_patterns(graph, sites),
            _ => has_plain_levels(graph),
        };
        let engine = match Engine::by_nodes(graph, algorithm) {
            Engine::Nodes if might_repeat && sites.len() >= tuning.min_blocks * sizes.block => Engine::Blocks,
            engine => engine,
        };
        let any = Bounds::of_any(graph.sites().len());
        let is_uniform = graph.uniform_step().is_some() && graph.poses == 1 && !graph.hops.has_links();
        let has_few_short_steps = step.is_some_and(|step| step <= 2) && graph.hops.degree() <= 8;
        let bounds = match engine {
            _ if sites.is_empty() => any,
            Engine::Blocks
                if is_uniform && graph.is_open_board && has_few_short_steps && sites.len() >= 1 << 18 =>
            {
                Bounds { bytes_per_pair: 0.005, bytes_per_node: 2048 }
            }
            Engine::Blocks if is_uniform => Bounds { bytes_per_pair: 0.25, ..any },
            _ => Bounds { bytes_per_pair: 4.0, ..any },
        };
        Self { engine, sizes, bounds }
    }
}

/// They depend on the graph alone, since they shape the file.
fn sizes(graph: &Graph, sites: &[Keyed], step: Option<u32>) -> Sizes {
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

    let (lanes, block) = match step {
        // Nearly every block is a hit, and so the fewer the better.
        Some(..=3) if graph.is_open_board => (lanes, block.max(lanes / if is_uniform { 2 } else { 4 })),
        // Far blocks are cheap, and each tile's patterns are its own, so the fewer lanes the better.
        Some(..=1) if has_own_patterns(graph, sites) => ((lanes / 2).max(64), block),
        _ => (lanes, block),
    };
    Sizes { lanes, block: block.min(MAX_BLOCK_NODES / graph.poses as usize) }
}

/// Whether a level is just a sum of costs, none of them negative.
fn has_plain_levels(graph: &Graph) -> bool {
    !graph.has_negative_steps() && graph.scale.tie_scale == 1
}

/// How many rows or columns a step crosses at most, if every square has the same steps at the same costs.
fn longest_step(graph: &Graph) -> Option<u32> {
    let are_alike =
        !graph.hops.has_slides() && has_plain_levels(graph) && graph.hops.shared_costs().is_some();
    graph.longest_step.filter(|_| are_alike)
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
