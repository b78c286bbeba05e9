//! The field of the nearest of several goals. A block keeps a goal's own shape where that goal is nearest from all
//! of it, and otherwise has a value for each node.

use std::sync::Arc;

use super::counted::Counted;
use crate::format::field_levels::{ByClasses, Cells, NO_PATHS, OWN_CLASSES, new_cells};
use crate::graph::{Level, UNREACHABLE};

/// For the goals so far.
pub(super) struct Nearest {
    cells: Cells,
    blocks: Vec<Block>,
}

struct Block {
    levels: Vec<Level>,
    farthest: Level,
    /// The block's shape and values, if one goal is nearest from all its nodes.
    of_one_goal: Option<(u32, Vec<Level>)>,
}

impl Nearest {
    pub fn new(sizes: &[u16]) -> Self {
        let block = |&size: &u16| Block {
            levels: vec![UNREACHABLE; size.into()],
            farthest: UNREACHABLE,
            of_one_goal: None,
        };
        Self { cells: new_cells(0), blocks: sizes.iter().map(block).collect() }
    }

    pub fn with(mut self, field: &Counted) -> Self {
        if !Arc::ptr_eq(&self.cells, &field.levels.cells) {
            self.cells = field.levels.cells.clone();
            self.blocks.iter_mut().for_each(|block| block.of_one_goal = None);
        }
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let (record, values) = (field.levels.records[index], field.values_of(index));
            // No offset is negative.
            if values.iter().all(|&value| value >= block.farthest) {
                continue;
            }
            let (mut gains, mut loses) = (false, false);
            for (place, known) in (0..=u8::MAX).zip(&mut block.levels) {
                let level = field.levels.level(record, place).unwrap_or(UNREACHABLE);
                (gains, loses) = (gains || level < *known, loses || level > *known);
                *known = level.min(*known);
            }
            if gains {
                block.farthest = block.levels.iter().copied().max().unwrap_or(UNREACHABLE);
                block.of_one_goal = (!loses).then(|| (record[0], values.to_vec()));
            }
        }
        self
    }

    pub fn finish(self) -> Counted {
        let (mut values, mut records, mut class_counts) = (vec![UNREACHABLE], Vec::new(), Vec::new());
        for block in self.blocks {
            let (shape, mut own) = block.of_one_goal.unwrap_or((OWN_CLASSES, block.levels));
            if own.iter().all(|&value| value == UNREACHABLE) {
                own.clear();
            }
            records.push(if own.is_empty() { NO_PATHS } else { [shape, values.len() as u32] });
            class_counts.push(own.len() as u16);
            values.extend(own);
        }
        records.push(NO_PATHS);
        Counted {
            levels: ByClasses { records: records.into(), cells: self.cells, values: values.into() },
            class_counts: class_counts.into(),
        }
    }
}
