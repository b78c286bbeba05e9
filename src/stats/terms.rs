//! What one site adds to its base for each target of a tile, and the sums of that.

use std::ops::Range;

use crate::graph::{Level, UNREACHABLE};
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{Lane, Patterns, with_lane};

/// So many quotients are added side by side.
const SIDE_BY_SIDE: usize = 8;

/// A harmonic sum is kept in so many parts of 1, since whole numbers add up alike in any order of tiles.
pub(super) fn harmonic_parts(has_weights: bool) -> f64 {
    (1u128 << if has_weights { 64 } else { 96 }) as f64
}

/// Of the levels to some goals, each counted by its weight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sum {
    pub reached: u64,
    pub farthest: Level,
    pub total: i128,
    pub harmonic: u128,
}

impl Sum {
    const NOTHING: Self = Self { reached: 0, farthest: Level::MIN, total: 0, harmonic: 0 };

    /// They wrap only for a forged table, or after `leave_out_own`.
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.reached = self.reached.wrapping_add(other.reached);
        self.farthest = self.farthest.max(other.farthest);
        self.total = self.total.wrapping_add(other.total);
        self.harmonic = self.harmonic.wrapping_add(other.harmonic);
    }
}

/// A list of sums, each with its count within each limit.
pub(super) struct Sums {
    pub sums: Vec<Sum>,
    within: Vec<u64>,
    limits: usize,
}

impl Sums {
    pub fn new(count: usize, limits: usize) -> Self {
        Self { sums: vec![Sum::NOTHING; count], within: vec![0; count * limits], limits }
    }

    /// Becomes so many sums of nothing.
    pub fn reset(&mut self, count: usize) {
        self.sums.clear();
        self.sums.resize(count, Sum::NOTHING);
        self.within.clear();
        self.within.resize(count * self.limits, 0);
    }

    /// Takes away a site's own level of 0, before or after that is added.
    pub fn leave_out_own(&mut self, at: usize, limits: &[Level]) {
        self.sums[at].reached = self.sums[at].reached.wrapping_sub(1);
        for (count, &limit) in self.within[at * self.limits..].iter_mut().zip(limits) {
            *count = count.wrapping_sub((limit >= 0).into());
        }
    }

    /// Each sum's count within one limit.
    pub fn within(&self, limit: usize) -> impl Iterator<Item = u64> {
        self.within.iter().skip(limit).step_by(self.limits).copied()
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, terms: &Terms, base: Level, limits: &[Level]) {
        self.sums[at] = terms.at(base);
        for (count, limit) in self.within[at * self.limits..].iter_mut().zip(limits) {
            *count = terms.within(limit.saturating_sub(base));
        }
    }

    #[inline(always)]
    pub fn add(&mut self, at: usize, others: &Self, theirs: usize) {
        self.sums[at].add(&others.sums[theirs]);
        self.add_counts(at, others, theirs..theirs + 1);
    }

    #[inline(always)]
    pub fn add_run(&mut self, at: usize, others: &Self, theirs: Range<usize>) {
        self.sums[at..].iter_mut().zip(&others.sums[theirs.clone()]).for_each(|(sum, other)| sum.add(other));
        self.add_counts(at, others, theirs);
    }

    #[inline(always)]
    fn add_counts(&mut self, at: usize, others: &Self, theirs: Range<usize>) {
        if self.limits > 0 {
            let counts = &others.within[theirs.start * self.limits..theirs.end * self.limits];
            let totals = self.within[at * self.limits..].iter_mut();
            totals.zip(counts).for_each(|(total, count)| *total = total.wrapping_add(*count));
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Terms {
    /// For each target that is reached, and has any weight.
    deltas: Vec<Level>,
    /// Empty if each is 1.
    weights: Vec<u64>,
    reached: u64,
    total: i128,
    most: Level,
    parts: f64,
    /// The values as floats, with equal ones gathered if they are small, and padded with counts of 0.
    values: Vec<f64>,
    counts: Vec<f64>,
}

impl Terms {
    /// Takes those of a site whose poses have these patterns and bases, each target from its best pose, less one lane.
    /// Returns the base that they add to: the least of a pose that reaches any.
    pub fn of_site(
        &mut self,
        patterns: &Patterns,
        ids: &[u32],
        bases: &[Level],
        own_lane: Option<usize>,
        of_lanes: Option<&[u64]>,
    ) -> Level {
        vectorised!(InstructionSet::new(), _simd => self.take(patterns, (ids, bases), own_lane, of_lanes))
    }

    #[inline(always)]
    fn take(
        &mut self,
        patterns: &Patterns,
        (ids, bases): (&[u32], &[Level]),
        own_lane: Option<usize>,
        of_lanes: Option<&[u64]>,
    ) -> Level {
        let Self { deltas, weights, values, counts, .. } = self;
        deltas.clear();
        deltas.resize(patterns.lanes(), UNREACHABLE);
        let base = with_lane!(patterns.width(), L => {
            let poses = ids.iter().map(|&id| patterns.row::<L>(id)).zip(bases);
            let poses = poses.filter(|(lanes, _)| lanes.iter().any(|&lane| lane != <L as Lane>::MAX));
            let least = poses.clone().map(|(_, &base)| base).min().unwrap_or(0);
            for (lanes, base) in poses {
                let level = |lane: L| lane.finite().map_or(UNREACHABLE, |delta| (delta as Level).wrapping_add(base.wrapping_sub(least)));
                deltas.iter_mut().zip(lanes).for_each(|(best, &lane)| *best = level(lane).min(*best));
            }
            least
        });
        own_lane.into_iter().for_each(|lane| deltas[lane] = UNREACHABLE);
        weights.clear();
        for (delta, &weight) in deltas.iter_mut().zip(of_lanes.unwrap_or_default()) {
            if weight == 0 {
                *delta = UNREACHABLE;
            } else if *delta != UNREACHABLE {
                weights.push(weight);
            }
        }
        if deltas.contains(&UNREACHABLE) {
            deltas.retain(|&delta| delta != UNREACHABLE);
        }
        let product = |(&delta, &weight): (&Level, &u64)| i128::from(delta) * i128::from(weight);
        (self.reached, self.total) = match of_lanes {
            None => (deltas.len() as u64, deltas.iter().map(|&delta| i128::from(delta)).sum()),
            Some(_) => (weights.iter().sum(), deltas.iter().zip(&*weights).map(product).sum()),
        };
        self.most = deltas.iter().map(|delta| delta.cast_unsigned()).max().unwrap_or(0).cast_signed();
        self.parts = harmonic_parts(of_lanes.is_some());
        values.clear();
        counts.clear();
        let each_count =
            weights.iter().map(|&weight| weight.cast_signed() as f64).chain(std::iter::repeat(1.0));
        if (0..deltas.len() as Level).contains(&self.most) {
            values.extend((0..=self.most).map(|value| value as f64));
            counts.resize(values.len(), 0.0);
            deltas.iter().zip(each_count).for_each(|(&delta, count)| counts[delta as usize] += count);
        } else {
            values.extend(deltas.iter().map(|&delta| delta as f64));
            counts.extend(each_count.take(deltas.len()));
        }
        let padded = values.len().next_multiple_of(SIDE_BY_SIDE);
        values.resize(padded, 1.0);
        counts.resize(padded, 0.0);
        base
    }

    pub fn is_empty(&self) -> bool {
        self.deltas.is_empty()
    }

    #[inline(always)]
    fn at(&self, base: Level) -> Sum {
        if self.is_empty() {
            return Sum::NOTHING;
        }
        let mut harmonic = [0.0; SIDE_BY_SIDE];
        let [values, counts] = [&self.values, &self.counts].map(|all| all.as_chunks::<SIDE_BY_SIDE>().0);
        for (values, counts) in values.iter().zip(counts) {
            for at in 0..SIDE_BY_SIDE {
                let level = base as f64 + values[at];
                harmonic[at] += if level > 0.0 { counts[at] / level } else { 0.0 };
            }
        }
        Sum {
            reached: self.reached,
            farthest: base.wrapping_add(self.most),
            total: self.total + i128::from(base) * i128::from(self.reached),
            harmonic: (harmonic.iter().sum::<f64>() * self.parts) as u128,
        }
    }

    /// How many are at most `limit`.
    #[inline(always)]
    fn within(&self, limit: Level) -> u64 {
        match limit {
            ..0 => 0,
            _ if limit >= self.most => self.reached,
            _ if self.weights.is_empty() => {
                self.deltas.iter().filter(|&&delta| delta <= limit).count() as u64
            }
            _ => self
                .deltas
                .iter()
                .zip(&self.weights)
                .map(|(&delta, &weight)| if delta <= limit { weight } else { 0 })
                .sum(),
        }
    }
}
