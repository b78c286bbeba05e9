//! Which sites are one hop apart, in either direction.

use crate::graph::{Graph, Hops, Site};

pub(super) struct Neighbours<'a> {
    graph: &'a Graph,
    back: Hops,
}

impl<'a> Neighbours<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, back: graph.hops.reversed() }
    }

    /// The number of sites.
    pub fn len(&self) -> usize {
        self.graph.sites().len()
    }

    /// With repeats, and perhaps the site itself.
    #[inline]
    pub fn of(&self, site: Site) -> impl Iterator<Item = Site> {
        let hops = |node| self.graph.hops.all(node).chain(self.back.all(node));
        self.graph.nodes_of(site..site + 1).flat_map(hops).map(|hop| self.graph.site_of(hop.node))
    }
}
