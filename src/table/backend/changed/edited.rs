//! A changed table, and choosing how it answers. What the table cannot speed up is left to a search of the changed rules.

use std::sync::{Arc, OnceLock};

use super::overlay::Overlay;
use super::ports::{Ports, Shortcut};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::FieldLevels;
use crate::graph::{Level, UNREACHABLE};
use crate::memory::cached;
use crate::rules::{AnyRules, Edits};
use crate::space::{AnyStep, Numbering, Outline};
use crate::table::backend::searched::Searched;
use crate::table::backend::steps::FAR;
use crate::table::backend::stored::Stored;

/// Where more than one site in so many has changed, comparing their steps takes longer than it can save.
const SITES_FOR_A_CHANGE: usize = 16;

/// However small the board, so few changes are compared.
const FEW_CHANGES: usize = 64;

/// The state that a start stands for, its distance, and its moves.
type Answer = (u32, Option<Cost>, Vec<AnyStep>);

pub(in crate::table) struct Edited {
    /// `None` if it changes a search.
    pub base: Option<Arc<Stored>>,
    pub base_rules: Arc<AnyRules>,
    pub edits: Edits,
    pub rules: Arc<AnyRules>,
    pub outline: Outline,
    pub numbering: Numbering,
    overlay: Option<Overlay>,
    ports: Option<Ports>,
    search: OnceLock<Searched>,
}

impl Edited {
    pub fn new(base: Option<Arc<Stored>>, base_rules: Arc<AnyRules>, edits: Edits) -> Result<Self> {
        let rules = Arc::new(base_rules.edited(&edits)?);
        let count = edits.sites.len() + edits.edges.len();
        let are_few = |sites: u32| count <= FEW_CHANGES.max(sites as usize / SITES_FOR_A_CHANGE);
        let table = base.as_ref().filter(|table| are_few(table.file.contents.sites));
        let steps = table.map(|table| table.steps()).transpose()?.flatten();
        let overlay = steps.and_then(|steps| Overlay::new(steps.clone(), &rules, &edits));
        let ports = overlay.as_ref().and_then(Ports::new);
        let (outline, numbering, search) = (rules.outline(), rules.numbering(), OnceLock::new());
        let edited = Self { base, base_rules, edits, rules, outline, numbering, overlay, ports, search };
        // Only with no overlay can the rules have a negative cycle, or overflow.
        if edited.overlay.is_none() {
            edited.search()?;
        }
        Ok(edited)
    }

    pub fn search(&self) -> Result<&Searched> {
        cached(&self.search, || Searched::new(self.rules.clone()))
    }

    #[inline]
    pub fn is_usable(&self, label: u32) -> Result<bool> {
        match label < self.numbering.goals() && self.rules.has_site(label) {
            true => Ok(self.numbering.size().is_some() || !self.edits.closes(label)),
            false if self.edits.closes(label) => Ok(false),
            false => Err(self.numbering.no_site(label)),
        }
    }

    pub fn prefers_single_questions(&self, count: usize) -> bool {
        self.shortcut().is_some_and(|shortcut| match shortcut.is_exact() {
            true => count.saturating_mul(1 + shortcut.ports.exits()) <= 4 * self.numbering.states() as usize,
            false => count <= 2,
        })
    }

    /// The changed steps, if the table's fields can be mended by them.
    pub(in crate::table::backend) fn mendable(&self) -> Option<&Overlay> {
        self.overlay.as_ref().filter(|overlay| !overlay.has_free_steps)
    }

    /// The levels towards the nearest of some usable goals, and their unit.
    pub fn field(&self, goals: &[u32]) -> Result<(FieldLevels, Cost)> {
        let no_paths = || FieldLevels::of_levels(vec![UNREACHABLE; self.numbering.states() as usize]);
        let (overlay, table) = match self.mendable().zip(self.base.as_ref()) {
            _ if goals.is_empty() => return Ok((no_paths(), Cost::ONE)),
            None => return self.search()?.field(goals),
            Some(both) => both,
        };
        let (old, new): (Vec<u32>, Vec<u32>) =
            goals.iter().partition(|&&goal| self.base_rules.has_site(goal));
        // A mended field is read through a call, so folding would gain it little.
        let stored = if old.is_empty() { no_paths() } else { table.field(&old, false)? };
        Ok((overlay.mend(stored, &new), overlay.unit))
    }

    fn shortcut(&self) -> Option<Shortcut<'_>> {
        let (table, overlay, ports) = (self.base.as_ref()?, self.overlay.as_ref()?, self.ports.as_ref()?);
        Some(Shortcut { table, rules: &self.base_rules, overlay, ports })
    }

    /// For two usable ends. The moves may be missing unless they are wanted. `None` leaves it to a plain search.
    pub fn answer(&self, from: u32, to: u32, wants_steps: bool) -> Result<Option<Answer>> {
        let Some(shortcut) =
            self.shortcut().filter(|shortcut| !(wants_steps && shortcut.overlay.has_free_steps))
        else {
            return Ok(None);
        };
        let mut best = (Level::MAX, from, Vec::new());
        for start in self.numbering.states_at(from) {
            let Some((level, steps)) = shortcut.answer((start, to), wants_steps)? else { return Ok(None) };
            if level.min(FAR) < best.0 {
                best = (level.min(FAR), start, steps);
            }
        }
        let (level, start, steps) = best;
        let distance = (level < FAR).then(|| shortcut.overlay.unit.times(level).ok_or(Error::CostOverflow));
        Ok(Some((start, distance.transpose()?, steps)))
    }
}

impl Shortcut<'_> {
    /// A pair's level, and its steps if they are wanted. `None` leaves it to a plain search.
    fn answer(self, pair: (u32, u32), wants_steps: bool) -> Result<Option<(Level, Vec<AnyStep>)>> {
        let is_enough = self.is_exact() && !wants_steps;
        let exits = if is_enough { self.exits_from(pair.0) } else { 0..self.ports.exits() };
        let rests = self.rests(pair.1, exits.clone())?;
        let level = self.estimate(pair, (exits.start, &rests), |_, _| {})?;
        if is_enough || level >= FAR {
            return Ok(Some((level, Vec::new())));
        }
        match self.overlay.has_free_steps {
            false if let Some(steps) = self.follow(pair, level, &rests)? => Ok(Some((level, steps))),
            _ => self.detour(pair, &rests, wants_steps),
        }
    }
}
