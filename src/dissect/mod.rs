//! Nested dissection: halving a graph again and again, by small cuts, down to blocks.
//!
//! ```text
//!  a b C d e f     The whole is a **region**. The edge C-d joins its halves, so C is its **hub**.
//! [a b C]          Each half is a region too. A hub stays in its half, so blocks keep their regular shapes.
//!       [d e f]    A **leaf** is one block, and each of its nodes is a hub.
//! ```
//!
//! A path lies inside some smallest region. It leaves one half of that for the other, or the region is a leaf. Either way it
//! passes a hub of that region or of one around it. That is all that a compact table needs of the cuts: a poor cut costs
//! room, and changes no answer.
//!
//! `units` shrinks the graph to what is cut whole. `bisect` chooses each cut, among those that `flow` finds. `hubs` then
//! takes the ends of the edges across each cut, and gathers them into tiles.

mod bisect;
mod flow;
mod hubs;
mod units;

use std::ops::Range;

use self::bisect::bisect;
pub(crate) use self::units::Grid;
use self::units::{Grouping, Units};
use crate::error::Result;
use crate::format::compact::Region;
use crate::graph::{Graph, Node, Site};

/// So many units are worth handing to another thread.
const RUN_OF_UNITS: usize = 128;

pub(crate) struct Dissection {
    /// The graph, with each block a run of sites and each region a run of blocks.
    pub graph: Graph,
    /// Each block's first site, and then the end of the last block.
    pub block_starts: Vec<Site>,
    /// Each region comes before its two halves.
    pub regions: Vec<Region>,
    /// The hubs of each tile.
    pub tiles: Vec<Vec<Node>>,
}

/// The regions inside one region, itself first.
#[derive(Default)]
struct Nest {
    /// The units of each leaf.
    leaves: Vec<Vec<u32>>,
    /// For each region, how many leaves it has, and how many of those its first half has.
    sizes: Vec<(u32, u32)>,
}

struct Dissector<'a> {
    grouping: &'a Grouping,
    most_pairs: u64,
    go_on: &'a (dyn Fn() -> Result<()> + Sync),
}

impl Dissection {
    /// `None`, and soon, if one region's nodes times its estimated hubs are over `most_pairs`. It stops when `go_on` fails.
    pub fn new(
        graph: &Graph,
        grid: Option<Grid>,
        most_pairs: u64,
        go_on: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<Option<Self>> {
        let grouping = Grouping::new(graph, grid);
        let dissector = Dissector { grouping: &grouping, most_pairs, go_on };
        let Some(nest) = dissector.nest(Units::new(graph, &grouping))? else { return Ok(None) };
        let (order, block_starts) = grouping.sites_by_leaf(&nest.leaves);
        let graph = graph.subgraph(&order, &mut vec![0; graph.len()]);
        let mut dissection = Self { graph, block_starts, regions: nest.regions(), tiles: Vec::new() };
        dissection.find_hubs(grid.is_some());
        Ok(Some(dissection))
    }

    pub fn sites_of(&self, blocks: &Range<u32>) -> Range<Site> {
        self.block_starts[blocks.start as usize]..self.block_starts[blocks.end as usize]
    }

    pub fn nodes_of(&self, region: &Region) -> Range<Node> {
        self.graph.nodes_of(self.sites_of(&region.blocks))
    }

    pub fn tiles_of(&self, region: &Region) -> &[Vec<Node>] {
        &self.tiles[region.tiles.start as usize..region.tiles.end as usize]
    }

    /// The pairs of a hub and a node of its region.
    pub fn pairs(&self) -> u64 {
        let hubs = |region| self.tiles_of(region).iter().map(Vec::len).sum::<usize>() as u64;
        self.regions.iter().map(|region| hubs(region) * self.nodes_of(region).len() as u64).sum()
    }
}

impl Dissector<'_> {
    fn nest(&self, units: Units) -> Result<Option<Nest>> {
        let nodes = units.nodes();
        if nodes == 0 {
            return Ok(Some(Nest::default()));
        }
        if units.len() == 1 || nodes <= self.grouping.leaf_nodes.into() {
            return Ok(Some(Nest { leaves: vec![units.ids], sizes: vec![(1, 1)] }));
        }
        let is_large = units.len() > RUN_OF_UNITS;
        if is_large {
            (self.go_on)()?;
        }
        let is_first = bisect(&units, &self.grouping.boxes);
        if units.hubs_between(&is_first) * nodes > self.most_pairs {
            return Ok(None);
        }
        let [first, second] = units.split(&is_first);
        let (first, second) = match is_large {
            true => rayon::join(|| self.nest(first), || self.nest(second)),
            false => (self.nest(first), self.nest(second)),
        };
        Ok(first?.zip(second?).map(|(first, second)| first.beside(second)))
    }
}

impl Nest {
    fn beside(mut self, second: Self) -> Self {
        let whole = ((self.leaves.len() + second.leaves.len()) as u32, self.leaves.len() as u32);
        self.leaves.extend(second.leaves);
        Self { leaves: self.leaves, sizes: [&[whole], &self.sizes[..], &second.sizes].concat() }
    }

    /// With no tiles yet.
    fn regions(&self) -> Vec<Region> {
        let mut start = 0;
        let region = |&(all, first): &(u32, u32)| {
            let region = Region { blocks: start..start + all, middle: start + first, tiles: 0..0, depth: 0 };
            start += u32::from(all == 1);
            region
        };
        self.sizes.iter().map(region).collect()
    }
}
