//! Turning boxes, which are compact on the page, into tiles that are compact in moves.
//!
//! The two sides of a wall are far apart in moves, and a tile that holds both has many times the
//! patterns. So each box keeps only its largest connected set of sites, its core, and every other site
//! joins the core that is fewest moves away. An open board keeps its rectangles, a maze gets
//! runs of corridor, and a long leaper gets balls that are scattered over the page.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::lines::Keyed;
use super::neighbours::Neighbours;
use crate::graph::{RUN, Site};
use crate::sort::Sort;
use crate::system::tabulate;

const STRAY: u32 = u32::MAX;

pub(super) struct Cores<'a> {
    neighbours: &'a Neighbours<'a>,
    boxes: Vec<&'a [Keyed]>,
    /// So many boxes are worth a thread.
    run: usize,
    /// Each site's box if it lies in that box's core, and `STRAY` if not.
    tile_of: Vec<AtomicU32>,
}

impl<'a> Cores<'a> {
    /// The cores of these boxes, which are runs of the sorted sites.
    pub fn new(neighbours: &'a Neighbours<'a>, sites: &[Keyed], boxes: Vec<&'a [Keyed]>) -> Self {
        let run = (RUN * boxes.len()).div_ceil(sites.len());
        let ranks: Vec<AtomicU32> = bytemuck::zeroed_vec(sites.len());
        tabulate(sites.len(), RUN, |rank| ranks[sites[rank].1 as usize].store(rank as u32, Relaxed));
        let cores = tabulate(boxes.len(), run, |tile| core_of(boxes[tile], neighbours, &ranks));
        let tile_of = ranks;
        tabulate(boxes.len(), run, |tile| {
            boxes[tile].iter().for_each(|&(_, site)| tile_of[site as usize].store(STRAY, Relaxed));
            cores[tile].iter().for_each(|&site| tile_of[site as usize].store(tile as u32, Relaxed));
        });
        Self { neighbours, boxes, run, tile_of }
    }

    /// Grows the cores over the strays. Returns what `finish` makes of each one's sites, sorted.
    pub fn grown<T: Send>(self, finish: impl Fn(&[Keyed]) -> T + Sync) -> Vec<T> {
        let strays = self.sites_where(|site| self.tile_of(site) == STRAY);
        let mut is_beside_stray = vec![false; self.tile_of.len()];
        for &(_, site) in &strays {
            self.neighbours.for_each(site, |neighbour| is_beside_stray[neighbour as usize] = true);
        }
        let can_grow = self.sites_where(|site| is_beside_stray[site as usize] && self.tile_of(site) != STRAY);
        let mut queue = Vec::from_iter(can_grow.into_iter().map(|(_, site)| site));
        let mut head = 0;
        while let Some(&site) = queue.get(head) {
            head += 1;
            self.neighbours.for_each(site, |neighbour| {
                if self.tile_of(neighbour) == STRAY {
                    self.tile_of[neighbour as usize].store(self.tile_of(site), Relaxed);
                    queue.push(neighbour);
                }
            });
        }
        let mut gained = vec![Vec::new(); self.boxes.len()];
        strays.into_iter().for_each(|stray| gained[self.tile_of(stray.1) as usize].push(stray));
        tabulate(self.boxes.len(), self.run, |tile| {
            let kept = self.boxes[tile].iter().filter(|&&(_, site)| self.tile_of(site) == tile as u32);
            let mut sites = Vec::from_iter(kept.chain(&gained[tile]).copied());
            // A stray can join its own box.
            sites.order_by(Ord::cmp);
            sites.dedup();
            finish(&sites)
        })
    }

    #[inline(always)]
    fn tile_of(&self, site: Site) -> u32 {
        self.tile_of[site as usize].load(Relaxed)
    }

    /// In order.
    fn sites_where(&self, is_wanted: impl Fn(Site) -> bool + Sync) -> Vec<Keyed> {
        let of_box = |tile: usize| self.boxes[tile].iter().copied().filter(|&(_, site)| is_wanted(site));
        tabulate(self.boxes.len(), self.run, |tile| Vec::from_iter(of_box(tile))).concat()
    }
}

/// The largest set of a box's sites that moves within the box join. `ranks` has each site's place in the order.
fn core_of(members: &[Keyed], neighbours: &Neighbours, ranks: &[AtomicU32]) -> Vec<Site> {
    let first = ranks[members[0].1 as usize].load(Relaxed);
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
                    let place =
                        (ranks[to as usize].load(Relaxed).wrapping_sub(first) as usize).min(members.len());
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
