//! The pass: visiting nodes outwards from the tile until every pattern is final.

use std::ops::Range;

use super::recall::Lookup;
use super::word::Word;
use super::workspace::{Pass, Stage, TooNarrow, UNREACHED};
use crate::graph::Node;

/// The fewest first visits between two rounds of revisits.
const MIN_WINDOW: usize = 32;

impl<W: Word> Pass<'_, W> {
    /// Visits a window of nodes for the first time, then revisits whatever that has unsettled,
    /// so that few mistakes travel outwards.
    ///
    /// Each of the `others` comes after the next node on its way to a target.
    pub fn run(&mut self, targets: Range<Node>, others: &[Node]) -> Result<(), TooNarrow> {
        self.enter(Stage::Levels);
        self.outwards(targets).into_iter().rev().try_for_each(|target| self.visit(target))?;
        self.settle()?;
        for mut window in others.chunks((self.task.targets.len() / 2).max(MIN_WINDOW)) {
            loop {
                let recalled =
                    Lookup::of(self).map_or(0, |(lookup, words)| lookup.first_visits(words, window));
                let Some((&node, rest)) = window[recalled..].split_first() else { break };
                self.visit(node)?;
                window = rest;
            }
            self.settle()?;
        }
        debug_assert!(others.iter().all(|&node| self.id_of(node) != UNREACHED));
        Ok(())
    }

    /// The targets, breadth-first from one. Visited inwards and then outwards, a tile that is a tree is done,
    /// where an order by position would send a wave along its corridors for every bend.
    fn outwards(&self, targets: Range<Node>) -> Vec<Node> {
        let mut order = Vec::with_capacity(targets.len());
        let mut is_listed = vec![false; targets.len()];
        let mut list = |order: &mut Vec<Node>, node: Node| {
            if targets.contains(&node)
                && !std::mem::replace(&mut is_listed[(node - targets.start) as usize], true)
            {
                order.push(node);
            }
        };
        let mut head = 0;
        for root in targets.clone() {
            list(&mut order, root);
            while let Some(&node) = order.get(head) {
                head += 1;
                self.task.back.for_each(node, |hop| list(&mut order, hop.node));
                self.task.out.for_each(node, |hop| list(&mut order, hop.node));
            }
        }
        order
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

    /// Gives a node the best of its neighbours' offers, and marks those that gain by it.
    #[inline(never)]
    fn visit(&mut self, node: Node) -> Result<(), TooNarrow> {
        self.make_room()?;
        match self.task.keys_for(node) {
            Some(keys) => self.visit_by_key(keys, node),
            None => self.visit_pairwise(node),
        }
        Ok(())
    }
}
