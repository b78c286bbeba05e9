//! The steps of some rules by states, in both directions. Each is worked out once, for all searches and all changes.

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::bound::Offset;
use super::pages::{List, Pages};
use super::scratch::{Lent, ScratchPool};
use crate::error::Result;
use crate::graph::{Level, components};
use crate::memory::cached;
use crate::rules::{AnyRules, Edits};
use crate::space::{Hop, Numbering, Outline, Prices, Stepper};

#[derive(Debug)]
pub(crate) struct Steps {
    pub rules: Arc<AnyRules>,
    pub outline: Outline,
    pub numbering: Numbering,
    pub prices: Prices,
    pub(super) stepper: Stepper,
    out: Pages,
    entering: Pages,
    /// Where the edges into each label start; and for each edge, the label that it leaves and its place among that one's edges.
    edges_into: OnceLock<(Vec<u32>, Vec<[u32; 2]>)>,
    edge_offsets: OnceLock<Vec<(Offset, Level)>>,
    components: OnceLock<Arc<[u32]>>,
    scratch: ScratchPool,
}

impl Steps {
    /// It is refused if memory could not hold them all.
    pub fn new(rules: Arc<AnyRules>) -> Result<Self> {
        rules.as_board().into_iter().try_for_each(|rules| rules.check())?;
        crate::memory::check(rules.graph_bytes())?;
        let (numbering, (edges_into, edge_offsets, components)) = (rules.numbering(), Default::default());
        Ok(Self {
            outline: rules.outline(),
            numbering,
            prices: Prices::new(&rules)?,
            stepper: Stepper::new(&rules),
            out: Pages::new(numbering.states()),
            entering: Pages::new(numbering.states()),
            edges_into,
            edge_offsets,
            components,
            scratch: ScratchPool::new(numbering.states()),
            rules,
        })
    }

    /// In priority order.
    #[inline(always)]
    pub(super) fn out(&self, state: u32) -> List<'_> {
        self.out.list(state, |states, page| {
            let [first, end] = [states.start, states.end].map(|state| self.numbering.split(state).0);
            let open = (first..end.min(self.numbering.goals())).filter(|&label| self.rules.has_site(label));
            let put = &mut |state, hops: &[Hop]| page.put(state, hops);
            self.stepper.hops((&self.rules, &Edits::default(), &self.prices), open, put);
        })
    }

    #[inline(always)]
    pub(super) fn entering(&self, state: u32) -> List<'_> {
        self.entering.list(state, |states, page| {
            let mut hops = Vec::new();
            let is_open = |&state: &u32| {
                state < self.numbering.states() && self.rules.has_site(self.numbering.split(state).0)
            };
            for state in states.filter(is_open) {
                hops.clear();
                self.sources(state, |from, kind| {
                    let hop = self.out(from).of_kind(kind).filter(|hop| hop.state == state);
                    hops.extend(hop.map(|hop| Hop { state: from, ..hop }));
                });
                page.put(state, &hops);
            }
        })
    }

    /// Calls `put` with each state and kind of step that might lead into this state.
    fn sources(&self, state: u32, mut put: impl FnMut(u32, u32)) {
        let ((label, pose), mut moves) = (self.numbering.split(state), 0);
        if let AnyRules::Board(rules) = &*self.rules {
            self.stepper.leaps_into(rules, (label, pose), &mut put);
            moves = rules.piece().moves().len() as u32;
        }
        self.edges_into(label)
            .iter()
            .for_each(|&[from, place]| put(self.numbering.state(from, pose), moves + place));
    }

    /// For each edge into a label: the label that it leaves, and its place among that one's edges.
    pub(super) fn edges_into(&self, label: u32) -> &[[u32; 2]] {
        let Some(edges) = self.rules.edges() else { return &[] };
        let (starts, sorted) = self.edges_into.get_or_init(|| {
            // A counting sort, from the back, which leaves each label's end at its start.
            let (mut starts, mut sorted) = (vec![0; edges.starts.len()], vec![[0; 2]; edges.ends.len()]);
            edges.ends.iter().for_each(|&to| starts[to as usize] += 1);
            (1..starts.len()).for_each(|label| starts[label] += starts[label - 1]);
            for from in (0..self.numbering.goals()).rev() {
                for (place, &to) in edges.ends[edges.of(from)].iter().enumerate().rev() {
                    starts[to as usize] -= 1;
                    sorted[starts[to as usize] as usize] = [from, place as u32];
                }
            }
            (starts, sorted)
        });
        &sorted[starts[label as usize] as usize..starts[label as usize + 1] as usize]
    }

    /// The offset between two squares of a board.
    pub(super) fn offset(&self, from: u32, to: u32) -> Offset {
        let topology = self.outline.board().map(|board| board.topology).unwrap_or_default();
        let [from, to] = [from, to].map(|label| topology.coordinates(topology.square(label)));
        [to[1] - from[1], to[2] - from[2]]
    }

    /// Each offset that a board's edges go by, with the least that one costs.
    pub(super) fn edge_offsets(&self) -> &[(Offset, Level)] {
        self.edge_offsets.get_or_init(|| {
            let (mut cheapest, mut edges, no_edits) = (HashMap::new(), Vec::new(), Edits::default());
            for from in (0..self.numbering.goals()).take_while(|_| self.rules.edges().is_some()) {
                self.prices.edges((self.rules.edges(), &no_edits), from, &mut edges);
                for (to, cost) in edges.iter().filter_map(|&(to, cost)| Some((to, cost?))) {
                    let least = cheapest.entry(self.offset(from, to)).or_insert(cost);
                    *least = cost.min(*least);
                }
            }
            cheapest.into_iter().collect()
        })
    }

    /// For each label, the lowest in its component. A wall is a component of its own. The first call makes the whole graph.
    pub fn components(&self) -> Result<&Arc<[u32]>> {
        cached(&self.components, || {
            let (graph, mut leaders) = (self.rules.graph()?, Vec::from_iter(0..self.numbering.goals()));
            let label = |site: u32| graph.labels[site as usize];
            for members in components(&graph) {
                members.iter().for_each(|&site| leaders[label(site) as usize] = label(members[0]));
            }
            Ok(leaders.into())
        })
    }

    /// A scratch in which no state is set.
    pub fn lend(&self) -> Lent {
        self.scratch.lend()
    }
}
