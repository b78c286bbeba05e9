//! The hot loops: runs of nodes whose neighbourhoods are all in the memo.
//!
//! They call nothing and stop at the first node that needs more, so that all stays in registers.
//! Each is compiled for the usual numbers of moves and for each instruction set.

use fearless_simd::dispatch;

use super::memo::{MemoView, Value};
use super::sweep::{Task, UNREACHED};
use super::word::{Split, Word};
use crate::graph::Node;

/// A job for a run of nodes, given a way to look one up.
trait Run<W> {
    /// Returns how many nodes it dealt with.
    fn run(self, recall: impl Recall<W>) -> usize;
}

trait Recall<W> {
    fn recall(&mut self, words: &[W], node: Node) -> Option<Value>;
}

/// For `DEGREE` moves whose costs are the same everywhere: the key fits in a register.
struct Fixed<'a, W, const DEGREE: usize> {
    next: &'a [[Node; DEGREE]],
    memo: MemoView<'a, W>,
    split: Split<W>,
}

impl<W: Word, const DEGREE: usize> Recall<W> for Fixed<'_, W, DEGREE> {
    #[inline(always)]
    fn recall(&mut self, words: &[W], node: Node) -> Option<Value> {
        let mut key = [W::default(); DEGREE];
        self.split.neighbourhood(words, node, &self.next[node as usize], &mut key);
        self.memo.get(&key)
    }
}

/// A memo, and all that is needed to make its keys.
pub(super) struct Lookup<'a, W> {
    pub task: &'a Task<'a>,
    pub memo: MemoView<'a, W>,
    pub split: Split<W>,
    pub key: &'a mut [W],
}

impl<W: Word> Recall<W> for Lookup<'_, W> {
    #[inline(always)]
    fn recall(&mut self, words: &[W], node: Node) -> Option<Value> {
        self.task.key(self.split, words, node, self.key);
        self.memo.get(self.key)
    }
}

impl<'a, W: Word> Lookup<'a, W> {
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
        let Self { task, memo, split, .. } = self;
        let next = &task.graph.next[..];
        dispatch!(task.simd, _simd => match (task.costs.vary_by_node(), task.graph.degree()) {
            (false, 4) => job.run(Fixed::<W, 4> { next: next.as_chunks().0, memo, split }),
            (false, 6) => job.run(Fixed::<W, 6> { next: next.as_chunks().0, memo, split }),
            (false, 8) => job.run(Fixed::<W, 8> { next: next.as_chunks().0, memo, split }),
            _ => job.run(self),
        })
    }
}

struct FirstVisits<'a, W> {
    split: Split<W>,
    words: &'a mut [W],
    nodes: &'a [Node],
}

impl<W: Word> Run<W> for FirstVisits<'_, W> {
    #[inline(always)]
    fn run(self, mut memo: impl Recall<W>) -> usize {
        for (done, &node) in self.nodes.iter().enumerate() {
            let Some([id, 0]) = memo.recall(self.words, node) else { return done };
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
    #[inline(always)]
    fn run(self, mut memo: impl Recall<W>) -> usize {
        for (done, id) in self.ids.iter_mut().enumerate() {
            let node = self.first + done as Node;
            match memo.recall(self.words, node) {
                Some([known, _]) if self.split.id(self.words[node as usize]) != UNREACHED => *id = known,
                _ => return done,
            }
        }
        self.ids.len()
    }
}
