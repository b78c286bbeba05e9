//! The shapes and tiles that a table keeps for its fields. When they fill their room it starts afresh, and the fields
//! that are open keep the old.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::counted::Counted;
use crate::error::Result;
use crate::format::body::Source;
use crate::format::fault::Damage;
use crate::format::field_levels::{
    BYTE_BITS, ByClasses, Cells, FEWER_FIELDS, FIXED_CELLS, Form, NO_PATHS, Offsets, Record, new_cells,
};
use crate::format::v2::packed::Shape;
use crate::format::v2::view::View;
use crate::graph::{Level, UNREACHABLE};

/// The room for shapes grows no further than this, unless a few fields need more; and so for tiles.
const MOST_BYTES: usize = 128 << 20;

/// With more classes than one for so many nodes, as on roads, folded shapes seldom repeat.
const NODES_FOR_A_CLASS: usize = 8;

pub(super) struct Kept {
    nodes: usize,
    room_bytes: usize,
    cells: Cells,
    used_cells: usize,
    /// First the offset of each cell, and then the folded shapes.
    offsets: Offsets,
    used_offsets: usize,
    /// Whether each cell's offset has fitted there.
    is_narrow: bool,
    /// By a shape's place in the file and its length: its first cell, and how many classes it has.
    shapes: HashMap<(u64, u16), (u32, u16)>,
    /// Where a folded shape starts, by its first cell and what each class adds.
    folded: HashMap<Box<[u32]>, usize>,
    /// By their first blocks.
    tiles: HashMap<u32, Arc<Tile>>,
    tile_bytes: usize,
}

/// What the goals of a tile share.
pub(super) struct Tile {
    cells: Cells,
    records: Arc<[Record]>,
    class_counts: Arc<[u16]>,
    /// Each pattern, once.
    rows: Vec<u64>,
    /// For each class of each block: its base, and its pattern's place in `rows`.
    classes: Vec<(Level, u32)>,
}

impl Kept {
    /// What is never written takes no memory.
    pub fn new(nodes: usize, room_bytes: usize) -> Result<Self> {
        let room_bytes = room_bytes.min(MOST_BYTES);
        let cells = FIXED_CELLS + 2 * nodes + room_bytes / 16;
        let offsets = cells + 2 * nodes + room_bytes / 2;
        crate::memory::check_with(8 * cells as u64 + 2 * offsets as u64, FEWER_FIELDS)?;
        Ok(Self {
            nodes,
            room_bytes,
            cells: new_cells(cells),
            used_cells: FIXED_CELLS,
            offsets: Arc::new(bytemuck::zeroed_vec(offsets)),
            used_offsets: cells,
            is_narrow: true,
            shapes: HashMap::new(),
            folded: HashMap::new(),
            tiles: HashMap::new(),
            tile_bytes: 0,
        })
    }

    /// It leaves room to fold a field.
    pub fn tile<'a>(&mut self, source: impl Source<'a>, view: View<'_>, sizes: &[u16]) -> Result<Arc<Tile>> {
        let is_new = !self.tiles.contains_key(&view.first_target());
        if !self.can_fold() || (is_new && self.used_cells + self.nodes > self.cells.len()) {
            *self = Self::new(self.nodes, 2 * self.room_bytes)?;
        } else if is_new && self.tile_bytes > MOST_BYTES {
            (self.tiles, self.tile_bytes) = Default::default();
        }
        if let Some(tile) = self.tiles.get(&view.first_target()) {
            return Ok(tile.clone());
        }
        let tile = Arc::new(self.read_tile(source, view, sizes)?);
        self.tile_bytes +=
            size_of_val(&*tile.records) + size_of_val(&*tile.rows) + size_of_val(&*tile.classes);
        self.tiles.insert(view.first_target(), tile.clone());
        Ok(tile)
    }

    fn can_fold(&self) -> bool {
        self.used_offsets + self.nodes <= self.offsets.len()
    }

    fn read_tile<'a>(
        &mut self,
        source: impl Source<'a>,
        view: View<'_>,
        sizes: &[u16],
    ) -> Result<Tile, Damage> {
        let mut records = vec![NO_PATHS; sizes.len() + 1];
        let mut class_counts = vec![0; sizes.len()];
        let (mut rows, mut classes, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for (index, block) in (0..).zip(view.group()) {
            let size = *sizes.get(block as usize).ok_or(Damage::Tile)?;
            let entry = view.entry(source, index)?;
            let (shape, count) = self.shape(source, entry.shape_at, size)?;
            records[block as usize] = [shape, 1 + classes.len() as u32];
            class_counts[block as usize] = count;
            for class in 0..count {
                let row = view.row(source, entry.list, class.into())?;
                let place = *places.entry(row).or_insert(rows.len() as u32);
                rows.extend((place as usize == rows.len()).then_some(row));
                classes.push((entry.base, place));
            }
        }
        classes.shrink_to_fit();
        Ok(Tile {
            cells: self.cells.clone(),
            records: records.into(),
            class_counts: class_counts.into(),
            rows,
            classes,
        })
    }

    /// Where a shape's cells start, and how many classes it has.
    fn shape<'a>(&mut self, source: impl Source<'a>, at: u64, size: u16) -> Result<(u32, u16), Damage> {
        if let Some(&known) = self.shapes.get(&(at, size)) {
            return Ok(known);
        }
        let shape = Shape::open(source, at)?;
        let mut last_class = 0;
        for (index, cell) in (0..size.into()).zip(self.used_cells..) {
            let (class, offset) = shape.cell(source, index)?;
            last_class = last_class.max(u8::try_from(class).map_err(|_| Damage::Id)?);
            self.cells[cell].store(offset << BYTE_BITS | class, Relaxed);
            self.offsets[cell].store(offset as u16, Relaxed);
            self.is_narrow &= offset <= u16::MAX.into();
        }
        let unpacked = (self.used_cells as u32, u16::from(last_class) + 1);
        self.used_cells += usize::from(size);
        self.shapes.insert((at, size), unpacked);
        Ok(unpacked)
    }

    /// `None` if it would not pay, if the levels of a block lie too far apart, or if only a part of one has paths.
    pub fn fold(&mut self, field: &Counted, sizes: &[u16]) -> Option<Form> {
        let ByClasses { records, cells, values } = &field.levels;
        let is_ours = Arc::ptr_eq(cells, &self.cells) && self.is_narrow && self.can_fold();
        if !is_ours || values.len() > (self.nodes / NODES_FOR_A_CLASS).max(4096) {
            return None;
        }
        let mut key = Vec::new();
        let mut blocks = Vec::with_capacity(records.len());
        for (block, &[shape, _]) in records.iter().enumerate() {
            let values = if block < sizes.len() { field.values_of(block) } else { &[] };
            let least = values.iter().copied().min().unwrap_or(UNREACHABLE);
            let start = match values {
                _ if least == UNREACHABLE => NO_PATHS[0] as usize,
                [_] => shape as usize,
                _ => {
                    key.clear();
                    key.push(shape);
                    for &value in values {
                        key.push(
                            u16::try_from(value.abs_diff(least))
                                .ok()
                                .filter(|_| value != UNREACHABLE)?
                                .into(),
                        );
                    }
                    self.folded.get(&key[..]).copied().or_else(|| self.add_folded(&key, sizes[block]))?
                }
            };
            blocks.push([start as i64 - ((block as i64) << BYTE_BITS), least]);
        }
        Some(Form::Folded { blocks: blocks.into(), offsets: self.offsets.clone() })
    }

    /// A shape has one length wherever it is used, or else a class for each place, so the key tells the length.
    fn add_folded(&mut self, key: &[u32], size: u16) -> Option<usize> {
        let (&shape, deltas) = key.split_first()?;
        let start = self.used_offsets;
        for (cell, offset) in self.cells[shape as usize..][..size.into()].iter().zip(&self.offsets[start..]) {
            let cell = cell.load(Relaxed);
            offset.store(
                u16::try_from((cell >> BYTE_BITS) + u64::from(deltas[usize::from(cell as u8)])).ok()?,
                Relaxed,
            );
        }
        self.used_offsets += usize::from(size);
        self.folded.insert(key.into(), start);
        Some(start)
    }
}

impl Tile {
    /// The field of one of its goals, given that goal's `delta` in each pattern.
    pub fn field(&self, delta: impl Fn(u64) -> Result<Option<u64>, Damage>) -> Result<Counted, Damage> {
        let mut deltas = vec![0; self.rows.len()];
        for (slot, &row) in deltas.iter_mut().zip(&self.rows) {
            *slot = delta(row)?.map_or(UNREACHABLE, u64::cast_signed);
        }
        let value = |&(base, row): &(Level, u32)| match deltas[row as usize] {
            UNREACHABLE => UNREACHABLE,
            delta => base.wrapping_add(delta),
        };
        let values = [UNREACHABLE].into_iter().chain(self.classes.iter().map(value)).collect();
        let levels = ByClasses { records: self.records.clone(), cells: self.cells.clone(), values };
        Ok(Counted { levels, class_counts: self.class_counts.clone() })
    }
}
