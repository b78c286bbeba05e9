//! The figures of a distribution, worked out from the tallies.

use std::cmp::Reverse;
use std::fmt;

use super::tally::{Reach, Tally};
use crate::error::{Error, Result};
use crate::format::Contents;
use crate::graph::{Graph, Node, Scale};
use crate::rules::{Cost, Rules, Square, write_fraction};
use crate::search::levels_from;

/// How far apart a board's squares are. Every figure is exact.
///
/// Pairs are ordered pairs of different open squares. Unreachable pairs are counted, and enter
/// no other figure. Ties between squares go to the first in row-major order.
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
    /// The board's height.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// Squares that are not walls.
    pub squares: u32,
    /// Groups of squares that no move joins, in either direction.
    pub components: u32,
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
    /// `None` for a wall, or a square that reaches no other.
    pub eccentricities: Vec<Option<Cost>>,
}

/// An exact sum of distances, which may be too large for a [`Cost`]. It prints as one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    numerator: i128,
    denominator: u64,
}

impl Total {
    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The sum, if it is a whole number.
    pub fn to_integer(self) -> Option<i128> {
        let denominator = i128::from(self.denominator);
        (self.numerator % denominator == 0).then(|| self.numerator / denominator)
    }
}

impl fmt::Display for Total {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_fraction(self.numerator, self.denominator, out)
    }
}

impl Stats {
    /// Whether every square reaches every other.
    pub fn is_connected(&self) -> bool {
        self.unreachable_pairs == 0
    }

    /// `labels` gives the square of each node that the tallies speak of.
    pub(super) fn new(
        rules: &Rules,
        graph: &Graph,
        contents: &Contents,
        labels: &[u32],
        tallies: Vec<Tally>,
    ) -> Result<Self> {
        let (board, scale) = (rules.board(), contents.scale);
        let square = |node: Node| rules.shape().square(graph.labels[node as usize]);
        let mut reach = vec![Reach::NOTHING; board.area()];
        for (&label, &found) in tallies.iter().flat_map(|tally| labels.iter().zip(&tally.reach)) {
            reach[label as usize] = reach[label as usize].and(found);
        }
        let eccentricity =
            |reach: &Reach| if reach.nodes > 0 { scale.distance(reach.farthest) } else { Ok(None) };
        let eccentricities: Vec<Option<Cost>> = reach.iter().map(eccentricity).collect::<Result<_>>()?;
        let reaching = || {
            let places = (0..).zip(&graph.labels).map(|(node, &label)| (node, label as usize));
            places.filter_map(|(node, index): (Node, _)| {
                Some((node, reach[index].nodes, eccentricities[index]?))
            })
        };
        let outermost = reaching().min_by_key(|&(_, _, eccentricity)| Reverse(eccentricity));
        let central = reaching().min_by_key(|&(_, nodes, eccentricity)| (Reverse(nodes), eccentricity));

        let counts = merged_counts(scale, tallies)?;
        let all_pairs = graph.len() as u64 * (graph.len() as u64).saturating_sub(1);
        let reachable_pairs = counts.iter().fold(0u64, |sum, &(_, count)| sum.saturating_add(count));
        let unreachable_pairs = all_pairs.checked_sub(reachable_pairs).ok_or_else(inconsistent)?;
        let distance =
            |&(units, count): &(i64, u64)| Ok((scale.unit.times(units).ok_or_else(inconsistent)?, count));
        let histogram: Vec<(Cost, u64)> = counts.iter().map(distance).collect::<Result<_>>()?;
        let units: i128 = counts.iter().map(|&(units, count)| i128::from(units) * i128::from(count)).sum();
        let (unit, denominator) = scale.unit.to_fraction();
        let [total, half] =
            [units, units / 2].map(|units| Total { numerator: units * i128::from(unit), denominator });
        let mut passed = 0;
        let median = histogram.iter().find(|(_, count)| {
            passed += count;
            2 * passed >= reachable_pairs
        });
        Ok(Self {
            rows: board.rows(),
            cols: board.cols(),
            squares: graph.len() as u32,
            components: contents.components,
            reachable_pairs,
            unreachable_pairs,
            diameter: outermost.map_or(Cost::ZERO, |(_, _, eccentricity)| eccentricity),
            radius: central.map_or(Cost::ZERO, |(_, _, eccentricity)| eccentricity),
            mean: (reachable_pairs > 0).then(|| total.to_f64() / reachable_pairs as f64),
            median: median.map(|&(distance, _)| distance),
            total,
            wiener: graph.is_reversible().then_some(half),
            farthest_pair: outermost.and_then(|(node, _, diameter)| {
                Some((square(node), square(first_at(graph, node, diameter)?)))
            }),
            centre: central.map(|(node, ..)| square(node)),
            histogram,
            eccentricities,
        })
    }
}

fn inconsistent() -> Error {
    Error::damaged("its distances do not add up")
}

/// Each distance in units, rising, with its pairs of different squares.
fn merged_counts(scale: Scale, tallies: Vec<Tally>) -> Result<Vec<(i64, u64)>> {
    let to_themselves: u64 = tallies.iter().map(|tally| tally.targets).sum();
    let by_level = tallies.into_iter().flat_map(|tally| tally.histogram.into_counts());
    let mut counts: Vec<(i64, u64)> = by_level.map(|(level, count)| (scale.units(level), count)).collect();
    counts.sort_unstable();
    counts.dedup_by(|later, earlier| (later.0 == earlier.0).then(|| earlier.1 += later.1).is_some());
    if let Some((_, count)) = counts.iter_mut().find(|(units, _)| *units == 0) {
        *count = count.checked_sub(to_themselves).ok_or_else(inconsistent)?;
    }
    counts.retain(|&(_, count)| count > 0);
    Ok(counts)
}

/// The first other node at `distance` from `source`.
fn first_at(graph: &Graph, source: Node, distance: Cost) -> Option<Node> {
    let is_at = |level| graph.scale.distance(level).is_ok_and(|found| found == Some(distance));
    let mut nodes = (0..).zip(levels_from(graph, source));
    nodes.find(|&(node, level)| node != source && is_at(level)).map(|(node, _)| node)
}
