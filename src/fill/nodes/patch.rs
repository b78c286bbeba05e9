//! Sweeping a few nodes in place, among neighbours whose values are given.

use std::ops::Range;

use super::kernels;
use super::task::Task;
use super::word::Split;
use super::workspace::{Pass, Scratch, Words};
use crate::graph::{Level, Node};
use crate::tile::{Generation, LaneVec, Patterns, Width, with_lane};

/// All that the memos' outcomes depend on, besides their keys.
#[derive(Debug, PartialEq)]
struct Terms {
    lanes: usize,
    widths: [Width; 2],
    most_kinds: usize,
    /// The costs of a row of hops, and of the moves back along a key.
    costs: Option<(Vec<Level>, Vec<Option<u64>>)>,
}

/// Between uses every node is unreached. Patterns and memos last for as long as they can.
#[derive(Debug, Default)]
pub(in crate::fill) struct Patch {
    /// A node outside the patch counts as marked already, and so is never visited.
    scratch: Scratch,
    words: Words<u64>,
    terms: Option<Terms>,
}

impl Patch {
    const SPLIT: Split<u64> = Split::BESIDE_32_BITS;

    /// Comes before any other use for a tile.
    pub fn prepare(&mut self, task: &Task) {
        if self.words.nodes.len() < task.graph.len() {
            // Pages of zeros cost nothing until they are touched, and most never are.
            self.words.nodes = vec![0; task.graph.len()];
            self.scratch.is_marked.resize(task.graph.len(), true);
        }
        let costs = task.out.shared_costs().zip(task.keys);
        let terms = Some(Terms {
            lanes: task.lanes(),
            widths: [task.width, task.parent_width],
            most_kinds: task.out.most_kinds,
            costs: costs.map(|(costs, keys)| (costs.to_vec(), keys.costs_back.clone())),
        });
        if self.terms != terms || self.bytes() > task.tuning.pattern_bytes / 4 {
            self.terms = terms;
            self.pass(task).reset();
        }
    }

    fn pass<'a>(&'a mut self, task: &'a Task<'a>) -> Pass<'a, u64> {
        Pass::new(task, &mut self.words, &mut self.scratch)
    }

    /// The generation of the patch's pattern ids. Settling may change it.
    pub fn generation(&self) -> Generation {
        self.scratch.generation
    }

    pub fn levels(&self) -> &Patterns {
        self.scratch.levels.patterns()
    }

    pub fn parents(&self) -> &Patterns {
        self.scratch.parents.patterns()
    }

    pub fn bytes(&self) -> usize {
        self.scratch.levels.bytes() + self.scratch.parents.bytes()
    }

    pub fn adopt(&mut self, pattern: &[LaneVec]) -> u32 {
        self.scratch.levels.intern(pattern)
    }

    /// With the pattern 0, the node is unreached.
    #[inline(always)]
    pub fn put(&mut self, node: Node, base: u32, pattern: u32) {
        self.words.nodes[node as usize] = u64::from(base) << Self::SPLIT.id_bits | u64::from(pattern);
    }

    #[inline(always)]
    pub fn pattern_of(&self, node: Node) -> u32 {
        Self::SPLIT.id(self.words.nodes[node as usize])
    }

    /// Finds the patterns of `targets` and `others`, which have their final bases. Each of the others comes after
    /// the next node on its way to a target.
    pub fn settle(&mut self, task: &Task, targets: Range<Node>, others: &[Node]) {
        let nodes = || targets.clone().chain(others.iter().copied());
        nodes().for_each(|node| self.scratch.is_marked[node as usize] = false);
        let outcome = self.pass(task).run(targets.clone(), others);
        debug_assert!(outcome.is_ok(), "31 bits number more patterns than memory holds");
        nodes().for_each(|node| self.scratch.is_marked[node as usize] = true);
    }

    /// The most by which a lane of one pattern is above another's.
    #[inline]
    pub fn excess(&mut self, task: &Task, of: u32, over: u32) -> u64 {
        let Scratch { levels, excesses, .. } = &mut self.scratch;
        excesses.get_or(of, over, || kernels::excess(task.simd, levels.patterns(), of, over))
    }

    /// Whether a lane of these nodes looks unreachable only because it is too narrow.
    pub fn has_overflowed(&mut self, task: &Task, mut nodes: Range<Node>) -> bool {
        let pass = self.pass(task);
        with_lane!(task.width, L => nodes.any(|node| pass.has_overflowed_at::<L>(node)))
    }

    /// Sets an id for each of these nodes, whose levels and neighbours are final.
    pub fn derive_parents(&mut self, task: &Task, nodes: Range<Node>, ids: &mut [u32]) {
        self.pass(task).derive_parents(nodes, ids);
    }
}
