//! A path by numbers, move by move.

use std::fmt;
use std::iter::FusedIterator;

use crate::cost::Cost;
use crate::error::Result;
use crate::format::Damage;
use crate::space::AnyStep;
use crate::table::backend::{Moves, Path};

/// Moves that `next` reads at a time.
const AHEAD: usize = 32;

/// A shortest path, one move at a time.
///
/// A step fails only if the table is damaged, and the walk ends there. `for_each` and `fold` are
/// faster than a `for` loop.
///
/// ```
/// use tablewalk::{Builder, EdgeList};
///
/// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 2, 1.into()), (2, 1, 1.into())])?.into())?;
/// let walk = table.walk(0, 1)?.expect("reachable");
/// assert_eq!(walk.map(|step| Ok(step?.to)).collect::<tablewalk::Result<Vec<u32>>>()?, [2, 1]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct AnyWalk<'a> {
    start: u32,
    distance: Cost,
    moves: Moves<'a>,
    /// Whether the moves have ended, or how it failed.
    ending: Result<bool, Damage>,
    /// The next moves are `ahead[next..end]`.
    ahead: [AnyStep; AHEAD],
    next: usize,
    end: usize,
}

/// A whole shortest path, by numbers.
///
/// ```
/// use tablewalk::{Builder, EdgeList};
///
/// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 2, 1.into()), (2, 1, 4.into())])?.into())?;
/// let route = table.route(0, 1)?.expect("reachable");
/// assert_eq!((route.distance, Vec::from_iter(route.states())), (5.into(), vec![0, 2, 1]));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnyRoute {
    /// The state that it starts from.
    pub start: u32,
    /// The path's total cost.
    pub distance: Cost,
    /// The path's moves, in order.
    pub steps: Vec<AnyStep>,
}

impl AnyRoute {
    pub(super) fn new((start, distance, mut moves): Path<'_>) -> Result<Self> {
        let mut steps = Vec::new();
        moves.run(|step| {
            steps.push(step);
            true
        })?;
        Ok(Self { start, distance, steps })
    }

    /// The path's states, from the start to the goal.
    pub fn states(&self) -> impl Iterator<Item = u32> {
        [self.start].into_iter().chain(self.steps.iter().map(|step| step.to))
    }
}

impl<'a> AnyWalk<'a> {
    #[inline(always)]
    pub(super) fn new((start, distance, moves): Path<'a>) -> Self {
        let ahead = [AnyStep::default(); AHEAD];
        Self { start, distance, moves, ending: Ok(false), ahead, next: 0, end: 0 }
    }

    /// The state that the path starts from.
    #[inline]
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The cost of the whole path.
    #[inline]
    pub fn distance(&self) -> Cost {
        self.distance
    }

    #[inline(never)]
    fn read_ahead(&mut self) -> Result<(), Damage> {
        (self.next, self.end) = (0, 0);
        if matches!(self.ending, Ok(false)) {
            self.ending = self.moves.run(|step| {
                self.ahead[self.end % AHEAD] = step;
                self.end += 1;
                self.end < AHEAD
            });
        }
        // The moves before a failure come first.
        if self.end == 0 { std::mem::replace(&mut self.ending, Ok(true)).map(drop) } else { Ok(()) }
    }
}

impl Iterator for AnyWalk<'_> {
    type Item = Result<AnyStep>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.next == self.end {
            if let Err(damage) = self.read_ahead() {
                return Some(Err(damage.into()));
            }
            if self.end == 0 {
                return None;
            }
        }
        self.next += 1;
        Some(Ok(self.ahead[(self.next - 1) % AHEAD]))
    }

    /// Runs `combine` inside the loop that follows the parents.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, first: B, mut combine: F) -> B {
        let mut total =
            Some(self.ahead[self.next..self.end].iter().map(|&step| Ok(step)).fold(first, &mut combine));
        if matches!(self.ending, Ok(false)) {
            self.ending = self.moves.run(
                #[inline(always)]
                |step| {
                    total = total.take().map(|total| combine(total, Ok(step)));
                    true
                },
            );
        }
        let Some(total) = total else { unreachable!("it is put back after each step") };
        self.ending.err().map(|damage| Err(damage.into())).into_iter().fold(total, combine)
    }
}

impl FusedIterator for AnyWalk<'_> {}

impl fmt::Debug for AnyWalk<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("AnyWalk")
            .field("start", &self.start)
            .field("distance", &self.distance)
            .finish_non_exhaustive()
    }
}
