//! Filing a tile that comes as the states of its blocks. Only what this worker has not yet filed is cut into pieces.

use std::ops::Range;
use std::sync::Arc;

use super::catalogue::{Catalogue, Shelves};
use super::filing::{Clerk, Entry, FiledLayer, FiledTile};
use super::pack::{LevelShape, pack_patterns};
use super::pieces::TilePieces;
use crate::format::Layer;
use crate::limits::MAX_BLOCK_NODES;
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{BlockTile, Edition, List, NONE, State};

/// The ids in a catalogue of some of a stock's things, by their own ids.
#[derive(Debug, Default)]
struct Ids {
    /// Those of the catalogue and of the things.
    editions: [Edition; 2],
    ids: Vec<u32>,
}

impl Ids {
    fn open(&mut self, editions: [Edition; 2], things: usize) -> &mut [u32] {
        if std::mem::replace(&mut self.editions, editions) != editions {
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
pub(super) struct Notes {
    /// For each layer.
    shapes: [Ids; 2],
    /// For each family and each layer: the ids of lists, and of rows.
    families: Vec<[[Ids; 2]; 2]>,
    /// What the layer at hand has that is not filed, in order of first use.
    fresh_shapes: Vec<u32>,
    fresh_lists: Vec<List>,
    fresh_patterns: Vec<u32>,
}

/// What filing a tile of blocks borrows from an encoder.
pub(super) struct BlockEncoder<'a> {
    pub pieces: &'a mut TilePieces,
    pub clerk: &'a mut Clerk,
    pub notes: &'a mut Notes,
    /// The lanes of each block of targets.
    pub targets: &'a [Range<usize>],
}

impl BlockEncoder<'_> {
    pub(super) fn file_states(&mut self, tile: BlockTile, catalogue: Arc<Catalogue>, filed: &mut FiledTile) {
        (filed.blocks, filed.floor) = (self.pieces.blocks.clone(), 0);
        self.notes.families.resize_with(tile.stock.families.len(), Default::default);
        let [levels, parents] = &mut filed.layers;
        let blocks = tile.levels.iter().map(|block| (block.state, block.base));
        self.file_layer(tile, Layer::Levels, blocks, &catalogue, levels);
        self.file_layer(
            tile,
            Layer::Parents,
            tile.parents.iter().map(|&state| (state, 0)),
            &catalogue,
            parents,
        );
        filed.catalogue = Some(catalogue);
    }

    fn file_layer(
        &mut self,
        tile: BlockTile,
        layer: Layer,
        blocks: impl Iterator<Item = (State, u32)> + Clone,
        catalogue: &Catalogue,
        filed: &mut FiledLayer,
    ) {
        let (shapes, family) = (&tile.stock.shapes, &tile.stock.families[tile.family]);
        let patterns = if layer == Layer::Levels { family.levels() } else { family.parents.patterns() };
        let shelves: &[Shelves; 4] = &catalogue.layers[layer as usize];
        let Notes { shapes: shape_ids, families, fresh_shapes, fresh_lists, fresh_patterns } =
            &mut *self.notes;
        let shape_ids = shape_ids[layer as usize].open([catalogue.edition, shapes.edition], shapes.len());
        let [list_ids, row_ids] = &mut families[tile.family][layer as usize];
        let list_ids = list_ids.open([catalogue.edition, family.edition], family.list_indices());
        let row_ids = row_ids.open([catalogue.edition, family.edition], patterns.len());
        for (State { shape, list }, _) in blocks.clone() {
            fresh_shapes.extend(is_fresh(&mut shape_ids[shape as usize]).then_some(shape));
            if is_fresh(&mut list_ids[list.index()]) {
                fresh_lists.push(list);
                fresh_patterns
                    .extend(family.list(&list).iter().filter(|&&id| is_fresh(&mut row_ids[id as usize])));
            }
        }

        let pieces = &mut self.pieces.layers[layer as usize];
        let mut room = [0; MAX_BLOCK_NODES];
        vectorised!(InstructionSet::new(), simd => for shape in fresh_shapes.iter().map(|&id| shapes.get(id)) {
            let classes = shape.classes;
            if layer == Layer::Parents {
                pieces.shapes.push(classes);
                continue;
            }
            let most = shape.offsets(&mut room).iter().copied().max().unwrap_or(0);
            let last_class = classes.iter().copied().max().unwrap_or(0);
            LevelShape { count: classes.len(), bases: &room, least: 0, most, classes, last_class }.pack(simd, &mut pieces.shapes);
        });
        pack_patterns(layer, patterns, fresh_patterns, self.targets, pieces);
        pieces.hash_all();
        self.clerk.file_shapes_and_rows(pieces, self.targets.len(), shelves, filed);
        let [new_shapes, _, new_rows, _] = &filed.introduced;
        fresh_shapes
            .drain(..)
            .zip(new_shapes)
            .for_each(|(shape, filed)| shape_ids[shape as usize] = filed.id);
        fresh_patterns
            .drain(..)
            .zip(new_rows)
            .for_each(|(pattern, filed)| row_ids[pattern as usize] = filed.id);
        for list in &*fresh_lists {
            self.clerk.add_list(family.list(list).iter().map(|&pattern| row_ids[pattern as usize]));
        }
        self.clerk.file_lists(shelves, filed);
        let [_, new_lists, ..] = &filed.introduced;
        fresh_lists.drain(..).zip(new_lists).for_each(|(list, filed)| list_ids[list.index()] = filed.id);

        filed.entries.clear();
        filed.entries.extend(blocks.map(|(State { shape, list }, base)| Entry {
            shape: shape_ids[shape as usize],
            list: list_ids[list.index()],
            base: base.into(),
        }));
    }
}
