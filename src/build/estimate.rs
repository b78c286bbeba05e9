//! Predicting a build's size, time and memory from a few sample tiles.

use std::time::{Duration, Instant};

use super::{Builder, Plan};
use crate::error::Result;
use crate::format::v1::{self, EncodedTiles};
use crate::rules::Rules;
use crate::search::{Algorithm, Filler};
use crate::space::Space;

/// Of a range, this many boards are measured; the rest are interpolated.
const SAMPLE_BOARDS: usize = 6;
/// Sampling one board fills about this many nodes, within the bounds on tiles below.
const SAMPLE_NODES: usize = 4_000_000;
/// A build's check for room is rougher, since the build waits for it.
pub(super) const ROUGH_SAMPLE_NODES: usize = 400_000;
const SAMPLE_TILES: std::ops::RangeInclusive<usize> = 2..=24;
/// What a slow disk takes to accept and sync the bytes.
const DISK_BYTES_PER_SECOND: f64 = 1e9;

/// What a build is expected to take, from [`Builder::estimate`].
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

/// Whether a board is large enough that its memory is worth measuring first.
pub(super) fn is_large(rules: &Rules, algorithm: Algorithm) -> bool {
    rules.board().open_count() > if fills_densely(rules, algorithm) { 100_000 } else { 500_000 }
}

/// Whether a tile is held as a full row of lanes for every node while it is filled.
fn fills_densely(rules: &Rules, algorithm: Algorithm) -> bool {
    algorithm != Algorithm::Auto || Space::Board(rules).has_slides()
}

/// Somewhat more than the worst tables seen: those of long leapers, and of finely varied terrain.
pub(super) fn worst_case_bytes(rules: &Rules) -> u64 {
    let is_plain =
        rules.board().entries.is_empty() && rules.piece().moves().iter().all(|each| each.cost == 1.into());
    Space::Board(rules)
        .pairs()
        .div_ceil(if is_plain { 4 } else { 1 })
        .saturating_add(80 * rules.board().area() as u64)
}

/// One board, on one thread.
#[derive(Clone, Copy)]
struct Measure {
    squares: f64,
    bytes: f64,
    planning_seconds: f64,
    filling_seconds: f64,
    plan_memory: u64,
    thread_memory: u64,
}

impl Builder<'_> {
    /// Predicts a build of these tables from a few sample tiles, writing nothing.
    ///
    /// A long list is taken to be one piece on boards of rising size, and only a few are sampled.
    pub fn estimate(&self, tables: &[Rules]) -> Result<Estimate> {
        self.on_pool(|| self.estimate_here(&tables.iter().collect::<Vec<_>>(), SAMPLE_NODES))
    }

    pub(super) fn estimate_here(&self, tables: &[&Rules], sample_nodes: usize) -> Result<Estimate> {
        let mut boards: Vec<(usize, &Rules)> =
            tables.iter().map(|&rules| (rules.board().open_count(), rules)).collect();
        boards.sort_by_key(|&(squares, _)| std::cmp::Reverse(squares));
        // The largest boards matter most, so the samples thin out towards the small end.
        let mut measures: Vec<(usize, Measure)> = Vec::new();
        for (index, &(squares, rules)) in boards.iter().enumerate() {
            let far_enough = measures.last().is_none_or(|(_, last)| 3.0 * squares as f64 <= last.squares);
            if boards.len() <= SAMPLE_BOARDS || (far_enough && measures.len() < SAMPLE_BOARDS) {
                measures.push((index, measure(rules, self.algorithm, sample_nodes)?));
            }
        }
        let Some(&(_, largest)) = measures.first() else { return Ok(Estimate::default()) };
        let total = |figure: fn(&Measure) -> f64| -> f64 {
            (boards.iter().enumerate())
                .map(|(index, &(squares, _))| interpolate(&measures, index, squares, figure))
                .sum()
        };
        let threads = rayon::current_num_threads();
        let cores = std::thread::available_parallelism().map_or(threads, |cores| threads.min(cores.get()));
        let bytes = total(|measure| measure.bytes);
        let seconds = total(|measure| measure.planning_seconds) / cores.min(boards.len()) as f64
            + total(|measure| measure.filling_seconds) / cores as f64
            + bytes / DISK_BYTES_PER_SECOND;
        Ok(Estimate {
            bytes: bytes as u64,
            time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            memory: largest.plan_memory * threads.min(boards.len()) as u64
                + largest.thread_memory * threads as u64,
        })
    }
}

/// A figure for the board at `index`, by the power law between the measured boards around it.
fn interpolate(
    measures: &[(usize, Measure)],
    index: usize,
    squares: usize,
    figure: fn(&Measure) -> f64,
) -> f64 {
    let place = measures.partition_point(|&(measured, _)| measured <= index) - 1;
    let (measured, above) = &measures[place];
    if *measured == index {
        return figure(above);
    }
    let slope = |(_, below): &(usize, Measure)| {
        (figure(above) / figure(below)).ln() / (above.squares / below.squares).ln()
    };
    let power = measures.get(place + 1).map(slope).filter(|power| power.is_finite()).unwrap_or(1.5);
    figure(above) * (squares as f64 / above.squares.max(1.0)).powf(power)
}

fn measure(rules: &Rules, algorithm: Algorithm, sample_nodes: usize) -> Result<Measure> {
    let started = Instant::now();
    let plan = Plan::new(Space::Board(rules), algorithm)?;
    let planning_seconds = started.elapsed().as_secs_f64();

    // Tiles are drawn in proportion to their pairs, so that crumbs of the board do not hide its bulk.
    let pairs = |tile: usize| plan.tiling.tiles[tile].pairs() as f64;
    let all_pairs: f64 = (0..plan.tiling.tiles.len()).map(pairs).sum();
    let count =
        (sample_nodes / plan.tiling.labels.len().max(1)).clamp(*SAMPLE_TILES.start(), *SAMPLE_TILES.end());
    let (mut filler, mut encoded) = (Filler::new(algorithm), EncodedTiles::default());
    let (mut bytes, mut filling_seconds, mut thread_memory) = (0.0, 0.0, 0);
    let (mut passed, mut drawn) = (0.0, 0);
    for tile in 0..plan.tiling.tiles.len() {
        passed += pairs(tile) / all_pairs * count as f64;
        // The golden ratio moves each draw about within its stretch, out of step with the board.
        let draws = (drawn..count)
            .take_while(|&draw| draw as f64 + (0.3 + 0.618_034 * draw as f64).fract() < passed)
            .count();
        if draws == 0 {
            continue;
        }
        drawn += draws;
        if fills_densely(rules, algorithm) {
            crate::memory::check(3 * pairs(tile) as u64)?;
        }
        let started = Instant::now();
        plan.encode(&mut filler, &[tile], &mut encoded);
        let stands_for = all_pairs * draws as f64 / count as f64 / pairs(tile);
        filling_seconds += stands_for * started.elapsed().as_secs_f64();
        bytes += stands_for * encoded.file_bytes() as f64;
        thread_memory = thread_memory.max(filler.memory() + 5 * encoded.file_bytes());
    }
    Ok(Measure {
        squares: plan.tiling.labels.len() as f64,
        bytes: bytes + v1::front(rules, &plan.tiling).len() as f64,
        planning_seconds,
        filling_seconds,
        plan_memory: 2 * Space::Board(rules).graph_bytes(),
        thread_memory: thread_memory as u64,
    })
}
