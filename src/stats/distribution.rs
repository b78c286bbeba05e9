//! Asking for the distribution of distances.

use super::histogram::Histogram;
use super::lattice::TwoCosts;
use super::measures::largest_first;
use super::summary::{Counted, Stats};
use super::tally::Tally;
use super::tiles::Tiles;
use crate::build::Builder;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::Site;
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
        let tallies = self.reduce(None, || {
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

    /// The distribution of the distances from one start, by one search. Its diameter and its radius are the start's eccentricity.
    ///
    /// ```
    /// use tablewalk::{AnySearch, Board, Piece, Rules};
    ///
    /// let corner = AnySearch::new(Rules::new(Board::open(8, 8)?, Piece::named("knight")?).into())?.stats_from(0)?;
    /// assert_eq!(Vec::from_iter(corner.histogram.iter().map(|&(_, squares)| squares)), [2, 9, 20, 21, 10, 1]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn stats_from(&self, start: u32) -> Result<Stats> {
        let (numbering, graph) = (self.numbering(), self.rules()?.graph()?);
        let goal = numbering.goal_at(start);
        self.check(goal)?;
        let Ok(site) = graph.labels.binary_search(&goal).map(|site| site as Site) else {
            return Err(Error::invalid("start", &self.name(goal)?, "it is closed; choose an open one"));
        };
        let poses = graph.nodes_of(site..site + 1);
        let own = poses.clone().find(|&pose| numbering.state_at(&graph, pose) == start);
        Stats::from_start(&graph, numbering, start, own.map_or(poses, |pose| pose..pose + 1))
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
