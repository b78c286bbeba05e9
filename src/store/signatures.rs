//! Interning a tile that comes as the signatures of its blocks. Only what this worker has not yet interned is cut into fragments.

use std::ops::Range;
use std::sync::Arc;

use super::fragments::TileFragments;
use super::interner::{Interner, Stripes};
use super::interning::{Entry, InternScratch, InternedLayer, InternedTile};
use super::pack::{LevelShape, pack_patterns};
use crate::format::Layer;
use crate::limits::MAX_BLOCK_NODES;
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{BlockTile, Generation, List, NONE, Signature};

/// The interner's id for each shape, list or pattern of a pool, by its id there.
#[derive(Debug, Default)]
struct Ids {
    /// The generations of the interner and of the pool.
    generations: [Generation; 2],
    ids: Vec<u32>,
}

impl Ids {
    fn open(&mut self, generations: [Generation; 2], things: usize) -> &mut [u32] {
        if std::mem::replace(&mut self.generations, generations) != generations {
            self.ids.clear();
        }
        self.ids.resize(things, NONE);
        &mut self.ids
    }
}

/// Whether a thing has no id yet. From now on it counts as having one.
#[inline(always)]
fn is_fresh(id: &mut u32) -> bool {
    let is_fresh = *id == NONE;
    if is_fresh {
        *id = 0;
    }
    is_fresh
}

#[derive(Debug, Default)]
pub(super) struct KnownIds {
    /// For each layer.
    shapes: [Ids; 2],
    /// For each family and each layer: the ids of lists, and of rows.
    families: Vec<[[Ids; 2]; 2]>,
    /// What the layer at hand has that is not interned, in order of first use.
    fresh_shapes: Vec<u32>,
    fresh_lists: Vec<List>,
    fresh_patterns: Vec<u32>,
}

/// What interning a tile of blocks borrows from an encoder.
pub(super) struct BlockEncoder<'a> {
    pub fragments: &'a mut TileFragments,
    pub scratch: &'a mut InternScratch,
    pub known: &'a mut KnownIds,
    /// The lanes of each block of targets.
    pub targets: &'a [Range<usize>],
}

impl BlockEncoder<'_> {
    pub(super) fn intern_signatures(
        &mut self,
        tile: BlockTile,
        interner: Arc<Interner>,
        interned: &mut InternedTile,
    ) {
        (interned.blocks, interned.baseline) = (self.fragments.blocks.clone(), 0);
        self.known.families.resize_with(tile.pools.families.len(), Default::default);
        let [levels, parents] = &mut interned.layers;
        let blocks = tile.levels.iter().map(|block| (block.signature, block.base));
        self.intern_layer(tile, Layer::Levels, blocks, &interner, levels);
        self.intern_layer(
            tile,
            Layer::Parents,
            tile.parents.iter().map(|&signature| (signature, 0)),
            &interner,
            parents,
        );
        interned.interner = Some(interner);
    }

    fn intern_layer(
        &mut self,
        tile: BlockTile,
        layer: Layer,
        blocks: impl Iterator<Item = (Signature, u32)> + Clone,
        interner: &Interner,
        interned: &mut InternedLayer,
    ) {
        let (shapes, family) = (&tile.pools.shapes, &tile.pools.families[tile.family]);
        let patterns = if layer == Layer::Levels { family.levels() } else { family.parents.patterns() };
        let stripes: &[Stripes; 4] = &interner.layers[layer as usize];
        let KnownIds { shapes: shape_ids, families, fresh_shapes, fresh_lists, fresh_patterns } =
            &mut *self.known;
        let shape_ids =
            shape_ids[layer as usize].open([interner.generation, shapes.generation], shapes.len());
        let [list_ids, row_ids] = &mut families[tile.family][layer as usize];
        let list_ids = list_ids.open([interner.generation, family.generation], family.list_indices());
        let row_ids = row_ids.open([interner.generation, family.generation], patterns.len());
        for (Signature { shape, list }, _) in blocks.clone() {
            fresh_shapes.extend(is_fresh(&mut shape_ids[shape as usize]).then_some(shape));
            if is_fresh(&mut list_ids[list.index()]) {
                fresh_lists.push(list);
                fresh_patterns
                    .extend(family.list(&list).iter().filter(|&&id| is_fresh(&mut row_ids[id as usize])));
            }
        }

        let fragments = &mut self.fragments.layers[layer as usize];
        let mut room = [0; MAX_BLOCK_NODES];
        vectorised!(InstructionSet::new(), simd => for shape in fresh_shapes.iter().map(|&id| shapes.get(id)) {
            let classes = shape.classes;
            if layer == Layer::Parents {
                fragments.shapes.push(classes);
                continue;
            }
            let most = shape.offsets(&mut room).iter().copied().max().unwrap_or(0);
            let last_class = classes.iter().copied().max().unwrap_or(0);
            LevelShape { count: classes.len(), bases: &room, least: 0, most, classes, last_class }.pack(simd, &mut fragments.shapes);
        });
        pack_patterns(layer, patterns, fresh_patterns, self.targets, fragments);
        fragments.hash_all();
        self.scratch.intern_shapes_and_rows(fragments, self.targets.len(), stripes, interned);
        let [new_shapes, _, new_rows, _] = &interned.introduced;
        fresh_shapes
            .drain(..)
            .zip(new_shapes)
            .for_each(|(shape, interned)| shape_ids[shape as usize] = interned.id);
        fresh_patterns
            .drain(..)
            .zip(new_rows)
            .for_each(|(pattern, interned)| row_ids[pattern as usize] = interned.id);
        for list in &*fresh_lists {
            self.scratch.add_list(family.list(list).iter().map(|&pattern| row_ids[pattern as usize]));
        }
        self.scratch.intern_lists(stripes, interned);
        let [_, new_lists, ..] = &interned.introduced;
        fresh_lists
            .drain(..)
            .zip(new_lists)
            .for_each(|(list, interned)| list_ids[list.index()] = interned.id);

        interned.entries.clear();
        interned.entries.extend(blocks.map(|(Signature { shape, list }, base)| Entry {
            shape: shape_ids[shape as usize],
            list: list_ids[list.index()],
            base: base.into(),
        }));
    }
}
