//! What a pass is asked to do.

use std::ops::Range;

use super::bases::own_level;
use super::moves::{Keys, Moves};
use crate::graph::{Graph, Hops, Node, Site};
use crate::simd::InstructionSet;
use crate::tile::Width;
use crate::tuning::Tuning;

pub(in crate::fill) struct Task<'a> {
    pub simd: InstructionSet,
    pub tuning: Tuning,
    pub graph: &'a Graph,
    /// The hops out of and into each node. No cost is negative.
    pub out: &'a Hops,
    pub back: &'a Hops,
    pub(super) keys: Option<&'a Keys>,
    /// Every pose of the tile's sites. A site's poses share a lane.
    pub targets: Range<Node>,
    /// The bases of the targets, if any can be above 0.
    pub(super) target_bases: &'a [u64],
    /// Enough for any rise between neighbours, with its sign.
    pub(super) rise_bits: u32,
    pub width: Width,
    pub parent_width: Width,
}

impl<'a> Task<'a> {
    /// For bases of 32 bits, with a guess at the width of lanes. Widths never show in the result.
    pub fn new(
        simd: InstructionSet,
        tuning: Tuning,
        graph: &'a Graph,
        moves: &'a Moves,
        sites: Range<Site>,
    ) -> Self {
        let across = moves.most_cost.saturating_mul(sites.len().isqrt() as u64);
        let targets = graph.nodes_of(sites);
        let lifted = targets.clone().take_while(|_| graph.has_negative_steps());
        Self {
            simd,
            tuning,
            graph,
            out: moves.out(graph),
            back: moves.back(graph),
            keys: moves.keys.as_ref(),
            targets,
            target_bases: &[],
            rise_bits: 1 + u32::BITS,
            width: Width::holding(lifted.map(|target| own_level(graph, target)).fold(across, u64::max)),
            parent_width: Width::for_parents(graph),
        }
    }

    pub fn lanes(&self) -> usize {
        self.targets.len() / self.graph.poses as usize
    }

    /// The words in a key.
    pub(super) fn key_words(&self) -> usize {
        self.keys.map_or(0, |keys| keys.costs_back.len())
    }

    /// The keys, if a node's key tells all its moves. It does not tell a link.
    #[inline(always)]
    pub(super) fn keys_for(&self, node: Node) -> Option<&'a Keys> {
        let has_link = self.back.has_links() && self.out.links(node).len() + self.back.links(node).len() > 0;
        self.keys.filter(|_| !has_link)
    }
}
