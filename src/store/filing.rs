//! Filing a tile's pieces in a catalogue, which leaves the writer little but ids.

use std::sync::Arc;

use bytemuck::cast_slice;
use hashbrown::HashMap;

use super::catalogue::{Catalogue, Filed, Shelves, Sort};
use super::pieces::{LayerPieces, Packed, TilePieces};
use crate::format::v2::directory::Blocks;
use crate::graph::Level;

/// A block's shape and list, by their ids in a catalogue, and its base above the floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub shape: u32,
    pub list: u32,
    pub base: u64,
}

#[derive(Debug, Default)]
pub(super) struct FiledLayer {
    pub entries: Vec<Entry>,
    /// For each [`Sort`], in order of first use, every piece that no earlier tile has, and any others.
    pub introduced: [Vec<Filed>; 4],
    /// Of the rows that are introduced.
    pub largest_least: u64,
}

/// A tile on its way from a worker to the writer.
#[derive(Debug, Default)]
pub(crate) struct FiledTile {
    /// `None` once it is written.
    pub(super) catalogue: Option<Arc<Catalogue>>,
    pub(super) blocks: Blocks,
    pub(super) floor: Level,
    pub(super) layers: [FiledLayer; 2],
}

/// The memory that filing reuses.
#[derive(Debug, Default)]
pub(super) struct Clerk {
    turns: Vec<Vec<u32>>,
    packed: Packed,
    /// For each pattern, which list is of it alone. That is what most blocks have.
    list_of_one: Vec<Option<u32>>,
}

impl Clerk {
    pub fn file(&mut self, pieces: &TilePieces, catalogue: Arc<Catalogue>, tile: &mut FiledTile) {
        (tile.blocks, tile.floor) = (pieces.blocks.clone(), pieces.floor);
        for ((pieces, shelves), layer) in pieces.layers.iter().zip(&catalogue.layers).zip(&mut tile.layers) {
            self.file_layer(pieces, tile.blocks.targets.len(), shelves, layer);
        }
        tile.catalogue = Some(catalogue);
    }

    fn file_layer(
        &mut self,
        pieces: &LayerPieces,
        blocks: usize,
        shelves: &[Shelves; 4],
        layer: &mut FiledLayer,
    ) {
        self.file_shapes_and_rows(pieces, blocks, shelves, layer);
        let [shapes, _, rows, _] = &layer.introduced;
        self.list_of_one.clear();
        self.list_of_one.resize(rows.len(), None);
        layer.entries.clear();
        let mut lists = &pieces.lists[..];
        for ((shape, &classes), &base) in shapes.iter().zip(&pieces.classes).zip(&pieces.bases) {
            let patterns;
            (patterns, lists) = lists.split_at(classes as usize);
            let mut add =
                || add_list(&mut self.packed, patterns.iter().map(|&pattern| rows[pattern as usize].id));
            let list = match patterns {
                &[only] => *self.list_of_one[only as usize].get_or_insert_with(add),
                _ => add(),
            };
            layer.entries.push(Entry { shape: shape.id, list, base });
        }
        self.file_lists(shelves, layer);
        let lists = &layer.introduced[Sort::List as usize];
        layer.entries.iter_mut().for_each(|entry| entry.list = lists[entry.list as usize].id);
    }

    /// Introduces the shapes, the chunks, and a row for each `blocks` chunks.
    pub fn file_shapes_and_rows(
        &mut self,
        pieces: &LayerPieces,
        blocks: usize,
        [shape_shelves, _, row_shelves, chunk_shelves]: &[Shelves; 4],
        layer: &mut FiledLayer,
    ) {
        let [shapes, _, rows, chunks] = &mut layer.introduced;
        shape_shelves.file(&pieces.shapes, &mut self.turns, shapes);
        chunk_shelves.file(&pieces.chunks, &mut self.turns, chunks);
        layer.largest_least = pieces.leasts.iter().copied().max().unwrap_or(0);
        for (chunks, leasts) in chunks.chunks_exact(blocks).zip(pieces.leasts.chunks_exact(blocks)) {
            let parts = self.packed.start(&[], 16 * blocks).as_chunks_mut::<16>().0;
            for (part, (chunk, &least)) in parts.iter_mut().zip(chunks.iter().zip(leasts)) {
                part.copy_from_slice(cast_slice(&[chunk.id.into(), least]));
            }
            self.packed.finish();
        }
        self.file_packed(row_shelves, rows);
    }

    /// Adds a list of these rows to those that `file_lists` will introduce.
    pub fn add_list(&mut self, rows: impl ExactSizeIterator<Item = u32>) {
        add_list(&mut self.packed, rows);
    }

    pub fn file_lists(&mut self, shelves: &[Shelves; 4], layer: &mut FiledLayer) {
        self.file_packed(&shelves[Sort::List as usize], &mut layer.introduced[Sort::List as usize]);
    }

    fn file_packed(&mut self, shelves: &Shelves, filed: &mut Vec<Filed>) {
        self.packed.hash_all();
        shelves.file(&self.packed, &mut self.turns, filed);
        self.packed.clear();
    }
}

/// Returns its place among the lists.
#[inline(always)]
fn add_list(lists: &mut Packed, rows: impl ExactSizeIterator<Item = u32>) -> u32 {
    let items = lists.start(&[], 4 * rows.len()).as_chunks_mut().0;
    items.iter_mut().zip(rows).for_each(|(item, row)| *item = row.to_ne_bytes());
    lists.finish();
    lists.len() as u32 - 1
}

impl FiledTile {
    /// Its pieces again, for when the dictionary that it was filed for is full before its turn.
    pub(super) fn unfile(&self, catalogue: &Catalogue) -> TilePieces {
        let mut tile = TilePieces { blocks: self.blocks.clone(), floor: self.floor, ..TilePieces::default() };
        for ((layer, shelves), pieces) in self.layers.iter().zip(&catalogue.layers).zip(&mut tile.layers) {
            let [shapes, lists, rows, chunks] = shelves.each_ref().map(Shelves::hold);
            let mut patterns = HashMap::new();
            for entry in &layer.entries {
                pieces.bases.push(entry.base);
                pieces.shapes.push(shapes.get(entry.shape));
                pieces.classes.push(lists.rows(entry.list).len() as u32);
                for row in lists.rows(entry.list) {
                    let next = patterns.len() as u32;
                    pieces.lists.push(*patterns.entry(row).or_insert_with(|| {
                        for [chunk, least] in rows.parts(row) {
                            pieces.chunks.push(chunks.get(chunk as u32));
                            pieces.leasts.push(least);
                        }
                        next
                    }));
                }
            }
            pieces.hash_all();
        }
        tile
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let of_layer = |layer: &FiledLayer| {
            size_of_val(&*layer.entries)
                + layer.introduced.iter().map(|filed| size_of_val(&**filed)).sum::<usize>()
        };
        self.layers.iter().map(of_layer).sum()
    }
}
