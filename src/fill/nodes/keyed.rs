//! Visits that a node's neighbourhood decides, and that are remembered by it.

use super::kernels::{self, Offer};
use super::memo::Outcome;
use super::moves::Keys;
use super::word::Word;
use super::workspace::{Pass, UNREACHED, Words};
use crate::graph::Node;

/// From this length on, an offer costs more to take than to sift out.
const LONG_PATTERN_VECTORS: usize = 8;

impl<'a, W: Word> Pass<'a, W> {
    #[inline(always)]
    pub fn visit_by_key(&mut self, keys: &'a Keys, node: Node) {
        let outcome = self.recall_or(keys, node, |pass| {
            let count = pass.offers_in_row(node);
            let id = pass.blend(node, count);
            Outcome { id, gainers: pass.gainers(keys, node, id) }
        });
        if self.assign(node, outcome.id) {
            let neighbours = self.key_nodes(keys, node);
            let mut gainers = outcome.gainers;
            while gainers != 0 {
                let gainer = neighbours[gainers.trailing_zeros() as usize];
                gainers &= gainers - 1;
                if gainer != node {
                    self.mark(gainer);
                }
            }
        }
    }

    /// The id of a node's parents, once every level is final.
    #[inline(always)]
    pub fn parents_by_key(&mut self, keys: &'a Keys, node: Node) -> u32 {
        let choose = |pass: &mut Self| {
            let count = pass.offers_in_row(node);
            Outcome::of(pass.choose_parents(pass.id_of(node), count))
        };
        self.recall_or(keys, node, choose).id
    }

    #[inline(always)]
    fn key_nodes(&self, keys: &'a Keys, node: Node) -> &'a [Node] {
        let words = keys.costs_back.len();
        &keys.nodes(self.task.out)[node as usize * words..][..words]
    }

    #[inline(always)]
    fn recall_or(
        &mut self,
        keys: &'a Keys,
        node: Node,
        compute: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        // Each target has a lane of its own, which its neighbourhood does not tell.
        let is_target = self.task.targets.contains(&node);
        let neighbours = self.key_nodes(keys, node);
        let Words { nodes, memo, key, .. } = &mut *self.words;
        self.split.neighbourhood(nodes, node, neighbours, key);
        if !is_target && let Some(outcome) = memo.get_or_promote(key) {
            return outcome;
        }
        let outcome = compute(self);
        if !is_target {
            self.words.memo.put(&self.words.key, outcome);
        }
        outcome
    }

    /// Lists the offers of the reached nodes in a node's row, and counts them.
    ///
    /// An illegal hop offers the node its own pattern. That never wins, and is kept so that the
    /// result depends on the key alone.
    #[inline(always)]
    fn offers_in_row(&mut self, node: Node) -> usize {
        let out = self.task.out;
        let row = out.row(node).iter().zip(out.row_costs(node));
        let moves = row.map(|(&to, &cost)| (to, move |rise: i64| cost.wrapping_add(rise) as u64));
        let count = self.list_reached(node, moves, UNREACHED);
        match self.scratch.row.len() >= LONG_PATTERN_VECTORS {
            true => keep_cheapest_of_each_pattern(&mut self.scratch.offers[..count]),
            false => count,
        }
    }

    /// A bit for each word of a node's key whose own node would gain by the pattern `id`.
    #[inline(always)]
    fn gainers(&mut self, keys: &'a Keys, node: Node, id: u32) -> u32 {
        let moves_back = self.key_nodes(keys, node).iter().zip(&keys.costs_back).map(|(&from, cost)| {
            (from, move |rise: i64| cost.map_or(u64::MAX, |cost| cost.wrapping_sub_signed(rise)))
        });
        let count = self.list_reached(node, moves_back, id);
        kernels::who_gains(self.task.simd, self.scratch.levels.patterns(), &self.scratch.offers[..count], id)
    }

    /// Each neighbour comes with the way from its rise to a reduced cost. Those with the pattern `except` are left out.
    #[inline(always)]
    fn list_reached(
        &mut self,
        node: Node,
        neighbours: impl Iterator<Item = (Node, impl Fn(i64) -> u64)>,
        except: u32,
    ) -> usize {
        let words = &self.words.nodes[..];
        let split = self.split;
        let ours = words[node as usize];
        let offers = &mut self.scratch.offers[..];
        let mut count = 0;
        // Every node is written, and only reached ones are kept: which those are is hard to predict.
        for (kind, (neighbour, reduced)) in (0..).zip(neighbours) {
            let word = words[neighbour as usize];
            offers[count] = Offer { kind, id: split.id(word), reduced: reduced(split.rise(ours, word)) };
            count += usize::from((split.id(word) != UNREACHED) & (split.id(word) != except));
        }
        count
    }
}

/// Moves to the front each offer that no earlier one of its pattern is as cheap as, and counts those.
#[inline(always)]
fn keep_cheapest_of_each_pattern(offers: &mut [Offer]) -> usize {
    let mut kept = 0;
    for index in 0..offers.len() {
        let offer = offers[index];
        let beats = |other: &Offer| (other.id == offer.id) & (other.reduced <= offer.reduced);
        let is_beaten = offers[..index].iter().fold(false, |found, other| found | beats(other));
        offers[kept] = offer;
        kept += usize::from(!is_beaten);
    }
    kept
}
