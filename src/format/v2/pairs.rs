//! Reading the levels of many unrelated pairs. One level is a chain of reads that each wait for the last,
//! so every pair takes a link of its chain before any takes the next, and they all wait together.

use super::packed::{Chunk, Shape};
use super::reader::Reader;
use super::view::BlockEntry;
use crate::format::body::Checked;
use crate::format::decoder::Layer;
use crate::graph::{Level, UNREACHABLE};
use crate::space::Numbering;

impl Reader {
    /// `None` if any number is wrong, or stands for every heading.
    #[inline(never)]
    pub fn levels<const N: usize>(
        &self,
        source: Checked<'_>,
        numbering: Numbering,
        starts: &[u32; N],
        goals: &[u32; N],
        levels: &mut [Level; N],
    ) -> Option<()> {
        let mut aims = [self.aim(source, *goals.first()?, Layer::Levels).ok()?; N];
        let mut entries = [(BlockEntry::default(), 0); N];
        let mut is_in_group = [false; N];
        for pair in 0..N {
            aims[pair] = self.aim(source, goals[pair], Layer::Levels).ok()?;
            let view = aims[pair].0.of(Layer::Levels);
            let (label, pose) = numbering.split(starts[pair]);
            let (block, place) = self.split(self.front.address(source, label).ok()?);
            // A start outside the goal's group reads the group's first node, and the answer is dropped.
            let start = view.start_of(block).map(|block| (block, place * self.poses + pose));
            let (block, index) = start.unwrap_or_default();
            is_in_group[pair] = start.is_some();
            entries[pair] = (view.entry(source, block).ok()?, u64::from(index));
        }
        let mut rows = [0; N];
        for pair in 0..N {
            let (entry, index) = entries[pair];
            let (class, offset) = Shape::open(source, entry.shape_at).ok()?.cell(source, index).ok()?;
            levels[pair] = entry.base.wrapping_add_unsigned(offset);
            rows[pair] = aims[pair].0.of(Layer::Levels).row(source, entry.list, class).ok()?;
        }
        let mut parts = [(Chunk::default(), 0); N];
        for pair in 0..N {
            let (view, lane) = &aims[pair];
            parts[pair] = view.of(Layer::Levels).part(source, rows[pair], lane.part).ok()?;
        }
        for pair in 0..N {
            let (view, lane) = &aims[pair];
            let delta = view.of(Layer::Levels).delta_in(source, parts[pair], lane.place).ok()?;
            let delta = delta.filter(|_| is_in_group[pair]);
            levels[pair] = delta.map_or(UNREACHABLE, |delta| levels[pair].wrapping_add_unsigned(delta));
        }
        Some(())
    }
}
