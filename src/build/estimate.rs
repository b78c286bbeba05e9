//! Predicting a build's size, time and memory from samples, and refusing one that cannot fit.

use std::path::Path;
use std::time::Duration;

use super::builder::Builder;
use super::planner::Planner;
use super::progress::Advance;
use super::sample::{Effort, Sample};
use crate::error::Result;
use crate::fill::Algorithm;
use crate::rules::{AnyRules, Move, Rules};
use crate::{atomic, memory};

/// Of a range, this many boards are measured; the rest are interpolated.
const SAMPLE_BOARDS: usize = 6;
/// What a slow disk takes to accept and sync the bytes.
const DISK_BYTES_PER_SECOND: f64 = 1e9;

const UNREPORTED: Advance<'_> = &|_| Ok(());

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
}

/// Some boards, largest first, and samples of a few of them.
struct SampledBoards {
    sites: Vec<usize>,
    /// Each with its board's place in `sites`.
    samples: Vec<(usize, Sample)>,
}

impl SampledBoards {
    fn total(&self, figure: fn(&Sample) -> f64) -> f64 {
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

    fn estimate(&self) -> Estimate {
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
        }
    }
}

impl Builder<'_> {
    /// Predicts a build of these tables from a few sample tiles, writing nothing.
    ///
    /// A long list is taken to be one piece on boards of rising size, and only a few are sampled.
    /// Progress counts the pairs of those.
    pub fn any_estimate(&self, tables: &[AnyRules]) -> Result<Estimate> {
        let tables = &Vec::from_iter(tables);
        let meter = self.meter(sampled(tables).1.into_iter().map(|(_, rules)| rules.pairs()))?;
        self.on_pool(|| {
            Ok(self
                .planner()?
                .sample_boards(tables, &Effort::FULL, &|pairs| meter.advance(pairs))?
                .estimate())
        })
    }
}

impl<'r> Planner<'r> {
    /// Refuses to fill these boards' tiles in memory that cannot hold the work, and the tables too if they `are_kept`.
    pub(crate) fn check_memory(&self, tables: &[&'r AnyRules], are_kept: bool) -> Result<()> {
        let at_worst = || tables.iter().map(|rules| self.worst_case_bytes(rules)).sum::<f64>() as u64;
        if !self.might_lack_memory(tables) && (!are_kept || memory::check(at_worst()).is_ok()) {
            return Ok(());
        }
        let boards = self.sample_boards(tables, &Effort::ROUGH, UNREPORTED)?;
        let kept = if are_kept { boards.total(|sample| sample.least_bytes) as u64 } else { 0 };
        memory::check(boards.estimate().memory.saturating_sub(self.bytes()) + kept)
    }

    /// Refuses to write one of `shares` shares of these tables beside `path`, if it surely cannot be done.
    /// Each closer look is taken only if the last leaves a doubt.
    pub(super) fn check_room(&self, tables: &[&'r AnyRules], path: &Path, shares: u32) -> Result<()> {
        let free = atomic::free_space(path).unwrap_or(u64::MAX);
        let fits = |bytes: f64| bytes / f64::from(shares) <= free as f64;
        if fits(tables.iter().map(|rules| self.worst_case_bytes(rules)).sum())
            && !self.might_lack_memory(tables)
        {
            return Ok(());
        }
        let boards = self.sample_boards(tables, &Effort::ROUGH, UNREPORTED)?;
        memory::check(boards.estimate().memory.saturating_sub(self.bytes()))?;
        if fits(boards.total(|sample| sample.most_bytes)) {
            return Ok(());
        }
        // A rough look can be several times out, but not this many.
        let is_hopeless = !fits(boards.total(|sample| sample.least_bytes) / 16.0);
        let boards =
            if is_hopeless { boards } else { self.sample_boards(tables, &Effort::FULL, UNREPORTED)? };
        if fits(boards.total(|sample| sample.least_bytes)) {
            return Ok(());
        }
        let needed = boards.estimate().bytes / u64::from(shares);
        atomic::check_disk(path, needed, "free some space, or choose another disk with -o")
    }

    /// Whether memory would be short if nothing repeated, and so is worth measuring first.
    fn might_lack_memory(&self, tables: &[&AnyRules]) -> bool {
        let threads = rayon::current_num_threads() as u64;
        let at_worst = |rules: &&AnyRules| {
            let sites = rules.sites() as u64;
            let poses = u64::from(rules.numbering().headings());
            // A node has a few copies of a few bytes for each lane, unless it shares its pattern.
            let lanes = if self.surely_repeats(rules) { 256 } else { 4 * sites.isqrt() };
            threads * sites * poses * (100 + lanes * 8)
                + 2 * rules.graph_bytes() * threads.min(tables.len() as u64)
        };
        tables.iter().map(at_worst).max().is_some_and(|bytes| memory::check(bytes).is_err())
    }

    /// Somewhat more than the worst tables seen: those of long leapers, finely varied costs and random graphs.
    fn worst_case_bytes(&self, rules: &AnyRules) -> f64 {
        let bytes_a_pair = match rules {
            _ if self.surely_repeats(rules) => 0.005,
            AnyRules::Graph(_) => 10.0,
            AnyRules::Board(_) if rules.addition().is_some() => 4.0,
            AnyRules::Board(rules) if !rules.board().entries.is_empty() => 1.0,
            AnyRules::Board(rules) if rules.piece().moves().iter().any(|each| each.cost != 1.into()) => 1.0,
            AnyRules::Board(_) => 0.25,
        };
        rules.pairs() as f64 * bytes_a_pair + 80.0 * f64::from(rules.numbering().goals())
    }

    /// Whether these are a few short leaps on a large open board, whose sample would take much of the build's time.
    fn surely_repeats(&self, rules: &AnyRules) -> bool {
        let is_short = |each: &Move| each.reach() <= 2 && !each.slides() && each.cost == 1.into();
        let is_plain = |rules: &Rules| {
            let (board, moves) = (rules.board(), rules.piece().moves());
            board.walls.is_empty()
                && board.entries.is_empty()
                && moves.len() <= 8
                && moves.iter().all(is_short)
        };
        (self.algorithm == Algorithm::Auto && self.version.has_blocks)
            && (rules.sites() >= 1 << 18 && rules.addition().is_none())
            && rules.as_board().is_some_and(is_plain)
    }

    fn sample_boards(
        &self,
        tables: &[&'r AnyRules],
        effort: &Effort,
        advance: Advance<'_>,
    ) -> Result<SampledBoards> {
        let (sites, sampled) = sampled(tables);
        let sample = |(index, rules)| {
            let (sample, plan) = Sample::of(rules, self, effort, advance)?;
            // Of several boards, one is planned while another is filled.
            if tables.len() == 1 {
                self.keep(plan);
            }
            Ok((index, sample))
        };
        Ok(SampledBoards { sites, samples: sampled.into_iter().map(sample).collect::<Result<_>>()? })
    }
}

/// Each board's sites, largest first, and the boards to sample, each with its place among those.
fn sampled<'a>(tables: &[&'a AnyRules]) -> (Vec<usize>, Vec<(usize, &'a AnyRules)>) {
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
