//! Interning a tile's fragments, which leaves the writer little but ids.

use std::sync::Arc;

use bytemuck::cast_slice;
use hashbrown::HashMap;

use super::fragments::{LayerFragments, Packed, TileFragments};
use super::interner::{Interned, Interner, Sort, Stripes};
use crate::format::v2::directory::Blocks;
use crate::graph::Level;

/// A block's shape and list, by their ids in an interner, and its base above the baseline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub shape: u32,
    pub list: u32,
    pub base: u64,
}

#[derive(Debug, Default)]
pub(super) struct InternedLayer {
    pub entries: Vec<Entry>,
    /// For each [`Sort`], in order of first use, every fragment that no earlier tile has, and any others.
    pub introduced: [Vec<Interned>; 4],
    /// Of the rows that are introduced.
    pub largest_least: u64,
}

/// A tile on its way from a worker to the writer.
#[derive(Debug, Default)]
pub(crate) struct InternedTile {
    /// `None` once it is written.
    pub(super) interner: Option<Arc<Interner>>,
    pub(super) blocks: Blocks,
    pub(super) baseline: Level,
    pub(super) layers: [InternedLayer; 2],
}

/// The memory that interning reuses.
#[derive(Debug, Default)]
pub(super) struct InternScratch {
    turns: Vec<Vec<u32>>,
    packed: Packed,
    /// For each pattern, which list is of it alone. That is what most blocks have.
    list_of_one: Vec<Option<u32>>,
}

impl InternScratch {
    pub fn intern(&mut self, fragments: &TileFragments, interner: Arc<Interner>, tile: &mut InternedTile) {
        (tile.blocks, tile.baseline) = (fragments.blocks.clone(), fragments.baseline);
        for ((fragments, stripes), layer) in
            fragments.layers.iter().zip(&interner.layers).zip(&mut tile.layers)
        {
            self.intern_layer(fragments, tile.blocks.targets.len(), stripes, layer);
        }
        tile.interner = Some(interner);
    }

    fn intern_layer(
        &mut self,
        fragments: &LayerFragments,
        blocks: usize,
        stripes: &[Stripes; 4],
        layer: &mut InternedLayer,
    ) {
        self.intern_shapes_and_rows(fragments, blocks, stripes, layer);
        let [shapes, _, rows, _] = &layer.introduced;
        self.list_of_one.clear();
        self.list_of_one.resize(rows.len(), None);
        layer.entries.clear();
        let mut lists = &fragments.lists[..];
        for ((shape, &classes), &base) in shapes.iter().zip(&fragments.classes).zip(&fragments.bases) {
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
        self.intern_lists(stripes, layer);
        let lists = &layer.introduced[Sort::List as usize];
        layer.entries.iter_mut().for_each(|entry| entry.list = lists[entry.list as usize].id);
    }

    /// Introduces the shapes, the chunks, and a row for each `blocks` chunks.
    pub fn intern_shapes_and_rows(
        &mut self,
        fragments: &LayerFragments,
        blocks: usize,
        [shape_stripes, _, row_stripes, chunk_stripes]: &[Stripes; 4],
        layer: &mut InternedLayer,
    ) {
        let [shapes, _, rows, chunks] = &mut layer.introduced;
        shape_stripes.intern(&fragments.shapes, &mut self.turns, shapes);
        chunk_stripes.intern(&fragments.chunks, &mut self.turns, chunks);
        layer.largest_least = fragments.leasts.iter().copied().max().unwrap_or(0);
        for (chunks, leasts) in chunks.chunks_exact(blocks).zip(fragments.leasts.chunks_exact(blocks)) {
            let parts = self.packed.start(&[], 16 * blocks).as_chunks_mut::<16>().0;
            for (part, (chunk, &least)) in parts.iter_mut().zip(chunks.iter().zip(leasts)) {
                part.copy_from_slice(cast_slice(&[chunk.id.into(), least]));
            }
            self.packed.finish();
        }
        self.packed.intern_all(row_stripes, &mut self.turns, rows);
    }

    /// Adds a list of these rows to those that `intern_lists` will introduce.
    pub fn add_list(&mut self, rows: impl ExactSizeIterator<Item = u32>) {
        add_list(&mut self.packed, rows);
    }

    pub fn intern_lists(&mut self, stripes: &[Stripes; 4], layer: &mut InternedLayer) {
        self.packed.intern_all(
            &stripes[Sort::List as usize],
            &mut self.turns,
            &mut layer.introduced[Sort::List as usize],
        );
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

impl InternedTile {
    /// The tile's fragments again, for when the dictionary that it was interned for is full before its turn.
    pub(super) fn fragments(&self, interner: &Interner) -> TileFragments {
        let mut tile = TileFragments {
            blocks: self.blocks.clone(),
            baseline: self.baseline,
            ..TileFragments::default()
        };
        for ((layer, stripes), fragments) in self.layers.iter().zip(&interner.layers).zip(&mut tile.layers) {
            let [shapes, lists, rows, chunks] = stripes.each_ref().map(Stripes::hold);
            let mut patterns = HashMap::new();
            for entry in &layer.entries {
                fragments.bases.push(entry.base);
                fragments.shapes.push(shapes.get(entry.shape));
                fragments.classes.push(lists.items(entry.list).len() as u32);
                for row in lists.items(entry.list) {
                    let next = patterns.len() as u32;
                    fragments.lists.push(*patterns.entry(row).or_insert_with(|| {
                        for [chunk, least] in rows.parts(row) {
                            fragments.chunks.push(chunks.get(chunk as u32));
                            fragments.leasts.push(least);
                        }
                        next
                    }));
                }
            }
            fragments.hash_all();
        }
        tile
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let of_layer = |layer: &InternedLayer| {
            size_of_val(&*layer.entries)
                + layer.introduced.iter().map(|interned| size_of_val(&**interned)).sum::<usize>()
        };
        self.layers.iter().map(of_layer).sum()
    }
}
