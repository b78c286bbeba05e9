//! Running a pass in the narrowest words and lanes that hold a tile.

use super::bases::Bases;
use super::moves::Moves;
use super::task::Task;
use super::word::Word;
use super::workspace::{Pass, Scratch, TooNarrow, Words};

use crate::tile::{Tile, Wanted};

/// Fewer bits than this for pattern ids are not worth a try.
const MIN_ID_BITS: u32 = 15;

/// The memory that passes reuse.
#[derive(Debug, Default)]
pub(in crate::fill) struct NodeEngine {
    bases: Bases,
    scratch: Scratch,
    words: (Words<u32>, Words<u64>, Words<u128>),
}

impl NodeEngine {
    pub fn pattern_bytes(&self) -> usize {
        self.scratch.levels.patterns().bytes()
    }

    pub fn fill(&mut self, task: Task, moves: &Moves, wanted: Wanted, tile: &mut Tile) {
        let Self { bases, scratch, words } = self;
        let mut task = task;
        bases.search(task.graph, moves, task.targets.clone());
        task.target_bases = &bases.of[task.targets.start as usize..];
        // Where a move can be undone, its ends' bases differ by no more than its cost.
        let steepest = if moves.are_mirrored() { moves.most_cost } else { bases.bound };
        task.rise_bits = 1 + u64::BITS - steepest.leading_zeros();
        let done = attempt(&mut task, bases, &mut words.0, scratch, wanted, tile)
            || attempt(&mut task, bases, &mut words.1, scratch, wanted, tile)
            || attempt(&mut task, bases, &mut words.2, scratch, wanted, tile);
        debug_assert!(done, "128 bits hold any rise beside any id");
        bases.swap_out(&mut tile.levels.bases);
    }
}

/// Fills the tile, widening lanes as needed. False if these words are too narrow.
fn attempt<W: Word>(
    task: &mut Task,
    bases: &Bases,
    words: &mut Words<W>,
    scratch: &mut Scratch,
    wanted: Wanted,
    tile: &mut Tile,
) -> bool {
    if task.rise_bits + MIN_ID_BITS > W::BITS {
        return false;
    }
    loop {
        let mut pass = Pass::new(task, words, scratch);
        let id_bits = pass.split.id_bits;
        pass.words.nodes.clear();
        pass.words.nodes.extend(bases.of.iter().map(|&base| W::shifted_in(base, id_bits)));
        pass.scratch.is_marked.clear();
        pass.scratch.is_marked.resize(bases.of.len(), false);
        pass.reset();
        let others = &bases.order[task.targets.len()..];
        match pass.run(task.targets.clone(), others).and_then(|()| pass.finish(wanted, tile)) {
            Ok(()) => return true,
            Err(TooNarrow::Words) => return false,
            Err(TooNarrow::Lanes) => task.width = task.width.wider(),
        }
    }
}
