//! Which steps some changes have added, and which they have taken away.

use hashbrown::HashMap;

use super::overlay::{Overlay, Sparse};
use crate::space::Hop;

#[derive(Debug)]
pub(crate) struct Differences {
    /// The steps that are new or cheaper, each after its start.
    pub added: Vec<(u32, Hop)>,
    /// The states that have lost a step, or have one that is dearer.
    pub losers: Vec<u32>,
    /// Every pose of each square or node whose steps differ.
    states: Sparse<()>,
    /// The hops into each state that one of those has a step to, or had.
    pub(super) entering: Sparse<Vec<Hop>>,
}

impl Differences {
    pub(super) fn of(overlay: &Overlay) -> Self {
        let numbering = overlay.numbering;
        let (new, old) = (|state| overlay.out(state).iter(), |state| overlay.unchanged_out(state).iter());
        let mut labels = Vec::from_iter(overlay.near.values.keys().copied());
        labels.retain(|&label| numbering.states_of(label).any(|state| new(state).ne(old(state))));
        labels.sort_unstable();
        let in_order = labels.iter().flat_map(|&label| numbering.states_of(label));
        let states = Sparse::new(in_order.clone().map(|state| (state, ())).collect());

        let (mut added, mut losers, mut entering) = (Vec::new(), Vec::new(), HashMap::<u32, Vec<Hop>>::new());
        let kept = |&to: &u32| {
            let hops = overlay.steps.entering(to).iter().filter(|hop| !states.has(hop.state));
            hops.map(|hop| Hop { cost: hop.cost * overlay.factor, ..hop }).collect()
        };
        for state in in_order {
            added.extend(unmatched(new(state), old(state)).map(|hop| (state, hop)));
            losers.extend(unmatched(old(state), new(state)).next().map(|_| state));
            old(state).for_each(|hop| _ = entering.entry(hop.state).or_insert_with_key(kept));
            new(state).for_each(|hop| {
                entering.entry(hop.state).or_insert_with_key(kept).push(Hop { state, ..hop })
            });
        }
        Self { added, losers, states, entering: Sparse::new(entering) }
    }

    /// Whether the steps of any pose on this state's square differ.
    #[inline(always)]
    pub fn has(&self, state: u32) -> bool {
        self.states.has(state)
    }
}

/// The hops for which none of the `others` goes to the same state as cheaply.
fn unmatched(
    hops: impl Iterator<Item = Hop>,
    others: impl Iterator<Item = Hop>,
) -> impl Iterator<Item = Hop> {
    let mut others = Vec::from_iter(others.map(|hop| (hop.state, hop.cost)));
    others.sort_unstable();
    hops.filter(move |hop| {
        let cheapest = others.get(others.partition_point(|&(state, _)| state < hop.state));
        !cheapest.is_some_and(|&(state, cost)| state == hop.state && cost <= hop.cost)
    })
}
