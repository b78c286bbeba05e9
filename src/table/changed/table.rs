//! Making a changed table, and choosing how it answers.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::changes::Changes;
use super::overlay::Overlay;
use super::ports::{Ports, Shortcut};
use super::steps::FAR;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::Level;
use crate::rules::{AnyRules, Edits};
use crate::space::AnyStep;
use crate::table::any::{Sealed, kept};
use crate::table::{Answerer, AnyRoute, AnySearch};

/// Where more than one site in so many has changed, comparing their steps takes longer than it can save.
const SITES_FOR_A_CHANGE: usize = 16;

/// However small the board, so few changes are compared.
const FEW_CHANGES: usize = 64;

/// A table with some squares or edges changed. It answers exactly as a table built for the changed rules would, paths
/// included, and has all the questions of a [`dyn Answerer`](Answerer).
///
/// It is immutable, can be shared by threads, and leaves the table alone. A start or a goal that a change closed has
/// no path, and is no error.
///
/// ```
/// use std::sync::Arc;
/// use tablewalk::{Board, Builder, Changed, Changes, Piece, Rules};
///
/// let table = Builder::new().to_any_table(&Rules::new(Board::open(3, 3)?, Piece::named("grid4")?).into())?;
/// let today = Changed::new(Arc::new(table), Changes::new().close((0, 1)).close((1, 1)))?;
/// let [start, goal] = [today.find("0,0")?, today.find("0,2")?];
/// assert_eq!(today.distance(start, goal)?, Some(6.into()));
/// assert_eq!(today.changed(Changes::new().open((1, 1)))?.distance(start, goal)?, Some(4.into()));
/// let whole = Builder::new().to_any_table(&*today.rules()?)?;
/// assert_eq!(whole.route(start, goal)?, today.route(start, goal)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub struct Changed {
    /// A table or a search, and its rules.
    pub(super) base: Arc<dyn Answerer>,
    pub(super) base_rules: Arc<AnyRules>,
    pub(super) edits: Edits,
    pub(super) rules: AnyRules,
    pub(super) overlay: Option<Overlay>,
    ports: Option<Ports>,
    search: OnceLock<AnySearch>,
}

impl Changed {
    /// Changes a table, a search, or a changed table. Fails for a change off the board, or a negative cycle.
    ///
    /// The first change of a table reads its rules and lists its steps, which the table keeps.
    pub fn new(base: Arc<dyn Answerer>, changes: &Changes) -> Result<Self> {
        if let Some(earlier) = base.as_changed() {
            return earlier.changed(changes);
        }
        let rules = match base.as_table() {
            Some(table) => table.shared_rules()?.clone(),
            None => Arc::new(base.rules()?.into_owned()),
        };
        Self::of(base, rules, Edits::default(), changes)
    }

    /// The same table with these changes too.
    pub fn changed(&self, changes: &Changes) -> Result<Self> {
        Self::of(self.base.clone(), self.base_rules.clone(), self.edits.clone(), changes)
    }

    fn of(
        base: Arc<dyn Answerer>,
        base_rules: Arc<AnyRules>,
        mut edits: Edits,
        changes: &Changes,
    ) -> Result<Self> {
        changes.add_to(&mut edits, &*base, &base_rules)?;
        let rules = base_rules.edited(&edits)?;
        let count = edits.sites.len() + edits.edges.len();
        let are_few = |sites: u32| count <= FEW_CHANGES.max(sites as usize / SITES_FOR_A_CHANGE);
        let table = base.as_table().filter(|table| are_few(table.file.contents.sites));
        let steps = table.map(|table| table.steps()).transpose()?.flatten();
        let overlay = steps.and_then(|steps| Overlay::new(steps.clone(), &rules, &edits));
        let ports = overlay.as_ref().and_then(Ports::new);
        let changed = Self { base, base_rules, edits, rules, overlay, ports, search: OnceLock::new() };
        // Only with no overlay can the rules have a negative cycle, or overflow.
        if changed.overlay.is_none() {
            changed.search()?;
        }
        Ok(changed)
    }

    /// The cost of the shortest path, or `None` if there is none.
    pub fn distance(&self, from: u32, to: u32) -> Result<Option<Cost>> {
        Ok(self.answer(from, to, false)?.map(|route| route.distance))
    }

    pub(in crate::table) fn closes(&self, label: u32) -> bool {
        self.edits.closes(label)
    }

    /// Whether so many questions about one goal, or from one start, are faster one at a time than all at once.
    pub(in crate::table) fn prefers_single_questions(&self, count: usize) -> bool {
        self.shortcut().is_some_and(|shortcut| match shortcut.is_exact() {
            true => count * (1 + shortcut.ports.exits()) <= 4 * self.base.numbering().states() as usize,
            false => count <= 2,
        })
    }

    fn shortcut(&self) -> Option<Shortcut<'_>> {
        let (table, overlay, ports) = (self.base.as_table()?, self.overlay.as_ref()?, self.ports.as_ref()?);
        Some(Shortcut { table, rules: &self.base_rules, overlay, ports })
    }

    /// Its steps may be missing unless they are wanted.
    pub(super) fn answer(&self, from: u32, to: u32, wants_steps: bool) -> Result<Option<AnyRoute>> {
        let numbering = self.base.numbering();
        let label = numbering.goal_at(from);
        if !(self.is_usable(label)? & self.is_usable(to)?) {
            return Ok(None);
        }
        let Some(shortcut) =
            self.shortcut().filter(|shortcut| !(wants_steps && shortcut.overlay.has_free_steps))
        else {
            return self.search()?.route(from, to);
        };
        let mut best = (FAR, from, Vec::new());
        for start in numbering.poses_of(from).map(|pose| numbering.state(label, pose)) {
            let Some((level, steps)) = shortcut.answer((start, to), wants_steps)? else {
                return self.search()?.route(from, to);
            };
            if level < best.0 {
                best = (level, start, steps);
            }
        }
        let (level, start, steps) = best;
        let distance = (level < FAR)
            .then(|| shortcut.overlay.unit.times(level).ok_or(Error::CostOverflow))
            .transpose()?;
        Ok(distance.map(|distance| AnyRoute { start, distance, steps }))
    }

    /// Whether a path can start or end at a label. It fails for a wall that no change closed.
    #[inline]
    pub(super) fn is_usable(&self, label: u32) -> Result<bool> {
        let numbering = self.base.numbering();
        match label < numbering.goals() && self.rules.has_site(label) {
            true => Ok(numbering.size().is_some() || !self.edits.closes(label)),
            false if self.edits.closes(label) => Ok(false),
            false => Err(numbering.no_site(label)),
        }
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

impl Sealed for Changed {
    fn search(&self) -> Result<&AnySearch> {
        kept(&self.search, || AnySearch::new(self.rules.clone()))
    }

    fn as_changed(&self) -> Option<&Changed> {
        Some(self)
    }
}

impl Deref for Changed {
    type Target = dyn Answerer;

    fn deref(&self) -> &Self::Target {
        self
    }
}

impl fmt::Debug for Changed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Changed({}, {} changes)", self.rules, self.edits.sites.len() + self.edits.edges.len())
    }
}
