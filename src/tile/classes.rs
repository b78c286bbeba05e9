//! Numbering the patterns of a block by first use.

use crate::limits::MAX_BLOCK_NODES;

const NO_CLASS: u16 = u16::MAX;

#[derive(Debug)]
pub(crate) struct Classifier {
    /// For each pattern, its class in the block at hand. All are `NO_CLASS` between blocks.
    class_of: Vec<u16>,
    /// Each node's class. The rest is left from other blocks.
    pub classes: [u8; MAX_BLOCK_NODES],
    /// Each class's pattern.
    pub list: Vec<u32>,
}

impl Default for Classifier {
    fn default() -> Self {
        Self { class_of: Vec::new(), classes: [0; _], list: Vec::new() }
    }
}

impl Classifier {
    /// Classifies nodes with these patterns, whose ids are all below `patterns`.
    #[inline(always)]
    pub fn classify(&mut self, ids: &[u32], patterns: usize) {
        debug_assert!(ids.len() <= MAX_BLOCK_NODES);
        if self.class_of.len() < patterns {
            self.class_of.resize(2 * patterns, NO_CLASS);
        }
        self.list.clear();
        let class_of = &mut self.class_of[..];
        for (class, &id) in self.classes.iter_mut().zip(ids) {
            let known = &mut class_of[id as usize];
            if *known == NO_CLASS {
                std::hint::cold_path();
                *known = self.list.len() as u16;
                self.list.push(id);
            }
            *class = *known as u8;
        }
        self.list.iter().for_each(|&id| class_of[id as usize] = NO_CLASS);
    }
}
