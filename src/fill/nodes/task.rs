//! What a sweep is asked to do.

use std::ops::Range;

use super::bases::Bases;
use super::moves::Keys;
use crate::graph::{Graph, Hops, Node};
use crate::simd::InstructionSet;
use crate::tile::Width;

pub(super) struct Task<'a> {
    pub simd: InstructionSet,
    pub graph: &'a Graph,
    /// The hops out of and into each node. No cost is negative.
    pub out: &'a Hops,
    pub back: &'a Hops,
    pub keys: Option<&'a Keys>,
    pub bases: &'a Bases,
    /// Every pose of the tile's sites. A site's poses share a lane.
    pub targets: Range<Node>,
    /// Enough for any rise between neighbours, with its sign.
    pub rise_bits: u32,
    /// Whether the next tile may start from this one's patterns and memos.
    pub is_kept: bool,
    pub width: Width,
    pub parent_width: Width,
}

impl<'a> Task<'a> {
    pub fn lanes(&self) -> usize {
        self.targets.len() / self.graph.poses as usize
    }

    /// The keys, if a node's key tells all its moves. It does not tell a link.
    #[inline(always)]
    pub fn keys_for(&self, node: Node) -> Option<&'a Keys> {
        let has_link = self.back.has_links() && self.out.links(node).len() + self.back.links(node).len() > 0;
        self.keys.filter(|_| !has_link)
    }
}
