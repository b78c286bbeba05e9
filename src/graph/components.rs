//! The parts of a graph that no move joins.

use super::network::{Graph, Site};
use crate::system::{map_each, tabulate};

/// Union-find over a run of sites, in which a site never points to a higher one.
struct Leaders<'a> {
    first: Site,
    of_sites: &'a mut [Site],
}

impl Leaders<'_> {
    fn find(&mut self, mut site: Site) -> Site {
        let place = |site: Site| (site - self.first) as usize;
        while self.of_sites[place(site)] != site {
            self.of_sites[place(site)] = self.of_sites[place(self.of_sites[place(site)])];
            site = self.of_sites[place(site)];
        }
        site
    }

    /// Joins a site to those in the run that its moves reach. Returns whether there are no others.
    #[inline(always)]
    fn join(&mut self, graph: &Graph, site: Site) -> bool {
        let (mut ours, mut is_inside) = (self.find(site), true);
        for node in graph.nodes_of(site..site + 1) {
            let mut reach = |to| match self.of_sites.get(graph.site_of(to).wrapping_sub(self.first) as usize)
            {
                None => is_inside = false,
                // Most moves join nothing new, and then nothing is written.
                Some(&theirs) if theirs == ours => {}
                Some(&theirs) => {
                    let theirs = self.find(theirs);
                    self.of_sites[(ours.max(theirs) - self.first) as usize] = ours.min(theirs);
                    ours = ours.min(theirs);
                }
            };
            graph.hops.row(node).iter().for_each(|&to| reach(to));
            graph.hops.links(node).iter().for_each(|link| reach(link.node));
        }
        is_inside
    }
}

/// The sites of each weak component, rising, in order of their lowest. A site is never divided,
/// even where no move joins its poses.
pub(crate) fn components(graph: &Graph) -> Vec<Vec<Site>> {
    graph.components_in_runs(usize::MAX)
}

impl Graph {
    /// The graph's [`components`]. Each `run` of sites may go to another thread.
    pub fn components_in_runs(&self, run: usize) -> Vec<Vec<Site>> {
        let mut leaders = tabulate(self.sites().len(), run, |site| site as Site);
        let runs = leaders.chunks_mut(run).map(|of_sites| Leaders { first: of_sites[0], of_sites });
        let borders = map_each(runs.collect(), |mut run| {
            let sites = (run.first..).take(run.of_sites.len());
            Vec::from_iter(sites.filter(|&site| !run.join(self, site)))
        });
        let mut all = Leaders { first: 0, of_sites: &mut leaders };
        borders.into_iter().flatten().for_each(|site| _ = all.join(self, site));
        let mut components: Vec<Vec<Site>> = Vec::new();
        // Each site's leader is replaced by its component's index, which later sites then read.
        for site in self.sites() {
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
}
