//! Which of the compact layout's readers serves each operation.

use super::fan::Fan;
use super::fragments::FAR;
use super::pair::finite;
use super::reader::{Reader, Set, Spot};
use super::walker::Walker;
use crate::error::Result;
use crate::format::body::{Checked, Source};
use crate::format::column::Column;
use crate::format::contents::Contents;
use crate::format::decoder::{Address, Decoder, End, Layer, MapSink, PutRun, Sites};
use crate::format::fault::{Damage, Fault};
use crate::format::field_levels::{Addresses, FieldLevels};
use crate::format::gathered_field::GatheredField;
use crate::format::sections::Section;
use crate::graph::{Level, Site, UNREACHABLE};
use crate::memory::cached;
use crate::space::Numbering;

/// From so many ends in one block on, the whole block is quicker than a question for each.
const ENDS_FOR_A_BLOCK: usize = 3;

#[derive(Clone)]
pub(crate) struct Aim {
    goal: Spot,
    layer: Layer,
    /// Kept between calls, for a path that is taken a move at a time.
    walker: Option<Box<Walker>>,
}

impl Reader {
    /// Sets `levels` to those between a block's cells and the nearest of some ends. Those over `limit` become [`UNREACHABLE`].
    /// It leaves `levels` empty if that is all of them.
    #[inline(always)]
    fn block_levels<'a>(
        &self,
        source: impl Source<'a>,
        fans: &mut [Fan<'_>],
        (block, cells): (u32, usize),
        limit: Level,
        levels: &mut Vec<Level>,
    ) -> Result<(), Damage> {
        let beyond = limit.saturating_add(1).min(FAR / 2);
        levels.clear();
        levels.resize(cells, beyond);
        let (mut highest, mut has_any) = (beyond, false);
        for fan in fans {
            has_any |= fan.lower(source, block, levels, &mut highest)?;
        }
        if !has_any {
            levels.clear();
        } else if highest == beyond {
            levels.iter_mut().filter(|level| **level == beyond).for_each(|level| *level = UNREACHABLE);
        }
        Ok(())
    }

    /// Calls `put` with the first site and the levels of each block that has any up to `limit`.
    fn each_block<'a>(
        &self,
        source: impl Source<'a>,
        (set, fixed): (Set, Spot),
        limit: Level,
        put: &mut dyn FnMut(Site, &[Level]),
    ) -> Result<(), Damage> {
        let mut fans = [Fan::new(self, set, fixed, if limit == UNREACHABLE { usize::MAX } else { 0 })];
        let each = if set == Set::From { self.front.poses as usize } else { 1 };
        let mut levels = Vec::new();
        for block in fans[0].blocks_within(source, limit)?.into_iter().flatten() {
            let sites = self.front.block(source, block)?;
            self.block_levels(source, &mut fans, (block, each * sites.len()), limit, &mut levels)?;
            if !levels.is_empty() {
                put(sites.start, &levels);
            }
        }
        Ok(())
    }

    /// Calls `put` with runs of `others` that lie in one block, and their levels from or to a fixed end.
    fn fan_out<'a>(
        &self,
        source: impl Source<'a>,
        (set, fixed): (Set, &End),
        others: &[&[End]],
        put: &mut dyn FnMut(&[End], &[Level]),
    ) -> Result<(), Damage> {
        let other_set = if set == Set::To { Set::From } else { Set::To };
        let fixed = self.spot(source, set, fixed.address, fixed.pose)?;
        let mut fans = [Fan::new(self, set, fixed, others.len())];
        let (mut of_block, mut of_run) = (Vec::new(), Vec::new());
        for &run in others {
            let is_dense = run.len() >= ENDS_FOR_A_BLOCK;
            if is_dense {
                let block = self.front.split(run[0].address).0;
                let cells = self.front.block(source, block)?.len() * self.cells_of_a_site(other_set) as usize;
                self.block_levels(source, &mut fans, (block, cells), UNREACHABLE, &mut of_block)?;
            }
            of_run.clear();
            for end in run {
                let spot = self.spot(source, other_set, end.address, end.pose)?;
                of_run.push(match set {
                    _ if is_dense => of_block.get(spot.cell as usize).copied().map_or(UNREACHABLE, finite),
                    Set::To => self.level(source, fixed, spot)?,
                    Set::From => self.level(source, spot, fixed)?,
                });
            }
            put(run, &of_run);
        }
        Ok(())
    }
}

impl Decoder for Reader {
    type Aim<'a> = Aim;

    #[inline(always)]
    fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        self.front.address(source, label)
    }

    fn labels<'a>(&self, source: impl Source<'a>) -> Result<Vec<u32>, Damage> {
        self.front.read_labels(source)
    }

    fn has(&self, section: Section) -> bool {
        self.front.has(section)
    }

    #[inline]
    fn column<'a>(&self, source: impl Source<'a>, section: Section) -> Result<Option<Column>, Damage> {
        self.front.column(source, section)
    }

    fn check(&self, source: Checked<'_>, contents: &Contents) -> Result<(), Damage> {
        self.check_regions(source, contents)
    }

    #[inline]
    fn aim<'a>(&'a self, source: impl Source<'a>, goal: u32, layer: Layer) -> Result<Aim, Fault> {
        Ok(Aim {
            goal: self.spot(source, Set::From, self.front.address(source, goal)?, 0)?,
            layer,
            walker: None,
        })
    }

    #[inline]
    fn value<'a>(&self, source: impl Source<'a>, aim: &Aim, start: u32, pose: u32) -> Result<Level, Fault> {
        if aim.layer == Layer::Parents {
            let first = self.follow_slowly(
                source,
                &mut aim.clone(),
                (start, pose),
                &mut (|_| None) as &mut dyn FnMut(_) -> _,
            );
            return first.map(|kind| kind as Level);
        }
        Ok(self.level(
            source,
            self.spot(source, Set::To, self.front.address(source, start)?, pose)?,
            aim.goal,
        )?)
    }

    #[inline(never)]
    fn quick_level(
        &self,
        source: Checked<'_>,
        numbering: &Numbering,
        start: u32,
        goal: u32,
    ) -> Option<Level> {
        let (label, pose) = numbering.split(start);
        let (start, goal) = (self.front.address(source, label).ok()?, self.front.address(source, goal).ok()?);
        self.level(
            source,
            self.spot(source, Set::To, start, pose).ok()?,
            self.spot(source, Set::From, goal, 0).ok()?,
        )
        .ok()
    }

    fn follow_slowly<'a>(
        &self,
        source: impl Source<'a>,
        aim: &mut Aim,
        mut start: (u32, u32),
        mut step: impl FnMut(usize) -> Option<(u32, u32)>,
    ) -> Result<usize, Fault> {
        let walker = aim.walker.get_or_insert_default();
        loop {
            let kind = walker.step(self, source, start, aim.goal)?;
            let Some(next) = step(kind) else { return Ok(kind) };
            start = next;
        }
    }

    fn lower_bound(&self, _: &Aim) -> Level {
        self.least_base(Set::To).saturating_add(self.least_base(Set::From))
    }

    fn levels_to<'a>(
        &self,
        source: impl Source<'a>,
        _: Sites<'_>,
        aim: &Aim,
        sink: &mut dyn MapSink,
    ) -> Result<(), Fault> {
        Ok(self.each_block(source, (Set::From, aim.goal), UNREACHABLE, &mut |first, levels| {
            sink.put(first, levels)
        })?)
    }

    /// It has no parents to hand over.
    fn cross<'a>(
        &'a self,
        source: impl Source<'a>,
        layer: Layer,
        starts: &[End],
        goals: &[End],
        put: PutRun<'_>,
    ) -> Result<(), Fault> {
        debug_assert_eq!(layer, Layer::Levels);
        let block = |end: &End| self.front.split(end.address).0;
        let [by_start, by_goal] = [starts, goals]
            .map(|ends| Vec::from_iter(ends.chunk_by(|one, other| block(one) == block(other))));
        if starts.len().saturating_mul(by_goal.len()) <= goals.len().saturating_mul(by_start.len()) {
            for start in starts {
                self.fan_out(source, (Set::To, start), &by_goal, &mut |goals, levels| {
                    put(start, goals, 0, levels)
                })?;
            }
            return Ok(());
        }
        for goal in goals.chunks(1) {
            self.fan_out(source, (Set::From, &goal[0]), &by_start, &mut |starts, levels| {
                starts.iter().zip(levels.chunks(1)).for_each(|(start, level)| put(start, goal, 0, level));
            })?;
        }
        Ok(())
    }

    fn levels_within<'a>(
        &'a self,
        source: impl Source<'a>,
        _: Sites<'_>,
        start: End,
        limit: Level,
        mut put: impl FnMut(Site, Level),
    ) -> Result<(), Fault> {
        let start = self.spot(source, Set::To, start.address, start.pose)?;
        Ok(self.each_block(source, (Set::To, start), limit, &mut |first, levels| {
            (first..)
                .zip(levels)
                .filter(|&(_, &level)| level != UNREACHABLE)
                .for_each(|(site, &level)| put(site, level));
        })?)
    }

    fn field<'a>(
        &'a self,
        source: impl Source<'a>,
        sites: Sites<'_>,
        goals: &[Aim],
        _: bool,
    ) -> Result<Option<FieldLevels>> {
        let blocks = (0..self.front.layout.blocks).map(|block| self.front.block(source, block));
        let Some(addresses) = cached(&self.addresses, || Addresses::new(blocks, sites))? else {
            return Ok(None);
        };
        let fan = |aim: &Aim| Fan::new(self, Set::From, aim.goal, addresses.sizes.len() / goals.len());
        let (mut fans, mut field, mut levels) =
            (Vec::from_iter(goals.iter().map(fan)), GatheredField::new(), Vec::new());
        for (block, &size) in (0..).zip(&addresses.sizes) {
            self.block_levels(source, &mut fans, (block, size.into()), UNREACHABLE, &mut levels)?;
            field.push(&levels);
        }
        Ok(Some(field.finish(addresses)))
    }
}
