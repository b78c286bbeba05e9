//! How many pairs lie at each level.

use hashbrown::HashMap;

use super::counts::DenseCounts;
use super::lattice::{Lattice, TwoCosts};
use crate::error::{Error, Result};
use crate::graph::Level;
use crate::limits::Limit;
use crate::memory;
use crate::sort::Sort;
use crate::tile::{Lane, Levels};

/// Rows of an exact histogram.
const DISTANCES: Limit = Limit { what: "different distances in a histogram", most: 20_000_000 };

/// Nodes that are tested at once for having one pattern.
const RUN: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Histogram {
    two_costs: Option<TwoCosts>,
    pub counts: Counts,
    /// One tile's bases, grouped by pattern.
    grouped: Vec<Level>,
    group_ends: Vec<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Counts {
    dense: Option<DenseCounts>,
    sparse: HashMap<Level, u64>,
}

impl Counts {
    /// Counts each base, so many times, with each lane of a pattern. All must be covered.
    pub fn add<L: Lane>(&mut self, bases: impl Iterator<Item = (Level, u64)>, lanes: &[L]) -> Result<()> {
        match &mut self.dense {
            Some(dense) => dense.add(bases, lanes).ok_or_else(|| Error::damaged("a distance is impossible")),
            None => add_sparsely(&mut self.sparse, bases.collect(), lanes),
        }
    }
}

impl Histogram {
    pub fn new(two_costs: Option<TwoCosts>) -> Self {
        Self { two_costs, ..Self::default() }
    }

    /// Makes room for bases and levels from `lowest` to `highest`.
    pub fn cover(&mut self, lowest: Level, highest: Level) {
        if !self.counts.dense.as_ref().is_some_and(|dense| dense.lattice.covers(lowest, highest)) {
            self.flush();
            self.counts.dense = Lattice::covering(lowest, highest, self.two_costs).map(DenseCounts::new);
        }
    }

    /// Counts a tile that is covered.
    pub fn add<L: Lane>(&mut self, levels: &Levels) -> Result<()> {
        self.group_by_pattern(levels);
        let mut start = 0;
        for (lanes, &end) in levels.patterns.rows::<L>().zip(&self.group_ends) {
            let bases = &self.grouped[std::mem::replace(&mut start, end)..end];
            if !bases.is_empty() {
                self.counts.add(bases.iter().map(|&base| (base, 1)), lanes)?;
            }
        }
        Ok(())
    }

    /// A counting sort.
    fn group_by_pattern(&mut self, levels: &Levels) {
        self.group_ends.clear();
        self.group_ends.resize(levels.patterns.len(), 0);
        self.grouped.resize(levels.ids.len(), 0);
        let cursors = &mut self.group_ends[..];
        let grouped = &mut self.grouped[..];
        // Far from a tile, long runs of nodes share a pattern, and each would wait for the last one's cursor.
        let is_run = |ids: &[u32; RUN]| *ids == [ids[0]; RUN];
        let (ids, last_ids) = levels.ids.as_chunks();
        let (bases, last_bases) = levels.bases[..levels.ids.len()].as_chunks::<RUN>();
        for ids in ids {
            match is_run(ids) {
                true => cursors[ids[0] as usize] += RUN,
                false => ids.iter().for_each(|&id| cursors[id as usize] += 1),
            }
        }
        last_ids.iter().for_each(|&id| cursors[id as usize] += 1);
        cursors.iter_mut().fold(0, |start, cursor| start + std::mem::replace(cursor, start));
        let mut place = |id: u32, bases: &[Level]| {
            grouped[cursors[id as usize]..][..bases.len()].copy_from_slice(bases);
            cursors[id as usize] += bases.len();
        };
        for (ids, bases) in ids.iter().zip(bases) {
            match is_run(ids) {
                true => place(ids[0], bases),
                false => ids.iter().zip(bases).for_each(|(&id, &base)| place(id, &[base])),
            }
        }
        last_ids.iter().zip(last_bases).for_each(|(&id, &base)| place(id, &[base]));
    }

    fn flush(&mut self) {
        for (level, count) in self.counts.dense.take().into_iter().flat_map(DenseCounts::into_counts) {
            *self.counts.sparse.entry(level).or_default() += count;
        }
    }

    /// Each level that occurs, with its count, in no order.
    pub fn into_counts(mut self) -> impl Iterator<Item = (Level, u64)> {
        self.flush();
        self.counts.sparse.into_iter()
    }
}

fn add_sparsely<L: Lane>(
    counts: &mut HashMap<Level, u64>,
    mut bases: Vec<(Level, u64)>,
    lanes: &[L],
) -> Result<()> {
    let mut deltas: Vec<u64> = lanes.iter().filter_map(|lane| lane.finite()).collect();
    deltas.order_unstable();
    bases.order_unstable();
    let deltas: Vec<(Level, usize)> =
        deltas.chunk_by(u64::eq).map(|same| (same[0] as Level, same.len())).collect();
    for same in bases.chunk_by(|one, other| one.0 == other.0) {
        let times: u64 = same.iter().map(|&(_, times)| times).sum();
        if counts.len() + deltas.len() > counts.capacity() {
            // Every thread's map is about to double, and at the end they are all copied into one list.
            let needed = 64 * rayon::current_num_threads() as u64 * counts.capacity() as u64;
            memory::check_with(needed, "round the costs to fewer different values, or use fewer threads")?;
            counts.reserve(deltas.len());
        }
        for &(delta, lanes) in &deltas {
            *counts.entry(same[0].0 + delta).or_default() += times * lanes as u64;
        }
        DISTANCES.check(counts.len() as u64)?;
    }
    Ok(())
}
