//! A pattern has one id in its family, which lasts, and another in the patch, among those that are only passing.

use crate::fill::nodes::Patch;
use crate::tile::{Family, Generation, NONE};

#[derive(Debug, Default)]
pub(super) struct IdMap {
    /// The generations of the patch's ids and of the family's.
    generations: [Generation; 2],
    /// By the patch's ids, and by the family's. Each is `NONE` until it is asked for.
    kept_levels: Vec<u32>,
    kept_parents: Vec<u32>,
    lent_levels: Vec<u32>,
}

#[inline(always)]
fn slot(ids: &mut Vec<u32>, id: u32) -> &mut u32 {
    if ids.len() <= id as usize {
        ids.resize(id as usize + 256, NONE);
    }
    &mut ids[id as usize]
}

#[inline(always)]
fn known_or(ids: &mut Vec<u32>, id: u32, find: impl FnOnce() -> u32) -> u32 {
    let slot = slot(ids, id);
    if *slot == NONE {
        *slot = find();
    }
    *slot
}

impl IdMap {
    /// Comes after anything that may have renumbered either side.
    pub fn check(&mut self, patch: &Patch, family: &Family) {
        let generations = [patch.generation(), family.generation];
        if std::mem::replace(&mut self.generations, generations) != generations {
            self.kept_levels.clear();
            self.kept_parents.clear();
            self.lent_levels.clear();
        }
    }

    /// The patch's id for a pattern of the family.
    #[inline(always)]
    pub fn lend(&mut self, id: u32, family: &Family, patch: &mut Patch) -> u32 {
        known_or(&mut self.lent_levels, id, || {
            let lent = patch.adopt(family.levels().vectors(id));
            *slot(&mut self.kept_levels, lent) = id;
            lent
        })
    }

    /// The family's id for a pattern of the patch.
    #[inline(always)]
    pub fn keep(&mut self, id: u32, patch: &Patch, family: &mut Family) -> u32 {
        known_or(&mut self.kept_levels, id, || {
            let kept = family.add_levels(patch.levels().vectors(id));
            *slot(&mut self.lent_levels, kept) = id;
            kept
        })
    }

    #[inline(always)]
    pub fn keep_parents(&mut self, id: u32, patch: &Patch, family: &mut Family) -> u32 {
        known_or(&mut self.kept_parents, id, || family.parents.intern(patch.parents().vectors(id)))
    }
}
