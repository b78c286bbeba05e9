//! Estimates: levels as if steps had only been added.
//!
//! A table knows distances to squares, and not to poses. So an exit is a square, and any pose there may take its
//! added steps. That is why an estimate for a piece with headings can be too low.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::error::Result;
use crate::format::FieldLevels;
use crate::graph::Level;
use crate::memory::cached;
use crate::search::local::{FAR, MAX_SUM, Network, Overlay};
use crate::table::backend::stored::Stored;

/// With more exits or entries than this, a plain search is about as fast.
const MAX_PORTS: usize = 1024;
/// To guide a search, each exit's field is read for each state, and kept.
const MAX_GUIDING_EXITS: usize = 128;

/// A table, and the changes that it is to answer with.
#[derive(Clone, Copy)]
pub(super) struct Shortcut<'a> {
    pub table: &'a Stored,
    pub network: Network<'a>,
    pub ports: &'a Ports,
}

/// A count of the table's units as a level. What only a forged table could hold is no path.
#[inline(always)]
pub(super) fn as_level(overlay: &Overlay, units: Level) -> Level {
    units.checked_mul(overlay.factor).filter(|level| (0..MAX_SUM).contains(level)).unwrap_or(FAR)
}

/// The ends of the added steps. All that needs the table is worked out on first use.
pub(super) struct Ports {
    /// Whether an estimate is the level itself; and if not, whether estimates are to guide a search.
    pub are_exact: bool,
    pub guide: bool,
    /// About how many states a search reaches in the time that they all take to prepare, and then in that of one estimate.
    pub preparing: usize,
    pub asking: usize,
    /// For each label, the lowest in its component. It is empty if there are no ports.
    components: Arc<[u32]>,
    /// Labels and states, each after its component, and sorted.
    exits: Vec<(u32, u32)>,
    entries: Vec<(u32, u32)>,
    /// For each entry, the added steps into it: each one's exit and cost.
    added: Vec<Vec<(usize, Level)>>,
    /// For each exit, the level to it from each entry of its component.
    crossings: Vec<OnceLock<Vec<Level>>>,
    /// For each entry, the level to it from each exit, by a path that starts and ends with an added step.
    columns: Vec<OnceLock<Vec<Level>>>,
    /// For each exit.
    fields: Vec<OnceLock<FieldLevels>>,
}

fn run_of(ports: &[(u32, u32)], component: u32) -> Range<usize> {
    ports.partition_point(|&(other, _)| other < component)
        ..ports.partition_point(|&(other, _)| other <= component)
}

impl Ports {
    /// `None` if there are too many.
    pub fn new(overlay: &Overlay, table: &Stored) -> Result<Option<Self>> {
        let (steps, losers) = (&overlay.differences().added, &overlay.differences().losers);
        let components = if steps.is_empty() { Arc::default() } else { overlay.steps.components()?.clone() };
        let label = |state| overlay.numbering.goal_at(state);
        let component = |state| components[label(state) as usize];
        let ends = steps
            .iter()
            .map(|&(from, hop)| ((component(from), label(from)), (component(hop.state), hop.state)));
        let (mut exits, mut entries): (Vec<_>, Vec<_>) = ends.clone().unzip();
        for ports in [&mut exits, &mut entries] {
            ports.sort_unstable();
            ports.dedup();
        }
        if exits.len().max(entries.len()) > MAX_PORTS {
            return Ok(None);
        }
        let mut added = vec![Vec::new(); entries.len()];
        for ((exit, entry), (_, hop)) in ends.zip(steps) {
            let place = |ports: &[(u32, u32)], port| ports.partition_point(|&other| other < port);
            added[place(&entries, entry)].push((place(&exits, exit), hop.cost));
        }

        let are_exact = losers.is_empty() && (steps.is_empty() || overlay.numbering.headings() == 1);
        // A compact table's field takes about as long as a plain A*, and its distances are slower too.
        let (is_compact, states) = (table.file.hubs().is_some(), overlay.numbering.states() as usize);
        let (guide, lookup) =
            (!are_exact && !is_compact && exits.len() <= MAX_GUIDING_EXITS, if is_compact { 8 } else { 2 });
        let in_component = |&(component, _): &(u32, u32)| run_of(&entries, component).len();
        let (pairs, most_entries) = (
            exits.iter().map(in_component).sum::<usize>(),
            entries.iter().map(in_component).max().unwrap_or(0),
        );
        let preparing = lookup * pairs
            + entries.len() * (pairs / 32 + exits.len())
            + usize::from(guide) * exits.len() * states / 32;
        let asking = most_entries * (2 * lookup + exits.len() / 64);

        let (crossings, fields) = exits.iter().map(|_| Default::default()).unzip();
        let columns = vec![OnceLock::new(); entries.len()];
        Ok(Some(Self {
            are_exact,
            guide,
            preparing,
            asking,
            components,
            exits,
            entries,
            added,
            crossings,
            columns,
            fields,
        }))
    }

    pub fn exits(&self) -> usize {
        self.exits.len()
    }

    pub fn label_of(&self, exit: usize) -> u32 {
        self.exits[exit].1
    }
}

impl<'a> Shortcut<'a> {
    #[inline(always)]
    fn component(self, label: u32) -> u32 {
        self.ports.components.get(label as usize).copied().unwrap_or(0)
    }

    /// The exits that a state might reach by the table's steps.
    #[inline]
    pub fn exits_from(self, state: u32) -> Range<usize> {
        run_of(&self.ports.exits, self.component(self.network.numbering.goal_at(state)))
    }

    /// The level from a state to a label by the table's steps alone.
    #[inline]
    pub fn stored(self, state: u32, to: u32) -> Result<Level> {
        let (overlay, from) = (self.network.overlay, self.network.numbering.goal_at(state));
        let rules = &overlay.steps.rules;
        Ok(match from == to {
            true => 0,
            false
                if self.component(from) != self.component(to)
                    || !rules.has_site(from)
                    || !rules.has_site(to) =>
            {
                FAR
            }
            false => match self.table.level(state, to)?.1 {
                Level::MAX => FAR,
                level => as_level(overlay, self.table.scale().units(level)),
            },
        })
    }

    /// The table's field of an exit, unless that is a wall there.
    pub fn field_of(self, exit: usize) -> Result<Option<&'a FieldLevels>> {
        let label = self.ports.label_of(exit);
        self.network
            .overlay
            .steps
            .rules
            .has_site(label)
            .then(|| cached(&self.ports.fields[exit], || self.table.field(&[label], true)))
            .transpose()
    }

    /// For each of these exits, the estimate to `goal` by a path that starts with an added step.
    pub fn rests(self, goal: u32, exits: Range<usize>) -> Result<Vec<Level>> {
        let mut rests = vec![FAR; exits.len()];
        let entries = run_of(&self.ports.entries, self.component(goal));
        for entry in entries.take_while(|_| !exits.is_empty()) {
            let last = self.stored(self.ports.entries[entry].1, goal)?;
            let column = cached(&self.ports.columns[entry], || self.column(entry))?;
            rests
                .iter_mut()
                .zip(&column[exits.clone()])
                .for_each(|(rest, &level)| *rest = (level + last).min(*rest));
        }
        Ok(rests)
    }

    /// The estimate from a state, given the rests of all the exits from `first` on that it might reach.
    /// `tie` is told of each label that the state might head for, with its estimate that way.
    #[inline]
    pub fn estimate(
        self,
        (state, goal): (u32, u32),
        (first, rests): (usize, &[Level]),
        mut tie: impl FnMut(u32, Level),
    ) -> Result<Level> {
        let mut least = self.stored(state, goal)?;
        tie(goal, least);
        for exit in self.exits_from(state) {
            let (label, rest) = (self.ports.label_of(exit), rests[exit - first]);
            if rest <= least && rest < FAR {
                let level = self.stored(state, label)? + rest;
                tie(label, level);
                least = least.min(level);
            }
        }
        Ok(least)
    }

    /// Dijkstra's algorithm on the exits, backwards from an entry.
    fn column(self, entry: usize) -> Result<Vec<Level>> {
        let Ports { exits, entries, added, crossings, .. } = self.ports;
        let mut levels = vec![FAR; exits.len()];
        let mut heap = BinaryHeap::new();
        let enter = |entry: usize, rest: Level, levels: &mut [Level], heap: &mut BinaryHeap<_>| {
            for &(exit, cost) in &added[entry] {
                if cost + rest < levels[exit] {
                    levels[exit] = cost + rest;
                    heap.push(Reverse((cost + rest, exit)));
                }
            }
        };
        enter(entry, 0, &mut levels, &mut heap);
        while let Some(Reverse((level, exit))) = heap.pop() {
            if level == levels[exit] {
                let (component, label) = exits[exit];
                let before = run_of(entries, component);
                let cross =
                    || entries[before.clone()].iter().map(|&(_, state)| self.stored(state, label)).collect();
                for (entry, &crossing) in before.clone().zip(cached(&crossings[exit], cross)?) {
                    enter(entry, crossing + level, &mut levels, &mut heap);
                }
            }
        }
        Ok(levels)
    }
}
