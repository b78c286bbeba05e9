//! Making a field from each block's plain levels. Blocks that differ only by a constant share their cells.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, AtomicU64};

use bytemuck::cast_slice;
use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::field_levels::{Addresses, BYTE_BITS, ByClasses, FieldLevels, Form, NO_PATHS, Record};
use crate::graph::{Level, UNREACHABLE};
use crate::limits::MAX_BLOCK_NODES;

/// A block has two values: its least level, and no path. This cell takes the second.
const NO_PATH: u64 = 1;

pub(super) struct GatheredField {
    records: Vec<Record>,
    values: Vec<Level>,
    cells: Vec<u64>,
    /// The hash of each shape, and where its cells start and end.
    shapes: HashTable<(u64, [u32; 2])>,
    /// The bits that any cell has set.
    all_bits: u64,
}

impl GatheredField {
    pub fn new() -> Self {
        let (records, shapes) = Default::default();
        Self { records, values: vec![UNREACHABLE], cells: vec![0; MAX_BLOCK_NODES], shapes, all_bits: 0 }
    }

    /// Adds the next block: a level for each node, or none if none has a path.
    pub fn push(&mut self, levels: &[Level]) {
        let least = levels.iter().copied().fold(UNREACHABLE, Level::min);
        if least == UNREACHABLE {
            return self.records.push(NO_PATHS);
        }
        let start = self.cells.len();
        let cell = |&level: &Level| {
            if level == UNREACHABLE {
                NO_PATH
            } else {
                level.wrapping_sub(least).cast_unsigned() << BYTE_BITS
            }
        };
        self.cells.extend(levels.iter().map(cell));
        let (cells, new) = self.cells.split_at(start);
        let hash = xxh3_64(cast_slice(new));
        let is_same = |&(other, [start, end]): &(u64, [u32; 2])| {
            other == hash && cells[start as usize..end as usize] == *new
        };
        let shape = match self.shapes.find(hash, is_same) {
            Some(&(_, [known, _])) => {
                self.cells.truncate(start);
                known
            }
            None => {
                self.all_bits = new.iter().fold(self.all_bits, |all, cell| all | cell);
                self.shapes
                    .insert_unique(hash, (hash, [start as u32, self.cells.len() as u32]), |shape| shape.0);
                start as u32
            }
        };
        self.records.push([shape, self.values.len() as u32]);
        self.values.extend([least, UNREACHABLE]);
    }

    pub fn finish(mut self, addresses: &Addresses) -> FieldLevels {
        // Walls are in a block after the last.
        self.records.push(NO_PATHS);
        let form = if self.all_bits & !(u64::from(u16::MAX) << BYTE_BITS) == 0 {
            let fold = |(block, &[shape, first]): (i64, &Record)| {
                [i64::from(shape) - (block << BYTE_BITS), self.values[first as usize]]
            };
            let offsets = self.cells.iter().map(|&cell| AtomicU16::new((cell >> BYTE_BITS) as u16));
            Form::Folded {
                blocks: (0..).zip(&self.records).map(fold).collect(),
                offsets: Arc::new(offsets.collect()),
            }
        } else {
            self.cells.shrink_to_fit();
            let cells = Arc::new(self.cells.into_iter().map(AtomicU64::new).collect());
            Form::ByClasses(ByClasses { records: self.records.into(), cells, values: self.values.into() })
        };
        FieldLevels { addresses: addresses.of_states.clone(), form }
    }
}
