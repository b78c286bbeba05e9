//! The figures of a distribution, worked out from the tallies.

use std::cmp::Reverse;
use std::ops::Range;

use super::tally::Tally;
use super::tiles::Tiles;
use super::total::Total;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Graph, Level, Node, Scale, UNREACHABLE, components};
use crate::rules::Square;
use crate::search::levels_from;
use crate::sort::Sort;
use crate::space::Numbering;
use crate::tile::Reach;

/// How far apart a board's squares are. Every figure is exact.
///
/// Pairs are ordered pairs of different open squares. Unreachable pairs are counted, and enter
/// no other figure. Ties between squares go to the first in row-major order.
///
/// With headings, a pair is a pose and another open square. A graph's nodes count as its squares; it has
/// 0 rows and columns, and gives its farthest pair and its centre only by number.
///
/// ```
/// use tablewalk::{Board, Builder, Cost, Piece, Rules};
///
/// let stats = Builder::new().stats(&Rules::new(Board::open(8, 8)?, Piece::named("knight")?))?;
/// assert_eq!((stats.diameter, stats.radius), (Cost::from(6), Cost::from(4)));
/// assert_eq!(stats.histogram[0], (Cost::ONE, 336));
/// assert_eq!(stats.total.to_string(), "11608");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The board's height, of one floor. `numbering` has the floors.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// Squares that are not walls.
    pub squares: u32,
    /// Groups of squares that no move joins, in either direction.
    pub components: u32,
    /// The one component that these figures are of, if they are not of all: 0 for the largest.
    /// `eccentricities` is then empty.
    pub component: Option<u32>,
    /// The one start that these figures are of, if they are not of all. `eccentricities` is then empty.
    pub start: Option<u32>,
    /// Pairs with a path.
    pub reachable_pairs: u64,
    /// Pairs without one.
    pub unreachable_pairs: u64,
    /// Each distance that occurs, rising, with its number of pairs.
    pub histogram: Vec<(Cost, u64)>,
    /// The largest distance, or 0 if there is none.
    pub diameter: Cost,
    /// The least eccentricity among the squares that reach the most others, or 0.
    pub radius: Cost,
    /// The mean distance.
    pub mean: Option<f64>,
    /// The lower median.
    pub median: Option<Cost>,
    /// The sum of all distances.
    pub total: Total,
    /// Half of `total`, if every move can be made in reverse at the same cost.
    pub wiener: Option<Total>,
    /// A start and a goal that are `diameter` apart.
    pub farthest_pair: Option<(Square, Square)>,
    /// A square whose eccentricity is `radius`.
    pub centre: Option<Square>,
    /// Each square's largest distance to another that it reaches, row by row.
    /// `None` for a wall, or a square that reaches no other. With headings, it is the best heading's.
    pub eccentricities: Vec<Option<Cost>>,
    /// The state and the goal of `farthest_pair`.
    pub farthest_numbers: Option<(u32, u32)>,
    /// The state of `centre`.
    pub centre_number: Option<u32>,
    /// What those numbers mean.
    pub numbering: Numbering,
}

/// What the threads have counted of one table.
pub(super) struct Counted<'a> {
    pub tiles: &'a Tiles<'a>,
    pub tallies: Vec<Tally>,
}

impl Graph {
    /// The place of each of these labels, and its site. The graph's own labels must rise.
    pub(super) fn sites_labelled(&self, labels: &[u32]) -> impl Iterator<Item = (usize, usize)> {
        let mut last = 0;
        labels.iter().enumerate().filter_map(move |(place, label)| {
            // Neighbours in a block are often neighbours here.
            last = if self.labels.get(last + 1) == Some(label) {
                last + 1
            } else {
                self.labels.binary_search(label).ok()?
            };
            Some((place, last))
        })
    }
}

impl Counted<'_> {
    pub fn eccentricities(&self) -> Result<Vec<Option<Cost>>> {
        Ok(self.by_goal(&self.reaching()?))
    }

    /// Each square's eccentricity in its best heading.
    fn by_goal(&self, reaching: &[(Node, u32, Cost)]) -> Vec<Option<Cost>> {
        let mut by_label = vec![None; self.tiles.numbering.goals() as usize];
        for poses in reaching
            .chunk_by(|one, other| self.tiles.graph.site_of(one.0) == self.tiles.graph.site_of(other.0))
        {
            let best = poses.iter().map(|&(_, sites, eccentricity)| (Reverse(sites), eccentricity)).min();
            by_label[self.tiles.graph.labels[self.tiles.graph.site_of(poses[0].0) as usize] as usize] =
                best.map(|(_, eccentricity)| eccentricity);
        }
        by_label
    }

    /// Each node that reaches another site, with how many it reaches, and its eccentricity.
    fn reaching(&self) -> Result<Vec<(Node, u32, Cost)>> {
        let poses = self.tiles.graph.poses as usize;
        let mut reach = vec![Reach::NOTHING; self.tiles.graph.len()];
        for (place, site) in self.tiles.graph.sites_labelled(self.tiles.labels) {
            for found in
                self.tallies.iter().filter_map(|tally| tally.reach.get(place * poses..(place + 1) * poses))
            {
                reach[site * poses..]
                    .iter_mut()
                    .zip(found)
                    .for_each(|(total, &found)| *total = total.and(found));
            }
        }
        let reaching = (0..).zip(reach).filter(|(_, reach)| reach.nodes > 0);
        reaching
            .filter_map(|(node, reach)| {
                Some(
                    self.tiles
                        .scale
                        .distance(reach.farthest)
                        .transpose()?
                        .map(|farthest| (node, reach.nodes, farthest)),
                )
            })
            .collect()
    }
}

impl Stats {
    /// Whether every square reaches every other.
    pub fn is_connected(&self) -> bool {
        self.unreachable_pairs == 0
    }

    pub(super) fn new(counted: Counted<'_>, component: Option<u32>) -> Result<Self> {
        let &Tiles { graph, scale, numbering, components, .. } = counted.tiles;
        let reaching = counted.reaching()?;
        let eccentricities = if component.is_none() { counted.by_goal(&reaching) } else { Vec::new() };
        let outermost = reaching.iter().copied().min_by_key(|&(_, _, eccentricity)| Reverse(eccentricity));
        let central =
            reaching.iter().copied().min_by_key(|&(_, sites, eccentricity)| (Reverse(sites), eccentricity));
        let state = |node: Node| numbering.state_at(graph, node);
        let farthest_numbers =
            outermost.and_then(|(node, _, diameter)| Some((state(node), first_at(graph, node, diameter)?)));
        let all_pairs = graph.len() as u64 * (graph.sites().len() as u64).saturating_sub(1);
        let mut stats =
            Self::of_counts(&merged_counts(scale, counted.tallies)?, all_pairs, graph, numbering)?;
        stats.set_landmarks(farthest_numbers, central.map(|(node, ..)| state(node)));
        Ok(Self {
            components,
            component,
            diameter: outermost.map_or(Cost::ZERO, |(_, _, eccentricity)| eccentricity),
            radius: central.map_or(Cost::ZERO, |(_, _, eccentricity)| eccentricity),
            wiener: stats.wiener.filter(|_| graph.poses == 1 && graph.is_reversible()),
            eccentricities,
            ..stats
        })
    }

    /// The figures of the pairs that have one start, which has these poses.
    pub(super) fn from_start(
        graph: &Graph,
        numbering: Numbering,
        start: u32,
        poses: Range<Node>,
    ) -> Result<Self> {
        let (own, levels) = (graph.site_of(poses.start), levels_from(graph, poses));
        let best = |poses: &[Level]| poses.iter().copied().min().filter(|&level| level != UNREACHABLE);
        let others = graph.sites().zip(levels.chunks(graph.poses as usize)).filter(|&(site, _)| site != own);
        let mut reached = Vec::from_iter(
            others.filter_map(|(site, poses)| Some((graph.scale.units(best(poses)?), Reverse(site)))),
        );
        reached.order_unstable();
        let counts = Vec::from_iter(
            reached.chunk_by(|one, other| one.0 == other.0).map(|same| (same[0].0, same.len() as u64)),
        );
        let mut stats = Self::of_counts(&counts, graph.sites().len() as u64 - 1, graph, numbering)?;
        let farthest = reached.last().map(|&(_, Reverse(site))| (start, graph.labels[site as usize]));
        stats.set_landmarks(farthest, farthest.map(|_| start));
        let eccentricity = stats.histogram.last().map_or(Cost::ZERO, |&(distance, _)| distance);
        Ok(Self {
            components: components(graph).len() as u32,
            start: Some(start),
            diameter: eccentricity,
            radius: eccentricity,
            wiener: None,
            ..stats
        })
    }

    /// What follows from the number of pairs at each distance in units, rising.
    fn of_counts(counts: &[(i64, u64)], all_pairs: u64, graph: &Graph, numbering: Numbering) -> Result<Self> {
        let (unit, (rows, cols)) = (graph.scale.unit, numbering.size().unwrap_or_default());
        let reachable_pairs = counts.iter().fold(0u64, |sum, &(_, count)| sum.saturating_add(count));
        let distance =
            |&(units, count): &(i64, u64)| Ok((unit.times(units).ok_or_else(inconsistent)?, count));
        let histogram: Vec<(Cost, u64)> = counts.iter().map(distance).collect::<Result<_>>()?;
        let unreachable_pairs = all_pairs.checked_sub(reachable_pairs).ok_or_else(inconsistent)?;
        let units: i128 = counts.iter().map(|&(units, count)| i128::from(units) * i128::from(count)).sum();
        let [total, half] = [units, units / 2].map(|units| Total::of_units(units, unit));
        let mut passed = 0;
        let median = histogram.iter().find(|(_, count)| {
            passed += count;
            2 * passed >= reachable_pairs
        });
        Ok(Self {
            rows,
            cols,
            squares: graph.sites().end,
            components: 0,
            component: None,
            start: None,
            reachable_pairs,
            unreachable_pairs,
            diameter: Cost::ZERO,
            radius: Cost::ZERO,
            mean: (reachable_pairs > 0).then(|| total.to_f64() / reachable_pairs as f64),
            median: median.map(|&(distance, _)| distance),
            total,
            wiener: Some(half),
            farthest_pair: None,
            centre: None,
            farthest_numbers: None,
            centre_number: None,
            numbering,
            histogram,
            eccentricities: Vec::new(),
        })
    }

    fn set_landmarks(&mut self, farthest: Option<(u32, u32)>, centre: Option<u32>) {
        let numbering = self.numbering;
        let square = |state: u32| numbering.square(numbering.goal_at(state));
        self.farthest_pair = farthest.and_then(|(start, goal)| square(start).zip(numbering.square(goal)));
        (self.farthest_numbers, self.centre_number, self.centre) =
            (farthest, centre, centre.and_then(square));
    }
}

fn inconsistent() -> Error {
    Error::damaged("its distances do not add up")
}

/// Each distance in units, rising, with its pairs of different squares.
fn merged_counts(scale: Scale, tallies: Vec<Tally>) -> Result<Vec<(i64, u64)>> {
    let own_levels = Vec::from_iter(tallies.iter().flat_map(|tally| &tally.own_levels).copied());
    let by_level =
        tallies.into_iter().filter_map(|tally| tally.histogram).flat_map(|histogram| histogram.into_counts());
    let mut counts: Vec<(i64, u64)> = by_level.map(|(level, count)| (scale.units(level), count)).collect();
    counts.order_unstable();
    counts.dedup_by(|later, earlier| (later.0 == earlier.0).then(|| earlier.1 += later.1).is_some());
    for level in own_levels {
        let place = counts
            .binary_search_by_key(&scale.units(level), |&(units, _)| units)
            .map_err(|_| inconsistent())?;
        counts[place].1 = counts[place].1.checked_sub(1).ok_or_else(inconsistent)?;
    }
    counts.retain(|&(_, count)| count > 0);
    Ok(counts)
}

/// The label of the first other site at `distance` from `source`.
fn first_at(graph: &Graph, source: Node, distance: Cost) -> Option<u32> {
    let is_at = |level| graph.scale.distance(level).is_ok_and(|found| found == Some(distance));
    let levels = levels_from(graph, source..source + 1);
    let mut sites =
        (0..).zip(levels.chunks(graph.poses as usize).filter_map(|poses| poses.iter().copied().min()));
    sites
        .find(|&(site, level)| site != graph.site_of(source) && is_at(level))
        .map(|(site, _)| graph.labels[site as usize])
}
