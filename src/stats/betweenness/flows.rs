//! The traffic to one goal after another.

use std::ops::Range;

use super::counts::{Count, Vast};
use super::inbound::Inbound;
use crate::graph::{Graph, Level, Node, Site, UNREACHABLE};
use crate::search::Queue;
use crate::sort::Sort;

/// A move on a shortest path to the goal.
#[derive(Clone, Copy, Default)]
struct Move {
    from: Node,
    to: Node,
}

/// One thread's workspace. A goal costs only as much as what reaches it.
pub(super) struct Flows<'a> {
    graph: &'a Graph,
    inbound: &'a Inbound,
    /// By site.
    weights: &'a [f64],
    /// To the goal, with potentials applied; or in moves, if they all cost the same.
    levels: Vec<Level>,
    queue: Queue,
    /// The nodes that reach the goal, nearest first, and then room.
    reached: Vec<Node>,
    /// Each after all that go on from its end, and then room.
    moves: Vec<Move>,
    counts: Vec<f64>,
    vast_counts: Vec<Vast>,
    /// For each node: what enters it from another site, and what starts there or turns on the spot.
    flows: Vec<[f64; 2]>,
}

impl<'a> Flows<'a> {
    pub fn new(graph: &'a Graph, inbound: &'a Inbound, weights: &'a [f64]) -> Self {
        Self {
            graph,
            inbound,
            weights,
            levels: vec![UNREACHABLE; graph.len()],
            queue: Queue::default(),
            reached: vec![0; graph.len() + 1],
            moves: vec![Move::default(); inbound.moves() + 1],
            counts: vec![0.0; graph.len()],
            vast_counts: Vec::new(),
            flows: vec![[0.0; 2]; graph.len()],
        }
    }

    /// Tells `add` what passes through each site, for a goal of some weight.
    pub fn spread(&mut self, goal: Site, weight: f64, mut add: impl FnMut(Site, f64)) {
        let graph = self.graph;
        let poses = graph.nodes_of(goal..goal + 1);
        let (reached, moves) = match graph.uniform_step() {
            Some(_) => self.breadth_first(poses.clone()),
            None => self.nearest_first(poses.clone()),
        };
        let Self { levels, counts, vast_counts, flows, .. } = self;
        let (reached, moves) = (&self.reached[..reached], &self.moves[..moves]);
        let ends = poses.filter(|&pose| levels[pose as usize] == arrival(graph, pose));
        let search = Search { graph, weights: self.weights, levels, reached, moves };
        search.count(ends.clone(), counts);
        if reached.iter().all(|&node| counts[node as usize] < 1e300) {
            search.spread(counts, flows);
        } else {
            vast_counts.resize(graph.len(), Vast::ZERO);
            search.count(ends, vast_counts);
            search.spread(vast_counts, flows);
        }
        for &node in reached {
            let (site, [entered, _]) = (graph.site_of(node), std::mem::take(&mut flows[node as usize]));
            add(site, if site == goal { 0.0 } else { weight * entered });
            levels[node as usize] = UNREACHABLE;
        }
    }

    /// Returns how many nodes and moves it has listed. Each is written down, and then kept or not: a branch could not be predicted.
    fn breadth_first(&mut self, poses: Range<Node>) -> (usize, usize) {
        let (levels, reached, moves) = (&mut self.levels[..], &mut self.reached[..], &mut self.moves[..]);
        let (mut next, mut found, mut listed) = (0, poses.len(), 0);
        poses.enumerate().for_each(|(at, pose)| (reached[at], levels[pose as usize]) = (pose, 0));
        while next < found {
            let to = reached[next];
            let level = levels[to as usize] + 1;
            for &from in self.inbound.starts(to) {
                let known = levels[from as usize];
                (levels[from as usize], reached[found], moves[listed]) =
                    (known.min(level), from, Move { from, to });
                found += usize::from(known > level);
                listed += usize::from(known >= level);
            }
            next += 1;
        }
        (found, listed)
    }

    /// The same, by Dijkstra's algorithm.
    fn nearest_first(&mut self, poses: Range<Node>) -> (usize, usize) {
        let Self { graph, inbound, queue, .. } = self;
        let (levels, reached, moves) = (&mut self.levels[..], &mut self.reached[..], &mut self.moves[..]);
        let least = poses.clone().map(|pose| arrival(graph, pose)).min().unwrap_or(0);
        // Nodes whose levels differ by less than any move cannot be on each other's paths.
        queue.restart(inbound.cheapest);
        for pose in poses.clone() {
            levels[pose as usize] = arrival(graph, pose);
            queue.push(levels[pose as usize] - least, pose, levels[pose as usize]);
        }
        let (mut found, mut listed) = (0, 0);
        while let Some(key) = queue.advance() {
            while let Some(queued) = queue.pop() {
                let level = levels[queued.state as usize];
                if queued.level != level as u32 || level - least < key {
                    continue; // Already settled by a cheaper way.
                }
                reached[found] = queued.state;
                found += 1;
                for (_, from, cost) in inbound.priced(queued.state) {
                    if level + cost < levels[from as usize] {
                        levels[from as usize] = level + cost;
                        queue.push(level + cost - least, from, level + cost);
                    }
                }
            }
        }
        if !inbound.ranks.is_empty() {
            reached[..found]
                .order_unstable_by_key(|&node| (levels[node as usize], inbound.ranks[node as usize]));
        }
        for &to in &reached[..found] {
            for (_, from, cost) in inbound.priced(to) {
                let has_arrived = poses.contains(&from) && levels[from as usize] == arrival(graph, from);
                moves[listed] = Move { from, to };
                listed += usize::from((levels[to as usize] + cost == levels[from as usize]) & !has_arrived);
            }
        }
        (found, listed)
    }
}

/// The level of a pose of the goal, unless moving on would gain.
fn arrival(graph: &Graph, pose: Node) -> Level {
    -graph.potential(pose)
}

/// All the shortest paths to one goal.
struct Search<'a> {
    graph: &'a Graph,
    weights: &'a [f64],
    levels: &'a [Level],
    reached: &'a [Node],
    moves: &'a [Move],
}

impl Search<'_> {
    /// How many paths lead from each node to one of the `ends`.
    fn count<C: Count>(&self, ends: impl Iterator<Item = Node>, counts: &mut [C]) {
        self.reached.iter().for_each(|&node| counts[node as usize] = C::ZERO);
        ends.for_each(|node| counts[node as usize] = C::ONE);
        for &Move { from, to } in self.moves {
            counts[from as usize] = counts[from as usize].plus(counts[to as usize]);
        }
    }

    /// Sends each site's weight to the goal, in equal parts along its paths.
    fn spread<C: Count>(&self, counts: &[C], flows: &mut [[f64; 2]]) {
        let graph = self.graph;
        for &node in self.reached {
            let site = graph.site_of(node);
            let share = if graph.poses == 1 { 1.0 } else { self.share_of_site(node, counts) };
            flows[node as usize][1] = share * self.weights[site as usize];
        }
        for &Move { from, to } in self.moves.iter().rev() {
            let [entered, own] = flows[from as usize];
            let is_turn = graph.site_of(from) == graph.site_of(to);
            flows[to as usize][usize::from(is_turn)] +=
                (entered + own) * counts[to as usize].share_of(counts[from as usize]);
        }
    }

    /// The share of a site's shortest paths that start in one pose.
    fn share_of_site<C: Count>(&self, pose: Node, counts: &[C]) -> f64 {
        let site = self.graph.site_of(pose);
        let poses =
            self.graph.nodes_of(site..site + 1).filter(|&other| self.levels[other as usize] != UNREACHABLE);
        let level = |pose: Node| self.levels[pose as usize] + self.graph.potential(pose);
        if poses.clone().any(|other| level(other) < level(pose)) {
            return 0.0;
        }
        let best = poses.filter(|&other| level(other) == level(pose));
        counts[pose as usize].share_of(best.fold(C::ZERO, |all, other| all.plus(counts[other as usize])))
    }
}
