//! What a pass holds while it runs.

use bytemuck::{Zeroable, cast_slice_mut};

use super::bases::own_level;
use super::kernels::{self, Offer};
use super::memo::{Excesses, Memo, slots_for};
use super::task::Task;
use super::word::{Split, Word};
use crate::graph::Node;
use crate::tile::{Generation, Lane, LaneVec, PatternSet, with_lane};

/// The id of the pattern that is unreachable in every lane, which nodes have until their first visit.
pub(super) const UNREACHED: u32 = 0;

/// The words in a key of the pairwise road: a pattern, and the offers that it is compared with.
pub(super) const BLEND_WORDS: usize = 4;

/// Why a pass must be run again.
pub(super) enum TooNarrow {
    /// A lane overflowed.
    Lanes,
    /// There are more patterns than a word can number.
    Words,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Levels,
    Parents,
}

/// The memory whose size depends on the type of word.
#[derive(Debug, Default)]
pub(super) struct Words<W> {
    pub nodes: Vec<W>,
    /// The memo in use, and that of the other stage: one is of levels, and one of parents.
    pub memo: Memo,
    pub other_memo: Memo,
    pub key: Vec<W>,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub levels: PatternSet,
    pub parents: PatternSet,
    pub offers: Vec<Offer>,
    /// Room for one pattern of levels, and one of parents.
    pub row: Vec<LaneVec>,
    pub parent_row: Vec<LaneVec>,
    pub excesses: Excesses,
    pub blends: Memo,
    /// The nodes to visit again, those being visited again, and whether each node is in either list.
    pub marked: Vec<Node>,
    pub revisiting: Vec<Node>,
    pub is_marked: Vec<bool>,
    /// The generation of the ids of both sets of patterns.
    pub generation: Generation,
    /// What the memos in use are of.
    stage: Stage,
    /// How many patterns there may be before the dead ones are dropped.
    pattern_budget: usize,
}

pub(super) struct Pass<'a, W> {
    pub task: &'a Task<'a>,
    pub words: &'a mut Words<W>,
    pub scratch: &'a mut Scratch,
    pub split: Split<W>,
}

impl<'a, W: Word> Pass<'a, W> {
    /// Takes the words and the scratch as they are.
    #[inline(always)]
    pub fn new(task: &'a Task<'a>, words: &'a mut Words<W>, scratch: &'a mut Scratch) -> Self {
        Self { task, words, scratch, split: Split::new(task.rise_bits) }
    }

    /// Forgets every pattern, and makes room for those of this task.
    pub fn reset(&mut self) {
        let Self { task, words, scratch, split } = self;
        words.key.resize(task.key_words(), W::default());
        scratch.offers.resize(task.out.most_kinds.max(task.key_words()), Offer::default());
        scratch.levels.reset(task.width, task.lanes());
        scratch.row.clear();
        scratch.row.resize(scratch.levels.patterns().stride(), LaneVec::FULL);
        let in_budget = task.tuning.pattern_bytes / size_of_val(&*scratch.row);
        scratch.levels.reserve(task.graph.len().min(4 * task.lanes()).min(in_budget));
        scratch.levels.intern(&scratch.row);
        scratch.pattern_budget = in_budget.min(1 << split.id_bits);
        scratch.marked.clear();
        self.forget_results();
    }

    /// Empties the memos, and the parents that they name.
    fn forget_results(&mut self) {
        let slots = slots_for(self.task.keys.map_or(0, |_| self.task.graph.len()));
        let limbs = W::limbs(self.words.key.len());
        self.words.memo.reset(slots, limbs);
        self.words.other_memo.reset(slots, limbs);
        let Scratch { parents, parent_row, generation, .. } = &mut *self.scratch;
        parents.reset(self.task.parent_width, self.task.lanes());
        parent_row.clear();
        parent_row.resize(parents.patterns().stride(), LaneVec::zeroed());
        *generation = Generation::default();
        self.forget_blends();
        self.scratch.excesses.reset(self.pairwise_nodes());
    }

    fn forget_blends(&mut self) {
        self.scratch.blends.reset(slots_for(self.pairwise_nodes()), BLEND_WORDS);
    }

    /// Beside keys, the pairwise road has only the ends of links.
    fn pairwise_nodes(&self) -> usize {
        self.task.graph.len() / if self.task.keys.is_some() { 256 } else { 1 }
    }

    pub fn enter(&mut self, stage: Stage) {
        if std::mem::replace(&mut self.scratch.stage, stage) != stage {
            std::mem::swap(&mut self.words.memo, &mut self.words.other_memo);
            self.forget_blends();
        }
    }

    #[inline(always)]
    pub fn id_of(&self, node: Node) -> u32 {
        self.split.id(self.words.nodes[node as usize])
    }

    #[inline(always)]
    pub fn rise(&self, from: Node, to: Node) -> i64 {
        self.split.rise(self.words.nodes[from as usize], self.words.nodes[to as usize])
    }

    /// Sets a node's pattern, and says whether that changed it.
    #[inline(always)]
    pub fn assign(&mut self, node: Node, id: u32) -> bool {
        let word = &mut self.words.nodes[node as usize];
        std::mem::replace(word, self.split.with_id(*word, id)) != *word
    }

    /// Asks for another visit to a node.
    #[inline(always)]
    pub fn mark(&mut self, node: Node) {
        if !std::mem::replace(&mut self.scratch.is_marked[node as usize], true) {
            self.scratch.marked.push(node);
        }
    }

    /// The id of a node's pattern, from the first `count` offers and any lane of its own, by vector code.
    #[inline(always)]
    pub fn blend(&mut self, node: Node, count: usize) -> u32 {
        let task = self.task;
        let Scratch { levels, offers, row, .. } = &mut *self.scratch;
        kernels::take_offers(task.simd, levels.patterns(), &offers[..count], row);
        if task.targets.contains(&node) {
            let own = task.graph.site_of(node - task.targets.start) as usize;
            let base = task.target_bases.get((node - task.targets.start) as usize).copied().unwrap_or(0);
            with_lane!(task.width, L => {
                let lane = &mut cast_slice_mut::<_, L>(row)[own];
                *lane = L::clamped(own_level(task.graph, node) - base).min(*lane);
            });
        }
        levels.intern(row)
    }

    /// The id of the parents that give the pattern `id` from the first `count` offers, by vector code.
    #[inline(always)]
    pub fn choose_parents(&mut self, id: u32, count: usize) -> u32 {
        let Scratch { levels, parents, offers, row, parent_row, .. } = &mut *self.scratch;
        let Task { simd, parent_width, .. } = *self.task;
        kernels::first_matches(simd, levels.patterns(), &offers[..count], id, row, parent_row, parent_width);
        parents.intern(parent_row)
    }

    /// Makes sure that one more pattern can be added.
    #[inline(always)]
    pub fn make_room(&mut self) -> Result<(), TooNarrow> {
        if self.scratch.levels.len() < self.scratch.pattern_budget {
            Ok(())
        } else {
            self.drop_dead_patterns()
        }
    }

    #[cold]
    fn drop_dead_patterns(&mut self) -> Result<(), TooNarrow> {
        let levels = &mut self.scratch.levels;
        let split = self.split;
        let new_ids =
            levels.keep_only(self.words.nodes.iter().map(|&word| split.id(word)).chain([UNREACHED]));
        self.words
            .nodes
            .iter_mut()
            .for_each(|word| *word = split.with_id(*word, new_ids[split.id(*word) as usize]));
        self.scratch.pattern_budget = self.scratch.pattern_budget.max(2 * levels.len());
        self.forget_results();
        if self.scratch.pattern_budget > 1 << self.split.id_bits { Err(TooNarrow::Words) } else { Ok(()) }
    }
}
