//! One level, by the decoder's steps with every rare case left out.
//!
//! A level is a chain of reads that each wait for the last. A processor hides that by starting on the
//! caller's next questions, but looks only a few hundred instructions ahead, so each one here counts.

use super::packed::Shape;
use super::reader::Reader;
use super::view::View;
use crate::format::body::{Checked, Source};
use crate::format::decoder::Layer;
use crate::format::fault::Damage;
use crate::graph::{Level, UNREACHABLE};
use crate::space::Numbering;

/// Refuses the fields that are read on their own: those of a record that is longer than a word.
#[derive(Clone, Copy)]
struct Narrow<'a>(Checked<'a>);

impl<'a> Source<'a> for Narrow<'a> {
    #[inline(always)]
    fn array<const N: usize>(self, at: u64) -> Result<&'a [u8; N], Damage> {
        self.0.array(at)
    }

    fn slice(self, at: u64, length: u64) -> Result<&'a [u8], Damage> {
        self.0.slice(at, length)
    }

    #[inline(always)]
    fn field(self, _at: u64, _bits: u8) -> Result<u64, Damage> {
        Err(Damage::Id)
    }
}

impl Reader {
    /// A pair's level, by their numbers. `None` leaves it to the decoder: a record is long, the tile has
    /// not been asked about yet, the start stands for every heading, or something is wrong.
    #[inline(always)]
    pub fn level_by_shortcut(
        &self,
        source: Checked<'_>,
        numbering: &Numbering,
        start: u32,
        goal: u32,
    ) -> Option<Level> {
        let ((start_block, cell), (goal_block, goal_place), tile) = if self.is_plain {
            let address = self.layout.map.short(source)?;
            let goal = self.split(address(goal)?);
            (self.split(address(start)?), goal, self.tile_of(source, goal.0).ok()?)
        } else {
            // Not rare, but the plain road should have the first pick of registers.
            std::hint::cold_path();
            let (label, pose) = numbering.split(start);
            let (block, place) = self.split(self.front.address(source, label).ok()?);
            let goal = self.split(self.front.address(source, goal).ok()?);
            ((block, place * self.poses + pose), goal, self.tile_of(source, goal.0).ok()?)
        };
        let source = Narrow(source);
        let [layer_index, _] = self.indexes.get(tile as usize)?.get()?;
        let view = View { layer: Layer::Levels, layer_index };
        let target = goal_block.wrapping_sub(view.first_target());
        let Some(block) = view.start_of(start_block) else { return Some(UNREACHABLE) };
        let entry = view.entry(source, block).ok()?;
        let (class, offset) = Shape::open(source, entry.shape_at).ok()?.cell(source, cell.into()).ok()?;
        let base = entry.base.wrapping_add_unsigned(offset);
        let part = view.part(source, view.row(source, entry.list, class).ok()?, target).ok()?;
        let delta = view.delta_in(source, part, goal_place).ok()?;
        Some(delta.map_or(UNREACHABLE, |delta| base.wrapping_add_unsigned(delta)))
    }
}
