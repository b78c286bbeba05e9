//! Turning boxes, which are compact on the page, into tiles that are compact in moves.
//!
//! The two sides of a wall are far apart in moves, and a tile that holds both has many times the
//! patterns. So each box keeps only its largest connected piece, its core, and every other site
//! joins the core that is fewest moves away. An open board keeps its rectangles, a maze gets
//! runs of corridor, and a long leaper gets balls that are scattered over the page.

use super::lines::{Keyed, runs};
use super::neighbours::Neighbours;
use crate::graph::Site;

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
        let mut cores = Self { neighbours, sites, boxes: 0, tile_of: vec![STRAY; sites.len()] };
        let mut unseen = vec![false; sites.len()];
        let mut piece = Vec::new();
        let mut largest = Vec::new();
        for members in runs(sites, most) {
            members.iter().for_each(|&(_, site)| unseen[site as usize] = true);
            for &(_, start) in members {
                piece.clear();
                piece.extend(std::mem::take(&mut unseen[start as usize]).then_some(start));
                let mut head = 0;
                while let Some(&site) = piece.get(head) {
                    head += 1;
                    neighbours.for_each(site, |to| {
                        piece.extend(std::mem::take(&mut unseen[to as usize]).then_some(to))
                    });
                }
                if piece.len() > largest.len() {
                    std::mem::swap(&mut piece, &mut largest);
                }
            }
            largest.drain(..).for_each(|site: Site| cores.tile_of[site as usize] = cores.boxes as u32);
            cores.boxes += 1;
        }
        cores
    }

    /// Grows the cores over the strays. Returns each one's sites, sorted.
    pub fn grown(mut self) -> Vec<Vec<Keyed>> {
        let in_cores =
            self.sites.iter().map(|&(_, site)| site).filter(|&site| self.tile_of[site as usize] != STRAY);
        let (mut queue, mut head): (Vec<Site>, _) = (in_cores.collect(), 0);
        while let Some(&site) = queue.get(head).filter(|_| queue.len() < self.sites.len()) {
            head += 1;
            self.neighbours.for_each(site, |neighbour| {
                if self.tile_of[neighbour as usize] == STRAY {
                    self.tile_of[neighbour as usize] = self.tile_of[site as usize];
                    queue.push(neighbour);
                }
            });
        }
        let mut tiles = vec![Vec::new(); self.boxes];
        self.sites.iter().for_each(|&keyed| tiles[self.tile_of[keyed.1 as usize] as usize].push(keyed));
        tiles
    }
}
