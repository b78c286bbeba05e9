//! Measuring one board's build on a few of its tiles.

use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use super::plan::Plan;
use super::planner::Planner;
use super::progress::Advance;
use crate::error::{Error, Result};
use crate::fill::Filler;
use crate::rules::AnyRules;
use crate::store::Batch;
use crate::system::timed;

/// How much of a board is filled: about `nodes` nodes, within bounds on the tiles.
#[derive(Clone, Debug)]
pub(super) struct Effort {
    nodes: usize,
    tiles: RangeInclusive<usize>,
    /// Whether tiles are filled twice, to tell what the memo saves.
    is_timed: bool,
}

impl Effort {
    pub const FULL: Self = Self { nodes: 4_000_000, tiles: 12..=32, is_timed: true };
    /// For a build that waits for the result.
    pub const ROUGH: Self = Self { nodes: 400_000, tiles: 2..=24, is_timed: false };
    /// For the choice of a layout, which every large map waits for: a glance, and a closer look.
    pub const SIZES: [Self; 2] =
        [Self { nodes: 0, tiles: 2..=2, is_timed: false }, Self { nodes: 0, tiles: 5..=5, is_timed: false }];
}

/// One board: planned on all threads, and filled on one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub sites: f64,
    /// The length of the file: likely, if later tiles shared all that they could, and if they shared nothing.
    pub bytes: f64,
    pub least_bytes: f64,
    pub most_bytes: f64,
    pub planning_seconds: f64,
    pub filling_seconds: f64,
    /// What each thread spends on filling its memo.
    pub learning_seconds: f64,
    pub table_memory: u64,
    pub thread_memory: u64,
}

/// Totals after some of the sample tiles.
#[derive(Clone, Copy, Default)]
struct Growth {
    sites: f64,
    shared_bytes: f64,
    memo_bytes: f64,
    steady_seconds: f64,
    learning_seconds: f64,
}

impl Sample {
    /// With the plan that it was measured on.
    pub fn of<'r>(
        rules: &'r AnyRules,
        planner: &Planner<'r>,
        effort: &Effort,
        advance: Advance<'_>,
    ) -> Result<(Self, Plan<'r>)> {
        let failed = Error::io("write", Path::new("a sample"));
        let (planned, planning_seconds) = timed(|| {
            let plan = planner.plan(rules)?;
            Ok::<_, Error>((plan.writer(io::empty(), None).map_err(&failed)?, plan))
        });
        let (mut writer, plan) = planned?;

        let front = writer.sizes().0 as f64;
        let mut filler = Filler::new(planner.tuning);
        let (mut encoder, mut batch) = (writer.encoder(), Batch::default());
        let mut thread_memory = 0;
        let mut growth = Vec::new();
        let mut so_far = Growth::default();
        let tiles = drawn(&plan, effort);
        let pairs_after =
            |done: usize| (u128::from(rules.pairs()) * done as u128 / tiles.len() as u128) as u64;
        for (done, &tile) in tiles.iter().enumerate() {
            let span = &plan.tiling.tiles[tile];
            if plan.group_of(tile).engine.is_dense() {
                crate::memory::check(3 * span.pairs())?;
            }
            let (is_by_blocks, filling) = timed(|| plan.encode(&mut filler, &mut encoder, tile, &mut batch));
            thread_memory =
                thread_memory.max(filler.memory() + encoder.bytes() + (1 + Batch::AHEAD) * batch.bytes());
            let (written, writing) = timed(|| writer.write(&mut batch));
            written.map_err(&failed)?;
            let seconds = filling + writing;
            // What the memo saves when the same tile comes again was spent on learning.
            let again = (effort.is_timed && is_by_blocks && !filler.is_untidy()).then(|| {
                timed(|| plan.encode(&mut filler, &mut encoder, tile, &mut Batch::default())).1.min(seconds)
            });
            so_far.sites += span.group.len() as f64;
            so_far.shared_bytes = writer.sizes().1 as f64;
            so_far.memo_bytes = so_far.memo_bytes.max(filler.memo_bytes() as f64);
            so_far.steady_seconds += again.unwrap_or(seconds);
            so_far.learning_seconds += seconds - again.unwrap_or(seconds);
            growth.push(so_far);
            advance(pairs_after(done + 1) - pairs_after(done))?;
        }
        let all_sites = plan.tiling.tiles.iter().map(|span| span.group.len() as f64).sum::<f64>();
        let (times, shared) = (all_sites / so_far.sites.max(1.0), so_far.shared_bytes);
        let own = (writer.sizes().0 as f64 - front - shared) * times;
        // Ever less is new. It goes on growing by about the power that it last grew by.
        let half = growth.get(growth.len().saturating_sub(1) / 2).copied().unwrap_or_default();
        let power = exponent((half.sites, half.shared_bytes), (so_far.sites, shared));
        let bytes = front + own + shared * libm::pow(times, power);
        let learning_power =
            exponent((half.sites, half.learning_seconds), (so_far.sites, so_far.learning_seconds)).min(power);
        // The block engine's memos grow up to their budget. A rough look cannot tell how fast, and must not refuse a build for it.
        let budget = (planner.tuning.shared_memo_bytes + planner.tuning.family_memo_bytes) as f64;
        let growth = power_law((half.sites, half.memo_bytes), (so_far.sites, so_far.memo_bytes), all_sites);
        let memo_to_come =
            if effort.is_timed { (so_far.memo_bytes * growth).min(budget) - so_far.memo_bytes } else { 0.0 };
        let sample = Self {
            sites: plan.tiling.labels.len() as f64,
            bytes,
            least_bytes: front + own / 2.0 + shared * (times.powf(3.0 * power - 2.0) / 4.0).max(1.0),
            most_bytes: front + 2.0 * (own + shared * times),
            planning_seconds,
            filling_seconds: times * so_far.steady_seconds,
            learning_seconds: so_far.learning_seconds * times.powf(learning_power),
            // A plan's graph replaces the one that it was made from. Pools double, and a dictionary that is full waits
            // for the tiles that still refer to it.
            table_memory: rules.graph_bytes()
                + (3 * planner.tuning.dictionary_bytes as u64).min(4 * (bytes - own) as u64),
            thread_memory: (thread_memory + memo_to_come as usize) as u64,
        };
        Ok((sample, plan))
    }
}

/// Different tiles, drawn in proportion to their work, so that crumbs of the board do not hide its bulk.
fn drawn(plan: &Plan<'_>, effort: &Effort) -> Vec<usize> {
    let tiles = &plan.tiling.tiles;
    let count =
        (effort.nodes / plan.tiling.labels.len().max(1)).clamp(*effort.tiles.start(), *effort.tiles.end());
    if tiles.len() <= count {
        return (0..tiles.len()).collect();
    }
    let mut work = 0.0;
    let ends = Vec::from_iter(tiles.iter().map(|span| {
        work += span.group.len() as f64;
        work
    }));
    // By the golden ratio, any number of the first draws are spread evenly, out of step with the board.
    let places = (0..4 * count).map(|draw| (0.3 + 0.618_034 * draw as f64).fract() * work);
    let mut drawn = Vec::new();
    for tile in places.map(|place| ends.partition_point(|&end| end <= place)) {
        if drawn.len() < count && !drawn.contains(&tile) {
            drawn.push(tile);
        }
    }
    drawn
}

/// The power, from 0 to 1, by which something grew between two points, each a size and its value. A layout may hang on it, so it
/// is worked out alike on every machine.
fn exponent(then: (f64, f64), now: (f64, f64)) -> f64 {
    let power = libm::log(now.1 / then.1) / libm::log(now.0 / then.0);
    if power.is_finite() { power.clamp(0.0, 1.0) } else { 1.0 }
}

/// How many times over it will have grown by the `last` size, if it keeps to that power.
pub(super) fn power_law(then: (f64, f64), now: (f64, f64), last: f64) -> f64 {
    libm::pow(last / now.0, exponent(then, now))
}
