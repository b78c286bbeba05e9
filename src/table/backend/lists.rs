//! The hops out of each state and into it.
//!
//! A hop's other end is kept as an offset, so most states of a board share their lists, which then stay in the cache.

use hashbrown::HashMap;

use crate::graph::Level;
use crate::space::Hop;

#[derive(Debug)]
pub(super) struct Lists {
    /// For each state, the place in `starts` of its hops out. Its hops in come next.
    places: Vec<u32>,
    starts: Vec<u32>,
    hops: Vec<Hop>,
    /// The count of steps.
    pub steps: usize,
}

/// Some hops, whose states count from `origin`.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub origin: u32,
    pub hops: &'a [Hop],
}

impl List<'_> {
    /// A node's hops, at `factor` times their costs.
    #[inline(always)]
    pub fn scaled(self, factor: Level) -> impl Iterator<Item = Hop> + Clone {
        let state = move |hop: &Hop| hop.state.wrapping_add(self.origin);
        self.hops.iter().map(move |hop| Hop { state: state(hop), kind: hop.kind, cost: hop.cost * factor })
    }
}

impl Lists {
    /// Each hop comes after the state that it leaves.
    pub fn new(states: u32, hops: &[(u32, Hop)]) -> Self {
        let (starts, sorted) = by_state(states, hops);
        let mut lists = Self { places: Vec::new(), starts: vec![0], hops: Vec::new(), steps: hops.len() };
        let mut known = HashMap::new();
        for &[start, middle, end] in starts.array_windows().step_by(2) {
            let both = &sorted[start as usize..end as usize];
            lists.places.push(*known.entry((middle - start, both)).or_insert_with(|| {
                let first = lists.hops.len() as u32;
                lists.hops.extend_from_slice(both);
                lists.starts.extend([first + (middle - start), first + (end - start)]);
                lists.starts.len() as u32 - 3
            }));
        }
        lists
    }

    pub fn states(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn out(&self, state: u32) -> List<'_> {
        self.list(state, 0)
    }

    #[inline(always)]
    pub fn entering(&self, state: u32) -> List<'_> {
        self.list(state, 1)
    }

    #[inline(always)]
    fn list(&self, origin: u32, side: usize) -> List<'_> {
        let place = self.places[origin as usize] as usize + side;
        List { origin, hops: &self.hops[self.starts[place] as usize..self.starts[place + 1] as usize] }
    }
}

/// Each state's hops out and then in, and where those start. A counting sort keeps them in order.
fn by_state(states: u32, hops: &[(u32, Hop)]) -> (Vec<u32>, Vec<Hop>) {
    let both_ways = |&(from, hop): &(u32, Hop)| {
        let towards = |to: u32, from| Hop { state: to.wrapping_sub(from), ..hop };
        [
            (2 * from as usize, towards(hop.state, from)),
            (2 * hop.state as usize + 1, towards(from, hop.state)),
        ]
    };
    let mut starts = vec![0; 2 * states as usize + 1];
    hops.iter().flat_map(both_ways).for_each(|(list, _)| starts[list] += 1);
    (1..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
    let mut sorted = vec![Hop::default(); 2 * hops.len()];
    for (list, hop) in hops.iter().rev().flat_map(both_ways) {
        starts[list] -= 1;
        sorted[starts[list] as usize] = hop;
    }
    (starts, sorted)
}
