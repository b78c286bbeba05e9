//! Turning boxes, which are compact on the page, into tiles that are compact in moves.
//!
//! The two sides of a wall are far apart in moves, and a tile that holds both has many times the
//! patterns. So each box keeps only its largest connected set of sites, its core, and every other site
//! joins the core that is fewest moves away. An open board keeps its rectangles, a maze gets
//! runs of corridor, and a long leaper gets balls that are scattered over the page.

use rayon::prelude::*;

use super::lines::{Keyed, runs};
use super::neighbours::Neighbours;
use crate::graph::{RUN, Site};

const STRAY: u32 = u32::MAX;

pub(super) struct Cores<'a> {
    neighbours: &'a Neighbours<'a>,
    sites: &'a [Keyed],
    boxes: usize,
    /// Each site's box if it lies in that box's core, and `STRAY` if not.
    tile_of: Vec<u32>,
}

impl<'a> Cores<'a> {
    /// The cores of boxes of at most `most` of these sorted sites.
    pub fn new(neighbours: &'a Neighbours<'a>, sites: &'a [Keyed], most: usize) -> Self {
        let mut ranks = vec![0; sites.len()];
        (0..).zip(sites).for_each(|(rank, &(_, site))| ranks[site as usize] = rank);
        let boxes = Vec::from_iter(runs(sites, most));
        let of_box = |members: &&[Keyed]| core_of(members, neighbours, &ranks);
        let cores: Vec<Vec<Site>> = boxes.par_iter().with_min_len(RUN.div_ceil(most)).map(of_box).collect();
        let mut tile_of = ranks;
        tile_of.fill(STRAY);
        for (tile, core) in (0..).zip(&cores) {
            core.iter().for_each(|&site| tile_of[site as usize] = tile);
        }
        Self { neighbours, sites, boxes: boxes.len(), tile_of }
    }

    /// Grows the cores over the strays. Returns each one's sites, sorted.
    pub fn grown(mut self) -> Vec<Vec<Keyed>> {
        let mut is_beside_stray = vec![false; self.sites.len()];
        for (site, _) in (0..).zip(&self.tile_of).filter(|&(_, &tile)| tile == STRAY) {
            self.neighbours.for_each(site, |neighbour| is_beside_stray[neighbour as usize] = true);
        }
        let can_grow = |&site: &Site| is_beside_stray[site as usize] && self.tile_of[site as usize] != STRAY;
        let mut queue = Vec::from_iter(self.sites.iter().map(|&(_, site)| site).filter(can_grow));
        let mut head = 0;
        while let Some(&site) = queue.get(head) {
            head += 1;
            self.neighbours.for_each(site, |neighbour| {
                if self.tile_of[neighbour as usize] == STRAY {
                    self.tile_of[neighbour as usize] = self.tile_of[site as usize];
                    queue.push(neighbour);
                }
            });
        }
        let mut tiles = vec![Vec::new(); self.boxes];
        let tile_of = |&(_, site): &Keyed| self.tile_of[site as usize] as usize;
        for run in self.sites.chunk_by(|one, other| tile_of(one) == tile_of(other)) {
            tiles[tile_of(&run[0])].extend_from_slice(run);
        }
        tiles
    }
}

/// The largest set of a box's sites that moves within the box join. `ranks` has each site's place in the order.
fn core_of(members: &[Keyed], neighbours: &Neighbours, ranks: &[u32]) -> Vec<Site> {
    let first = ranks[members[0].1 as usize];
    // One more stands for every site outside, and the queue has a place to spare, so that no step branches.
    let mut is_unseen = vec![true; members.len() + 1];
    is_unseen[members.len()] = false;
    let mut queue = vec![0; members.len() + 1];
    let (mut head, mut tail, mut largest) = (0, 0, 0..0);
    for (place, &(_, site)) in members.iter().enumerate() {
        let start = tail;
        queue[tail] = site;
        tail += usize::from(std::mem::take(&mut is_unseen[place]));
        while head < tail {
            neighbours.for_each(
                queue[head],
                #[inline(always)]
                |to| {
                    let place = (ranks[to as usize].wrapping_sub(first) as usize).min(members.len());
                    queue[tail] = to;
                    tail += usize::from(std::mem::take(&mut is_unseen[place]));
                },
            );
            head += 1;
        }
        if tail - start > largest.len() {
            largest = start..tail;
        }
    }
    queue[largest].to_vec()
}
