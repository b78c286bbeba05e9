//! Dijkstra's algorithm from some roots, a bucket at a time, for as long as its caller wants.
//!
//! A bucket is no wider than the cheapest step. So none of its states can lower another, and they need no order.

use super::FAR;
use super::network::Network;
use super::scratch::Lent;
use crate::graph::Level;

pub(crate) const FORWARD: bool = true;
pub(crate) const BACKWARD: bool = false;

pub(crate) struct Spread<'a, const IS_FORWARD: bool> {
    network: Network<'a>,
    /// Those below `floor` are final, and every other state's true level is at least that.
    pub levels: Lent,
    /// [`FAR`] once nothing is left.
    pub floor: Level,
}

impl<'a, const IS_FORWARD: bool> Spread<'a, IS_FORWARD> {
    /// Each root is a state and its level, which must not be negative.
    pub fn new(network: Network<'a>, roots: impl IntoIterator<Item = (u32, Level)>) -> Self {
        let mut levels = network.overlay.steps.lend();
        levels.queue.restart(network.least_step());
        for (state, level) in roots {
            if level < levels.at(state) {
                levels.put(state, level);
                levels.queue.push(level, state, level);
            }
        }
        Self { network, floor: levels.queue.advance().unwrap_or(FAR), levels }
    }

    /// From every pose that a start stands for, or towards every pose of a goal.
    pub fn of(network: Network<'a>, end: u32) -> Self {
        let end = if IS_FORWARD { end } else { network.numbering.any_heading(end) };
        Self::new(network, network.numbering.states_at(end).map(|state| (state, 0)))
    }

    /// Settles the next bucket, and calls `each` with its states and their levels.
    #[inline(always)]
    pub fn settle(&mut self, mut each: impl FnMut(u32, Level)) {
        let (network, levels) = (self.network, &mut *self.levels);
        while let Some(queued) = levels.queue.pop() {
            let level = levels.at(queued.state);
            if level as u32 != queued.level {
                continue;
            }
            each(queued.state, level);
            for hop in network.hops::<IS_FORWARD>(queued.state) {
                let through = level + hop.cost;
                if through < levels.at(hop.state) {
                    levels.put(hop.state, through);
                    levels.queue.push(through, hop.state, through);
                }
            }
        }
        self.floor = levels.queue.advance().unwrap_or(FAR);
    }

    /// Goes on until every level up to `limit` is final, or it has reached more than so many `states`.
    #[inline(never)]
    fn run(&mut self, limit: Level, states: usize) {
        while self.floor <= limit.min(FAR - 1) && self.levels.set.len() <= states {
            self.settle(|_, _| {});
        }
    }

    /// Goes on until every level up to `limit` is final.
    pub fn up_to(mut self, limit: Level) -> Self {
        self.run(limit, usize::MAX);
        self
    }

    /// Goes on until so many of these ends, which are starts or squares in any heading, have their [`level`](Self::level).
    pub fn until(mut self, ends: &[u32], wanted: usize) -> Self {
        let mut waiting = ends.to_vec();
        while self.floor < FAR {
            waiting.retain(|&end| self.level(end).is_none());
            if ends.len() - waiting.len() >= wanted.min(ends.len()) {
                break;
            }
            // Looking takes a pass over the ends, so it is done ever less often.
            let reached = self.levels.set.len();
            self.run(FAR, reached + reached / 8 + waiting.len() / 4);
        }
        self
    }

    /// The least level of the poses that an end stands for, once every state that is as near has its own.
    #[inline]
    pub fn level(&self, end: u32) -> Option<Level> {
        let (numbering, scale) = (self.network.numbering, self.network.scale);
        let least = numbering.states_at(end).map(|state| self.levels.at(state)).min()?;
        (scale.units(least) < scale.units(self.floor)).then_some(least)
    }
}
