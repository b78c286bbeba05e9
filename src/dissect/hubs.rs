//! Each region's hubs, in tiles. The hubs of a tile lie close together, so that from afar it has few patterns.

use std::ops::Range;

use super::Dissection;
use super::units::leader;
use crate::format::compact::TILE_HUBS;
use crate::graph::{Graph, Node, Site};
use crate::sort::Sort;
use crate::tile::Neighbours;

/// On a board, hubs share a tile if they are within about twice this many moves.
const REACH: u32 = 4;
const NO_OWNER: u32 = u32::MAX;

impl Dissection {
    /// Gives each region its tiles.
    pub(super) fn find_hubs(&mut self, is_board: bool) {
        let crossings = self.crossings();
        let mut gatherer = Gatherer {
            graph: &self.graph,
            neighbours: Neighbours::new(&self.graph),
            reach: if is_board { REACH } else { u32::MAX },
            owners: vec![(NO_OWNER, 0); self.graph.sites().len()],
        };
        let mut is_hub = vec![false; self.graph.len()];
        // Where leaves repeat, one that leaves out the hubs around it would differ from its like.
        let keeps_leaves_whole = is_board && self.graph.hops.shared_costs().is_some();
        for (index, edges) in crossings.into_iter().enumerate() {
            let region = self.regions[index].clone();
            let hubs = match region.is_leaf() {
                true => self
                    .nodes_of(&region)
                    .filter(|&node| keeps_leaves_whole || !is_hub[node as usize])
                    .collect(),
                false => {
                    smaller_rim(edges.iter().filter(|ends| ends.iter().all(|&end| !is_hub[end as usize])))
                }
            };
            hubs.iter().for_each(|&hub| is_hub[hub as usize] = true);
            let first = self.tiles.len() as u32;
            match region.is_leaf() {
                true => self.tiles.extend(hubs.chunks(TILE_HUBS).map(Vec::from)),
                false => self.tiles.extend(gatherer.tiles(hubs, self.sites_of(&region.blocks))),
            }
            let depth = region.depth + self.tiles.len() as u32 - first;
            (self.regions[index].tiles, self.regions[index].depth) = (first..self.tiles.len() as u32, depth);
            region.halves(index).into_iter().flatten().for_each(|half| self.regions[half].depth = depth);
        }
    }

    /// For each region, the ends of each edge between its halves, the first half's first.
    fn crossings(&self) -> Vec<Vec<[Node; 2]>> {
        let graph = &self.graph;
        let mut block_of = Vec::with_capacity(graph.len());
        (0..)
            .zip(&self.block_starts[1..])
            .for_each(|(block, &end)| block_of.resize((end * graph.poses) as usize, block));
        let mut crossings = vec![Vec::new(); self.regions.len()];
        // For each block: the last block that had an edge into it, and the region that parts the two.
        let mut known = vec![(u32::MAX, 0); self.block_starts.len()];
        for (node, &ours) in (0..).zip(&block_of) {
            graph.hops.for_each(node, |hop| {
                let theirs = block_of[hop.node as usize];
                if theirs != ours {
                    let known = &mut known[theirs as usize];
                    if known.0 != ours {
                        *known = (ours, self.region_parting(ours.min(theirs), ours.max(theirs)));
                    }
                    crossings[known.1].push([node.min(hop.node), node.max(hop.node)]);
                }
            });
        }
        crossings
    }

    /// The smallest region that holds two blocks.
    fn region_parting(&self, lower: u32, higher: u32) -> usize {
        let mut index = 0;
        while let Some([first, second]) = self.regions[index].halves(index) {
            match self.regions[index].middle {
                middle if higher < middle => index = first,
                middle if lower >= middle => index = second,
                _ => break,
            }
        }
        index
    }
}

/// The ends of some edges on whichever side has fewer, rising.
fn smaller_rim<'a>(edges: impl Iterator<Item = &'a [Node; 2]> + Clone) -> Vec<Node> {
    let [first, second] = [0, 1].map(|side| {
        let mut ends = Vec::from_iter(edges.clone().map(|ends| ends[side]));
        ends.order_unstable();
        ends.dedup();
        ends
    });
    if second.len() < first.len() { second } else { first }
}

struct Gatherer<'a> {
    graph: &'a Graph,
    neighbours: Neighbours<'a>,
    reach: u32,
    /// For each site near the hubs at hand: the nearest one's index, and the moves to it.
    owners: Vec<(u32, u32)>,
}

impl Gatherer<'_> {
    /// Joins the nearest hubs first, as Kruskal's algorithm does, while a tile has room.
    fn tiles(&mut self, mut hubs: Vec<Node>, region: Range<Site>) -> Vec<Vec<Node>> {
        // In the order of their labels, equal runs of hubs have equal patterns wherever they are.
        hubs.order_unstable_by_key(|&hub| (self.graph.labels[self.graph.site_of(hub) as usize], hub));
        if hubs.len() <= 1 || (self.reach == u32::MAX && hubs.len() <= TILE_HUBS) {
            return hubs.chunks(TILE_HUBS).map(Vec::from).collect();
        }
        let mut leaders = Vec::from_iter(0..hubs.len() as u32);
        let mut sizes = vec![1; hubs.len()];
        for (_, one, other) in self.gaps(&hubs, region) {
            let (one, other) = (leader(&mut leaders, one), leader(&mut leaders, other));
            let size = sizes[one as usize] + sizes[other as usize];
            if one != other && size <= TILE_HUBS {
                (leaders[one.max(other) as usize], sizes[one.min(other) as usize]) = (one.min(other), size);
            }
        }
        let mut tiles = vec![Vec::new(); hubs.len()];
        (0..).zip(hubs).for_each(|(index, hub)| tiles[leader(&mut leaders, index) as usize].push(hub));
        tiles.retain(|tile| !tile.is_empty());
        tiles
    }

    /// Searches from all the hubs at once. Returns the moves between each two whose searches meet, and their indices, rising.
    fn gaps(&mut self, hubs: &[Node], region: Range<Site>) -> Vec<(u32, u32, u32)> {
        let (mut gaps, mut queue) = (Vec::new(), Vec::new());
        let mut meet = |owners: &mut [(u32, u32)],
                        queue: &mut Vec<Site>,
                        site: Site,
                        ours: u32,
                        moves: u32| {
            match owners[site as usize] {
                (NO_OWNER, _) if moves > self.reach => {}
                (NO_OWNER, _) => {
                    owners[site as usize] = (ours, moves);
                    queue.push(site);
                }
                (theirs, rest) if theirs != ours => {
                    gaps.push((moves + rest, ours.min(theirs), ours.max(theirs)))
                }
                _ => {}
            }
        };
        (0..)
            .zip(hubs)
            .for_each(|(index, &hub)| meet(&mut self.owners, &mut queue, self.graph.site_of(hub), index, 0));
        let mut head = 0;
        while let Some(&site) = queue.get(head) {
            head += 1;
            let (ours, moves) = self.owners[site as usize];
            self.neighbours.for_each(site, |other| {
                if region.contains(&other) {
                    meet(&mut self.owners, &mut queue, other, ours, moves + 1);
                }
            });
        }
        queue.into_iter().for_each(|site| self.owners[site as usize].0 = NO_OWNER);
        gaps.order_unstable();
        gaps
    }
}
