//! What the engine remembers from tile to tile and from board to board, and when it forgets.

use hashbrown::HashMap;

use super::block_graph::{BlockGraph, Kind};
use super::cache::Cache;
use crate::fill::nodes::Task;
use crate::tile::{BlockPools, Generation, List, Pool};
use crate::tuning::Tuning;

/// What serves every tile.
#[derive(Debug, Default)]
pub(super) struct SharedMemo {
    pub plain: Cache,
    /// The first is empty, for blank faces.
    pub profiles: Pool<u32>,
    /// Lists of kinds of move.
    pub moves: Pool<u32>,
    /// The id of the kind of each block of the last block graph.
    pub kind_of: Vec<u32>,
    block_graph: Generation,
    kinds: HashMap<Kind, u32>,
    kinds_bytes: usize,
}

/// What serves one family of tiles, beside its patterns.
#[derive(Debug, Default)]
pub(super) struct FamilyMemo {
    pub mixed: Cache,
    /// For each list of moves, the patterns that have one of them in every lane.
    pub lists_of_moves: Vec<Option<List>>,
    /// What makes a tile one of the family.
    traits: Vec<u32>,
    last_used: u64,
    bytes: usize,
}

#[derive(Debug, Default)]
pub(super) struct Memo {
    pub pools: BlockPools,
    pub shared: SharedMemo,
    /// For each of the pools' families.
    pub family_memo: Vec<FamilyMemo>,
    /// Where each family that has been met is, unless it is forgotten.
    places: HashMap<Vec<u32>, Option<usize>>,
    free_places: Vec<usize>,
    /// Families that are not worth keeping.
    passing: Vec<usize>,
    families_bytes: usize,
    clock: u64,
}

impl Memo {
    /// Prepares for a tile. Returns the place of its family.
    pub fn open(&mut self, task: &Task, block_graph: &BlockGraph) -> usize {
        self.shared.meet(block_graph);
        let sizes =
            block_graph.blocks_of(&task.targets).map(|block| block_graph.nodes_of(block).len() as u32);
        let traits = Vec::from_iter(
            [task.graph.poses, task.width as u32, task.parent_width as u32].into_iter().chain(sizes),
        );
        let known = self.places.get(&traits).copied();
        let place = known.flatten().unwrap_or_else(|| {
            let place = self.free_places.pop().unwrap_or(self.family_memo.len());
            self.family_memo.resize_with(self.family_memo.len().max(place + 1), Default::default);
            self.pools.families.resize_with(self.family_memo.len(), Default::default);
            self.pools.families[place].reset(task.lanes(), task.width, task.parent_width);
            // Among walls most tiles are like no other, and the next one should find this memory in the cache.
            self.passing.extend((known.is_none() && !task.graph.is_open_board).then_some(place));
            self.family_memo[place].traits.clone_from(&traits);
            self.places.insert(traits, Some(place));
            place
        });
        self.clock += 1;
        self.family_memo[place].last_used = self.clock;
        place
    }

    /// Accounts for what a tile has added to its family.
    pub fn close(&mut self, place: usize) {
        let bytes = self.pools.families[place].bytes() + self.family_memo[place].mixed.bytes();
        self.families_bytes =
            self.families_bytes + bytes - std::mem::replace(&mut self.family_memo[place].bytes, bytes);
    }

    pub fn bytes(&self) -> usize {
        self.shared_bytes() + self.families_bytes
    }

    fn shared_bytes(&self) -> usize {
        let SharedMemo { plain, profiles, moves, kinds_bytes, .. } = &self.shared;
        self.pools.shapes.bytes() + plain.bytes() + profiles.bytes() + moves.bytes() + kinds_bytes
    }

    pub fn is_untidy(&self, tuning: Tuning) -> bool {
        !self.passing.is_empty()
            || self.families_bytes > tuning.family_memo_bytes
            || self.shared_bytes() > tuning.shared_memo_bytes
    }

    /// Forgets what is not worth its room. No id loses its meaning in any other way.
    pub fn tidy(&mut self, tuning: Tuning) {
        if self.shared_bytes() > tuning.shared_memo_bytes {
            return *self = Self::default();
        }
        while let Some(place) = self.passing.pop() {
            self.forget(place);
        }
        while self.families_bytes > tuning.family_memo_bytes {
            let in_use = (0..self.family_memo.len()).filter(|&place| self.family_memo[place].bytes > 0);
            let Some(oldest) = in_use.min_by_key(|&place| self.family_memo[place].last_used) else { break };
            self.forget(oldest);
            (self.family_memo[oldest], self.pools.families[oldest]) = Default::default();
        }
    }

    fn forget(&mut self, place: usize) {
        let family_memo = &mut self.family_memo[place];
        self.families_bytes -= std::mem::take(&mut family_memo.bytes);
        self.places.insert(std::mem::take(&mut family_memo.traits), None);
        family_memo.mixed.clear();
        family_memo.lists_of_moves.clear();
        self.free_places.push(place);
    }
}

impl SharedMemo {
    fn meet(&mut self, block_graph: &BlockGraph) {
        if std::mem::replace(&mut self.block_graph, block_graph.generation) == block_graph.generation {
            return;
        }
        self.profiles.intern(&[]);
        // The kinds of the current block graph are not counted, since it holds them anyway.
        self.kinds_bytes = self.kinds.keys().map(|kind| size_of_val(&**kind)).sum();
        self.kind_of.clear();
        for kind in &block_graph.kinds {
            let next = self.kinds.len() as u32;
            self.kind_of.push(*self.kinds.entry(kind.clone()).or_insert(next));
        }
    }
}
