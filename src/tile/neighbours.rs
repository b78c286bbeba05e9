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

    /// With repeats, and perhaps the site itself.
    #[inline(always)]
    pub fn for_each(&self, site: Site, mut visit: impl FnMut(Site)) {
        for node in self.graph.nodes_of(site..site + 1) {
            for hops in [&self.graph.hops, &self.back] {
                hops.row(node).iter().for_each(|&to| visit(self.graph.site_of(to)));
                hops.links(node).iter().for_each(|link| visit(self.graph.site_of(link.node)));
            }
        }
    }
}
