//! Dictionaries of patterns: rows of lanes, each row stored once.

use bytemuck::{cast_slice, cast_slice_mut};

use super::index::{Index, hash};
use super::lane::{Lane, LaneVec, Width};
use super::pool::INDEX_BYTES;

/// Rows of lanes, each padded to whole vectors.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patterns {
    width: Width,
    lanes: usize,
    /// Chunks in a row.
    stride: usize,
    vectors: Vec<LaneVec>,
}

impl Patterns {
    /// The pattern of levels that is unreachable in every lane, if there is one.
    pub fn unreachable(&self) -> Option<u32> {
        (0..self.len() as u32).find(|&id| self.vectors(id).iter().all(|&vector| vector == LaneVec::FULL))
    }

    /// Removes every row and sets the shape of the next ones, keeping the memory.
    pub fn reset(&mut self, width: Width, lanes: usize) {
        self.vectors.clear();
        (self.width, self.lanes) = (width, lanes);
        self.stride = (lanes * width as usize).div_ceil(size_of::<LaneVec>());
    }

    pub fn width(&self) -> Width {
        self.width
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    pub fn stride(&self) -> usize {
        self.stride
    }

    pub fn len(&self) -> usize {
        self.vectors.len().checked_div(self.stride).unwrap_or(0)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.vectors)
    }

    /// A row with its padding.
    #[inline(always)]
    pub fn vectors(&self, id: u32) -> &[LaneVec] {
        &self.vectors[id as usize * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn chunks_mut(&mut self, id: u32) -> &mut [LaneVec] {
        &mut self.vectors[id as usize * self.stride..][..self.stride]
    }

    /// A row without its padding.
    #[inline(always)]
    pub fn row<L: Lane>(&self, id: u32) -> &[L] {
        &cast_slice(self.vectors(id))[..self.lanes]
    }

    /// A row, its padding, and every row after it.
    #[inline(always)]
    pub fn rows_from<L: Lane>(&self, id: u32) -> &[L] {
        cast_slice(&self.vectors[id as usize * self.stride..])
    }

    #[inline(always)]
    pub fn row_mut<L: Lane>(&mut self, id: u32) -> &mut [L] {
        let lanes = self.lanes;
        &mut cast_slice_mut(self.chunks_mut(id))[..lanes]
    }

    pub fn rows<L: Lane>(&self) -> impl Iterator<Item = &[L]> + Clone {
        self.vectors.chunks_exact(self.stride.max(1)).map(|row| &cast_slice(row)[..self.lanes])
    }

    /// Every row, padding included.
    #[inline(always)]
    pub fn all_chunks(&self) -> &[LaneVec] {
        &self.vectors
    }

    #[inline]
    pub fn push(&mut self, row: &[LaneVec]) -> u32 {
        let id = (self.vectors.len() / self.stride) as u32;
        self.vectors.extend_from_slice(row);
        id
    }

    /// Becomes the rows of `all` that `ids` names, in order of first use, and gives each id its new number.
    #[inline]
    pub fn copy_used(&mut self, all: &Self, ids: &mut [u32]) {
        const UNUSED: u32 = u32::MAX;
        let mut new_ids = vec![UNUSED; all.len()];
        self.reset(all.width, all.lanes);
        for id in ids {
            let new_id = &mut new_ids[*id as usize];
            if *new_id == UNUSED {
                std::hint::cold_path();
                *new_id = self.push(all.vectors(*id));
            }
            *id = *new_id;
        }
    }

    /// Grows to `rows` rows, the new ones unreachable in every lane.
    pub fn resize(&mut self, rows: usize) {
        self.vectors.resize(rows * self.stride, LaneVec::FULL);
    }
}

/// [`Patterns`] that gives equal rows the same id. Ids count up in order of first use,
/// so hashes never reach a file.
#[derive(Debug, Default)]
pub(crate) struct PatternSet {
    patterns: Patterns,
    index: Index,
}

impl PatternSet {
    pub fn reset(&mut self, width: Width, lanes: usize) {
        self.patterns.reset(width, lanes);
        self.index.clear();
    }

    #[inline]
    pub fn patterns(&self) -> &Patterns {
        &self.patterns
    }

    /// Makes room in an empty set. Memory that is only reserved costs nothing, but growing would copy all of it.
    pub fn reserve(&mut self, rows: usize) {
        debug_assert_eq!(self.len(), 0);
        if self.patterns.vectors.capacity() < rows * self.patterns.stride {
            self.patterns.vectors = Vec::with_capacity((rows * self.patterns.stride).next_power_of_two());
        }
    }

    /// Hands the rows over, taking the memory of `rows` in exchange.
    pub fn swap_out(&mut self, rows: &mut Patterns) {
        std::mem::swap(&mut self.patterns, rows);
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn bytes(&self) -> usize {
        self.patterns.bytes() + INDEX_BYTES * self.len()
    }

    /// Drops every other row, in place. Returns the new id of each row that is kept, by its old one.
    pub fn keep_only(&mut self, ids: impl Iterator<Item = u32>) -> Vec<u32> {
        const DROPPED: u32 = u32::MAX;
        let mut new_ids = vec![DROPPED; self.len()];
        ids.for_each(|id| new_ids[id as usize] = 0);
        let Patterns { vectors, stride, .. } = &mut self.patterns;
        let mut kept = 0;
        for (old, new_id) in new_ids.iter_mut().enumerate().filter(|(_, new_id)| **new_id != DROPPED) {
            if old != kept {
                vectors.copy_within(old * *stride..(old + 1) * *stride, kept * *stride);
            }
            *new_id = kept as u32;
            kept += 1;
        }
        vectors.truncate(kept * *stride);
        self.index.renumber(|id| Some(new_ids[id as usize]).filter(|&id| id != DROPPED));
        new_ids
    }

    /// The id of `row`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, row: &[LaneVec]) -> u32 {
        let is_row = |id| cast_slice::<_, u8>(self.patterns.vectors(id)) == cast_slice::<_, u8>(row);
        self.index.find_or_add(hash(row), is_row).unwrap_or_else(|_| self.patterns.push(row))
    }
}
