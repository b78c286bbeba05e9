//! What a field is in memory: every level towards one goal, a few reads away, in a few bytes a block.
//!
//! A state's **address** is its block, and its place there. The table shares those, and the shapes, among all fields.
//!
//! ```text
//! by classes    cell  = cells[record.shape + place]                  a class and an offset
//!               level = values[record.first + cell.class] + cell.offset
//! folded        level = block.least + offsets[block.shift + address]
//! ```
//!
//! The first form holds any levels. In the second, each block's classes are added into a shape of its own. That
//! makes a lookup twice as fast, and costs little where such shapes repeat from goal to goal, as on most maps.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};

use hashbrown::HashTable;

use super::decoder::Sites;
use super::fault::Damage;
use crate::error::Result;
use crate::graph::{Level, Scale, Site, UNREACHABLE};
use crate::limits::MAX_BLOCK_NODES;

pub(super) const FEWER_FIELDS: &str = "ask for distances, not fields";

/// An address has its place, and a cell its class, in the low byte.
pub(super) const BYTE_BITS: u32 = 8;

/// Cells start with two shapes. In this one, all have class 0, so a record of zeros reads the first value.
const ONE_CLASS: u32 = 0;
/// In this one, each has a class of its own.
pub(super) const OWN_CLASSES: u32 = MAX_BLOCK_NODES as u32;
pub(super) const FIXED_CELLS: usize = 2 * MAX_BLOCK_NODES;

/// Where a block's shape starts among the cells, and its classes among the values.
pub(super) type Record = [u32; 2];

/// The record of a block with no path, given that the first value is no path.
pub(super) const NO_PATHS: Record = [ONE_CLASS, 0];

/// Unpacked shapes. They are atomic so that more can be added while fields read the earlier ones.
pub(super) type Cells = Arc<Vec<AtomicU64>>;
pub(super) type Offsets = Arc<Vec<AtomicU16>>;

pub(super) fn new_cells(capacity: usize) -> Cells {
    let cells: Vec<AtomicU64> = bytemuck::zeroed_vec(capacity.max(FIXED_CELLS));
    (0..).zip(&cells[MAX_BLOCK_NODES..FIXED_CELLS]).for_each(|(class, cell)| cell.store(class, Relaxed));
    cells.into()
}

/// What all the fields of a table share.
pub(crate) struct Addresses {
    pub of_states: Arc<[u32]>,
    /// The nodes in each block.
    pub sizes: Vec<u16>,
}

impl Addresses {
    /// From the sites of each block. `None` if there are more blocks than an address can number.
    pub fn new(
        runs: impl ExactSizeIterator<Item = Result<Range<Site>, Damage>>,
        Sites { numbering, labels }: Sites<'_>,
    ) -> Result<Option<Self>> {
        let blocks = runs.len() as u32;
        if blocks >= 1 << (u32::BITS - BYTE_BITS) {
            return Ok(None);
        }
        // Walls are in a block after the last.
        let mut addresses =
            crate::memory::filled(numbering.states().into(), blocks << BYTE_BITS, FEWER_FIELDS)?;
        let mut sizes = Vec::new();
        for (block, sites) in (0..).zip(runs) {
            let sites = sites?;
            let labels = labels.get(sites.start as usize..sites.end as usize).ok_or(Damage::Tile)?;
            let size =
                Some(labels.len() * numbering.headings() as usize).filter(|&size| size <= MAX_BLOCK_NODES);
            sizes.push(size.ok_or(Damage::Tile)? as u16);
            let states = labels.iter().flat_map(|&label| numbering.states_of(label));
            for (address, state) in (block << BYTE_BITS..).zip(states) {
                *addresses.get_mut(state as usize).ok_or(Damage::Id)? = address;
            }
        }
        Ok(Some(Self { of_states: addresses.into(), sizes }))
    }
}

#[derive(Clone)]
pub(crate) struct FieldLevels {
    pub(super) addresses: Arc<[u32]>,
    pub(super) form: Form,
}

#[derive(Clone)]
pub(super) enum Form {
    /// Each block's shift and least. Every read is in bounds, whatever the file holds; C relies on that.
    Folded {
        blocks: Box<[[i64; 2]]>,
        offsets: Offsets,
    },
    ByClasses(ByClasses),
    Mended(Box<Mended>),
}

/// Another field's levels, in a smaller unit perhaps, but for a few states.
#[derive(Clone)]
pub(super) struct Mended {
    others: FieldLevels,
    factor: Level,
    /// A bit for each 64 states, which is set if any of them is among `levels`.
    has_any: Vec<u64>,
    levels: HashTable<(u32, Level)>,
}

/// The table takes a place from the low bits, and a tag from the high ones.
#[inline(always)]
fn hash(state: u32) -> u64 {
    u64::from(state).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
}

impl Mended {
    #[inline(never)]
    fn level(&self, state: u32) -> Option<Level> {
        let run = state as usize / 64;
        let own = (self.has_any.get(run / 64)? >> (run % 64) & 1 == 1)
            .then(|| self.levels.find(hash(state), |entry| entry.0 == state));
        own.flatten()
            .map(|entry| entry.1)
            .or_else(|| self.others.level(state).map(|level| scaled(level, self.factor)))
    }
}

#[inline(always)]
fn scaled(level: Level, factor: Level) -> Level {
    level.checked_mul(factor).unwrap_or(UNREACHABLE)
}

#[derive(Clone)]
pub(super) struct ByClasses {
    /// For each block, and then for walls.
    pub records: Arc<[Record]>,
    pub cells: Cells,
    pub values: Box<[Level]>,
}

/// A folded field's addresses, blocks and offsets.
pub type FoldedArrays<'a> = (&'a [u32], &'a [[i64; 2]], &'a [AtomicU16]);

impl FieldLevels {
    /// One that holds a value for each state.
    pub fn of_levels(levels: Vec<Level>) -> Self {
        let states = 0..levels.len() as u32;
        let records = states.clone().step_by(MAX_BLOCK_NODES).map(|first| [OWN_CLASSES, first]).collect();
        Self {
            addresses: states.collect(),
            form: Form::ByClasses(ByClasses { records, cells: new_cells(0), values: levels.into() }),
        }
    }

    /// The least, in whole units, of some lists that each have a level for every state.
    pub fn least_of(
        scale: Scale,
        lists: impl Iterator<Item = Result<Vec<Level>>>,
        states: u32,
    ) -> Result<Self> {
        let mut least = crate::memory::filled(states.into(), UNREACHABLE, FEWER_FIELDS)?;
        for levels in lists {
            for (least, level) in least.iter_mut().zip(levels?).filter(|&(_, level)| level != UNREACHABLE) {
                *least = scale.units(level).min(*least);
            }
        }
        Ok(Self::of_levels(least))
    }

    /// [`UNREACHABLE`] past the last state.
    #[inline(always)]
    pub fn at(&self, state: u32) -> Level {
        self.level(state).unwrap_or(UNREACHABLE)
    }

    /// `None` past the last state.
    #[inline(always)]
    pub fn level(&self, state: u32) -> Option<Level> {
        let address = *self.addresses.get(state as usize)?;
        let block = (address >> BYTE_BITS) as usize;
        match &self.form {
            Form::Folded { blocks, offsets } => {
                let [shift, least] = *blocks.get(block)?;
                Some(
                    least.wrapping_add(
                        offsets.get((shift + i64::from(address)) as usize)?.load(Relaxed).into(),
                    ),
                )
            }
            Form::ByClasses(levels) => levels.level(*levels.records.get(block)?, address as u8),
            Form::Mended(mended) => mended.level(state),
        }
    }

    /// These levels times `factor`, but for some of the `states`, which get new ones, each once.
    pub fn mended(
        self,
        factor: Level,
        states: u32,
        new: impl ExactSizeIterator<Item = (u32, Level)>,
    ) -> Self {
        if new.len() == 0 && factor == 1 {
            return self;
        }
        if new.len() > states as usize / 4 {
            let old = |state| self.level(state).map_or(UNREACHABLE, |level| scaled(level, factor));
            let mut levels = Vec::from_iter((0..states).map(old));
            new.for_each(|(state, level)| levels[state as usize] = level);
            return Self::of_levels(levels);
        }
        let mut has_any = vec![0; states.div_ceil(64 * 64) as usize];
        let mut levels = HashTable::with_capacity(new.len());
        for (state, level) in new {
            has_any[state as usize / 64 / 64] |= 1 << (state / 64 % 64);
            levels.insert_unique(hash(state), (state, level), |entry| hash(entry.0));
        }
        let addresses = self.addresses.clone();
        Self { addresses, form: Form::Mended(Box::new(Mended { others: self, factor, has_any, levels })) }
    }

    pub fn folded(&self) -> Option<FoldedArrays<'_>> {
        if let Form::Folded { blocks, offsets } = &self.form {
            Some((&self.addresses, blocks, offsets))
        } else {
            None
        }
    }
}

impl ByClasses {
    #[inline(always)]
    pub fn level(&self, [shape, first]: Record, place: u8) -> Option<Level> {
        let cell = self.cells.get(shape as usize + usize::from(place))?.load(Relaxed);
        let value = *self.values.get(first as usize + usize::from(cell as u8))?;
        Some(if value == UNREACHABLE { value } else { value.wrapping_add_unsigned(cell >> BYTE_BITS) })
    }
}
