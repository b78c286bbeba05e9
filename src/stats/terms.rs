//! What one site adds to its base for each target of a tile, and the sums of that.

use crate::graph::{Level, UNREACHABLE};
use crate::tile::{Lane, Patterns, with_lane};

/// A harmonic sum is kept in so many parts of 1, since whole numbers add up alike in any order of tiles.
pub(super) const HARMONIC_PARTS: f64 = (1u128 << 96) as f64;

/// So many quotients are added side by side.
const SIDE_BY_SIDE: usize = 8;

/// Of the levels to some goals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sum {
    pub reached: u32,
    pub farthest: Level,
    pub total: i128,
    pub harmonic: u128,
}

impl Sum {
    pub const NOTHING: Self = Self { reached: 0, farthest: Level::MIN, total: 0, harmonic: 0 };

    /// Only a forged table's can wrap.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.reached = self.reached.wrapping_add(other.reached);
        self.farthest = self.farthest.max(other.farthest);
        self.total = self.total.wrapping_add(other.total);
        self.harmonic = self.harmonic.wrapping_add(other.harmonic);
    }
}

#[derive(Debug, Default)]
pub(super) struct Terms {
    /// For each target that is reached.
    deltas: Vec<Level>,
    total: i128,
    most: Level,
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
    ) -> Level {
        let deltas = &mut self.deltas;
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
        if deltas.contains(&UNREACHABLE) {
            deltas.retain(|&delta| delta != UNREACHABLE);
        }
        self.total = deltas.iter().map(|&delta| i128::from(delta)).sum();
        self.most = deltas.iter().map(|delta| delta.cast_unsigned()).max().unwrap_or(0).cast_signed();
        self.values.clear();
        self.counts.clear();
        if (0..deltas.len() as Level).contains(&self.most) {
            self.values.extend((0..=self.most).map(|value| value as f64));
            self.counts.resize(self.values.len(), 0.0);
            deltas.iter().for_each(|&delta| self.counts[delta as usize] += 1.0);
        } else {
            self.values.extend(deltas.iter().map(|&delta| delta as f64));
            self.counts.resize(deltas.len(), 1.0);
        }
        let padded = self.values.len().next_multiple_of(SIDE_BY_SIDE);
        self.values.resize(padded, 1.0);
        self.counts.resize(padded, 0.0);
        base
    }

    pub fn is_empty(&self) -> bool {
        self.deltas.is_empty()
    }

    #[inline(always)]
    pub fn at(&self, base: Level) -> Sum {
        let mut harmonic = [0.0; SIDE_BY_SIDE];
        let [values, counts] = [&self.values, &self.counts].map(|all| all.as_chunks::<SIDE_BY_SIDE>().0);
        for (values, counts) in values.iter().zip(counts) {
            for at in 0..SIDE_BY_SIDE {
                let level = base as f64 + values[at];
                harmonic[at] += if level > 0.0 { counts[at] / level } else { 0.0 };
            }
        }
        Sum {
            reached: self.deltas.len() as u32,
            farthest: base.wrapping_add(self.most),
            total: self.total + i128::from(base) * self.deltas.len() as i128,
            harmonic: (harmonic.iter().sum::<f64>() * HARMONIC_PARTS) as u128,
        }
    }

    /// How many are at most `limit`.
    #[inline(always)]
    pub fn within(&self, limit: Level) -> u32 {
        match limit {
            ..0 => 0,
            _ if limit >= self.most => self.deltas.len() as u32,
            _ => self.deltas.iter().filter(|&&delta| delta <= limit).count() as u32,
        }
    }
}
