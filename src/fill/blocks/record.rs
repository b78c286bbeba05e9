//! Recording a block that has just been solved: its signature, its faces, and who gains by them.

use bytemuck::cast_slice;

use super::faces::{Face, Outcome};
use super::workspace::{Scratch, Sweep, THE_PATTERN, Visit};
use crate::graph::{Link, Node};
use crate::limits::MAX_BLOCK_NODES;
use crate::simd::vectorised;
use crate::tile::{BlockLevels, List, NONE, Signature};

impl Sweep<'_> {
    /// Adds the block's outcome to `scratch.outcomes`.
    pub fn record(&mut self, block: u32, visit: Visit) {
        let nodes = self.block_graph.nodes_of(block);
        let mut patterns = [0; MAX_BLOCK_NODES];
        let patterns = &mut patterns[..nodes.len()];
        let levels = vectorised!(self.task.simd, _simd => self.record_signature(block, visit, patterns));
        let gainers = self.gainers(block, visit);
        let gainers = [gainers as u32, (gainers >> 32) as u32];
        self.scratch.outcomes.extend_from_slice(cast_slice(&[Outcome { levels, gainers }]));
        for seam in self.block_graph.seams_of(block) {
            let face = self.record_face(block, seam, patterns, levels.signature.list);
            self.scratch.outcomes.extend_from_slice(cast_slice(&[face]));
        }
    }

    /// Also sets each node's pattern.
    ///
    /// The list of a plain block is `THE_PATTERN` if every node is reached, and otherwise the class of those that are.
    #[inline(always)]
    fn record_signature(&mut self, block: u32, visit: Visit, patterns: &mut [u32]) -> BlockLevels {
        let nodes = self.block_graph.nodes_of(block);
        let Scratch { search, patch, id_map, classifier, .. } = &mut *self.scratch;
        let bases = &*search.bases_mut(nodes.clone());
        let least = bases.iter().copied().min().filter(|&least| least != NONE).unwrap_or(0);
        let mut offsets = [0; MAX_BLOCK_NODES];
        let offsets = &mut offsets[..bases.len()];
        offsets
            .iter_mut()
            .zip(bases)
            .for_each(|(offset, &base)| *offset = if base == NONE { 0 } else { base - least });
        let (list, spread) = match visit {
            Visit::Plain => {
                let is_first_reached = bases[0] != NONE;
                for ((class, pattern), &base) in classifier.classes.iter_mut().zip(patterns).zip(bases) {
                    (*class, *pattern) = (u8::from((base != NONE) != is_first_reached), THE_PATTERN.0);
                }
                if bases.contains(&NONE) {
                    (List((!is_first_reached).into()), NONE)
                } else {
                    (THE_PATTERN, 0)
                }
            }
            Visit::Mixed => {
                patterns.iter_mut().zip(nodes).for_each(|(pattern, node)| *pattern = patch.pattern_of(node));
                classifier.classify(patterns, patch.levels().len());
                classifier.list.iter_mut().for_each(|id| *id = id_map.keep(*id, patch, self.family));
                for (pattern, &class) in patterns.iter_mut().zip(&classifier.classes) {
                    *pattern = classifier.list[usize::from(class)];
                }
                let spread = classifier.list.iter().map(|&id| self.family.spread(id)).max().unwrap_or(NONE);
                (self.family.add_list(&classifier.list), spread)
            }
        };
        let shape = self.shapes.intern(&classifier.classes[..offsets.len()], offsets);
        let top = offsets.iter().copied().max().unwrap_or(0);
        BlockLevels { signature: Signature { shape, list }, base: least, top, spread }
    }

    fn record_face(&mut self, block: u32, seam: usize, patterns: &[u32], list: List) -> Face {
        let first = self.block_graph.nodes_of(block).start;
        let Scratch { search, rim: [profile, shown], .. } = &mut *self.scratch;
        profile.clear();
        self.block_graph.for_rim(block, seam, |node| profile.push(search.bases()[node as usize]));
        let Some(base) = profile.iter().copied().min().filter(|&base| base != NONE) else {
            return Face::BLANK;
        };
        profile.iter_mut().for_each(|offset| *offset -= if *offset == NONE { 0 } else { base });
        let patterns = if list.is_single() || list == THE_PATTERN {
            List(patterns[0])
        } else {
            shown.clear();
            self.block_graph.for_rim(block, seam, |node| shown.push(patterns[(node - first) as usize]));
            let highest = shown.iter().copied().max().unwrap_or(0);
            let is_single = shown.iter().all(|&pattern| pattern == highest || pattern == 0);
            if is_single { List(highest) } else { self.family.add_list(shown) }
        };
        Face { profile: self.shared.profiles.intern(profile), base, patterns }
    }

    /// A bit for each seam across which a ghost would gain by moving into the block.
    fn gainers(&mut self, block: u32, visit: Visit) -> u64 {
        let nodes = self.block_graph.nodes_of(block);
        let Scratch { search, patch, ghosts, .. } = &mut *self.scratch;
        let mut gainers = 0;
        for ghost in &*ghosts {
            if gainers >> ghost.seam & 1 == 1 {
                continue;
            }
            let mut gains_by = |node: Node, cost: i64| {
                let base = search.bases()[node as usize];
                let Some(reduced) = (u64::from(base) + cost as u64).checked_sub(ghost.base.into()) else {
                    return true;
                };
                visit == Visit::Mixed && base != NONE && {
                    let (theirs, ours) = (patch.pattern_of(ghost.node), patch.pattern_of(node));
                    theirs != ours && reduced < patch.excess(self.task, theirs, ours)
                }
            };
            self.task.out.for_each(
                ghost.node,
                #[inline(always)]
                |Link { node, cost }| {
                    gainers |= u64::from(nodes.contains(&node) && gains_by(node, cost)) << ghost.seam
                },
            );
        }
        gainers
    }
}
