//! Counting sums `base + delta` in an array, for many bases and many deltas at once.

use super::lattice::Lattice;
use crate::graph::Level;
use crate::tile::Lane;

/// A cell or an offset, and how many times it occurs.
type Term = (usize, i64);

/// The bases of one pattern mostly come in runs, as its region stretches away from the tile.
/// A run is counted by its two ends alone, in an array of differences that is summed at the end.
#[derive(Debug)]
pub(super) struct DenseCounts {
    pub lattice: Lattice,
    /// Differences between neighbouring cells, along a row and down a column of the lattice.
    differences: [Vec<i64>; 2],
    /// All zero between uses.
    scratch: Vec<i64>,
    touched: Vec<usize>,
    ends: [Vec<Term>; 2],
    deltas: Vec<Term>,
}

impl DenseCounts {
    pub fn new(lattice: Lattice) -> Self {
        let differences =
            [vec![0; lattice.cells], vec![0; if lattice.is_plain() { 0 } else { lattice.cells }]];
        let scratch = vec![0; lattice.cells];
        let touched = Vec::new();
        let ends = [Vec::new(), Vec::new()];
        let deltas = Vec::new();
        Self { lattice, differences, scratch, touched, ends, deltas }
    }

    /// Counts every base, so many times, with every finite lane. `None` if a level is not on the lattice.
    pub fn add<L: Lane>(&mut self, bases: impl Iterator<Item = (Level, u64)>, lanes: &[L]) -> Option<()> {
        let lattice = self.lattice;
        self.deltas.clear();
        let offsets =
            lanes.iter().filter_map(|lane| lane.finite()).map(|delta| lattice.offset(delta as Level));
        if lattice.is_plain() && size_of::<L>() == 1 {
            count_bytes(bytemuck::cast_slice(lanes), &mut self.deltas);
        } else if lattice.is_plain() {
            self.count_into_scratch(offsets.map(|offset| (offset, 1)))?;
            self.deltas.extend(self.touched.iter().map(|&at| (at, std::mem::take(&mut self.scratch[at]))));
        } else {
            self.deltas.extend(offsets.map(|offset| (offset, 1)));
        }

        self.count_into_scratch(bases.map(|(base, times)| (lattice.cell(base), times as i64)))?;
        let strides = if lattice.is_plain() { &[1][..] } else { &[1, lattice.row] };
        let count_at = |cell: usize| self.scratch.get(cell).copied().unwrap_or(0);
        for (ends, &stride) in self.ends.iter_mut().zip(strides) {
            ends.clear();
            for &cell in &self.touched {
                let rise = count_at(cell) - count_at(cell.wrapping_sub(stride));
                ends.extend((rise != 0).then_some((cell, rise)));
                ends.extend((count_at(cell + stride) == 0).then_some((cell + stride, -count_at(cell))));
            }
        }
        self.touched.iter().for_each(|&cell| self.scratch[cell] = 0);

        let best = (0..strides.len()).min_by_key(|&index| self.ends[index].len())?;
        let differences = &mut self.differences[best][..];
        for &(cell, rise) in &self.ends[best] {
            for &(offset, count) in &self.deltas {
                *differences.get_mut(cell.wrapping_add(offset))? += rise * count;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn count_into_scratch(&mut self, terms: impl Iterator<Item = Term>) -> Option<()> {
        self.touched.clear();
        let scratch = &mut self.scratch[..];
        let mut is_on_lattice = true;
        terms.for_each(|(cell, times)| match scratch.get_mut(cell) {
            Some(count) => {
                self.touched.extend((*count == 0).then_some(cell));
                *count += times;
            }
            None => is_on_lattice = false,
        });
        is_on_lattice.then_some(())
    }

    /// Each level that was counted, possibly twice, with its count.
    pub fn into_counts(self) -> impl Iterator<Item = (Level, u64)> {
        let lattice = self.lattice;
        self.differences.into_iter().zip([1, lattice.row]).flat_map(move |(mut counts, stride)| {
            (stride..counts.len()).for_each(|cell| counts[cell] += counts[cell - stride]);
            let counted = counts.into_iter().enumerate().filter(|&(_, count)| count > 0);
            counted.map(move |(cell, count)| (lattice.level(cell), count as u64))
        })
    }
}

/// Adds a term for each finite value of lanes of a byte, which need no bounds check.
fn count_bytes(lanes: &[u8], terms: &mut Vec<Term>) {
    // Neighbouring lanes are often equal, and with one array each would wait for the last.
    let mut counts = [[0u16; 256]; 2];
    let (pairs, odd) = lanes.as_chunks();
    for &[first, second] in pairs {
        counts[0][usize::from(first)] += 1;
        counts[1][usize::from(second)] += 1;
    }
    odd.iter().for_each(|&lane| counts[0][usize::from(lane)] += 1);
    // An unreachable lane wraps round to 0.
    let end = lanes.iter().map(|lane| lane.wrapping_add(1)).max().unwrap_or(0);
    let term = |value: usize| (value, i64::from(counts[0][value] + counts[1][value]));
    terms.extend((0..end.into()).map(term).filter(|&(_, count)| count > 0));
}
