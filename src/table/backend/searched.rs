//! Some rules, changed or not, ready to be searched. It works out only what its questions touch.

use std::sync::{Arc, OnceLock};

use super::textbook::Textbook;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Level, Scale, UNREACHABLE};
use crate::limits::MAX_LEVEL;
use crate::memory::cached;
use crate::rules::{AnyRules, Edits};
use crate::search::local::{BACKWARD, FORWARD, Network, Overlay, Spread, Steps};
use crate::space::{AnyStep, Numbering};

/// Where more than one site in so many has changed, new rules are quicker than an overlay.
const SITES_FOR_A_CHANGE: usize = 16;
/// However small the board, so few changes get an overlay.
const FEW_CHANGES: usize = 64;

pub(crate) struct Searched {
    /// Of the rules before any change.
    pub steps: Arc<Steps>,
    pub edits: Arc<Edits>,
    pub numbering: Numbering,
    /// The search before any change, unless this is it.
    unchanged: Option<Arc<Self>>,
    /// The changes, laid over `steps`.
    pub overlay: Option<Overlay>,
    whole: OnceLock<Box<Self>>,
    textbook: OnceLock<Textbook>,
    /// A search of the map, where the board was made in cells.
    of_the_map: OnceLock<Arc<Self>>,
    /// Whether some cycle costs nothing.
    has_free_cycle: OnceLock<bool>,
}

impl Searched {
    /// Fails if the costs allow a negative cycle or could overflow.
    pub fn new(rules: Arc<AnyRules>) -> Result<Self> {
        let search = Self::with(Steps::new(rules)?.into(), Edits::default(), None);
        // Only the whole graph can tell of costs that are negative, or near the limit. A free cycle multiplies each level.
        let is_surely_sound = search.overlay.as_ref().is_some_and(|overlay| {
            let ties = if overlay.least_cost == 0 { Level::from(search.numbering.states()) + 1 } else { 1 };
            overlay.least_cost >= 0 && (overlay.longest + 1).saturating_mul(ties) < MAX_LEVEL
        });
        if !is_surely_sound {
            search.textbook()?;
        }
        Ok(search)
    }

    /// The unchanged rules, with these changes in place of any earlier ones. It fails as [`new`](Self::new) does.
    pub fn changed(self: &Arc<Self>, edits: Edits) -> Result<Arc<Self>> {
        let unchanged = self.unchanged.as_ref().unwrap_or(self).clone();
        if edits.is_empty() {
            return Ok(unchanged);
        }
        let search = Self::with(self.steps.clone(), edits, Some(unchanged));
        if search.overlay.as_ref().is_none_or(|overlay| overlay.least_cost < 0) {
            search.whole()?;
        }
        Ok(search.into())
    }

    fn with(steps: Arc<Steps>, edits: Edits, unchanged: Option<Arc<Self>>) -> Self {
        let (numbering, edits) = (steps.numbering, Arc::new(edits));
        let are_few = edits.len() <= FEW_CHANGES.max(numbering.goals() as usize / SITES_FOR_A_CHANGE);
        let overlay = are_few.then(|| Overlay::new(steps.clone(), edits.clone())).flatten();
        let (whole, textbook, of_the_map, has_free_cycle) = Default::default();
        Self { steps, edits, numbering, unchanged, overlay, whole, textbook, of_the_map, has_free_cycle }
    }

    /// A search of rules that have the changes in them. The first call takes a pass over the board or the graph.
    pub fn whole(&self) -> Result<&Self> {
        if self.unchanged.is_none() {
            return Ok(self);
        }
        Ok(cached(&self.whole, || Self::new(self.steps.rules.edited(&self.edits)?.into()).map(Box::new))?)
    }

    /// It is made once, for all changes.
    pub fn of_the_map(&self, rules: impl FnOnce() -> AnyRules) -> Result<Arc<Self>> {
        cached(&self.unchanged.as_deref().unwrap_or(self).of_the_map, || {
            Self::new(rules().into()).map(Arc::new)
        })
        .cloned()
    }

    pub fn textbook(&self) -> Result<&Textbook> {
        let whole = self.whole()?;
        cached(&whole.textbook, || Textbook::new(&whole.steps.rules))
    }

    /// Its steps, if they can be listed.
    pub fn listed(&self) -> Result<Option<&Overlay>> {
        Ok(if self.overlay.is_some() { self } else { self.whole()? }.overlay.as_ref())
    }

    /// Its steps for a search of distances. `None` leaves it to the textbook.
    pub fn network(&self) -> Result<Option<Network<'_>>> {
        Ok(self.listed()?.and_then(Network::new))
    }

    /// Its steps for a search whose levels must tell each move.
    pub fn network_for_moves(&self) -> Result<Option<Network<'_>>> {
        Ok(match self.network()? {
            Some(network) if network.overlay.least_cost == 0 && self.has_free_cycle()? => {
                network.breaking_ties()
            }
            network => network,
        })
    }

    fn has_free_cycle(&self) -> Result<bool> {
        let find = || match (&self.unchanged, &self.overlay) {
            (Some(unchanged), Some(overlay)) if !overlay.may_alter_free_cycles() => {
                unchanged.has_free_cycle()
            }
            _ => Ok(self.textbook()?.graph().scale.tie_scale > 1),
        };
        cached(&self.has_free_cycle, find).copied()
    }

    /// Whether a label below the count of goals is a node's, or an open square's.
    #[inline]
    pub fn has_site(&self, label: u32) -> bool {
        let edited = self.edits.sites.get(&label).filter(|_| self.numbering.size().is_some());
        edited.map_or_else(|| self.steps.rules.has_site(label), Option::is_some)
    }

    /// Whether a path can start or end at a label. It fails for a wall that no change closed.
    #[inline]
    pub fn is_usable(&self, label: u32) -> Result<bool> {
        match self.edits.sites.get(&label) {
            Some(ground) => Ok(ground.is_some()),
            None if label < self.numbering.goals() && self.steps.rules.has_site(label) => Ok(true),
            None => Err(self.numbering.no_site(label).for_size(self.steps.rules.origin().is_some())),
        }
    }

    /// Each legal move from a usable state, with its cost, in priority order.
    pub fn moves_from(&self, state: u32) -> Result<Vec<(AnyStep, Cost)>> {
        let Some(overlay) = self.listed()? else { return self.textbook()?.moves_from(state) };
        let hops = overlay.out(state).iter();
        hops.map(|hop| Ok((hop.into(), overlay.unit.times(hop.cost).ok_or(Error::CostOverflow)?))).collect()
    }

    /// The level of each state towards a usable goal.
    pub fn levels_to(&self, goal: u32) -> Result<(Vec<Level>, Scale)> {
        let Some(network) = self.network()? else {
            return self
                .textbook()
                .and_then(|textbook| Ok((textbook.levels_to(goal)?, textbook.graph().scale)));
        };
        Ok((
            Spread::<BACKWARD>::of(network, goal).up_to(UNREACHABLE).levels.levels().collect(),
            network.scale,
        ))
    }

    /// The level from a usable start to each goal.
    pub fn levels_from(&self, start: u32) -> Result<(Vec<Level>, Scale)> {
        let Some(network) = self.network()? else {
            return self.textbook().and_then(|textbook| {
                Ok((textbook.levels_from(start, UNREACHABLE)?, textbook.graph().scale))
            });
        };
        let spread = Spread::<FORWARD>::of(network, start).up_to(UNREACHABLE);
        let least = |goal| {
            self.numbering.states_of(goal).map(|state| spread.levels.at(state)).fold(UNREACHABLE, Level::min)
        };
        Ok(((0..self.numbering.goals()).map(least).collect(), network.scale))
    }

    /// At least the goals whose levels from a usable start are within the `bound` for their scale. Some may repeat.
    pub fn levels_within(
        &self,
        start: u32,
        bound: impl Fn(Scale) -> Level,
    ) -> Result<(Vec<(u32, Level)>, Scale)> {
        let Some(network) = self.network()? else {
            let textbook = self.textbook()?;
            let (scale, limit) = (textbook.graph().scale, bound(textbook.graph().scale));
            return Ok((
                (0..).zip(textbook.levels_from(start, limit)?).filter(|&(_, level)| level <= limit).collect(),
                scale,
            ));
        };
        let limit = bound(network.scale);
        let levels = Spread::<FORWARD>::of(network, start).up_to(limit).levels;
        let reached = levels.set.iter().map(|&state| (self.numbering.goal_at(state), levels.at(state)));
        Ok((reached.filter(|&(_, level)| level <= limit).collect(), network.scale))
    }
}
