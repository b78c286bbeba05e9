//! A tile as the signature of each of its blocks, by ids that last from one tile to the next.
//!
//! ```text
//! level[target][node] = block's base + shape.offset[node] + pattern[list[shape.class[node]]][lane of target]
//! ```

use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};

use super::lane::{LaneVec, Width, with_lane};
use super::patterns::{PatternSet, Patterns};
use super::pool::Pool;
use super::reach::Reach;

/// Stands for no base, no offset or no bound.
pub(crate) const NONE: u32 = u32::MAX;

/// Tells one numbering of things from every other. A cache by id holds the generation that it is valid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Generation(u64);

impl Default for Generation {
    /// One that has never been seen.
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The id of some patterns in a [`Family`]. That of a single pattern is the pattern's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct List(pub u32);

impl List {
    /// Just the pattern of levels that is unreachable in every lane.
    pub const UNREACHABLE: Self = Self(0);
    const SEVERAL: u32 = 1 << 31;

    #[inline(always)]
    pub fn is_single(self) -> bool {
        self.0 & Self::SEVERAL == 0
    }

    /// A small number that no other list of its family has.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.rotate_left(1) as usize
    }
}

/// One layer of one block. Classes are numbered by first use, so equal values have equal signatures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Signature {
    pub shape: u32,
    pub list: List,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BlockLevels {
    pub signature: Signature,
    pub base: u32,
    /// The largest offset.
    pub top: u32,
    /// The most that any lane adds, or `NONE` if some may be unreachable.
    pub spread: u32,
}

/// A class and an offset for each node of a block. A node that reaches no target has the offset 0.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    pub classes: &'a [u8],
    /// A byte of each offset, then the next byte of each, for as many as the largest has.
    planes: &'a [u8],
}

impl Shape<'_> {
    #[inline]
    pub fn offsets<'o>(&self, room: &'o mut [u32]) -> &'o [u32] {
        let offsets = &mut room[..self.classes.len()];
        offsets.fill(0);
        for (shift, plane) in (0..).step_by(8).zip(self.planes.chunks_exact(offsets.len())) {
            offsets.iter_mut().zip(plane).for_each(|(offset, &byte)| *offset |= u32::from(byte) << shift);
        }
        offsets
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shapes {
    pub generation: Generation,
    /// The count of planes, the classes, and the planes.
    pool: Pool<u8>,
    bytes: Vec<u8>,
}

impl Shapes {
    /// A shape of parents has no offsets.
    pub fn intern(&mut self, classes: &[u8], offsets: &[u32]) -> u32 {
        let all_bits = offsets.iter().fold(0, |all, offset| all | offset);
        let planes = (u32::BITS - all_bits.leading_zeros()).div_ceil(8);
        self.bytes.clear();
        self.bytes.push(planes as u8);
        self.bytes.extend_from_slice(classes);
        for plane in 0..planes {
            self.bytes.extend(offsets.iter().map(|offset| (offset >> (8 * plane)) as u8));
        }
        self.pool.intern(&self.bytes)
    }

    #[inline]
    pub fn get(&self, id: u32) -> Shape<'_> {
        let bytes = self.pool.get(id);
        let (classes, planes) = bytes[1..].split_at((bytes.len() - 1) / (1 + usize::from(bytes[0])));
        Shape { classes, planes }
    }

    pub fn len(&self) -> usize {
        self.pool.len()
    }

    pub fn bytes(&self) -> usize {
        self.pool.bytes()
    }
}

/// The patterns and lists of all the tiles whose blocks of targets have the same sizes.
#[derive(Debug, Default)]
pub(crate) struct Family {
    pub generation: Generation,
    levels: PatternSet,
    /// For each pattern of levels.
    reach: Vec<Reach>,
    pub parents: PatternSet,
    lists: Pool<u32>,
}

impl Family {
    /// Forgets everything, and keeps the memory.
    pub fn reset(&mut self, lanes: usize, width: Width, parent_width: Width) {
        self.generation = Generation::default();
        self.levels.reset(width, lanes);
        self.reach.clear();
        self.parents.reset(parent_width, lanes);
        self.lists.clear();
        self.add_levels(&vec![LaneVec::FULL; self.levels().stride()]);
    }

    #[inline]
    pub fn levels(&self) -> &Patterns {
        self.levels.patterns()
    }

    #[inline(always)]
    pub fn add_levels(&mut self, row: &[LaneVec]) -> u32 {
        let id = self.levels.intern(row);
        if id as usize == self.reach.len() {
            let patterns = self.levels.patterns();
            self.reach.push(with_lane!(patterns.width(), L => Reach::of_lanes(patterns.row::<L>(id))));
        }
        id
    }

    #[inline(always)]
    pub fn reach(&self, pattern: u32) -> Reach {
        self.reach[pattern as usize]
    }

    /// As in [`BlockLevels`].
    #[inline(always)]
    pub fn spread(&self, pattern: u32) -> u32 {
        let Reach { nodes, farthest } = self.reach(pattern);
        u32::try_from(farthest).ok().filter(|_| nodes as usize == self.levels().lanes()).unwrap_or(NONE)
    }

    #[inline]
    pub fn add_list(&mut self, patterns: &[u32]) -> List {
        List(if let &[only] = patterns { only } else { List::SEVERAL | self.lists.intern(patterns) })
    }

    #[inline(always)]
    pub fn list<'a>(&'a self, list: &'a List) -> &'a [u32] {
        if list.is_single() { std::slice::from_ref(&list.0) } else { self.lists.get(list.0 & !List::SEVERAL) }
    }

    /// More than any list's [`index`](List::index).
    pub fn list_indices(&self) -> usize {
        2 * self.lists.len().max(self.levels.len()).max(self.parents.len())
    }

    pub fn bytes(&self) -> usize {
        self.levels.bytes() + size_of_val(&*self.reach) + self.parents.bytes() + self.lists.bytes()
    }
}

/// All that the ids of signatures stand for.
#[derive(Debug, Default)]
pub(crate) struct BlockPools {
    pub shapes: Shapes,
    pub families: Vec<Family>,
}

/// The values from every block of a group to each of a tile's targets. No step is free or negative.
#[derive(Clone, Copy)]
pub(crate) struct BlockTile<'a> {
    pub pools: &'a BlockPools,
    /// The tile's family, by its index in the pools.
    pub family: usize,
    pub levels: &'a [BlockLevels],
    /// Meaningless unless they were wanted.
    pub parents: &'a [Signature],
}
