//! Finding the bases of a few blocks, from their targets and their ghosts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::fill::nodes::Task;
use crate::graph::{Link, Node};
use crate::tile::NONE;

/// A node that a block is shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ghost {
    pub node: Node,
    /// `NONE` if it is unreached.
    pub base: u32,
    pub pattern: u32,
    /// Which of the block's seams it is across.
    pub seam: u32,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    /// For each node of the graph. Outside the blocks at hand it is 0, so the search cannot leave them.
    bases: Vec<u32>,
    /// The nodes that were reached, but for targets. Each comes after the next node on its way.
    pub order: Vec<Node>,
    /// A base, above a node.
    heap: BinaryHeap<Reverse<u64>>,
    /// Where every step costs the same, what a step reaches is in order already, and waits here.
    queue: Vec<Node>,
}

impl Search {
    pub fn prepare(&mut self, nodes: usize) {
        if self.bases.len() < nodes {
            self.bases = vec![0; nodes];
        }
    }

    #[inline(always)]
    pub fn bases(&self) -> &[u32] {
        &self.bases
    }

    #[inline(always)]
    pub fn bases_mut(&mut self, nodes: Range<Node>) -> &mut [u32] {
        &mut self.bases[nodes.start as usize..nodes.end as usize]
    }

    /// Searches the nodes whose bases have been set to `NONE`, which include `targets`.
    pub fn run(&mut self, task: &Task, targets: Range<Node>, ghosts: &[Ghost]) {
        let Self { bases, order, heap, queue } = self;
        let bases = &mut bases[..];
        let entry = |base: u32, node: Node| Reverse(u64::from(base) << 32 | u64::from(node));
        order.clear();
        queue.clear();
        queue.extend(targets.clone());
        targets.clone().for_each(|target| bases[target as usize] = 0);
        let relax = |bases: &mut [u32],
                     node: Node,
                     base: u32,
                     mut queue: Option<&mut Vec<Node>>,
                     heap: &mut BinaryHeap<_>| {
            task.back.for_each(
                node,
                #[inline(always)]
                |Link { node: from, cost }| {
                    let through = base.saturating_add(cost as u32);
                    if through < bases[from as usize] {
                        bases[from as usize] = through;
                        match &mut queue {
                            Some(queue) => queue.push(from),
                            None => heap.push(entry(through, from)),
                        }
                    }
                },
            );
        };
        for ghost in ghosts.iter().filter(|ghost| ghost.base != NONE) {
            relax(bases, ghost.node, ghost.base, None, heap);
        }
        let is_uniform = task.graph.uniform_step().is_some();
        let mut head = 0;
        loop {
            let in_heap = heap.peek().map(|&Reverse(entry)| ((entry >> 32) as u32, entry as Node));
            let (base, node) = match (queue.get(head).map(|&node| (bases[node as usize], node)), in_heap) {
                (Some(queued), _) if in_heap.is_none_or(|(base, _)| queued.0 <= base) => {
                    head += 1;
                    queued
                }
                (_, Some(least)) => {
                    heap.pop();
                    least
                }
                _ => return,
            };
            if base == bases[node as usize] {
                order.extend((!targets.contains(&node)).then_some(node));
                relax(bases, node, base, is_uniform.then_some(&mut *queue), heap);
            }
        }
    }
}
