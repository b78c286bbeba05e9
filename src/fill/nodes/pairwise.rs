//! Visits to nodes of any degree and any costs, by comparing patterns two at a time.
//!
//! The **excess** of one pattern over another is the most by which any of its lanes is higher. An
//! offer of the other improves on it exactly when the reduced cost is less than that. An excess does
//! not depend on costs, so it is found again where whole neighbourhoods never repeat.

use super::kernels::{self, Offer};
use super::memo::Outcome;
use super::word::Word;
use super::workspace::{BLEND_WORDS, Pass, Scratch, UNREACHED};
use crate::graph::{Link, Node};

impl<W: Word> Pass<'_, W> {
    #[inline(always)]
    pub fn visit_pairwise(&mut self, node: Node) {
        let id = match self.task.targets.contains(&node) {
            true => self.best_of_target(node),
            false => self.pattern_all_around(node).unwrap_or_else(|| self.best_offers(node)),
        };
        if !self.assign(node, id) {
            return;
        }
        self.task.back.for_each(
            node,
            #[inline(always)]
            |Link { node: from, cost }| {
                let theirs = self.id_of(from);
                let might_gain =
                    theirs != id && theirs != UNREACHED && !self.scratch.is_marked[from as usize];
                if might_gain && ((cost + self.rise(from, node)) as u64) < self.excess(theirs, id) {
                    self.mark(from);
                }
            },
        );
    }

    /// The id of a node's parents, once every level is final.
    #[inline(always)]
    pub fn parents_pairwise(&mut self, node: Node) -> u32 {
        let id = self.id_of(node);
        let mut kept = 0;
        for index in 0..self.list_offers(node) {
            let offer = self.scratch.offers[index];
            // No offer is below the node's levels, so it equals them where they exceed it most.
            if offer.reduced <= self.excess(id, offer.id) {
                self.scratch.offers[kept] = offer;
                kept += 1;
                if offer.id == id {
                    break; // It serves every lane that is left.
                }
            }
        }
        let key = blend_key(id, &self.scratch.offers[..kept], true);
        self.remembered(key, |pass| pass.choose_parents(id, kept))
    }

    /// The pattern that every reached neighbour has, if there is one. It is the node's too, since
    /// the move towards the nearest target has a reduced cost of 0.
    #[inline(always)]
    fn pattern_all_around(&self, node: Node) -> Option<u32> {
        let (mut lowest, mut highest) = (u32::MAX, UNREACHED);
        self.task.out.for_each(
            node,
            #[inline(always)]
            |hop| {
                let id = self.id_of(hop.node);
                lowest = lowest.min(id.wrapping_sub(1)); // Which puts `UNREACHED` last.
                highest = highest.max(id);
            },
        );
        (lowest.wrapping_add(1) == highest).then_some(highest)
    }

    fn best_offers(&mut self, node: Node) -> u32 {
        let count = self.list_offers(node);
        let lead = self.scratch.offers[..count].iter().position(|offer| offer.reduced == 0);
        debug_assert!(lead.is_some(), "a node is visited after the next node on its way to a target");
        self.scratch.offers.swap(0, lead.unwrap_or(0));
        let lead = self.scratch.offers[0].id;
        let mut kept = 1;
        for index in 1..count {
            let offer = self.scratch.offers[index];
            if offer.reduced < self.excess(lead, offer.id) {
                self.scratch.offers[kept] = offer;
                kept += 1;
            }
        }
        if kept == 1 {
            return lead;
        }
        self.remembered(blend_key(lead, &self.scratch.offers[1..kept], false), |pass| pass.blend(node, kept))
    }

    #[inline(never)]
    fn best_of_target(&mut self, node: Node) -> u32 {
        let count = self.list_offers(node);
        self.blend(node, count)
    }

    /// Lists the offers of a node's legal moves to reached nodes, in priority order, and counts them.
    #[inline(always)]
    fn list_offers(&mut self, node: Node) -> usize {
        let words = &self.words.nodes[..];
        let split = self.split;
        let ours = words[node as usize];
        let offers = &mut self.scratch.offers[..];
        let mut count = 0;
        let mut kind = 0;
        self.task.out.for_each(
            node,
            #[inline(always)]
            |Link { node: to, cost }| {
                let word = words[to as usize];
                let reduced = cost.wrapping_add(split.rise(ours, word)) as u64;
                offers[count] = Offer { kind, id: split.id(word), reduced };
                count += usize::from((split.id(word) != UNREACHED) & (to != node));
                kind += 1;
            },
        );
        count
    }

    #[inline(always)]
    fn excess(&mut self, of: u32, over: u32) -> u64 {
        let Scratch { levels, excesses, .. } = &mut *self.scratch;
        let compute = || kernels::excess(self.task.simd, levels.patterns(), of, over);
        if of == over { 0 } else { excesses.get_or(of, over, compute) }
    }

    #[inline(always)]
    fn remembered(&mut self, key: Option<[u64; BLEND_WORDS]>, compute: impl FnOnce(&mut Self) -> u32) -> u32 {
        if let Some(outcome) = key.and_then(|key| self.scratch.blends.get_or_promote(&key)) {
            return outcome.id;
        }
        let id = compute(self);
        key.inspect(|key| self.scratch.blends.put(key, Outcome::of(id)));
        id
    }
}

/// A pattern and some offers as a memo's key, if they fit in one.
#[inline(always)]
fn blend_key(id: u32, offers: &[Offer], with_kinds: bool) -> Option<[u64; BLEND_WORDS]> {
    let mut key = [0; BLEND_WORDS];
    key[0] = id.into();
    for (index, offer) in offers.iter().enumerate() {
        *key.get_mut(index + 1)? = u64::from(offer.id) << 32 | u64::from(u32::try_from(offer.reduced).ok()?);
        if with_kinds {
            key[0] |= u64::from(u8::try_from(offer.kind).ok()?) << (32 + 8 * index);
        }
    }
    Some(key)
}
