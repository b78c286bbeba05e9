//! Cutting a filled tile into pieces.

use std::ops::Range;

use bytemuck::cast_slice;
use fearless_simd::Simd;

use super::pieces::{LayerPieces, TilePieces};
use super::squeeze::{Fields, extreme_bases, extremes};
use crate::format::v2::MAX_BLOCK_NODES;
use crate::format::v2::directory::Blocks;
use crate::graph::Site;
use crate::simd::{InstructionSet, vectorised};
use crate::store::packer::{Packer, bits_for};
use crate::tile::{Lane, Levels, Parents, Patterns, Span, Tile, Tiling, with_lane};

const NO_CLASS: u16 = u16::MAX;

/// One thread's workspace.
#[derive(Debug, Default)]
pub(crate) struct Encoder {
    /// The nodes of each block of starts, and the lanes of each block of targets.
    starts: Vec<Range<usize>>,
    targets: Vec<Range<usize>>,
    classifier: Classifier,
    bases: Vec<u64>,
}

#[derive(Debug, Default)]
struct Classifier {
    /// For each pattern, its class in the block at hand. All are `NO_CLASS` between blocks.
    class_of: Vec<u16>,
    classes: Vec<u8>,
}

impl Classifier {
    /// Numbers a block's patterns by first use, and adds its list.
    /// Returns the bits of a class and, unless that is 0, each node's class with spare bytes after them.
    #[inline(always)]
    fn classify(&mut self, simd: impl Simd, ids: &[u32], pieces: &mut LayerPieces) -> (u8, &[u8]) {
        let (least, most) = extremes(simd, ids, 0);
        if least == most {
            pieces.lists.push(ids[0]);
            pieces.classes.push(1);
            return (0, &[]);
        }
        debug_assert!(ids.len() <= MAX_BLOCK_NODES);
        self.classes.resize(MAX_BLOCK_NODES, 0);
        let first = pieces.lists.len();
        let class_of = &mut self.class_of[..];
        let classes = &mut self.classes[..];
        for (class, &id) in classes.iter_mut().zip(ids) {
            let known = &mut class_of[id as usize];
            if *known == NO_CLASS {
                std::hint::cold_path();
                *known = (pieces.lists.len() - first) as u16;
                pieces.lists.push(id);
            }
            *class = *known as u8;
        }
        let list = &pieces.lists[first..];
        list.iter().for_each(|&id| class_of[id as usize] = NO_CLASS);
        pieces.classes.push(list.len() as u32);
        (bits_for(list.len() as u64 - 1), classes)
    }
}

impl Encoder {
    /// Replaces whatever `pieces` held.
    pub fn encode(&mut self, tile: &Tile, tiling: &Tiling, span: &Span, pieces: &mut TilePieces) {
        let runs = |blocks: &Range<u32>, first: Site, each: usize| {
            let run = move |sites: Range<Site>| {
                (sites.start - first) as usize * each..(sites.end - first) as usize * each
            };
            blocks.clone().map(move |block| run(tiling.block(block)))
        };
        self.starts.clear();
        self.starts.extend(runs(
            &span.group_blocks,
            span.group.start,
            tile.levels.ids.len() / span.group.len(),
        ));
        self.targets.clear();
        self.targets.extend(runs(&span.target_blocks, span.targets.start, 1));
        self.classifier
            .class_of
            .resize(tile.levels.patterns.len().max(tile.parents.patterns.len()), NO_CLASS);

        pieces.blocks = Blocks { targets: span.target_blocks.clone(), group: span.group_blocks.clone() };
        pieces.layers.iter_mut().for_each(LayerPieces::clear);
        let [levels, parents] = &mut pieces.layers;
        let simd = InstructionSet::new();
        pieces.floor = tile.levels.floor;
        vectorised!(simd, simd => self.level_shapes(simd, &tile.levels, levels));
        vectorised!(simd, simd => with_lane!(tile.levels.patterns.width(), L => self.level_chunks::<L>(simd, &tile.levels.patterns, levels)));
        vectorised!(simd, simd => self.parent_shapes(simd, &tile.parents, parents));
        vectorised!(simd, simd => with_lane!(tile.parents.patterns.width(), P => self.parent_chunks::<P>(simd, &tile.parents.patterns, parents)));
        pieces.layers.iter_mut().for_each(LayerPieces::hash_all);
    }

    #[inline(always)]
    fn level_shapes(&mut self, simd: impl Simd, levels: &Levels, pieces: &mut LayerPieces) {
        let hopeless = levels.hopeless_pattern();
        let floor = levels.floor;
        for nodes in &self.starts {
            let ids = &levels.ids[nodes.clone()];
            let count = ids.len();
            let mut bases = cast_slice(&levels.bases[nodes.start..]);
            if floor != 0 || hopeless.is_some_and(|id| ids.contains(&id)) {
                // A base that no level uses must not widen the others.
                let above_floor = |(&id, &base): (&u32, &u64)| {
                    (Some(id) != hopeless).then(|| base.wrapping_add_signed(-floor))
                };
                let used = || ids.iter().zip(bases).map(above_floor);
                let least = used().flatten().min().unwrap_or(0);
                self.bases.clear();
                self.bases.extend(used().map(|base| base.unwrap_or(least)));
                bases = &self.bases;
            }
            let (least, most) = extreme_bases(simd, &bases[..count]);
            pieces.bases.push(least);
            let offset = |base: u64| base.wrapping_sub(least);
            let offset_bits = bits_for(most - least);
            let (class_bits, classes) = self.classifier.classify(simd, ids, pieces);
            let head = [class_bits, offset_bits];
            let bits = class_bits + offset_bits;
            if class_bits == 0 {
                let field = |base, _| offset(base);
                Fields { bits, count, values: (bases, bases), field }.pack(simd, &head, &mut pieces.shapes);
            } else if bits <= 56 {
                let field = |class: u8, base: u64| u64::from(class) | offset(base) << class_bits;
                Fields { bits, count, values: (classes, bases), field }.pack(simd, &head, &mut pieces.shapes);
            } else {
                let mut packer =
                    Packer::new(pieces.shapes.start(&head, (count * usize::from(bits)).div_ceil(8)));
                for (&class, &base) in classes.iter().zip(&bases[..count]) {
                    packer.push(class.into(), class_bits);
                    packer.push_wide(offset(base), offset_bits);
                }
                pieces.shapes.finish();
            }
        }
    }

    #[inline(always)]
    fn parent_shapes(&mut self, simd: impl Simd, parents: &Parents, pieces: &mut LayerPieces) {
        for nodes in &self.starts {
            let (_, classes) = self.classifier.classify(simd, &parents.ids[nodes.clone()], pieces);
            let shape = &mut pieces.shapes.start(&[], nodes.len())[..nodes.len()];
            if classes.is_empty() {
                shape.fill(0)
            } else {
                shape.copy_from_slice(&classes[..nodes.len()])
            }
            pieces.shapes.finish();
        }
        pieces.bases.resize(self.starts.len(), 0);
    }

    #[inline(always)]
    fn level_chunks<L: Lane>(&mut self, simd: impl Simd, patterns: &Patterns, pieces: &mut LayerPieces) {
        for id in 0..patterns.len() as u32 {
            for lanes in &self.targets {
                let count = lanes.len();
                let deltas = &patterns.rows_from::<L>(id)[lanes.start..];
                // An unreachable lane wraps round to 0.
                let (least, above_most) = extremes(simd, &deltas[..count], L::ONE);
                let least = if least == L::MAX { L::ZERO } else { least };
                // The code with every bit set means unreachable, so a chunk of no bits has no path.
                let bits = bits_for(above_most.wrapping_sub(&least).into());
                let field =
                    |delta: L, _| if delta == L::MAX { L::MAX } else { delta.wrapping_sub(&least) }.into();
                Fields { bits, count, values: (deltas, deltas), field }.pack(
                    simd,
                    &[bits],
                    &mut pieces.chunks,
                );
                pieces.leasts.push(least.into());
            }
        }
    }

    #[inline(always)]
    fn parent_chunks<P: Lane>(&mut self, simd: impl Simd, patterns: &Patterns, pieces: &mut LayerPieces) {
        for id in 0..patterns.len() as u32 {
            for lanes in &self.targets {
                let count = lanes.len();
                let kinds = &patterns.rows_from::<P>(id)[lanes.start..];
                let bits = bits_for(extremes(simd, &kinds[..count], P::ZERO).1.into());
                let field = |kind: P, _| kind.into();
                Fields { bits, count, values: (kinds, kinds), field }.pack(simd, &[bits], &mut pieces.chunks);
            }
        }
        pieces.leasts.resize(patterns.len() * self.targets.len(), 0);
    }
}
