//! One scalar search from all of a tile's targets: each node's base, and an order to visit in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::StepCosts;
use super::word::with_degree;
use crate::graph::{Graph, Node};

pub(super) const UNSEEN: u64 = u64::MAX;

/// With costs further apart than this, most buckets would be empty.
const MAX_BUCKETS: u64 = 256;

#[derive(Debug, Default)]
pub(super) struct Bases {
    /// Each node's distance to the nearest target, or `UNSEEN`.
    pub of: Vec<u64>,
    /// The targets, then every node that reaches one, each after the next node on its way.
    pub order: Vec<Node>,
    buckets: Vec<Vec<Node>>,
    flags: Vec<bool>,
}

impl Bases {
    #[inline(never)]
    pub fn search(&mut self, graph: &Graph, costs: &StepCosts, targets: Range<Node>) {
        self.of.clear();
        self.of.resize(graph.len(), UNSEEN);
        self.of[targets.start as usize..targets.end as usize].fill(0);
        self.flags.clear();
        self.flags.resize(graph.len(), false);
        if costs.least == costs.most {
            with_degree!(graph.degree(), degree => self.by_queue(graph, degree, costs.least, targets));
        } else if costs.most / MAX_BUCKETS < costs.least {
            with_degree!(graph.degree(), degree => self.by_buckets(graph, degree, costs, targets));
        } else {
            self.by_heap(graph, costs, targets);
        }
    }

    /// A bound on the largest base.
    pub fn bound(&self, costs: &StepCosts) -> u64 {
        self.order.last().map_or(0, |&last| self.of[last as usize]) + costs.least
    }

    /// Breadth-first, a level at a time. Only a byte a node is read at random, which stays in cache.
    #[inline(always)]
    fn by_queue(&mut self, graph: &Graph, degree: usize, cost: u64, targets: Range<Node>) {
        self.order.resize(graph.len(), 0);
        let (bases, queue, queued) = (&mut self.of[..], &mut self.order[..], &mut self.flags[..]);
        let (previous, mut head, mut tail, mut base) = (graph.previous(), 0, targets.len(), 0);
        for (slot, target) in queue.iter_mut().zip(targets) {
            (*slot, queued[target as usize]) = (target, true);
        }
        while head < tail {
            let level = std::mem::replace(&mut head, tail)..tail;
            for index in level {
                let node = queue[index] as usize;
                bases[node] = base;
                for &from in &previous[node * degree..][..degree] {
                    if !queued[from as usize] {
                        (queue[tail], queued[from as usize]) = (from, true);
                        tail += 1;
                    }
                }
            }
            base += cost;
        }
        self.order.truncate(tail);
    }

    /// Dial's algorithm. No step is shorter than a bucket is wide, so the nodes of the
    /// nearest bucket cannot improve each other and need no sorting.
    #[inline(always)]
    fn by_buckets(&mut self, graph: &Graph, degree: usize, costs: &StepCosts, targets: Range<Node>) {
        let shift = costs.least.ilog2();
        let ring = ((costs.most >> shift) as usize + 2).next_power_of_two();
        self.buckets.resize(ring, Vec::new());
        self.buckets[0].extend(targets);
        self.order.clear();
        let (bases, settled, previous) = (&mut self.of[..], &mut self.flags[..], graph.previous());
        let (by_kind, mut current, mut empty_run) = (costs.out_of(0, degree), 0, 0);
        while empty_run < ring {
            let mut bucket = std::mem::take(&mut self.buckets[current]);
            empty_run = if bucket.is_empty() { empty_run + 1 } else { 0 };
            for node in bucket.drain(..) {
                if std::mem::replace(&mut settled[node as usize], true) {
                    continue;
                }
                self.order.push(node);
                let base = bases[node as usize];
                for (kind, &from) in previous[node as usize * degree..][..degree].iter().enumerate() {
                    let through =
                        base + if costs.vary_by_node() { costs.of(from, kind) } else { by_kind[kind] };
                    if through < bases[from as usize] {
                        bases[from as usize] = through;
                        self.buckets[(through >> shift) as usize & (ring - 1)].push(from);
                    }
                }
            }
            self.buckets[current] = bucket;
            current = (current + 1) & (ring - 1);
        }
    }

    fn by_heap(&mut self, graph: &Graph, costs: &StepCosts, targets: Range<Node>) {
        self.order.clear();
        self.order.extend(targets.clone());
        let mut heap: BinaryHeap<_> = targets.clone().map(|target| Reverse((0, target))).collect();
        while let Some(Reverse((base, node))) = heap.pop() {
            if base > self.of[node as usize] {
                continue;
            }
            if !targets.contains(&node) {
                self.order.push(node);
            }
            for (kind, &from) in graph.hops_into(node).iter().enumerate() {
                let through = base + costs.of(from, kind);
                if through < self.of[from as usize] {
                    self.of[from as usize] = through;
                    heap.push(Reverse((through, from)));
                }
            }
        }
    }
}
