//! The parts of a graph that no move joins.

use super::network::{Graph, Site};

/// The sites of each weak component, rising, in order of their lowest. A site is never divided,
/// even where no move joins its poses.
pub(crate) fn components(graph: &Graph) -> Vec<Vec<Site>> {
    // Union-find, in which a site never points to a higher one.
    let mut leaders: Vec<Site> = graph.sites().collect();
    let find = |leaders: &mut [Site], mut site: Site| {
        while leaders[site as usize] != site {
            leaders[site as usize] = leaders[leaders[site as usize] as usize];
            site = leaders[site as usize];
        }
        site
    };
    for node in graph.nodes() {
        let mut ours = find(&mut leaders, graph.site_of(node));
        graph.hops.all(node).for_each(|hop| {
            let site = graph.site_of(hop.node);
            // Most moves join nothing new, and then nothing is written.
            if leaders[site as usize] != ours {
                let theirs = find(&mut leaders, site);
                leaders[ours.max(theirs) as usize] = ours.min(theirs);
                ours = ours.min(theirs);
            }
        });
    }
    let mut components: Vec<Vec<Site>> = Vec::new();
    // Each site's leader is replaced by its component's index, which later sites then read.
    for site in graph.sites() {
        let leader = leaders[site as usize];
        if leader == site {
            components.push(Vec::new());
        }
        leaders[site as usize] =
            if leader == site { components.len() as u32 - 1 } else { leaders[leader as usize] };
        components[leaders[site as usize] as usize].push(site);
    }
    components
}
