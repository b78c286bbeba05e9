//! Asking for the distribution of distances.

use super::histogram::Histogram;
use super::lattice::TwoCosts;
use super::measures::largest_first;
use super::summary::{Counted, Stats};
use super::tally::Tally;
use super::tiles::Tiles;
use crate::build::Builder;
use crate::cost::Cost;
use crate::error::Result;
use crate::rules::{AnyRules, Rules};
use crate::table::{Answerer, BySquares, Questions};

/// Which components of a board or a graph to count, each by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Components {
    /// The one with the most squares, and the first of those
    Largest,
    /// All, from the largest down
    Each,
}

impl Tiles<'_> {
    fn count(&self, has_histogram: bool) -> Result<Counted<'_>> {
        let two_costs = TwoCosts::of(self.graph);
        let tallies = self.reduce(|| {
            Tally::new(self.graph, has_histogram.then(|| Histogram::new(two_costs)), self.tuning)
        })?;
        Ok(Counted { tiles: self, tallies })
    }

    fn stats(&self, component: Option<u32>) -> Result<Stats> {
        Stats::new(self.count(true)?, component)
    }
}

impl<A: Answerer> BySquares<A> {
    /// The distribution of its distances, counted on rayon's current thread pool.
    pub fn stats(&self) -> Result<Stats> {
        self.as_any().stats()
    }
}

impl Questions {
    /// The distribution of its distances, counted on rayon's current thread pool.
    pub fn stats(&self) -> Result<Stats> {
        Builder::new().stats_of(self)
    }
}

impl Builder<'_> {
    /// Does [`Questions::stats`] with this builder's threads and callback.
    pub fn stats_of(&self, table: &Questions) -> Result<Stats> {
        self.with_tiles(table, |tiles| tiles.stats(None))
    }

    /// Just [`Stats::eccentricities`], which take little memory however many distances differ.
    pub fn eccentricities_of(&self, table: &Questions) -> Result<Vec<Option<Cost>>> {
        self.with_tiles(table, |tiles| tiles.count(false)?.eccentricities())
    }

    /// The distribution of distances under `rules`. Nothing is stored, and it takes less time than a build.
    pub fn any_stats(&self, rules: &AnyRules) -> Result<Stats> {
        self.with_filled(rules, |tiles| tiles.stats(None))
    }

    /// [`any_stats`](Self::any_stats), for a board.
    pub fn stats(&self, rules: &Rules) -> Result<Stats> {
        self.any_stats(&rules.clone().into())
    }

    /// Does [`any_stats`](Self::any_stats) for many, sharing the cores between them, and keeps only what
    /// `keep` makes of each.
    pub fn map_any_stats<T: Send>(
        &self,
        all: &[AnyRules],
        keep: impl Fn(&AnyRules, Stats) -> T + Sync,
    ) -> Result<Vec<T>> {
        self.each_graph(all, |graph, filling| {
            Ok(keep(filling.rules, filling.with_tiles(graph, |tiles| tiles.stats(None))?))
        })
    }

    /// For each of `all`, the figures of its largest component alone, or of each, with nothing stored.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Components, Piece, Rules};
    ///
    /// let bishop = Rules::new(Board::open(5, 5)?, Piece::named("bishop")?).into();
    /// let colours = Builder::new().component_stats(&[bishop], Components::Each)?.remove(0);
    /// assert_eq!([colours[0].squares, colours[1].squares], [13, 12]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn component_stats(&self, all: &[AnyRules], which: Components) -> Result<Vec<Vec<Stats>>> {
        self.each_graph(all, |graph, filling| {
            drop(filling.planner.take(filling.rules));
            let mut components = largest_first(graph);
            components.truncate(if which == Components::Largest { 1 } else { usize::MAX });
            let (mut scratch, mut pairs_left) = (vec![0; graph.len()], filling.rules.pairs());
            let of_component = |(number, members): (u32, Vec<_>)| {
                pairs_left -= (members.len() as u64).pow(2);
                filling.with_tiles(&graph.subgraph(&members, &mut scratch), |tiles| tiles.stats(Some(number)))
            };
            let found = (0..).zip(components).map(of_component).collect::<Result<_>>()?;
            (filling.advance)(pairs_left).map(|()| found)
        })
    }
}
