//! Cutting a filled tile into fragments, and interning them.

use std::ops::Range;

use bytemuck::cast_slice;
use fearless_simd::Simd;

use super::batch::Batch;
use super::fragments::{LayerFragments, TileFragments};
use super::interner::CurrentInterner;
use super::interning::InternScratch;
use super::pack::{LevelShape, pack_patterns};
use super::signatures::{BlockEncoder, KnownIds};
use super::squeeze::{extreme_bases, extremes};

use crate::format::v2::directory::Blocks;
use crate::format::{Damage, Layer, TableFile};
use crate::graph::Site;
use crate::limits::MAX_BLOCK_NODES;
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{Classifier, Filled, Levels, Parents, Span, Tile, Tiling};

/// One thread's way of making batches for one writer, which must get them in the order that they were made.
#[derive(Debug, Default)]
pub(crate) struct Encoder {
    current: CurrentInterner,
    fragments: TileFragments,
    scratch: InternScratch,
    known: KnownIds,
    /// The lanes of each block of targets, and the nodes of each block of starts.
    targets: Vec<Range<usize>>,
    starts: Vec<Range<usize>>,
    classifier: Classifier,
    bases: Vec<u64>,
}

/// The run of values of each of these blocks, where the site `first` has the first of `each` values.
fn runs(
    tiling: &Tiling,
    blocks: &Range<u32>,
    first: Site,
    each: usize,
) -> impl Iterator<Item = Range<usize>> {
    let run =
        move |sites: Range<Site>| (sites.start - first) as usize * each..(sites.end - first) as usize * each;
    blocks.clone().map(move |block| run(tiling.block(block)))
}

/// Adds a block's list. Returns its last class and, unless that is 0, each node's class with spare bytes after them.
#[inline(always)]
fn classify<'a>(
    simd: impl Simd,
    classifier: &'a mut Classifier,
    (ids, patterns): (&[u32], usize),
    fragments: &mut LayerFragments,
) -> (u8, &'a [u8]) {
    let (least, most) = extremes(simd, ids, 0);
    if least == most {
        fragments.lists.push(ids[0]);
        fragments.classes.push(1);
        return (0, &[0; MAX_BLOCK_NODES]);
    }
    classifier.classify(ids, patterns);
    fragments.lists.extend_from_slice(&classifier.list);
    fragments.classes.push(classifier.list.len() as u32);
    ((classifier.list.len() - 1) as u8, &classifier.classes)
}

impl Encoder {
    pub(super) fn new(current: CurrentInterner) -> Self {
        Self { current, ..Self::default() }
    }

    /// One for another thread.
    pub fn another(&self) -> Self {
        Self::new(self.current.clone())
    }

    /// Adds a tile that has just been filled.
    pub fn push(&mut self, tile: Filled, tiling: &Tiling, span: &Span, batch: &mut Batch) {
        self.targets.clear();
        self.targets.extend(runs(tiling, &span.target_blocks, span.targets.start, 1));
        self.fragments.blocks =
            Blocks { targets: span.target_blocks.clone(), group: span.group_blocks.clone() };
        self.fragments.layers.iter_mut().for_each(LayerFragments::clear);
        match tile {
            Filled::Blocks(tile) => {
                let Self { current, fragments, scratch, known, targets, .. } = self;
                BlockEncoder { fragments, scratch, known, targets }.intern_signatures(
                    tile,
                    current.get(),
                    batch.push(),
                );
            }
            Filled::Nodes(tile) => {
                self.starts.clear();
                let poses = tile.levels.ids.len() / span.group.len();
                self.starts.extend(runs(tiling, &span.group_blocks, span.group.start, poses));
                self.cut(tile);
                self.scratch.intern(&self.fragments, self.current.get(), batch.push());
            }
        }
    }

    /// Adds a tile that a file holds.
    pub fn copy(&mut self, file: &TableFile, tile: u32, batch: &mut Batch) -> Result<(), Damage> {
        file.tiles().ok_or(Damage::Tile)?.read_fragments(file.body.checked()?, tile, &mut self.fragments)?;
        self.scratch.intern(&self.fragments, self.current.get(), batch.push());
        Ok(())
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.fragments.bytes()
    }

    fn cut(&mut self, tile: &Tile) {
        self.fragments.baseline = tile.levels.baseline;
        vectorised!(InstructionSet::new(), simd => self.level_shapes(simd, &tile.levels));
        vectorised!(InstructionSet::new(), simd => self.parent_shapes(simd, &tile.parents));
        for (layer, patterns) in
            [(Layer::Levels, &tile.levels.patterns), (Layer::Parents, &tile.parents.patterns)]
        {
            let fragments = &mut self.fragments.layers[layer as usize];
            pack_patterns(
                layer,
                patterns,
                &Vec::from_iter(0..patterns.len() as u32),
                &self.targets,
                fragments,
            );
            fragments.hash_all();
        }
    }

    #[inline(always)]
    fn level_shapes(&mut self, simd: impl Simd, levels: &Levels) {
        let fragments = &mut self.fragments.layers[Layer::Levels as usize];
        let unreachable = levels.patterns.unreachable();
        let (baseline, patterns) = (levels.baseline, levels.patterns.len());
        for nodes in &self.starts {
            let ids = &levels.ids[nodes.clone()];
            let count = ids.len();
            let mut bases = cast_slice(&levels.bases[nodes.start..]);
            if baseline != 0 || unreachable.is_some_and(|id| ids.contains(&id)) {
                // A base that no level uses must not widen the others.
                let above_baseline = |(&id, &base): (&u32, &u64)| {
                    (Some(id) != unreachable).then(|| base.wrapping_add_signed(-baseline))
                };
                let used = || ids.iter().zip(bases).map(above_baseline);
                let least = used().flatten().min().unwrap_or(0);
                self.bases.clear();
                self.bases.extend(used().map(|base| base.unwrap_or(least)));
                bases = &self.bases;
            }
            let (least, most) = extreme_bases(simd, &bases[..count]);
            fragments.bases.push(least);
            let (last_class, classes) = classify(simd, &mut self.classifier, (ids, patterns), fragments);
            LevelShape { count, bases, least, most, classes, last_class }.pack(simd, &mut fragments.shapes);
        }
    }

    #[inline(always)]
    fn parent_shapes(&mut self, simd: impl Simd, parents: &Parents) {
        let fragments = &mut self.fragments.layers[Layer::Parents as usize];
        let patterns = parents.patterns.len();
        for nodes in &self.starts {
            let (_, classes) =
                classify(simd, &mut self.classifier, (&parents.ids[nodes.clone()], patterns), fragments);
            fragments.shapes.push(&classes[..nodes.len()]);
        }
        fragments.bases.resize(self.starts.len(), 0);
    }
}
