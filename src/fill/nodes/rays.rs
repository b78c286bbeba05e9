//! Sliding pieces. A slide is not hundreds of moves: going back along its line, the best landing
//! square so far is a running minimum, so a whole line costs one vector step a square.

use std::collections::VecDeque;
use std::ops::Range;

use bytemuck::cast_slice_mut;
use fearless_simd::prelude::*;

use super::kernels::{copy_kinds, has_overflowed, load, splat, store};
use crate::fill::dense::Dense;
use crate::graph::{Graph, Node, Site};
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{Lane, LaneVec, Patterns, Width, with_lane};

const NO_LINE: u32 = u32::MAX;

/// The nodes that one kind of move strings together, listed from the far end.
#[derive(Debug)]
struct Line {
    kind: usize,
    /// Where they are in `Rays::nodes`. A ring is listed twice over, so each node sees all of it.
    nodes: Range<usize>,
}

#[derive(Debug)]
pub(in crate::fill) struct Rays {
    /// In order of kind, and then each link as a line of two nodes.
    lines: Vec<Line>,
    first_link: u32,
    nodes: Vec<Node>,
    /// For each node and kind, the line that it lies on.
    line_at: Vec<u32>,
}

impl Rays {
    pub fn new(graph: &Graph) -> Self {
        let degree = graph.hops.degree();
        let line_at = vec![NO_LINE; graph.len() * degree];
        let mut rays = Self { lines: Vec::new(), first_link: 0, nodes: Vec::new(), line_at };
        for kind in 0..degree {
            let mut behind = vec![None; graph.len()];
            let moves_on = |node: &Node| graph.hops.row(*node)[kind] != *node;
            graph
                .nodes()
                .filter(moves_on)
                .for_each(|node| behind[graph.hops.row(node)[kind] as usize] = Some(node));
            // Once the lines with an end are taken, only rings are left.
            for start in graph.nodes().filter(|node| !moves_on(node)).chain(graph.nodes()) {
                if behind[start as usize].is_none() {
                    continue;
                }
                let first = rays.nodes.len();
                for node in std::iter::successors(Some(start), |&node| behind[node as usize].take()) {
                    rays.line_at[node as usize * degree + kind] = rays.lines.len() as u32;
                    rays.nodes.push(node);
                }
                if moves_on(&start) {
                    rays.nodes.extend_from_within(first + 1..);
                }
                rays.lines.push(Line { kind, nodes: first..rays.nodes.len() });
            }
        }
        rays.first_link = rays.lines.len() as u32;
        for from in graph.nodes() {
            for (kind, link) in (degree..).zip(graph.hops.links(from)).filter(|(_, link)| link.node != from) {
                rays.lines.push(Line { kind, nodes: rays.nodes.len()..rays.nodes.len() + 2 });
                rays.nodes.extend([link.node, from]);
            }
        }
        rays
    }

    #[inline(always)]
    fn lines_through(&self, node: Node, degree: usize) -> &[u32] {
        &self.line_at[node as usize * degree..][..degree]
    }
}

/// Fills levels and parents. No step may be negative.
pub(in crate::fill) fn fill_by_rays(
    set: InstructionSet,
    graph: &Graph,
    rays: &Rays,
    targets: Range<Site>,
    dense: &mut Dense,
) {
    // Kinds of move pass through these lanes too.
    let mut width =
        Width::holding(graph.hops.costs().max().unwrap_or(0).max(0) as u64).max(Width::for_parents(graph));
    loop {
        dense.reset(width, graph, targets.len());
        let filled = vectorised!(set, simd => with_lane!(width, L => {
            settle_levels::<_, L>(simd, graph, rays, targets.clone(), &mut dense.levels);
            let fits = !any_overflow::<L>(graph, &dense.levels);
            if fits {
                derive_parents::<_, L>(simd, graph, rays, dense);
            }
            fits
        }));
        if filled {
            return;
        }
        width = width.wider();
    }
}

/// Adds the hop from `from` to the best offers of the line beyond it. A leap has no others.
#[inline(always)]
fn extend_ray<S: Simd, L: Lane>(
    simd: S,
    graph: &Graph,
    kind: usize,
    from: Node,
    levels: &Patterns,
    ray: &mut [LaneVec],
) {
    let hop = graph.hops.hop(from, kind);
    let cost = splat::<S, L>(simd, hop.cost as u64);
    let forget = splat::<S, L>(simd, if graph.hops.slides(kind) { 0 } else { u64::MAX });
    for (ray, landing) in ray.iter_mut().zip(levels.vectors(hop.node)) {
        store::<S, L>(
            load::<S, L>(simd, landing).saturating_add(cost).min(load::<S, L>(simd, ray) | forget),
            ray,
        );
    }
}

/// Passes each line on which a level has changed, until none has.
#[inline(always)]
fn settle_levels<S: Simd, L: Lane>(
    simd: S,
    graph: &Graph,
    rays: &Rays,
    targets: Range<Site>,
    levels: &mut Patterns,
) {
    let mut queue = VecDeque::new();
    let mut queued = vec![false; rays.lines.len()];
    let enqueue = |node: Node, queue: &mut VecDeque<u32>, queued: &mut [bool]| {
        for &line in rays.lines_through(node, graph.hops.degree()) {
            if line != NO_LINE && !std::mem::replace(&mut queued[line as usize], true) {
                queue.push_back(line);
            }
        }
    };
    for (lane, site) in targets.enumerate() {
        for target in graph.nodes_of(site..site + 1) {
            levels.row_mut::<L>(target)[lane] = L::ZERO;
            enqueue(target, &mut queue, &mut queued);
        }
    }
    let mut ray = vec![LaneVec::FULL; levels.stride()];
    let zero = splat::<S, L>(simd, 0);
    let mut has_changed = true;
    loop {
        // Links are few, and are all tried whenever the other lines have settled.
        if queue.is_empty() && std::mem::take(&mut has_changed) {
            queue.extend(rays.first_link..rays.lines.len() as u32);
        }
        let Some(index) = queue.pop_front() else { break };
        let line = &rays.lines[index as usize];
        ray.fill(LaneVec::FULL);
        for &from in &rays.nodes[line.nodes.start + 1..line.nodes.end] {
            extend_ray::<S, L>(simd, graph, line.kind, from, levels, &mut ray);
            let mut gain = zero;
            for (level, ray) in levels.chunks_mut(from).iter_mut().zip(&ray) {
                let (old, offer) = (load::<S, L>(simd, level), load::<S, L>(simd, ray));
                gain |= old.saturating_sub(offer);
                store::<S, L>(old.min(offer), level);
            }
            if !gain.simd_eq(zero).all_true() {
                has_changed = true;
                enqueue(from, &mut queue, &mut queued);
            }
        }
        // A pass carries its own changes to the end of the line, so it need not be repeated for them.
        queued[index as usize] = false;
    }
}

#[inline(always)]
fn any_overflow<L: Lane>(graph: &Graph, levels: &Patterns) -> bool {
    // One hop is enough: along a slide from a saturated lane to a finite one, two such are neighbours.
    for node in graph.nodes() {
        let ours = levels.row::<L>(node);
        if ours.iter().fold(L::ZERO, |most, &level| most.max(level)) == L::MAX {
            for hop in graph.hops.all(node) {
                if has_overflowed(ours, levels.row(hop.node)) {
                    return true;
                }
            }
        }
    }
    false
}

/// The parent is only the direction; a walk finds the length of the slide from the levels.
#[inline(always)]
fn derive_parents<S: Simd, L: Lane>(simd: S, graph: &Graph, rays: &Rays, dense: &mut Dense) {
    let levels = &dense.levels;
    let mut kinds = Patterns::default();
    kinds.reset(levels.width(), levels.lanes());
    kinds.resize(graph.len());
    graph.nodes().for_each(|node| cast_slice_mut::<_, u8>(kinds.chunks_mut(node)).fill(0));
    let mut ray = vec![LaneVec::FULL; levels.stride()];
    let unreachable = splat::<S, L>(simd, u64::MAX);
    // Last kind first, so that the first one that fits is what stays.
    for line in rays.lines.iter().rev() {
        let kind = splat::<S, L>(simd, line.kind as u64);
        ray.fill(LaneVec::FULL);
        for &from in &rays.nodes[line.nodes.start + 1..line.nodes.end] {
            extend_ray::<S, L>(simd, graph, line.kind, from, levels, &mut ray);
            for ((kinds, level), ray) in kinds.chunks_mut(from).iter_mut().zip(levels.vectors(from)).zip(&ray)
            {
                let level = load::<S, L>(simd, level);
                let fits = level.simd_eq(load::<S, L>(simd, ray)) & level.simd_ne(unreachable);
                store::<S, L>(fits.select(kind, load::<S, L>(simd, kinds)), kinds);
            }
        }
    }
    for node in graph.nodes() {
        copy_kinds::<L>(kinds.vectors(node), dense.parents.chunks_mut(node), Width::for_parents(graph));
    }
}
