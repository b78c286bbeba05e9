//! Mending a table's field, after Ramalingam and Reps: only the states whose levels change are worked out again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ports::as_level;
use crate::format::FieldLevels;
use crate::graph::{Level, UNREACHABLE};
use crate::search::local::{FAR, Overlay, Scratch};

struct Mender<'a> {
    overlay: &'a Overlay,
    stored: &'a FieldLevels,
    mended: &'a mut Scratch,
    heap: BinaryHeap<Reverse<(Level, u32)>>,
}

/// The levels towards some open goals, given the table's towards those of them that it has. No step may be free.
pub(super) fn mend(overlay: &Overlay, stored: FieldLevels, new_goals: &[u32]) -> FieldLevels {
    let mended = &mut *overlay.steps.lend();
    let mut mender = Mender { overlay, stored: &stored, mended, heap: BinaryHeap::new() };
    mender.drop_unsupported();
    mender.settle(new_goals);
    let level = |state| mended.get(state).filter(|&level| level < FAR).unwrap_or(UNREACHABLE);
    stored.mended(
        overlay.factor,
        overlay.numbering.states(),
        mended.set.iter().map(|&state| (state, level(state))),
    )
}

impl Mender<'_> {
    #[inline(always)]
    fn stored(&self, state: u32) -> Level {
        self.stored.level(state).map_or(FAR, |units| as_level(self.overlay, units))
    }

    #[inline(always)]
    fn level(&self, state: u32) -> Level {
        self.mended.get(state).unwrap_or_else(|| self.stored(state))
    }

    /// Takes its level from each state that no longer has a step to bear it out.
    fn drop_unsupported(&mut self) {
        let overlay = self.overlay;
        let mut doubtful =
            Vec::from_iter(overlay.differences().losers.iter().map(|&state| (state, self.stored(state))));
        let mut next = 0;
        while let Some(&(state, level)) = doubtful.get(next) {
            next += 1;
            if !(1..FAR).contains(&level)
                || self.mended.get(state).is_some()
                || self.is_supported(state, level)
            {
                continue;
            }
            self.mended.put(state, FAR);
            for hop in overlay.entering(state).iter() {
                if self.mended.get(hop.state).is_none()
                    && let theirs = self.stored(hop.state)
                    && theirs >= level + hop.cost
                {
                    doubtful.push((hop.state, theirs));
                }
            }
        }
    }

    #[inline(always)]
    fn is_supported(&self, state: u32, level: Level) -> bool {
        for hop in self.overlay.out(state).iter() {
            if hop.cost + self.level(hop.state) <= level {
                return true;
            }
        }
        false
    }

    /// Dijkstra's algorithm, from wherever a state can now do better than its level.
    fn settle(&mut self, new_goals: &[u32]) {
        let overlay = self.overlay;
        let (numbering, added) = (overlay.numbering, &overlay.differences().added);
        // States were dropped outwards, so most find their level here, from one that has just found its own.
        let mut waiting = Vec::new();
        for index in 0..self.mended.set.len() {
            let (state, mut least) = (self.mended.set[index], FAR);
            for hop in overlay.out(state).iter() {
                match self.mended.get(hop.state) {
                    Some(FAR) => waiting.push((state, hop)),
                    theirs => least = least.min(hop.cost + theirs.unwrap_or_else(|| self.stored(hop.state))),
                }
            }
            self.mended.put(state, least);
            // Only by an added step can it be nearer than it was, and so help a state that kept its level.
            if !added.is_empty() && least < self.stored(state) {
                self.heap.push(Reverse((least, state)));
            }
        }
        waiting
            .iter()
            .chain(added)
            .for_each(|&(from, hop)| self.offer(from, hop.cost + self.level(hop.state)));
        for &goal in new_goals {
            (0..numbering.headings()).for_each(|pose| self.offer(numbering.state(goal, pose), 0));
        }
        while let Some(Reverse((level, state))) = self.heap.pop() {
            if level == self.level(state) {
                overlay.entering(state).iter().for_each(|hop| self.offer(hop.state, level + hop.cost));
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, state: u32, level: Level) {
        if level < self.level(state) {
            self.mended.put(state, level);
            self.heap.push(Reverse((level, state)));
        }
    }
}
