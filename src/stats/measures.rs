//! Figures for each square or node.

use std::cmp::Reverse;

use super::sums::Sums;
use super::terms::{HARMONIC_PARTS, Sum};
use super::tiles::Tiles;
use super::total::Total;
use crate::build::Builder;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Graph, Level, Site, components};
use crate::limits::Limit;
use crate::rules::AnyRules;
use crate::space::Numbering;
use crate::table::Questions;

const LIMITS: Limit = Limit { what: "limits to count within", most: 64 };

/// How near each open square or node is to the rest. Each list has an item for each of `goals`.
///
/// Distances are *from* it, to the others that it reaches. A piece with headings takes its best for each of those.
///
/// ```
/// use tablewalk::{Builder, EdgeList};
///
/// let chain = EdgeList::new(3, [(0, 1, 1.into()), (1, 2, 3.into())])?;
/// let measures = Builder::new().measures(&chain.into(), &[3.into()])?;
/// assert_eq!((measures.closeness, measures.harmonic[0]), (vec![0.4, 1.0 / 3.0, 0.0], 1.25));
/// assert_eq!(measures.within[0].1, [1, 1, 0]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// The number of each, rising.
    pub goals: Vec<u32>,
    /// What those numbers mean.
    pub numbering: Numbering,
    /// From 0, the largest first, and in a tie the one with the first goal.
    pub component: Vec<u32>,
    /// How many others it reaches.
    pub reached: Vec<u32>,
    /// The sum of their distances.
    pub total: Vec<Total>,
    /// The largest of them, or 0 if there is none.
    pub eccentricity: Vec<Cost>,
    /// `reached / total`, or 0 if the total is 0.
    pub closeness: Vec<f64>,
    /// The sum of 1 / distance over the distances above 0, to 12 figures.
    pub harmonic: Vec<f64>,
    /// Each limit, and how many others are at most that far.
    pub within: Vec<(Cost, Vec<u32>)>,
}

/// One list of [`Measures`].
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is named for what it holds")]
pub enum Column<'a> {
    Counts(&'a [u32]),
    Totals(&'a [Total]),
    Costs(&'a [Cost]),
    Floats(&'a [f64]),
}

impl Column<'_> {
    /// Each item's nearest floating-point number.
    pub fn to_f64(self) -> Vec<f64> {
        match self {
            Self::Counts(counts) => counts.iter().map(|&count| count.into()).collect(),
            Self::Totals(totals) => totals.iter().map(|total| total.to_f64()).collect(),
            Self::Costs(costs) => costs.iter().map(|cost| cost.to_f64()).collect(),
            Self::Floats(floats) => floats.into(),
        }
    }

    /// One item, with all its digits.
    #[doc(hidden)]
    pub fn item(&self, index: usize) -> &dyn std::fmt::Display {
        match self {
            Self::Counts(counts) => &counts[index],
            Self::Totals(totals) => &totals[index],
            Self::Costs(costs) => &costs[index],
            Self::Floats(floats) => &floats[index],
        }
    }
}

impl Measures {
    /// Each list but `goals`, after its name. That of a limit is like `within_2.5`.
    pub fn columns(&self) -> Vec<(String, Column<'_>)> {
        let always = [
            ("component", Column::Counts(&self.component)),
            ("reached", Column::Counts(&self.reached)),
            ("total", Column::Totals(&self.total)),
            ("eccentricity", Column::Costs(&self.eccentricity)),
            ("closeness", Column::Floats(&self.closeness)),
            ("harmonic", Column::Floats(&self.harmonic)),
        ];
        let within =
            self.within.iter().map(|(limit, counts)| (format!("within_{limit}"), Column::Counts(counts)));
        always.into_iter().map(|(name, column)| (name.into(), column)).chain(within).collect()
    }

    fn new(tiles: &Tiles<'_>, within: &[Cost]) -> Result<Self> {
        let &Tiles { graph, numbering, labels, .. } = tiles;
        let (limits, levels) = limits_of(within, graph)?;
        let threads = &tiles.reduce(|| Sums::new(tiles, &levels))?;
        let (sites, unit) = (graph.labels.len(), graph.scale.unit);
        let mut sums = vec![Sum::NOTHING; sites];
        let mut within = Vec::from_iter(limits.iter().map(|&limit| (limit, vec![0u32; sites])));
        for (place, site) in graph.sites_labelled(labels) {
            for thread in threads {
                sums[site].add(&thread.sums[place]);
                for ((_, counts), &count) in within.iter_mut().zip(&thread.within[place * limits.len()..]) {
                    counts[site] = counts[site].wrapping_add(count);
                }
            }
        }
        let mut component = vec![0; sites];
        for (number, members) in (0..).zip(largest_first(graph)) {
            members.into_iter().for_each(|site| component[site as usize] = number);
        }
        let total = Vec::from_iter(sums.iter().map(|sum| Total::of_units(sum.total, unit)));
        let farthest = |sum: &Sum| {
            unit.times(if sum.reached == 0 { 0 } else { sum.farthest }).ok_or(Error::CostOverflow)
        };
        let closeness = |(sum, total): (&Sum, &Total)| {
            if sum.total == 0 { 0.0 } else { f64::from(sum.reached) / total.to_f64() }
        };
        Ok(Self {
            goals: graph.labels.clone(),
            numbering,
            component,
            reached: sums.iter().map(|sum| sum.reached).collect(),
            eccentricity: sums.iter().map(farthest).collect::<Result<_>>()?,
            closeness: sums.iter().zip(&total).map(closeness).collect(),
            harmonic: sums
                .iter()
                .map(|sum| to_12_figures(sum.harmonic as f64 / HARMONIC_PARTS / unit.to_f64()))
                .collect(),
            total,
            within,
        })
    }
}

/// The figures after those would tell how the board was cut into tiles.
fn to_12_figures(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}

/// The sites of each component.
pub(super) fn largest_first(graph: &Graph) -> Vec<Vec<Site>> {
    let mut all = components(graph);
    all.sort_by_key(|members| Reverse(members.len()));
    all
}

/// Each limit once, and the most units that are within it. Refused unless memory holds every thread's sums.
fn limits_of(within: &[Cost], graph: &Graph) -> Result<(Vec<Cost>, Vec<Level>)> {
    LIMITS.check(within.len() as u64)?;
    let limits = Vec::from_iter(
        (0..within.len()).filter(|&at| !within[..at].contains(&within[at])).map(|at| within[at]),
    );
    let of_a_site = size_of::<Sum>() + 4 * limits.len() + 32 * graph.poses as usize;
    crate::memory::check(((rayon::current_num_threads() + 2) * of_a_site * graph.labels.len()) as u64)?;
    let (unit, parts) = graph.scale.unit.to_fraction();
    let units = |limit: &Cost| {
        let (numerator, denominator) = limit.to_fraction();
        let units = (i128::from(numerator) * i128::from(parts))
            .div_euclid(i128::from(denominator) * i128::from(unit));
        let exact = units.clamp(Level::MIN.into(), Level::MAX.into()) as Level;
        // A little further, a distance may still print as the limit.
        let prints_within = |&units: &Level| {
            graph.scale.unit.times(units).is_some_and(|cost| cost.to_string() == limit.to_string())
        };
        (exact..Level::MAX).skip(1).take(1 << 16).take_while(prints_within).last().unwrap_or(exact)
    };
    let levels = limits.iter().map(units).collect();
    Ok((limits, levels))
}

impl Questions {
    /// The measures of each open square or node, with a count for each limit, on rayon's current thread pool.
    pub fn measures(&self, within: &[Cost]) -> Result<Measures> {
        Builder::new().measures_of(self, within)
    }
}

impl Builder<'_> {
    /// Does [`Questions::measures`] with this builder's threads and callback.
    pub fn measures_of(&self, table: &Questions, within: &[Cost]) -> Result<Measures> {
        self.with_tiles(table, |tiles| Measures::new(tiles, within))
    }

    /// The measures under `rules`, with nothing stored.
    pub fn measures(&self, rules: &AnyRules, within: &[Cost]) -> Result<Measures> {
        self.with_filled(rules, |tiles| Measures::new(tiles, within))
    }
}
