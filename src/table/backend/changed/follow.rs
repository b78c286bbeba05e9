//! Piecing a path together from stored ones, for as long as it keeps to its estimate.
//!
//! From a state whose steps are the table's, the answer goes on as the stored path to the goal or to an exit does:
//! of those that tie, the one whose moves sort first. Only where the steps differ is a choice made afresh.

use super::ports::Shortcut;
use crate::error::Result;
use crate::format::Damage;
use crate::graph::Level;
use crate::search::local::FAR;
use crate::space::AnyStep;

impl Shortcut<'_> {
    /// The answer's steps from a state whose estimate is `level`; `None` if they stray from it. No step may be free.
    pub fn follow(
        self,
        (mut at, goal): (u32, u32),
        mut level: Level,
        rests: &[Level],
    ) -> Result<Option<Vec<AnyStep>>> {
        let overlay = self.network.overlay;
        let (mut steps, mut ties, mut other) = (Vec::with_capacity(256), Vec::new(), Vec::new());
        while overlay.numbering.goal_at(at) != goal {
            if steps.len() > overlay.numbering.states() as usize || at >= overlay.numbering.states() {
                return Err(Damage::Walk.into());
            }
            if overlay.differences().has(at) {
                let mut hops = overlay.out(at).iter();
                let hop = loop {
                    let Some(hop) = hops.next() else { return Ok(None) };
                    if hop.cost + self.estimate((hop.state, goal), (0, rests), |_, _| {})? == level {
                        break hop;
                    }
                };
                steps.push(hop.into());
                (at, level) = (hop.state, level - hop.cost);
                continue;
            }
            ties.clear();
            self.estimate((at, goal), (0, rests), |label, found| {
                ties.extend((found == level).then_some(label))
            })?;
            let (first, others) = ties.split_first().ok_or(Damage::Walk)?;
            let start = steps.len();
            self.walk_to_a_change(at, *first, &mut steps)?;
            for &label in others {
                other.clear();
                self.walk_to_a_change(at, label, &mut other)?;
                if other.iter().map(|step| step.index).lt(steps[start..].iter().map(|step| step.index)) {
                    steps.truncate(start);
                    steps.append(&mut other);
                }
            }
            at = steps[start..]
                .last()
                .map(|step| step.to)
                .filter(|&to| to < overlay.numbering.states())
                .ok_or(Damage::Walk)?;
            level = self.estimate((at, goal), (0, rests), |_, _| {})?;
        }
        Ok((level < FAR).then_some(steps))
    }

    /// Adds the stored path to a label, as far as the first state whose steps are not the table's.
    fn walk_to_a_change(self, from: u32, to: u32, steps: &mut Vec<AnyStep>) -> Result<()> {
        let (.., mut trail) = self.table.trail(from, to)?.ok_or(Damage::Walk)?;
        let differences = self.network.overlay.differences();
        trail.run(
            #[inline(always)]
            |step| {
                steps.push(step);
                !differences.has(step.to)
            },
        )?;
        Ok(())
    }
}
