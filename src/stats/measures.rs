//! Figures for each square or node.

use std::cmp::Reverse;

use super::sums::Summer;
use super::terms::{Sum, Sums, harmonic_parts};
use super::tiles::Tiles;
use super::total::Total;
use super::weights::Weights;
use crate::build::Builder;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Graph, Level, Site, components};
use crate::limits::Limit;
use crate::rules::AnyRules;
use crate::sort::Sort;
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
    /// With weights, this takes the place of `reached`, `total` and `within`, which are empty.
    pub weighted: Option<Weighted>,
    /// What [`add_betweenness`](Self::add_betweenness) was given.
    pub betweenness: Option<Vec<f64>>,
}

/// The sums of [`Measures`] in which each of the others counts by its weight, to 12 figures. A weight under a millionth of
/// the sum of all counts to fewer, and at least 6.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weighted {
    /// The weight of the others that it reaches.
    pub reached: Vec<f64>,
    /// The sum of each one's weight times its distance.
    pub total: Vec<f64>,
    /// Each limit, and the weight of the others that are at most that far.
    pub within: Vec<(Cost, Vec<f64>)>,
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
        let (reached, total, within) = match &self.weighted {
            None => (
                Column::Counts(&self.reached),
                Column::Totals(&self.total),
                Vec::from_iter(self.within.iter().map(|(limit, counts)| (limit, Column::Counts(counts)))),
            ),
            Some(Weighted { reached, total, within }) => (
                Column::Floats(reached),
                Column::Floats(total),
                Vec::from_iter(within.iter().map(|(limit, sums)| (limit, Column::Floats(sums)))),
            ),
        };
        let always = [
            ("component", Column::Counts(&self.component)),
            ("reached", reached),
            ("total", total),
            ("eccentricity", Column::Costs(&self.eccentricity)),
            ("closeness", Column::Floats(&self.closeness)),
            ("harmonic", Column::Floats(&self.harmonic)),
        ];
        let within = within.into_iter().map(|(limit, column)| (format!("within_{limit}"), column));
        let betweenness = self.betweenness.iter().map(|all| ("betweenness".into(), Column::Floats(all)));
        always
            .into_iter()
            .map(|(name, column)| (name.into(), column))
            .chain(within)
            .chain(betweenness)
            .collect()
    }

    /// Adds a column from what [`Builder::betweenness`] gives for the same rules.
    pub fn add_betweenness(&mut self, by_goal: &[f64]) {
        self.betweenness = self.goals.iter().map(|&goal| by_goal.get(goal as usize).copied()).collect();
    }

    fn new(tiles: &Tiles<'_>, within: &[Cost], weights: Option<&[f64]>) -> Result<Self> {
        let &Tiles { graph, numbering, labels, .. } = tiles;
        let (limits, levels) = limits_of(within, graph)?;
        let weights = weights.map(|by_goal| Weights::new(by_goal, graph, numbering)).transpose()?;
        let by_site = weights.as_ref().map(|all| {
            Vec::from_iter(labels.iter().map(|&goal| all.parts.get(goal as usize).copied().unwrap_or(0)))
        });
        let threads = tiles.reduce(by_site.as_deref(), || Summer::new(tiles, &levels, by_site.as_deref()))?;
        let (sites, unit) = (graph.labels.len(), graph.scale.unit);
        let mut all = Sums::new(sites, limits.len());
        for (place, site) in graph.sites_labelled(labels) {
            threads.iter().for_each(|thread| all.add(site, &thread.by_site, place));
        }
        let mut component = vec![0; sites];
        for (number, members) in (0..).zip(largest_first(graph)) {
            members.into_iter().for_each(|site| component[site as usize] = number);
        }
        let (sums, weight) = (&all.sums, weights.as_ref().map_or(1.0, |all| all.unit));
        let total = |sum: &Sum| {
            if weights.is_some() {
                sum.total as f64 * unit.to_f64()
            } else {
                Total::of_units(sum.total, unit).to_f64()
            }
        };
        let farthest = |sum: &Sum| {
            unit.times(if sum.reached == 0 { 0 } else { sum.farthest }).ok_or(Error::CostOverflow)
        };
        let closeness = |sum: &Sum| if sum.total == 0 { 0.0 } else { sum.reached as f64 / total(sum) };
        let harmonic = |sum: &Sum| {
            to_12_figures(sum.harmonic as f64 / harmonic_parts(weights.is_some()) / unit.to_f64() * weight)
        };
        let mut measures = Self {
            goals: graph.labels.clone(),
            numbering,
            component,
            reached: Vec::new(),
            total: Vec::new(),
            eccentricity: sums.iter().map(farthest).collect::<Result<_>>()?,
            closeness: sums.iter().map(closeness).collect(),
            harmonic: sums.iter().map(harmonic).collect(),
            within: Vec::new(),
            weighted: None,
            betweenness: None,
        };
        let limits = limits.into_iter().enumerate();
        if weights.is_some() {
            let weighed = |parts: u64| to_12_figures(parts as f64 * weight);
            measures.weighted = Some(Weighted {
                reached: sums.iter().map(|sum| weighed(sum.reached)).collect(),
                total: sums.iter().map(|sum| to_12_figures(total(sum) * weight)).collect(),
                within: limits.map(|(at, limit)| (limit, all.within(at).map(weighed).collect())).collect(),
            });
        } else {
            measures.reached = sums.iter().map(|sum| sum.reached as u32).collect();
            measures.total = sums.iter().map(|sum| Total::of_units(sum.total, unit)).collect();
            measures.within = limits
                .map(|(at, limit)| (limit, all.within(at).map(|count| count as u32).collect()))
                .collect();
        }
        Ok(measures)
    }
}

/// The figures after those would tell how the board was cut into tiles.
pub(super) fn to_12_figures(value: f64) -> f64 {
    match 11.0 - value.abs().log10().floor() {
        // These powers of ten are exact, so the result is the float nearest to its decimal.
        decimals @ 0.0..=19.0 => {
            let parts = 10u64.pow(decimals as u32) as f64;
            (value * parts).round() / parts
        }
        _ => format!("{value:.11e}").parse().unwrap_or(value),
    }
}

/// The sites of each component.
pub(super) fn largest_first(graph: &Graph) -> Vec<Vec<Site>> {
    let mut all = components(graph);
    all.order_by_key(|members| Reverse(members.len()));
    all
}

/// Each limit once, and the most units that are within it. Refused unless memory holds every thread's sums.
fn limits_of(within: &[Cost], graph: &Graph) -> Result<(Vec<Cost>, Vec<Level>)> {
    LIMITS.check(within.len() as u64)?;
    let limits = Vec::from_iter(
        (0..within.len()).filter(|&at| !within[..at].contains(&within[at])).map(|at| within[at]),
    );
    let of_a_site = size_of::<Sum>() + 8 * limits.len() + 32 * graph.poses as usize;
    crate::memory::check(
        ((rayon::current_num_threads() + 2) * of_a_site) as u64 * graph.labels.len() as u64,
    )?;
    let (unit, parts) = graph.scale.unit.to_fraction();
    let units = |limit: &Cost| {
        let (numerator, denominator) = limit.to_fraction();
        let units = (i128::from(numerator) * i128::from(parts))
            .div_euclid(i128::from(denominator) * i128::from(unit));
        let exact = units.clamp(Level::MIN.into(), Level::MAX.into()) as Level;
        // A little further, a distance may still print as the limit.
        let prints_within =
            |&units: &Level| graph.scale.unit.times(units).is_some_and(|cost| cost.is_within(limit.to_f64()));
        (exact..Level::MAX).skip(1).take(1 << 16).take_while(prints_within).last().unwrap_or(exact)
    };
    let levels = limits.iter().map(units).collect();
    Ok((limits, levels))
}

impl AnyRules {
    /// The [numbers](crate::Numbering) of the squares or nodes of each component, in the order of [`Measures::component`].
    pub fn components(&self) -> Result<Vec<Vec<u32>>> {
        let graph = self.graph()?;
        let goals = |sites: Vec<Site>| sites.into_iter().map(|site| graph.labels[site as usize]).collect();
        Ok(largest_first(&graph).into_iter().map(goals).collect())
    }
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
        self.with_tiles(table, |tiles| Measures::new(tiles, within, None))
    }

    /// The measures in which each of the others counts by its weight: one for each [number](crate::Numbering), from 0 up. Only
    /// those above 0 count towards an eccentricity. With few of them, the time follows their number.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Piece, Rules};
    ///
    /// let corridor = Builder::new().to_any_table(&Rules::new(Board::open(1, 3)?, Piece::named("grid4")?).into())?;
    /// let measures = Builder::new().weighted_measures_of(&corridor, &[], &[0.0, 0.0, 2.5])?;
    /// assert_eq!(measures.weighted.expect("weighted sums").total, [5.0, 2.5, 0.0]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn weighted_measures_of(
        &self,
        table: &Questions,
        within: &[Cost],
        weights: &[f64],
    ) -> Result<Measures> {
        self.with_tiles(table, |tiles| Measures::new(tiles, within, Some(weights)))
    }

    /// The measures under `rules`, with nothing stored.
    pub fn measures(&self, rules: &AnyRules, within: &[Cost]) -> Result<Measures> {
        self.with_filled(rules, |tiles| Measures::new(tiles, within, None))
    }
}
