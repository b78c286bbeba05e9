//! The hot loops: runs of nodes whose neighbourhoods are all in the memo.
//!
//! They call nothing and stop at the first node that needs more, so that all stays in registers.
//! Each is compiled for the usual lengths of key.

use super::memo::{MemoView, Outcome};
use super::word::{Split, Word};
use super::workspace::{Pass, UNREACHED, Words};
use crate::graph::Node;

/// A job for a run of nodes, given a way to look one up.
trait Run<W> {
    /// Returns how many nodes it dealt with.
    fn run(self, recall: impl Recall<W>) -> usize;
}

trait Recall<W> {
    fn recall(&mut self, words: &[W], node: Node) -> Option<Outcome>;
}

/// For keys of `WORDS` words, which fit in a register.
struct Fixed<'a, W, const WORDS: usize> {
    key_nodes: &'a [[Node; WORDS]],
    memo: MemoView<'a>,
    split: Split<W>,
}

impl<W: Word, const WORDS: usize> Recall<W> for Fixed<'_, W, WORDS> {
    #[inline(always)]
    fn recall(&mut self, words: &[W], node: Node) -> Option<Outcome> {
        let mut key = [W::default(); WORDS];
        self.split.neighbourhood(words, node, &self.key_nodes[node as usize], &mut key);
        self.memo.get(&key)
    }
}

/// A memo, and all that is needed to make its keys.
pub(super) struct Lookup<'a, W> {
    key_nodes: &'a [Node],
    memo: MemoView<'a>,
    split: Split<W>,
    key: &'a mut [W],
}

impl<W: Word> Recall<W> for Lookup<'_, W> {
    #[inline(always)]
    fn recall(&mut self, words: &[W], node: Node) -> Option<Outcome> {
        let neighbours = &self.key_nodes[node as usize * self.key.len()..][..self.key.len()];
        self.split.neighbourhood(words, node, neighbours, self.key);
        self.memo.get(self.key)
    }
}

impl<'a, W: Word> Lookup<'a, W> {
    /// A pass's memo and its nodes' words, if its graph has keys.
    #[inline(always)]
    pub fn of(pass: &'a mut Pass<'_, W>) -> Option<(Self, &'a mut [W])> {
        let key_nodes = pass.task.keys?.nodes(pass.task.out);
        let Words { nodes, memo, key, .. } = &mut *pass.words;
        Some((Self { key_nodes, memo: memo.view(), split: pass.split, key }, nodes))
    }

    /// Gives nodes their first patterns, for as long as no neighbour gains by them.
    /// None may be a target. Returns how many are done.
    pub fn first_visits(self, words: &mut [W], nodes: &[Node]) -> usize {
        let split = self.split;
        self.specialised(FirstVisits { split, words, nodes })
    }

    /// Fills `ids` for the nodes from `first` on, while they are reached and in the memo.
    /// None may be a target. Returns how many are done.
    pub fn parent_ids(self, words: &[W], first: Node, ids: &mut [u32]) -> usize {
        let split = self.split;
        self.specialised(ParentIds { split, words, first, ids })
    }

    #[inline(always)]
    fn specialised(self, job: impl Run<W>) -> usize {
        let Self { key_nodes, memo, split, .. } = self;
        match self.key.len() {
            4 => job.run(Fixed::<W, 4> { key_nodes: key_nodes.as_chunks().0, memo, split }),
            6 => job.run(Fixed::<W, 6> { key_nodes: key_nodes.as_chunks().0, memo, split }),
            8 => job.run(Fixed::<W, 8> { key_nodes: key_nodes.as_chunks().0, memo, split }),
            _ => job.run(self),
        }
    }
}

struct FirstVisits<'a, W> {
    split: Split<W>,
    words: &'a mut [W],
    nodes: &'a [Node],
}

impl<W: Word> Run<W> for FirstVisits<'_, W> {
    #[inline(never)]
    fn run(self, mut memo: impl Recall<W>) -> usize {
        for (done, &node) in self.nodes.iter().enumerate() {
            // An empty slot has the id `UNREACHED`, which is no visit's outcome.
            let Some(Outcome { id: id @ 1.., gainers: 0 }) = memo.recall(self.words, node) else {
                return done;
            };
            self.words[node as usize] = self.split.with_id(self.words[node as usize], id);
        }
        self.nodes.len()
    }
}

struct ParentIds<'a, W> {
    split: Split<W>,
    words: &'a [W],
    first: Node,
    ids: &'a mut [u32],
}

impl<W: Word> Run<W> for ParentIds<'_, W> {
    #[inline(never)]
    fn run(self, mut memo: impl Recall<W>) -> usize {
        for (done, id) in self.ids.iter_mut().enumerate() {
            let node = self.first + done as Node;
            match memo.recall(self.words, node) {
                Some(known) if self.split.id(self.words[node as usize]) != UNREACHED => *id = known.id,
                _ => return done,
            }
        }
        self.ids.len()
    }
}
