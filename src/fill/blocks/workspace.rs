//! What a sweep of blocks holds while it runs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::block_graph::BlockGraph;
use super::faces::{Face, Key};
use super::id_map::IdMap;
use super::memo::{FamilyMemo, SharedMemo};
use super::search::{Ghost, Search};
use crate::fill::nodes::{Patch, Task};
use crate::tile::{BlockLevels, Classifier, Family, List, Shapes, Signature};

/// Why a sweep was broken off.
pub(super) enum Overflow {
    Lanes,
    Bases,
}

/// One tile's values, for each block and each seam.
#[derive(Debug, Default)]
pub(super) struct Frontier {
    /// A block that has had no visit has the base `NONE`.
    pub levels: Vec<BlockLevels>,
    pub parents: Vec<Signature>,
    /// What each seam's own side is shown.
    pub faces: Vec<Face>,
    /// The least base that each block is waiting with, or `NONE`; and those bases, each above its block.
    pub due: Vec<u32>,
    pub queue: BinaryHeap<Reverse<u64>>,
    pub key: Key,
}

pub(super) struct Sweep<'a> {
    pub task: &'a Task<'a>,
    pub block_graph: &'a BlockGraph,
    /// The tile's own blocks.
    pub targets: Range<u32>,
    pub shared: &'a mut SharedMemo,
    pub shapes: &'a mut Shapes,
    pub family: &'a mut Family,
    pub family_memo: &'a mut FamilyMemo,
    pub frontier: &'a mut Frontier,
    pub scratch: &'a mut Scratch,
}

/// Whether patterns are wanted, or bases alone.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Visit {
    Plain,
    Mixed,
}

/// The memory that solving reuses.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub search: Search,
    pub patch: Patch,
    pub id_map: IdMap,
    pub ghosts: Vec<Ghost>,
    pub classifier: Classifier,
    /// The outcomes of the blocks just solved.
    pub outcomes: Vec<u32>,
    /// Room for the values of a rim.
    pub rim: [Vec<u32>; 2],
    /// Whether the patch is ready for this tile, and how many nodes it has been given.
    pub is_patch_ready: bool,
    pub patched_nodes: u64,
}

/// Stands in a plain outcome for the one pattern.
pub(super) const THE_PATTERN: List = List(u32::MAX);
