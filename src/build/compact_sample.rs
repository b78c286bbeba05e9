//! Predicting a compact build from some of its tiles, which the build can then keep.

use super::compact::CompactPlan;
use super::progress::Advance;
use super::sample::power_law;
use crate::error::Result;
use crate::store::{Front, Hubs};
use crate::system::timed;
use crate::tile::INDEX_BYTES;

/// One tile in this many is filled, and then as many again.
const ONE_IN: u32 = 16;
/// With fewer nodes to go through than this, every tile is.
const SMALL_WORK: u64 = 1 << 20;
/// About what an entry takes in a file, and in memory.
pub(super) const ENTRY_BYTES: [u64; 2] = [9, 16];

#[derive(Clone, Copy)]
pub(super) struct CompactSample {
    pub bytes: u64,
    /// On the current threads.
    pub seconds: f64,
    /// What the build takes beyond its plan.
    pub memory: u64,
    /// The part of that which each shard needs whole.
    pub workspace: u64,
}

impl CompactPlan<'_> {
    pub(super) fn entries(&self) -> u64 {
        self.total(|_| true, |region| region.blocks.len())
    }

    /// What the regions' own graphs and the entries take. A thread may be at work on a region and on one inside it.
    pub(super) fn fixed_memory(&self) -> u64 {
        self.rules.graph_bytes() * 3 / 2 + self.entries() * (ENTRY_BYTES[0] + ENTRY_BYTES[1])
    }

    pub(super) fn sample(
        &self,
        hubs: &Hubs<'_>,
        (pairs, advance): (u64, Advance<'_>),
    ) -> Result<CompactSample> {
        let all_work = self.work(|_| true);
        let one_in = if all_work < SMALL_WORK { 2 } else { ONE_IN };
        let (is_in_half, is_in_sample) = (|tile| tile % one_in == 0, |tile| tile % (one_in / 2) == 0);
        self.fill(hubs, &is_in_half, (pairs / 2, advance))?;
        let half_bytes = hubs.fragments().0;
        let (thread_memory, seconds) = timed(|| self.fill(hubs, &is_in_sample, (pairs - pairs / 2, advance)));
        let (bytes, count) = hubs.fragments();
        let [half_work, work] =
            [self.work(is_in_half), self.work(is_in_sample)].map(|work| work.max(1) as f64);
        let growth = power_law((half_work, half_bytes as f64), (work, bytes as f64), all_work as f64);
        // Making a region's graph takes about as long as filling one of its tiles.
        let with_regions = |wanted: &dyn Fn(u32) -> bool| {
            let regions = self.dissection.regions.iter().filter(|region| region.tiles.clone().any(wanted));
            (self.work(wanted)
                + regions
                    .map(|region| (self.sets() * self.dissection.nodes_of(region).len()) as u64)
                    .sum::<u64>()) as f64
        };
        let timed_work = with_regions(&|tile| is_in_sample(tile) && !is_in_half(tile)).max(1.0);
        // A pool that doubles is three quarters full.
        let interned = growth * (bytes * 4 / 3 + count * (INDEX_BYTES as u64 + 12)) as f64;
        let of_threads = thread_memory? * rayon::current_num_threads() as u64;
        Ok(CompactSample {
            bytes: Front::of_hubs(self.rules, &self.dissection).len()
                + self.entries() * ENTRY_BYTES[0]
                + (growth * bytes as f64) as u64,
            seconds: seconds * with_regions(&|_| true) / timed_work,
            memory: self.fixed_memory() + interned as u64 + of_threads,
            workspace: self.rules.graph_bytes() * 3 / 2 + of_threads,
        })
    }
}
