//! What the engine remembers from tile to tile and from board to board, and when it forgets.

use hashbrown::HashMap;

use super::mosaic::{Kind, Mosaic};
use super::records::Records;
use crate::fill::nodes::Task;
use crate::tile::{Edition, List, Pool, Stock};
use crate::tuning::Tuning;

/// What serves every tile.
#[derive(Debug, Default)]
pub(super) struct Common {
    pub plain: Records,
    /// The first is empty, for blank faces.
    pub profiles: Pool<u32>,
    /// Lists of kinds of move.
    pub moves: Pool<u32>,
    /// The id of the kind of each block of the last mosaic.
    pub kind_of: Vec<u32>,
    mosaic: Edition,
    kinds: HashMap<Kind, u32>,
    kinds_bytes: usize,
}

/// What serves one family of tiles, beside its patterns.
#[derive(Debug, Default)]
pub(super) struct Lore {
    pub mixed: Records,
    /// For each list of moves, the patterns that have one of them in every lane.
    pub lists_of_moves: Vec<Option<List>>,
    /// What makes a tile one of the family.
    traits: Vec<u32>,
    last_used: u64,
    bytes: usize,
}

#[derive(Debug, Default)]
pub(super) struct Memo {
    pub stock: Stock,
    pub common: Common,
    /// For each of the stock's families.
    pub lore: Vec<Lore>,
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
    pub fn open(&mut self, task: &Task, mosaic: &Mosaic) -> usize {
        self.common.meet(mosaic);
        let sizes = mosaic.blocks_of(&task.targets).map(|block| mosaic.nodes_of(block).len() as u32);
        let traits = Vec::from_iter(
            [task.graph.poses, task.width as u32, task.parent_width as u32].into_iter().chain(sizes),
        );
        let known = self.places.get(&traits).copied();
        let place = known.flatten().unwrap_or_else(|| {
            let place = self.free_places.pop().unwrap_or(self.lore.len());
            self.lore.resize_with(self.lore.len().max(place + 1), Default::default);
            self.stock.families.resize_with(self.lore.len(), Default::default);
            self.stock.families[place].reset(task.lanes(), task.width, task.parent_width);
            // Among walls most tiles are like no other, and the next one should find this memory in the cache.
            self.passing.extend((known.is_none() && !task.graph.is_open_board).then_some(place));
            self.lore[place].traits.clone_from(&traits);
            self.places.insert(traits, Some(place));
            place
        });
        self.clock += 1;
        self.lore[place].last_used = self.clock;
        place
    }

    /// Accounts for what a tile has added to its family.
    pub fn close(&mut self, place: usize) {
        let bytes = self.stock.families[place].bytes() + self.lore[place].mixed.bytes();
        self.families_bytes =
            self.families_bytes + bytes - std::mem::replace(&mut self.lore[place].bytes, bytes);
    }

    pub fn bytes(&self) -> usize {
        self.common_bytes() + self.families_bytes
    }

    fn common_bytes(&self) -> usize {
        let Common { plain, profiles, moves, kinds_bytes, .. } = &self.common;
        self.stock.shapes.bytes() + plain.bytes() + profiles.bytes() + moves.bytes() + kinds_bytes
    }

    pub fn is_untidy(&self, tuning: Tuning) -> bool {
        !self.passing.is_empty()
            || self.families_bytes > tuning.family_memo_bytes
            || self.common_bytes() > tuning.shared_memo_bytes
    }

    /// Forgets what is not worth its room. No id loses its meaning in any other way.
    pub fn tidy(&mut self, tuning: Tuning) {
        if self.common_bytes() > tuning.shared_memo_bytes {
            return *self = Self::default();
        }
        while let Some(place) = self.passing.pop() {
            self.forget(place);
        }
        while self.families_bytes > tuning.family_memo_bytes {
            let in_use = (0..self.lore.len()).filter(|&place| self.lore[place].bytes > 0);
            let Some(oldest) = in_use.min_by_key(|&place| self.lore[place].last_used) else { break };
            self.forget(oldest);
            (self.lore[oldest], self.stock.families[oldest]) = Default::default();
        }
    }

    fn forget(&mut self, place: usize) {
        let lore = &mut self.lore[place];
        self.families_bytes -= std::mem::take(&mut lore.bytes);
        self.places.insert(std::mem::take(&mut lore.traits), None);
        lore.mixed.clear();
        lore.lists_of_moves.clear();
        self.free_places.push(place);
    }
}

impl Common {
    fn meet(&mut self, mosaic: &Mosaic) {
        if std::mem::replace(&mut self.mosaic, mosaic.edition) == mosaic.edition {
            return;
        }
        self.profiles.intern(&[]);
        // Those of the mosaic at hand are held by it anyway.
        self.kinds_bytes = self.kinds.keys().map(|kind| size_of_val(&**kind)).sum();
        self.kind_of.clear();
        for kind in &mosaic.kinds {
            let next = self.kinds.len() as u32;
            self.kind_of.push(*self.kinds.entry(kind.clone()).or_insert(next));
        }
    }
}
