//! Tallying tiles that come as the signatures of their blocks. Each distinct signature is worked through once, and multiplied.

use std::ops::Range;

use hashbrown::HashMap;

use super::histogram::Histogram;

use crate::error::Result;
use crate::graph::Level;
use crate::limits::MAX_BLOCK_NODES;
use crate::sort::Sort;
use crate::tile::{
    BlockLevels, BlockPools, BlockTile, Generation, NONE, Reach, Shapes, Signature, Span, Tiling, with_lane,
};

/// What all the nodes of a block have in common.
#[derive(Clone, Copy, Debug)]
struct Shared {
    /// Targets that they all reach, and that their own counts leave out.
    targets: u32,
    /// None has its farthest target nearer than this.
    farthest: Level,
}

/// A signature of a family, at a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Use {
    family: u32,
    signature: Signature,
    base: u32,
}

/// How many nodes of a shape have one class and one offset.
#[derive(Clone, Copy, Debug)]
struct Cell {
    class: u16,
    nodes: u16,
    offset: u32,
}

/// What one thread has seen, and not yet added to its tally.
#[derive(Debug, Default)]
pub(super) struct SignatureTally {
    /// For each block of the table.
    shared: Vec<Shared>,
    uses: HashMap<Use, u32>,
    cells: Cells,
}

#[derive(Debug, Default)]
struct Cells {
    generation: Generation,
    /// For each shape, its run of the cells, which is empty until it is wanted.
    runs: Vec<Range<u32>>,
    cells: Vec<Cell>,
}

impl SignatureTally {
    pub fn add(&mut self, tile: BlockTile, tiling: &Tiling, span: &Span, reach: &mut [Reach], poses: usize) {
        self.shared
            .resize(tiling.block_starts.len() - 1, Shared { targets: 0, farthest: Reach::NOTHING.farthest });
        for (block, levels) in span.group_blocks.clone().zip(tile.levels) {
            let shared = &mut self.shared[block as usize];
            let has_targets = span.target_blocks.contains(&block);
            let ceiling =
                [levels.base, levels.top, levels.spread].into_iter().map(Level::from).sum::<Level>();
            if levels.spread != NONE && ceiling <= shared.farthest && !has_targets {
                shared.targets += span.targets.len() as u32;
            } else {
                shared.farthest =
                    add_reach(tile, levels, has_targets, &mut reach[nodes_of(tiling, block, poses)]);
            }
        }
    }

    /// Notes each block's signature and base for the histogram. Returns how many different ones are waiting.
    pub fn add_uses(&mut self, tile: BlockTile) -> usize {
        for &BlockLevels { signature, base, .. } in tile.levels {
            *self.uses.entry(Use { family: tile.family as u32, signature, base }).or_default() += 1;
        }
        self.uses.len()
    }

    /// Must come before the pools forget anything.
    pub fn count_uses(&mut self, pools: &BlockPools, histogram: &mut Histogram) -> Result<()> {
        let mut uses = Vec::from_iter(self.uses.drain());
        uses.order_unstable_by_key(|&(each, _)| each);
        let mut families = uses.chunk_by(|one, other| one.0.family == other.0.family);
        families.try_for_each(|uses| self.count_family(pools, uses, histogram))
    }

    /// Gathers the bases of each pattern, so that its lanes are read once.
    fn count_family(
        &mut self,
        pools: &BlockPools,
        uses: &[(Use, u32)],
        histogram: &mut Histogram,
    ) -> Result<()> {
        let family = &pools.families[uses[0].0.family as usize];
        let by_signature = Vec::from_iter(uses.chunk_by(|one, other| one.0.signature == other.0.signature));
        // Each class of each signature: its pattern, the signature, and its cells.
        let mut classes: Vec<(u32, u32, Range<u32>)> = Vec::new();
        let mut highest = 0;
        for (index, uses) in (0..).zip(&by_signature) {
            let Use { signature, base, .. } = uses[uses.len() - 1].0;
            let run = self.cells.of(&pools.shapes, signature.shape);
            let mut start = run.start;
            let of_classes = self.cells.get(&run).chunk_by(|one, other| one.class == other.class);
            for (cells, &pattern) in of_classes.zip(family.list(&signature.list)) {
                let top = Level::from(base) + Level::from(cells[cells.len() - 1].offset);
                highest = highest.max(top + family.reach(pattern).farthest.max(0));
                let end = start + cells.len() as u32;
                classes.extend((family.reach(pattern).nodes > 0).then_some((pattern, index, start..end)));
                start = end;
            }
        }
        histogram.cover(0, highest);
        classes.order_unstable_by_key(|&(pattern, ..)| pattern);
        for classes in classes.chunk_by(|one, other| one.0 == other.0) {
            let bases = classes.iter().flat_map(|(_, signature, cells)| {
                self.cells.get(cells).iter().flat_map(|cell| {
                    by_signature[*signature as usize].iter().map(|&(each, times)| {
                        (
                            Level::from(each.base) + Level::from(cell.offset),
                            u64::from(times) * u64::from(cell.nodes),
                        )
                    })
                })
            });
            let patterns = family.levels();
            with_lane!(patterns.width(), L => histogram.counts.add(bases, patterns.row::<L>(classes[0].0)))?;
        }
        Ok(())
    }

    /// Adds the targets that whole blocks reach to their nodes' own counts.
    pub fn share_out(&self, tiling: &Tiling, reach: &mut [Reach], poses: usize) {
        for (block, shared) in (0..).zip(&self.shared) {
            reach[nodes_of(tiling, block, poses)].iter_mut().for_each(|reach| reach.nodes += shared.targets);
        }
    }
}

fn nodes_of(tiling: &Tiling, block: u32, poses: usize) -> Range<usize> {
    let sites = tiling.block(block);
    sites.start as usize * poses..sites.end as usize * poses
}

/// Adds a tile to each node of a block. Returns the least of their farthest levels.
fn add_reach(tile: BlockTile, levels: &BlockLevels, has_targets: bool, totals: &mut [Reach]) -> Level {
    let family = &tile.pools.families[tile.family];
    let (shape, patterns) =
        (tile.pools.shapes.get(levels.signature.shape), family.list(&levels.signature.list));
    let mut room = [0; MAX_BLOCK_NODES];
    let mut least = Level::MAX;
    for ((total, &class), &offset) in totals.iter_mut().zip(shape.classes).zip(shape.offsets(&mut room)) {
        let Reach { nodes, farthest } = family.reach(patterns[usize::from(class)]);
        // A target's own lane is the only one at level 0, so it is the farthest only if it is alone.
        let nodes = nodes - u32::from(has_targets);
        if nodes > 0 {
            *total = total.and(Reach { nodes, farthest: Level::from(levels.base + offset) + farthest });
        }
        least = least.min(total.farthest);
    }
    least
}

impl Cells {
    /// A shape's cells, by class and then by offset.
    fn of(&mut self, shapes: &Shapes, id: u32) -> Range<u32> {
        if self.generation != shapes.generation {
            *self = Self { generation: shapes.generation, ..Self::default() };
        }
        self.runs.resize(shapes.len(), 0..0);
        if self.runs[id as usize].is_empty() {
            let shape = shapes.get(id);
            let mut room = [0; MAX_BLOCK_NODES];
            let key = |(&class, &offset): (&u8, &u32)| u64::from(class) << 32 | u64::from(offset);
            let mut keys = Vec::from_iter(shape.classes.iter().zip(shape.offsets(&mut room)).map(key));
            keys.order_unstable();
            let start = self.cells.len() as u32;
            let cell = |same: &[u64]| Cell {
                class: (same[0] >> 32) as u16,
                nodes: same.len() as u16,
                offset: same[0] as u32,
            };
            self.cells.extend(keys.chunk_by(u64::eq).map(cell));
            self.runs[id as usize] = start..self.cells.len() as u32;
        }
        self.runs[id as usize].clone()
    }

    fn get(&self, run: &Range<u32>) -> &[Cell] {
        &self.cells[run.start as usize..run.end as usize]
    }
}
