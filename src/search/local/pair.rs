//! The search for one start and one goal: A* where there is a bound, and otherwise from both ends.
//!
//! Either finds the level without visiting every path that ties. The answer's own path is then found depth first, in priority
//! order, through the states that might be on a shortest path. The first to arrive is the one whose moves sort first.

use super::FAR;
use super::network::{Found, Network};
use super::scratch::Scratch;
use super::spread::{BACKWARD, FORWARD, Spread};
use crate::graph::{Level, UNREACHABLE};
use crate::space::AnyStep;

/// One question, and how many more states it may reach before it gives up.
struct Pair<'a, 'b> {
    network: Network<'a>,
    /// The poses that the start stands for, in the order in which they win a tie.
    roots: &'b [u32],
    goal: u32,
    wants_steps: bool,
    budget: &'b mut usize,
}

impl Network<'_> {
    /// The answer for a pair. Each state that it reaches is taken from `budget`, and it gives up with `None` once that is spent.
    pub fn pair(self, (start, goal): (u32, u32), wants_steps: bool, budget: &mut usize) -> Option<Found> {
        match self.overlay.bound().map(|bound| bound.towards(goal)) {
            Some(bound) => {
                let estimate =
                    |state| bound(self.numbering.split(state).0).saturating_mul(self.times).min(FAR);
                self.guided_pair((start, goal), wants_steps, budget, estimate)
            }
            None => {
                self.best_pose(start, |roots| Pair { network: self, roots, goal, wants_steps, budget }.meet())
            }
        }
    }

    /// Does [`pair`](Self::pair) by A*. No step may lower the `estimate` by more than its cost, which is 0 on the goal.
    pub fn guided_pair(
        self,
        (start, goal): (u32, u32),
        wants_steps: bool,
        budget: &mut usize,
        estimate: impl Fn(u32) -> Level,
    ) -> Option<Found> {
        self.best_pose(start, |roots| {
            Pair { network: self, roots, goal, wants_steps, budget }.a_star(&estimate)
        })
    }

    /// One search serves all the poses of a start, unless counts of moves would choose among them.
    fn best_pose(self, start: u32, mut search: impl FnMut(&[u32]) -> Option<Found>) -> Option<Found> {
        let (roots, mut best) =
            (Vec::from_iter(self.numbering.states_at(start)), Found::none(self.numbering, start));
        for roots in roots.chunks(if self.scale.tie_scale == 1 { roots.len() } else { 1 }) {
            let found = search(roots)?;
            if self.scale.units(found.level) < self.scale.units(best.level) {
                best = found;
            }
        }
        Some(best)
    }
}

impl Pair<'_, '_> {
    fn a_star(self, estimate: &impl Fn(u32) -> Level) -> Option<Found> {
        let network = self.network;
        let mut reached = network.overlay.steps.lend();
        let reach = |reached: &mut Scratch, state, level| {
            reached.put(state, level);
            if let sum @ ..FAR = level + estimate(state) {
                reached.queue.push(sum, state, level);
            }
        };
        reached.queue.restart(1);
        self.roots.iter().for_each(|&root| reach(&mut reached, root, 0));
        // Among equal sums the last in is the first out, so it dives along a path that keeps to the estimate.
        let level = loop {
            let Some(queued) =
                reached.queue.pop().or_else(|| reached.queue.advance().and_then(|_| reached.queue.pop()))
            else {
                break FAR;
            };
            let level = reached.at(queued.state);
            if level as u32 != queued.level {
                continue;
            } else if network.numbering.goal_at(queued.state) == self.goal {
                break level;
            }
            for hop in network.hops::<FORWARD>(queued.state) {
                if level + hop.cost < reached.at(hop.state) {
                    *self.budget = self.budget.checked_sub(1)?;
                    reach(&mut reached, hop.state, level + hop.cost);
                }
            }
        };
        self.found(level, &mut reached, estimate)
    }

    /// Spreads from both ends, until no path could be shorter than the best that joins them.
    fn meet(self) -> Option<Found> {
        let mut ahead = Spread::<FORWARD>::new(self.network, self.roots.iter().map(|&root| (root, 0)));
        let (mut behind, mut best) = (Spread::<BACKWARD>::of(self.network, self.goal), FAR);
        let mut left = *self.budget;
        while ahead.floor + behind.floor < best {
            let [near_start, near_goal] = [&ahead.levels, &behind.levels].map(|levels| levels.set.len());
            left = self.budget.checked_sub(near_start + near_goal)?;
            if near_start <= near_goal {
                ahead.settle(|state, level| best = best.min(behind.levels.at(state).saturating_add(level)));
            } else {
                behind.settle(|state, level| best = best.min(ahead.levels.at(state).saturating_add(level)));
            }
        }
        *self.budget = left;
        self.found(best, &mut ahead.levels, &|state| behind.levels.at(state).min(behind.floor))
    }

    /// `reached` must have the true level from the start of each state whose sum with its estimate is below `level`.
    fn found(self, level: Level, reached: &mut Scratch, estimate: &impl Fn(u32) -> Level) -> Option<Found> {
        if level >= FAR || !self.wants_steps {
            return Some(Found {
                start: self.roots[0],
                level: if level < FAR { level } else { UNREACHABLE },
                steps: Vec::new(),
            });
        }
        self.roots.iter().find_map(|&start| {
            Some(Found { start, level, steps: self.first_path(start, level, reached, estimate)? })
        })
    }

    fn first_path(
        &self,
        start: u32,
        distance: Level,
        reached: &mut Scratch,
        estimate: &impl Fn(u32) -> Level,
    ) -> Option<Vec<AnyStep>> {
        let network = self.network;
        let (mut steps, mut stack, mut at) = (Vec::new(), vec![(0, network.hops::<FORWARD>(start))], start);
        while network.numbering.goal_at(at) != self.goal {
            let (level, hops) = stack.last_mut()?;
            let level = *level;
            let might_serve =
                |state, through| through <= reached.at(state) && through + estimate(state) <= distance;
            if let Some(hop) = hops.find(|hop| might_serve(hop.state, level + hop.cost)) {
                // Lowered, it is not entered again.
                reached.put(hop.state, level + hop.cost - 1);
                steps.push(hop.into());
                stack.push((level + hop.cost, network.hops::<FORWARD>(hop.state)));
                at = hop.state;
            } else {
                stack.pop();
                steps.pop();
            }
        }
        Some(steps)
    }
}
