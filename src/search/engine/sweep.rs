//! The sweep: visiting nodes outwards from the tile until every pattern is final.

use std::ops::Range;

use bytemuck::cast_slice_mut;

use super::StepCosts;
use super::bases::{Bases, UNSEEN};
use super::kernels::{self, Offer};
use super::memo::{Memo, Value};
use super::recall::Lookup;
use super::word::{Split, Word};
use crate::graph::{Graph, Node};
use crate::tile::{Chunk, PatternSet, Patterns, Width, with_lane};

/// The id of the pattern that is unreachable in every lane, which nodes have until their first visit.
pub(super) const UNREACHED: u32 = 0;

/// The fewest first visits between two rounds of revisits.
const MIN_WINDOW: usize = 32;

/// Dead patterns are dropped once all of them take this much memory.
/// The unit tests' boards are small, so they get a budget that they can reach.
const PATTERN_BUDGET_BYTES: usize = if cfg!(test) { 32 << 10 } else { 32 << 20 };

/// What a sweep is asked to do.
pub(super) struct Task<'a> {
    pub simd: fearless_simd::Level,
    pub graph: &'a Graph,
    pub costs: &'a StepCosts,
    pub bases: &'a Bases,
    pub targets: Range<Node>,
    pub base_bits: u32,
    pub width: Width,
}

impl Task<'_> {
    /// Writes what decides a node's pattern: its neighbours' ids, and the reduced costs to them.
    /// A cost that the kind of move tells is left out.
    #[inline(always)]
    pub fn key<W: Word>(&self, split: Split<W>, words: &[W], node: Node, key: &mut [W]) {
        split.neighbourhood(words, node, self.graph.hops_from(node), key);
        if self.costs.vary_by_node() {
            let costs = self.costs.out_of(node, key.len());
            key.iter_mut()
                .zip(costs)
                .for_each(|(word, &cost)| *word = word.plus(W::shifted_in(cost, split.id_bits)));
        }
    }
}

/// Why a sweep must be run again.
pub(super) enum TooNarrow {
    /// A lane overflowed.
    Lanes,
    /// There are more patterns than a word can number.
    Words,
}

#[derive(Debug, Default)]
pub(super) struct Words<W> {
    pub nodes: Vec<W>,
    pub memo: Memo<W>,
    pub key: Vec<W>,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub levels: PatternSet,
    pub parents: PatternSet,
    pub offers: Vec<Offer>,
    pub row: Vec<Chunk>,
    marked: Vec<Node>,
    revisiting: Vec<Node>,
    is_marked: Vec<bool>,
}

pub(super) struct Sweep<'a, W> {
    pub task: &'a Task<'a>,
    pub words: &'a mut Words<W>,
    pub scratch: &'a mut Scratch,
    pub split: Split<W>,
    /// Whether a node's key tells which neighbours gain by its pattern. If not, each is tested.
    knows_who_gains: bool,
    /// How many patterns there may be before the dead ones are dropped.
    pattern_budget: usize,
}

impl<'a, W: Word> Sweep<'a, W> {
    pub fn new(task: &'a Task<'a>, words: &'a mut Words<W>, scratch: &'a mut Scratch) -> Self {
        let (graph, split) = (task.graph, Split::new(task.base_bits));
        let id_bits = split.id_bits;
        let word = |&base: &u64| W::shifted_in(if base == UNSEEN { 0 } else { base }, id_bits);
        words.nodes.clear();
        words.nodes.extend(task.bases.of.iter().map(word));
        words.memo.reset(graph.len(), graph.degree());
        words.key.resize(graph.degree(), W::default());
        scratch.levels.reset(task.width, task.targets.len());
        scratch.row.clear();
        scratch.row.resize(scratch.levels.patterns().stride(), Chunk::FULL);
        scratch.levels.intern(&scratch.row);
        scratch.offers.resize(graph.degree(), Offer::default());
        scratch.marked.clear();
        scratch.is_marked.clear();
        scratch.is_marked.resize(graph.len(), false);
        let pattern_budget = (PATTERN_BUDGET_BYTES / size_of_val(&*scratch.row)).min(1 << id_bits);
        let knows_who_gains = graph.is_mirrored() && !task.costs.vary_by_node() && graph.degree() <= 32;
        Self { task, words, scratch, split, knows_who_gains, pattern_budget }
    }

    /// Visits a window of nodes for the first time, then revisits whatever that has unsettled,
    /// so that few mistakes travel outwards.
    pub fn run(&mut self) -> Result<(), TooNarrow> {
        let order = &self.task.bases.order;
        let (targets, others) = order.split_at(self.task.targets.len());
        targets.iter().try_for_each(|&target| self.visit(target))?;
        self.settle()?;
        for mut window in others.chunks(targets.len().max(MIN_WINDOW)) {
            loop {
                let Words { nodes, memo, key } = &mut *self.words;
                let done = Lookup { task: self.task, memo: memo.view(), split: self.split, key }
                    .first_visits(nodes, window);
                let Some((&node, rest)) = window[done..].split_first() else { break };
                self.visit(node)?;
                window = rest;
            }
            self.settle()?;
        }
        Ok(())
    }

    /// Revisits marked nodes until there are none. Each round runs against the one before, since
    /// what that one carried forwards is done; a plain queue takes up to three times the revisits.
    fn settle(&mut self) -> Result<(), TooNarrow> {
        let mut round = std::mem::take(&mut self.scratch.revisiting);
        while !self.scratch.marked.is_empty() {
            std::mem::swap(&mut round, &mut self.scratch.marked);
            while let Some(node) = round.pop() {
                self.scratch.is_marked[node as usize] = false;
                self.visit(node)?;
            }
        }
        self.scratch.revisiting = round;
        Ok(())
    }

    /// Gives a node the best of its neighbours' offers, and marks those that may gain by it.
    #[inline(never)]
    fn visit(&mut self, node: Node) -> Result<(), TooNarrow> {
        if self.scratch.levels.len() >= self.pattern_budget {
            self.drop_dead_patterns()?;
        }
        let [id, gainers] = self.memoised(node, |sweep, offers| sweep.relax(node, offers));
        let word = &mut self.words.nodes[node as usize];
        let old = std::mem::replace(word, self.split.with_id(*word, id));
        if gainers != 0 && old != *word {
            self.mark_gainers(node, gainers);
        }
        Ok(())
    }

    /// What the memo holds for a node's neighbourhood, or else what `compute` makes of the
    /// given number of offers in the scratch space.
    #[inline(always)]
    pub fn memoised(&mut self, node: Node, compute: impl FnOnce(&mut Self, usize) -> Value) -> Value {
        // Each target has a zero lane of its own, which its neighbourhood does not tell.
        let is_target = self.task.targets.contains(&node);
        if !is_target {
            let Words { nodes, memo, key } = &mut *self.words;
            self.task.key(self.split, nodes, node, key);
            if let Some(value) = memo.get_or_promote(key) {
                return value;
            }
        }
        let offers = self.gather_offers(node);
        let value = compute(self, offers);
        if !is_target {
            self.words.memo.put(&self.words.key, value);
        }
        value
    }

    #[inline(always)]
    fn gather_offers(&mut self, node: Node) -> usize {
        let (Task { graph, costs, .. }, words, split) = (self.task, &self.words.nodes[..], self.split);
        let (base, stride) = (split.base(words[node as usize]), self.scratch.row.len());
        let hops = graph.hops_from(node).iter().zip(costs.out_of(node, graph.degree()));
        // Every hop is written, and only reached ones are kept: which those are is hard to predict.
        let offers = &mut self.scratch.offers[..];
        let mut count = 0;
        for (kind, (&to, &cost)) in hops.enumerate() {
            let (id, rise) =
                (split.id(words[to as usize]), split.base(words[to as usize]).wrapping_sub(base));
            let (reduced, reduced_back) = (cost.wrapping_add(rise), cost.wrapping_sub(rise));
            // An illegal hop offers the node its own pattern. That never wins, and is kept so that
            // the result depends on the key alone.
            offers[count] = Offer { kind: kind as u8, start: id as usize * stride, reduced, reduced_back };
            count += usize::from(id != UNREACHED);
        }
        count
    }

    #[inline(always)]
    pub fn id_of(&self, node: Node) -> u32 {
        self.split.id(self.words.nodes[node as usize])
    }

    /// A node's new pattern id and its gainers, by vector code.
    #[inline(always)]
    fn relax(&mut self, node: Node, offer_count: usize) -> Value {
        let (task, Scratch { levels, offers, row, .. }) = (self.task, &mut *self.scratch);
        let offers = &offers[..offer_count];
        kernels::take_offers(task.simd, levels.patterns(), offers, row);
        if task.targets.contains(&node) {
            let lane = (node - task.targets.start) as usize;
            with_lane!(task.width, L => cast_slice_mut::<_, L>(row)[lane] = 0);
        }
        let gainers = match self.knows_who_gains {
            true => kernels::who_gains(task.simd, levels.patterns(), offers, row),
            false => u32::MAX,
        };
        [levels.intern(row), gainers]
    }

    fn mark_gainers(&mut self, node: Node, gainers: u32) {
        for (kind, &from) in self.task.graph.hops_into(node).iter().enumerate() {
            let might_gain = gainers >> (kind % 32) & 1 == 1 && !self.scratch.is_marked[from as usize];
            if might_gain && from != node && (self.knows_who_gains || self.gains(from, kind, node)) {
                self.scratch.is_marked[from as usize] = true;
                self.scratch.marked.push(from);
            }
        }
    }

    /// Whether a node already visited would do better, in some lane, by its move to `to`.
    fn gains(&self, from: Node, kind: usize, to: Node) -> bool {
        let ([theirs, ours], split) = ([from, to].map(|node| self.words.nodes[node as usize]), self.split);
        if split.id(theirs) == UNREACHED || split.id(theirs) == split.id(ours) {
            return false;
        }
        let patterns = self.scratch.levels.patterns();
        let reduced_back = self.task.costs.of(from, kind) + split.base(ours) - split.base(theirs);
        let offer =
            Offer { start: split.id(theirs) as usize * patterns.stride(), reduced_back, ..Offer::default() };
        kernels::who_gains(self.task.simd, patterns, &[offer], patterns.chunks(split.id(ours))) != 0
    }

    #[cold]
    fn drop_dead_patterns(&mut self) -> Result<(), TooNarrow> {
        let (levels, mut old) = (&mut self.scratch.levels, Patterns::default());
        levels.swap_out(&mut old);
        levels.reset(old.width(), old.lanes());
        let mut new_ids = vec![None; old.len()];
        let mut new_id = |id: u32| *new_ids[id as usize].get_or_insert_with(|| levels.intern(old.chunks(id)));
        new_id(UNREACHED);
        for word in &mut self.words.nodes {
            *word = self.split.with_id(*word, new_id(self.split.id(*word)));
        }
        self.words.memo.reset(self.task.graph.len(), self.task.graph.degree());
        self.pattern_budget = self.pattern_budget.max(2 * levels.len());
        if self.pattern_budget > 1 << self.split.id_bits { Err(TooNarrow::Words) } else { Ok(()) }
    }
}
