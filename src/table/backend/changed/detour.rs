//! A* with the estimates as its guide, for a path that must go round what was taken away.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::overlay::Overlay;
use super::ports::Shortcut;
use crate::error::Result;
use crate::format::FieldLevels;
use crate::graph::Level;
use crate::space::AnyStep;
use crate::table::backend::steps::{FAR, Scratch};

/// Each exit's field is read for each state, and kept.
const MAX_EXITS: usize = 128;

/// A search gives up after so many reads of a field for each step that the rules have. A plain one is faster then.
const READS_A_STEP: usize = 4;

/// The estimates to one goal, from fields.
struct Guide<'a> {
    overlay: &'a Overlay,
    /// The goal and each exit: its label, its field unless the table has a wall there, and the estimate from it.
    ways: Vec<(u32, Option<&'a FieldLevels>, Level)>,
}

impl Guide<'_> {
    #[inline(always)]
    fn at(&self, state: u32) -> Level {
        self.ways.iter().fold(FAR, |least, &(label, field, rest)| {
            let level = match field {
                Some(field) => self.overlay.level(field.at(state)),
                None if self.overlay.numbering.goal_at(state) == label => 0,
                None => FAR,
            };
            least.min(level + rest)
        })
    }

    /// The level, or `None` if it would take too long. The scratch then has the true level from the start of each state
    /// whose sum with its estimate is below that, and an upper bound for some others.
    fn search(&self, (start, goal): (u32, u32), reached: &mut Scratch) -> Option<Level> {
        let mut reads_left = READS_A_STEP * self.overlay.steps.lists.steps + 4096;
        // The states whose sum is the least go on a stack, which dives along a path that keeps to the estimate.
        let (mut sum, mut stack, mut heap) = (self.at(start), vec![(start, 0)], BinaryHeap::new());
        reached.put(start, 0);
        loop {
            while let Some((state, level)) = stack.pop() {
                if self.overlay.numbering.goal_at(state) == goal {
                    return Some(level);
                }
                for hop in self.overlay.out(state) {
                    let through = level + hop.cost;
                    if reached.get(hop.state).is_none_or(|known| through < known) {
                        reads_left = reads_left.checked_sub(self.ways.len())?;
                        reached.put(hop.state, through);
                        match through + self.at(hop.state) {
                            FAR.. => {}
                            next if next <= sum => stack.push((hop.state, through)),
                            next => heap.push((Reverse(next), through, hop.state)),
                        }
                    }
                }
            }
            let Some((Reverse(next), level, state)) = heap.pop() else { return Some(FAR) };
            sum = next;
            stack.extend((reached.get(state) == Some(level)).then_some((state, level)));
        }
    }

    /// After `search`: depth first in priority order, through the states that might be on a shortest path.
    /// The first to arrive is the one whose moves sort first.
    fn first_path(
        &self,
        (start, goal): (u32, u32),
        distance: Level,
        reached: &mut Scratch,
    ) -> Option<Vec<AnyStep>> {
        let mut steps = Vec::new();
        let mut stack = vec![(0, self.overlay.out(start))];
        let mut at = start;
        while self.overlay.numbering.goal_at(at) != goal {
            let (level, hops) = stack.last_mut()?;
            let level = *level;
            let might_serve = |state, through| {
                reached.get(state).is_none_or(|known| through <= known)
                    && through + self.at(state) <= distance
            };
            if let Some(hop) = hops.find(|hop| might_serve(hop.state, level + hop.cost)) {
                // Lowered, it is not entered again.
                reached.put(hop.state, level + hop.cost - 1);
                steps.push(AnyStep { index: hop.kind, hops: 1, to: hop.state });
                stack.push((level + hop.cost, self.overlay.out(hop.state)));
                at = hop.state;
            } else {
                stack.pop();
                steps.pop();
            }
        }
        Some(steps)
    }
}

impl Shortcut<'_> {
    /// A pair's level and, if they are wanted and no step is free, its steps. `None` leaves it to a plain search.
    pub fn detour(
        self,
        pair: (u32, u32),
        rests: &[Level],
        wants_steps: bool,
    ) -> Result<Option<(Level, Vec<AnyStep>)>> {
        if self.ports.exits() > MAX_EXITS {
            return Ok(None);
        }
        let goal = pair.1;
        let field = self.rules.has_site(goal).then(|| self.table.field(&[goal], true)).transpose()?;
        let mut ways = vec![(goal, field.as_ref(), 0)];
        for (exit, &rest) in rests.iter().enumerate().filter(|&(_, &rest)| rest < FAR) {
            ways.push((self.ports.label_of(exit), self.field_of(exit)?, rest));
        }
        let guide = Guide { overlay: self.overlay, ways };
        Ok(self.overlay.steps.with_scratch(|reached| match guide.search(pair, reached)? {
            level if level < FAR && wants_steps => Some((level, guide.first_path(pair, level, reached)?)),
            level => Some((level, Vec::new())),
        }))
    }
}
