//! Making zero and negative costs safe to search.

use super::hops::{Hops, Node};
use super::scale::Level;

const NONE: usize = usize::MAX;

/// The moves as steps between **points**, of which a line of n squares has 2n where it has n^2 slides.
///
/// Each node is a point, and so is each node while a slide of one kind passes it. From there the slide ends on the
/// next node, or passes that too.
struct Points<'a> {
    hops: &'a Hops,
    sliding_kinds: Vec<usize>,
    /// By sliding kind and node, the node at which a slide is taken to start. All those of a ring start at one,
    /// since they reach the same ends, and none passes that again.
    starts: Vec<Node>,
}

impl<'a> Points<'a> {
    fn new(hops: &'a Hops) -> Self {
        let sliding_kinds = Vec::from_iter((0..hops.degree()).filter(|&kind| hops.slides(kind)));
        let mut starts = Vec::new();
        for &kind in &sliding_kinds {
            let (first, mut is_seen) = (starts.len(), vec![false; hops.len()]);
            starts.extend(hops.nodes());
            for start in hops.nodes() {
                let (mut at, mut length) = (start, 0);
                while !std::mem::replace(&mut is_seen[at as usize], true) {
                    (at, length) = (hops.hop(at, kind).node, length + 1);
                }
                for _ in 0..if at == start { length } else { 0 } {
                    starts[first + at as usize] = start;
                    at = hops.hop(at, kind).node;
                }
            }
        }
        Self { hops, sliding_kinds, starts }
    }

    fn len(&self) -> usize {
        self.hops.len() + self.starts.len()
    }

    /// How many steps a point has room for.
    fn kinds(&self, point: usize) -> usize {
        if point < self.hops.len() { self.hops.degree() + self.hops.links(point as Node).len() } else { 2 }
    }

    /// Where one of them leads and what it costs, if it is legal.
    fn step(&self, point: usize, kind: usize) -> Option<(usize, Level)> {
        let nodes = self.hops.len();
        let Some(passing) = point.checked_sub(nodes) else {
            let hop = Some(self.hops.hop(point as Node, kind)).filter(|hop| hop.node as usize != point)?;
            return Some(match self.sliding_kinds.binary_search(&kind) {
                Ok(slide) => ((slide + 1) * nodes + self.starts[slide * nodes + point] as usize, 0),
                Err(_) => (hop.node as usize, hop.cost),
            });
        };
        let node = (passing % nodes) as Node;
        let hop =
            Some(self.hops.hop(node, self.sliding_kinds[passing / nodes])).filter(|hop| hop.node != node)?;
        match kind {
            0 => Some((hop.node as usize, hop.cost)),
            _ => (hop.node != self.starts[passing]).then_some((point - node as usize + hop.node as usize, 0)),
        }
    }

    fn steps(&self, point: usize) -> impl Iterator<Item = (usize, Level)> {
        (0..self.kinds(point)).filter_map(move |kind| self.step(point, kind))
    }

    /// Bellman-Ford, in Goldberg and Radzik's order: each round settles a point after those that it could gain from,
    /// so that a slope takes one round however its nodes are numbered.
    fn potentials(&self) -> Result<Vec<Level>, Vec<usize>> {
        let (mut potentials, mut successors) = (vec![0; self.len()], vec![NONE; self.len()]);
        let mut has_changed = self.hops.costs().any(|cost| cost < 0);
        while std::mem::take(&mut has_changed) {
            let (mut is_seen, mut stack) = (vec![false; self.len()], Vec::new());
            for root in 0..self.len() {
                stack.extend(
                    (!std::mem::replace(&mut is_seen[root], true)).then(|| (root, 0..self.kinds(root))),
                );
                while let Some((point, kinds)) = stack.last_mut() {
                    let point = *point;
                    let might_gain = |&(to, cost): &(usize, Level)| {
                        !is_seen[to] && cost + potentials[to] <= potentials[point]
                    };
                    if let Some((to, _)) = kinds.filter_map(|kind| self.step(point, kind)).find(might_gain) {
                        is_seen[to] = true;
                        stack.push((to, 0..self.kinds(to)));
                        continue;
                    }
                    for (to, cost) in self.steps(point) {
                        if cost + potentials[to] < potentials[point] {
                            (potentials[point], successors[point], has_changed) =
                                (cost + potentials[to], to, true);
                        }
                    }
                    stack.pop();
                }
            }
            // A cycle among the successors is negative, and appears long before round V.
            if let Some(cycle) = find_cycle(&successors) {
                return Err(cycle);
            }
        }
        Ok(potentials)
    }

    /// A free cycle uses only steps that are free once potentials are applied. Peeling off the points
    /// that no such step enters leaves something exactly when they form a cycle.
    fn has_free_cycle(&self, potentials: &[Level]) -> bool {
        let free_steps = |point: usize| {
            self.steps(point)
                .filter(move |&(to, cost)| cost + potentials[to] == potentials[point])
                .map(|(to, _)| to)
        };
        let mut entering = vec![0u32; self.len()];
        (0..self.len()).flat_map(free_steps).for_each(|to| entering[to] += 1);
        let mut ready = Vec::from_iter((0..self.len()).filter(|&point| entering[point] == 0));
        let mut peeled = 0;
        while let Some(point) = ready.pop() {
            peeled += 1;
            for to in free_steps(point) {
                entering[to] -= 1;
                ready.extend((entering[to] == 0).then_some(to));
            }
        }
        peeled < self.len()
    }
}

/// The cost of the cheapest path from each node to anywhere, itself included, and whether any cycle is free.
/// Fails with the nodes of a negative cycle.
pub(super) fn potentials(hops: &Hops) -> Result<(Vec<Level>, bool), Vec<Node>> {
    let points = Points::new(hops);
    let nodes_of = |cycle: Vec<usize>| {
        Vec::from_iter(cycle.into_iter().filter(|&point| point < hops.len()).map(|point| point as Node))
    };
    let mut potentials = points.potentials().map_err(nodes_of)?;
    let has_free_cycle = points.has_free_cycle(&potentials);
    potentials.truncate(hops.len());
    potentials.shrink_to_fit();
    Ok((potentials, has_free_cycle))
}

fn find_cycle(successors: &[usize]) -> Option<Vec<usize>> {
    let chain = |start: usize| {
        std::iter::successors(Some(start), |&point| Some(successors[point]).filter(|&next| next != NONE))
    };
    let mut reached_from = vec![NONE; successors.len()];
    for start in 0..successors.len() {
        for point in chain(start) {
            match reached_from[point] {
                NONE => reached_from[point] = start,
                earlier if earlier != start => break,
                _ => {
                    return Some(
                        [point]
                            .into_iter()
                            .chain(chain(point).skip(1).take_while(|&at| at != point))
                            .collect(),
                    );
                }
            }
        }
    }
    None
}
