//! Sums over tiles that come as the signatures of their blocks.
//!
//! On an open board, a block sees most tiles by a few signatures, at different bases. Nodes of a signature that have one
//! class and one offset, a **cell**, have the same sums. So the sums are worked out once for each cell and base, added up
//! by cells for each block, and only then spread over the block's nodes.

use std::ops::Range;

use hashbrown::HashMap;

use super::terms::{Sums, Terms};
use crate::graph::{Level, Site};
use crate::limits::MAX_BLOCK_NODES;
use crate::simd::{InstructionSet, vectorised};
use crate::sort::Sort;
use crate::tile::{BlockPools, BlockTile, Signature, Tiling};

/// The sums of so many cells stay in the processor's cache.
const MOST_CELLS: usize = 1 << 14;
const MOST_PATTERNS: usize = 1 << 12;

/// A block, and how it saw a tile.
#[derive(Clone, Copy)]
struct Sight {
    base: u32,
    first_site: Site,
}

/// What one thread has seen, and not yet added to its sums.
#[derive(Default)]
pub(super) struct BlockSums {
    /// By family and signature.
    sights: HashMap<(u32, Signature), Vec<Sight>>,
    waiting: usize,
}

impl BlockSums {
    /// Notes how the `blocks` of a tile's group see it, each target's own lane included. Returns how many are waiting.
    pub fn add(&mut self, tile: BlockTile, tiling: &Tiling, blocks: Range<u32>) -> usize {
        self.waiting += blocks.len();
        for (block, levels) in blocks.zip(tile.levels) {
            let sight = Sight { base: levels.base, first_site: tiling.block(block).start };
            self.sights.entry((tile.family as u32, levels.signature)).or_default().push(sight);
        }
        self.waiting
    }

    /// Must come before the pools forget anything.
    pub fn add_up(&mut self, pools: &BlockPools, limits: &[Level], by_site: &mut Sums) {
        let mut terms_of: HashMap<(u32, u32), Terms> = HashMap::new();
        let (mut by_base, mut by_cell) = (Sums::new(0, limits.len()), Sums::new(0, limits.len()));
        self.waiting = 0;
        for ((family_id, signature), mut sights) in self.sights.drain() {
            let (family, shape) = (&pools.families[family_id as usize], pools.shapes.get(signature.shape));
            let (list, mut room) = (family.list(&signature.list), [0; MAX_BLOCK_NODES]);
            let mut numbers = HashMap::with_capacity(shape.classes.len());
            let mut cells = Vec::new();
            let number = |(&class, &offset): (&u8, &u32)| {
                *numbers.entry((class, offset)).or_insert_with(|| {
                    cells.push((list[usize::from(class)], offset));
                    cells.len() - 1
                })
            };
            let cell_of = Vec::from_iter(shape.classes.iter().zip(shape.offsets(&mut room)).map(number));

            if terms_of.len() > MOST_PATTERNS {
                terms_of.clear();
            }
            for &pattern in list {
                terms_of.entry((family_id, pattern)).or_insert_with(|| {
                    let mut terms = Terms::default();
                    terms.of_site(family.levels(), &[pattern], &[0], None, None);
                    terms
                });
            }
            let cells = Vec::from_iter(
                cells.iter().map(|&(pattern, offset)| (&terms_of[&(family_id, pattern)], offset)),
            );

            sights.order_unstable_by_key(|sight| sight.base);
            let of_bases = Vec::from_iter(sights.chunk_by(|one, other| one.base == other.base));
            for of_bases in of_bases.chunks(MOST_CELLS / cells.len()) {
                // A row of cells for each base, and the rows that each block takes.
                let mut rows = Vec::new();
                by_base.reset(of_bases.len() * cells.len());
                vectorised!(InstructionSet::new(), _simd => for (row, sights) in (0..).step_by(cells.len()).zip(of_bases) {
                    for (at, &(terms, offset)) in (row..).zip(&cells) {
                        by_base.set(at, terms, Level::from(sights[0].base) + Level::from(offset), limits);
                    }
                    rows.extend(sights.iter().map(|sight| (sight.first_site, row)));
                });
                rows.order_unstable();
                for rows in rows.chunk_by(|one, other| one.0 == other.0) {
                    by_cell.reset(cells.len());
                    rows.iter().for_each(|&(_, row)| by_cell.add_run(0, &by_base, row..row + cells.len()));
                    (rows[0].0 as usize..)
                        .zip(&cell_of)
                        .for_each(|(site, &cell)| by_site.add(site, &by_cell, cell));
                }
            }
        }
    }
}
