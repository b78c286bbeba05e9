//! Which of version 2's readers serves each operation.

use super::fields::Fields;
use super::reader::Reader;
use super::view::{Lane, View};
use crate::error::Result;
use crate::format::body::{Checked, Source};
use crate::format::column::Column;
use crate::format::contents::Contents;
use crate::format::decoder::{Address, Decoder, End, Layer, MapSink, PAIRS_AT_ONCE, Pairs, PutRun, Sites};
use crate::format::fault::{Damage, Fault};
use crate::format::field_levels::{Addresses, FieldLevels};
use crate::format::sections::Section;
use crate::graph::{Level, Site, UNREACHABLE};
use crate::memory::cached;
use crate::simd::{InstructionSet, vectorised};
use crate::space::Numbering;

impl Decoder for Reader {
    type Aim<'a> = (View<'a>, Lane);

    #[inline(always)]
    fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        self.front.address(source, label)
    }

    fn labels<'a>(&self, source: impl Source<'a>) -> Result<Vec<u32>, Damage> {
        self.read_labels(source)
    }

    fn has(&self, section: Section) -> bool {
        self.front.has(section)
    }

    #[inline]
    fn column<'a>(&self, source: impl Source<'a>, section: Section) -> Result<Option<Column>, Damage> {
        self.front.column(source, section)
    }

    fn check(&self, source: Checked<'_>, contents: &Contents) -> Result<(), Damage> {
        self.check_tiles(source, contents)
    }

    #[inline(always)]
    fn aim<'a>(&'a self, source: impl Source<'a>, goal: u32, layer: Layer) -> Result<Self::Aim<'a>, Fault> {
        self.aim(source, goal, layer)
    }

    #[inline(always)]
    fn value<'a>(
        &self,
        source: impl Source<'a>,
        (view, lane): &Self::Aim<'_>,
        start: u32,
        pose: u32,
    ) -> Result<Level, Fault> {
        let Some(record) = self.record(source, view, self.front.address(source, start)?, pose)? else {
            return Ok(UNREACHABLE);
        };
        Ok(view
            .delta(source, record.row, *lane)?
            .map_or(UNREACHABLE, |delta| record.base.wrapping_add_unsigned(delta)))
    }

    #[inline(always)]
    fn quick_level(
        &self,
        source: Checked<'_>,
        numbering: &Numbering,
        start: u32,
        goal: u32,
    ) -> Option<Level> {
        self.level_by_shortcut(source, numbering, start, goal)
    }

    fn quick_levels(
        &self,
        source: Checked<'_>,
        numbering: Numbering,
        [starts, goals]: Pairs<'_>,
        levels: &mut [Level; PAIRS_AT_ONCE],
    ) -> Option<()> {
        self.levels(source, numbering, starts, goals, levels)
    }

    fn lower_bound(&self, (view, _): &Self::Aim<'_>) -> Level {
        view.layer_index.baseline
    }

    fn levels_to<'a>(
        &self,
        source: impl Source<'a>,
        _: Sites<'_>,
        aim: &Self::Aim<'_>,
        sink: &mut dyn MapSink,
    ) -> Result<(), Fault> {
        Ok(vectorised!(InstructionSet::new(), _simd => self.unpack_blocks(source, aim, sink))?)
    }

    fn cross<'a>(
        &'a self,
        source: impl Source<'a>,
        layer: Layer,
        starts: &[End],
        goals: &[End],
        put: PutRun<'_>,
    ) -> Result<(), Fault> {
        self.cross_by_tiles(source, layer, starts, goals, put)
    }

    fn levels_within<'a>(
        &'a self,
        source: impl Source<'a>,
        _: Sites<'_>,
        start: End,
        limit: Level,
        put: impl FnMut(Site, Level),
    ) -> Result<(), Fault> {
        Ok(self.scan_within(source, (start.address, start.pose), limit, put)?)
    }

    fn field<'a>(
        &'a self,
        source: impl Source<'a>,
        sites: Sites<'_>,
        goals: &[Self::Aim<'a>],
        folds: bool,
    ) -> Result<Option<FieldLevels>> {
        let blocks = (0..self.layout.blocks).map(|block| self.block(source, block));
        let fields = cached(&self.fields, || {
            Addresses::new(blocks, sites)?
                .map(|addresses| Fields::new(addresses, self.directory_at as usize))
                .transpose()
        })?;
        fields.as_ref().map(|fields| fields.open(source, goals, folds)).transpose()
    }
}
