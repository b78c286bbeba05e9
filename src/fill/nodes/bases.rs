//! One scalar search from all of a tile's targets: each node's base, and an order to visit in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use bytemuck::cast_vec;

use super::moves::Moves;
use super::word::with_degree;
use crate::graph::{Graph, Hops, Level, Link, Node};

const UNSEEN: u64 = u64::MAX;

/// With costs further apart than this, most buckets would be empty.
const MAX_BUCKETS: u64 = 256;

#[derive(Debug, Default)]
pub(super) struct Bases {
    /// Each node's level to the nearest target, or `UNSEEN`.
    pub of: Vec<u64>,
    /// The targets, then every other node that reaches one, each after the next node on its way.
    pub order: Vec<Node>,
    /// No base is above this.
    pub bound: u64,
    buckets: Vec<Vec<Node>>,
    flags: Vec<bool>,
}

/// A target's level in its own lane. Potentials make it more than 0 for some poses of a site.
pub(super) fn own_level(graph: &Graph, target: Node) -> u64 {
    graph.goal_potential(graph.site_of(target)).abs_diff(graph.potential(target))
}

impl Bases {
    #[inline(never)]
    pub fn search(&mut self, graph: &Graph, moves: &Moves, targets: Range<Node>) {
        self.of.clear();
        self.of.resize(graph.len(), UNSEEN);
        targets.clone().for_each(|target| self.of[target as usize] = own_level(graph, target));
        self.flags.clear();
        self.flags.resize(graph.len(), false);
        let back = moves.back(graph);
        let least = moves.least_cost;
        let most = moves.most_cost;
        let highest_target = targets.clone().map(|target| self.of[target as usize]).max().unwrap_or(0);
        if highest_target > 0 || most / MAX_BUCKETS >= least {
            self.by_heap(back, targets);
        } else if least == most && back.has_links() {
            self.by_queue::<true>(back, back.degree(), least, targets);
        } else if least == most {
            with_degree!(back.degree(), degree => self.by_queue::<false>(back, degree, least, targets));
        } else {
            with_degree!(back.degree(), degree => self.by_buckets(back, degree, least..most, targets));
        }
        self.bound = self.order.last().map_or(0, |&last| self.of[last as usize]).max(highest_target) + least;
    }

    /// Hands the bases over, with 0 for a node that reaches no target, and takes that memory in exchange.
    pub fn swap_out(&mut self, bases: &mut Vec<Level>) {
        if self.order.len() < self.of.len() {
            self.of.iter_mut().filter(|base| **base == UNSEEN).for_each(|base| *base = 0);
        }
        *bases = cast_vec(std::mem::replace(&mut self.of, cast_vec(std::mem::take(bases))));
    }

    /// Breadth-first, a level at a time. Only a byte a node is read at random, which stays in cache.
    #[inline(always)]
    fn by_queue<const HAS_LINKS: bool>(
        &mut self,
        back: &Hops,
        degree: usize,
        cost: u64,
        targets: Range<Node>,
    ) {
        self.order.resize(back.len(), 0);
        let bases = &mut self.of[..];
        let queue = &mut self.order[..];
        let queued = &mut self.flags[..];
        let rows = back.rows();
        let mut wave = 0..targets.len();
        for (slot, target) in queue.iter_mut().zip(targets) {
            *slot = target;
            queued[target as usize] = true;
        }
        let mut base = 0;
        while !wave.is_empty() {
            let mut tail = wave.end;
            for index in wave.clone() {
                let node = queue[index];
                bases[node as usize] = base;
                let mut reach = |from: Node| {
                    if !queued[from as usize] {
                        queue[tail] = from;
                        queued[from as usize] = true;
                        tail += 1;
                    }
                };
                rows[node as usize * degree..][..degree].iter().for_each(|&from| reach(from));
                if HAS_LINKS {
                    back.links(node).iter().for_each(|link| reach(link.node));
                }
            }
            wave = wave.end..tail;
            base += cost;
        }
        self.order.truncate(wave.end);
    }

    /// Dial's algorithm. No step is shorter than a bucket is wide, so the nodes of the
    /// nearest bucket cannot improve each other and need no sorting.
    #[inline(always)]
    fn by_buckets(&mut self, back: &Hops, degree: usize, costs: Range<u64>, targets: Range<Node>) {
        let shift = costs.start.ilog2();
        let ring = ((costs.end >> shift) as usize + 2).next_power_of_two();
        self.buckets.resize(ring, Vec::new());
        self.buckets[0].extend(targets);
        self.order.clear();
        let bases = &mut self.of[..];
        let settled = &mut self.flags[..];
        let mut current = 0;
        let mut empty_run = 0;
        while empty_run < ring {
            let mut bucket = std::mem::take(&mut self.buckets[current]);
            empty_run = if bucket.is_empty() { empty_run + 1 } else { 0 };
            for node in bucket.drain(..) {
                if std::mem::replace(&mut settled[node as usize], true) {
                    continue;
                }
                self.order.push(node);
                let base = bases[node as usize];
                let mut reach = |from: Node, cost: i64| {
                    let through = base + cost as u64;
                    if through < bases[from as usize] {
                        bases[from as usize] = through;
                        self.buckets[(through >> shift) as usize & (ring - 1)].push(from);
                    }
                };
                let row = back.row(node)[..degree].iter().zip(&back.row_costs(node)[..degree]);
                row.for_each(|(&from, &cost)| reach(from, cost));
                back.links(node).iter().for_each(|link| reach(link.node, link.cost));
            }
            self.buckets[current] = bucket;
            current = (current + 1) & (ring - 1);
        }
    }

    fn by_heap(&mut self, back: &Hops, targets: Range<Node>) {
        self.order.clear();
        self.order.extend(targets.clone());
        let starts = targets.clone().map(|target| Reverse((self.of[target as usize], target)));
        let mut heap: BinaryHeap<_> = starts.collect();
        while let Some(Reverse((base, node))) = heap.pop() {
            if base > self.of[node as usize] {
                continue;
            }
            if !targets.contains(&node) {
                self.order.push(node);
            }
            back.for_each(
                node,
                #[inline(always)]
                |Link { node: from, cost }| {
                    let through = base + cost as u64;
                    if through < self.of[from as usize] {
                        self.of[from as usize] = through;
                        heap.push(Reverse((through, from)));
                    }
                },
            );
        }
    }
}
