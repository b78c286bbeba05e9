//! Predicting a build's size, time and memory from samples.

use std::time::Duration;

use super::builder::Builder;
use super::layouts::is_surely_full;
use super::planner::Planner;
use super::progress::Advance;
use super::sample::{Effort, Sample};
use crate::error::Result;
use crate::rules::AnyRules;
use crate::system::timed;

/// Of a range, this many boards are measured; the rest are interpolated.
const SAMPLE_BOARDS: usize = 6;
/// What a slow disk takes to accept and sync the bytes.
const DISK_BYTES_PER_SECOND: f64 = 1e9;

/// What a build is expected to take, from [`Builder::estimate`].
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let estimate = Builder::new().estimate(&[Rules::new(Board::open(60, 60)?, Piece::named("knight")?)])?;
/// assert!(estimate.bytes < 1_000_000);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The total length of the files.
    pub bytes: u64,
    /// The time on the builder's threads.
    pub time: Duration,
    /// The peak memory.
    pub memory: u64,
    /// How many of the tables would be compact.
    pub compact_tables: usize,
}

/// Some boards, largest first, and samples of a few of them.
pub(super) struct SampledBoards {
    sites: Vec<usize>,
    /// Each with its board's place in `sites`.
    samples: Vec<(usize, Sample)>,
}

impl SampledBoards {
    pub fn total(&self, figure: fn(&Sample) -> f64) -> f64 {
        (0..self.sites.len()).map(|index| self.interpolate(index, figure)).sum()
    }

    /// A figure for the board at `index`, by the power law between the measured boards around it.
    fn interpolate(&self, index: usize, figure: fn(&Sample) -> f64) -> f64 {
        let place = self.samples.partition_point(|&(measured, _)| measured <= index) - 1;
        let (measured, above) = &self.samples[place];
        if *measured == index {
            return figure(above);
        }
        let slope = |(_, below): &(usize, Sample)| {
            (figure(above) / figure(below)).ln() / (above.sites / below.sites).ln()
        };
        let power = self.samples.get(place + 1).map(slope).filter(|power| power.is_finite()).unwrap_or(1.5);
        figure(above) * (self.sites[index] as f64 / above.sites.max(1.0)).powf(power)
    }

    pub fn estimate(&self) -> Estimate {
        let Some((_, largest)) = self.samples.first() else { return Estimate::default() };
        let threads = rayon::current_num_threads();
        let boards = self.sites.len();
        let cores = std::thread::available_parallelism().map_or(threads, |cores| threads.min(cores.get()));
        let bytes = self.total(|sample| sample.bytes);
        let seconds = self.total(|sample| sample.planning_seconds) / cores.min(boards) as f64
            + self.total(|sample| sample.filling_seconds) / cores as f64
            + self.total(|sample| sample.learning_seconds) / cores.min(boards) as f64
            + bytes / DISK_BYTES_PER_SECOND;
        Estimate {
            bytes: bytes as u64,
            time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            memory: largest.table_memory * threads.min(boards) as u64
                + largest.thread_memory * threads as u64,
            compact_tables: 0,
        }
    }
}

impl Builder<'_> {
    /// Predicts a build of these tables from a few sample tiles, writing nothing.
    ///
    /// A long list is taken to be one piece on boards of rising size, and only a few are sampled.
    /// Progress counts the pairs of those.
    pub fn any_estimate(&self, tables: &[AnyRules]) -> Result<Estimate> {
        let (full, others): (Vec<_>, Vec<_>) =
            tables.iter().partition(|rules| is_surely_full(rules, self.layout));
        let measured = sampled(&full).1.into_iter().map(|(_, rules)| rules).chain(others.iter().copied());
        let meter = self.meter(measured.map(AnyRules::pairs))?;
        let advance = &|pairs| meter.advance(pairs);
        self.on_pool(|| {
            let mut all = self.planner().sample_boards(&full, &Effort::FULL, advance)?.estimate();
            for rules in others {
                let one = self.estimate_either(rules, advance)?;
                all.bytes += one.bytes;
                all.time = all.time.saturating_add(one.time);
                all.memory = all.memory.max(one.memory);
                all.compact_tables += one.compact_tables;
            }
            let at_once = rayon::current_num_threads().min(all.compact_tables).max(1);
            Ok(Estimate { memory: all.memory.saturating_mul(at_once as u64), ..all })
        })
    }

    /// For a table whose layout is still to be chosen.
    fn estimate_either(&self, rules: &AnyRules, advance: Advance<'_>) -> Result<Estimate> {
        let planner = self.planner();
        let (plan, seconds) = timed(|| planner.compact_plan(rules, self.layout, advance));
        let seconds = |more: f64| Duration::try_from_secs_f64(seconds + more).unwrap_or(Duration::MAX);
        let Some(plan) = plan? else {
            let full = planner.sample_boards(&[rules], &Effort::FULL, advance)?.estimate();
            return Ok(Estimate { time: seconds(full.time.as_secs_f64()), ..full });
        };
        let sample = plan.sample(&plan.hubs(), (rules.pairs(), advance))?;
        Ok(Estimate {
            bytes: sample.bytes,
            time: seconds(sample.seconds + sample.bytes as f64 / DISK_BYTES_PER_SECOND),
            // The plan holds the graph each way, but no search of it.
            memory: rules.graph_bytes() * plan.sets() as u64 / 2 + sample.memory,
            compact_tables: 1,
        })
    }
}

impl<'r> Planner<'r> {
    pub(super) fn sample_boards(
        &self,
        tables: &[&'r AnyRules],
        effort: &Effort,
        advance: Advance<'_>,
    ) -> Result<SampledBoards> {
        let (sites, sampled) = sampled(tables);
        let sample = |(index, rules)| {
            let (sample, plan) = Sample::of(rules, self, effort, advance)?;
            self.keep(plan, tables);
            Ok((index, sample))
        };
        Ok(SampledBoards { sites, samples: sampled.into_iter().map(sample).collect::<Result<_>>()? })
    }
}

/// Each board's sites, largest first, and the boards to sample, each with its place among those.
pub(super) fn sampled<'a>(tables: &[&'a AnyRules]) -> (Vec<usize>, Vec<(usize, &'a AnyRules)>) {
    let mut boards: Vec<(usize, &AnyRules)> = tables.iter().map(|&rules| (rules.sites(), rules)).collect();
    boards.sort_by_key(|&(sites, _)| std::cmp::Reverse(sites));
    // The largest boards matter most, so the samples thin out towards the small end.
    let mut sampled: Vec<(usize, &AnyRules)> = Vec::new();
    for (index, &(sites, rules)) in boards.iter().enumerate() {
        let far_enough = sampled.last().is_none_or(|&(last, _)| 3 * sites <= boards[last].0);
        if boards.len() <= SAMPLE_BOARDS || (far_enough && sampled.len() < SAMPLE_BOARDS) {
            sampled.push((index, rules));
        }
    }
    (boards.into_iter().map(|(sites, _)| sites).collect(), sampled)
}

impl AnyRules {
    /// Ordered pairs of sites.
    pub(crate) fn pairs(&self) -> u64 {
        (self.sites() as u64).pow(2)
    }
}
