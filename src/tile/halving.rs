//! Ordering sites that have no positions, so that those close in the order are few hops apart.
//!
//! Take two sites that are far apart. Sorting by how much nearer a site is to one than to the other lays
//! the graph along a line, and a cut across that line severs few edges. Each half is then halved again.

use super::lines::Keyed;
use super::neighbours::Neighbours;
use crate::graph::Site;
use crate::sort::Sort;

/// No block is smaller, so the order within such a part does not matter.
const SMALLEST_PART: usize = 16;

const UNSEEN: i32 = -1;

struct Halver<'a> {
    neighbours: &'a Neighbours<'a>,
    /// Only the sites of the part at hand are ever `UNSEEN`, so no search leaves it.
    hops: Vec<i32>,
    queue: Vec<Site>,
    lean: Vec<i32>,
}

/// Every site, with its place in the order as its key. So parts end at power-of-two lines.
pub(super) fn keyed_by_hops(neighbours: &Neighbours<'_>, sites: usize) -> Vec<Keyed> {
    let mut order: Vec<Site> = (0..sites as Site).collect();
    Halver { neighbours, hops: vec![0; sites], queue: Vec::new(), lean: vec![0; sites] }.halve(&mut order);
    (0..).zip(order).collect()
}

impl Halver<'_> {
    fn halve(&mut self, part: &mut [Site]) {
        if part.len() <= SMALLEST_PART {
            return;
        }
        // A part that an earlier cut has left in pieces is laid out piece by piece.
        part.iter().for_each(|&site| self.hops[site as usize] = UNSEEN);
        let mut ordered = Vec::with_capacity(part.len());
        for &site in &*part {
            if self.hops[site as usize] == UNSEEN {
                self.lay_out_piece(site);
                ordered.extend(&self.queue);
            }
        }
        part.copy_from_slice(&ordered);
        let (first, second) = part.split_at_mut(part.len().next_power_of_two() / 2);
        self.halve(first);
        self.halve(second);
    }

    /// Leaves in `queue` the unseen sites that are joined to `start`, from one end of them to the other.
    fn lay_out_piece(&mut self, start: Site) {
        let mut end = self.search(start);
        for sign in [1, -1] {
            self.queue.iter().for_each(|&site| self.hops[site as usize] = UNSEEN);
            end = self.search(end);
            for &site in &self.queue {
                let earlier = if sign == 1 { 0 } else { self.lean[site as usize] };
                self.lean[site as usize] = earlier + sign * self.hops[site as usize];
            }
        }
        self.queue.order_by_key(|&site| self.lean[site as usize]);
    }

    /// Breadth-first over the unseen sites. Returns the farthest.
    fn search(&mut self, start: Site) -> Site {
        self.queue.clear();
        self.queue.push(start);
        self.hops[start as usize] = 0;
        let mut head = 0;
        while let Some(&site) = self.queue.get(head) {
            head += 1;
            self.neighbours.for_each(site, |next| {
                if self.hops[next as usize] == UNSEEN {
                    self.hops[next as usize] = self.hops[site as usize] + 1;
                    self.queue.push(next);
                }
            });
        }
        self.queue[head - 1]
    }
}
