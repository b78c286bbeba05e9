//! Which sites are one hop apart, in either direction.

use crate::graph::{Graph, Hops, Site};

pub(crate) struct Neighbours<'a> {
    graph: &'a Graph,
    /// Unless they are the hops out.
    back: Option<Hops>,
}

impl<'a> Neighbours<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, back: (!graph.hops.are_mirrored()).then(|| graph.hops.reversed()) }
    }

    /// With repeats, and perhaps the site itself.
    #[inline(always)]
    pub fn for_each(&self, site: Site, mut visit: impl FnMut(Site)) {
        for node in self.graph.nodes_of(site..site + 1) {
            for hops in [Some(&self.graph.hops), self.back.as_ref()].into_iter().flatten() {
                hops.for_each(
                    node,
                    #[inline(always)]
                    |hop| visit(self.graph.site_of(hop.node)),
                );
            }
        }
    }
}
