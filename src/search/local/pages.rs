//! A list of hops for each state, made a page at a time.
//!
//! A hop's other end is kept as an offset, so most states of a board share a list with their neighbours, which then stays in the cache.

use std::ops::Range;
use std::sync::OnceLock;

use crate::graph::Level;
use crate::space::Hop;

const PAGE_STATES: u32 = 128;
/// Enough for each heading on the few kinds of square that repeat along a row of shelves.
const LATEST_LISTS: usize = 24;

#[derive(Debug)]
pub(super) struct Pages(Box<[OnceLock<Box<Page>>]>);

/// What is read most comes first.
#[derive(Debug)]
#[repr(C)]
pub(super) struct Page {
    /// Each state's list. List 0 is empty.
    lists: [u8; PAGE_STATES as usize],
    hops: Vec<Hop>,
    /// Where each list's hops start, and then where those of the `last` end.
    starts: [u32; PAGE_STATES as usize + 2],
    last: u8,
}

/// Some hops, whose states count from `origin`, and whose costs are in units that are each worth `factor`.
#[derive(Clone, Copy)]
pub(crate) struct List<'a> {
    pub origin: u32,
    pub hops: &'a [Hop],
    pub factor: Level,
}

impl<'a> List<'a> {
    #[inline(always)]
    fn whole(&self, hop: &Hop) -> Hop {
        Hop { state: hop.state.wrapping_add(self.origin), kind: hop.kind, cost: hop.cost * self.factor }
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Hop> + Clone + 'a {
        self.hops.iter().map(move |hop| self.whole(hop))
    }

    /// For the hops out of a state, whose kinds rise.
    #[inline(always)]
    pub fn of_kind(self, kind: u32) -> Option<Hop> {
        let search = || self.hops.binary_search_by_key(&kind, |hop| hop.kind).ok().map(|at| &self.hops[at]);
        self.hops.get(kind as usize).filter(|hop| hop.kind == kind).or_else(search).map(|hop| self.whole(hop))
    }
}

impl Pages {
    pub fn new(states: u32) -> Self {
        Self((0..states.div_ceil(PAGE_STATES)).map(|_| OnceLock::new()).collect())
    }

    /// A state's list. If its page is not there yet, `fill` gets the page's states, which may run past the last.
    #[inline(always)]
    pub fn list(&self, state: u32, fill: impl FnOnce(Range<u32>, &mut Page)) -> List<'_> {
        let cell = &self.0[(state / PAGE_STATES) as usize];
        let page = cell.get().unwrap_or_else(|| Self::made(cell, state - state % PAGE_STATES, fill));
        List {
            origin: state,
            hops: &page.hops[page.range(page.lists[(state % PAGE_STATES) as usize])],
            factor: 1,
        }
    }

    #[cold]
    #[inline(never)]
    #[allow(clippy::borrowed_box, reason = "it is what the cell gives")]
    fn made(cell: &OnceLock<Box<Page>>, first: u32, fill: impl FnOnce(Range<u32>, &mut Page)) -> &Box<Page> {
        let mut page = Box::new(Page { lists: [0; _], hops: Vec::new(), starts: [0; _], last: 0 });
        fill(first..first + PAGE_STATES, &mut page);
        page.hops.shrink_to_fit();
        cell.get_or_init(|| page)
    }
}

impl Page {
    /// Sets a state's list. It shares one of the page's latest lists, if they are alike.
    pub fn put(&mut self, state: u32, hops: &[Hop]) {
        let start = self.hops.len();
        self.hops.extend(hops.iter().map(|hop| Hop { state: hop.state.wrapping_sub(state), ..*hop }));
        let is_alike = |&list: &u8| self.hops[self.range(list)] == self.hops[start..];
        self.lists[(state % PAGE_STATES) as usize] =
            match (0..=self.last).rev().take(LATEST_LISTS).find(is_alike) {
                Some(list) => {
                    self.hops.truncate(start);
                    list
                }
                None => {
                    self.last += 1;
                    self.starts[usize::from(self.last) + 1] = self.hops.len() as u32;
                    self.last
                }
            };
    }

    #[inline(always)]
    fn range(&self, list: u8) -> Range<usize> {
        self.starts[usize::from(list)] as usize..self.starts[usize::from(list) + 1] as usize
    }
}
