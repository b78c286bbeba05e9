//! The least and the greatest distance of an export, which decide its type.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::cells::{Cells, Selection};
use super::element::Element;
use crate::error::Result;
use crate::format::{Layer, MapSink};
use crate::graph::{Level, Scale, Site, UNREACHABLE};
use crate::table::backend::Stored;
use crate::tile::{Lane, Levels, with_lane};

/// It always holds 0.
#[derive(Clone, Copy, Default)]
struct Bounds {
    least: Level,
    most: Level,
}

impl Bounds {
    #[inline]
    fn with(self, level: Level) -> Self {
        let level = if level == UNREACHABLE { 0 } else { level };
        Self { least: self.least.min(level), most: self.most.max(level) }
    }

    /// Widened by every level towards a goal.
    fn towards(mut self, table: &Stored, goal: u32) -> Result<Self> {
        table.file.levels_to(goal, &mut self)?;
        Ok(self)
    }

    fn units(self, scale: Scale) -> RangeInclusive<i64> {
        scale.units(self.least)..=scale.units(self.most)
    }
}

/// The first goal of an export. By the triangle inequality, its levels bound those of the goals that it is
/// joined to. That says nothing of how far below 0 they go, so it serves only where none does.
struct Pivot<'a> {
    table: &'a Stored,
    goal: u32,
    bounds: Bounds,
}

impl<'a> Pivot<'a> {
    fn of(cells: &Cells<'a>) -> Result<Option<Self>> {
        let (Some(table), Selection::Goals) = (cells.answerer.stored(), cells.selection) else {
            return Ok(None);
        };
        let is_never_negative = |&goal: &u32| {
            table.file.towards(goal, Layer::Levels).is_ok_and(|levels| levels.lower_bound() >= 0)
        };
        if !cells.firsts.iter().all(is_never_negative) {
            return Ok(None);
        }
        Ok(Some(Self {
            table,
            goal: cells.firsts[0],
            bounds: Bounds::default().towards(table, cells.firsts[0])?,
        }))
    }

    /// Bounds on the levels towards a goal, if they need no wider type than the pivot's own do.
    fn bounds_towards(&self, goal: u32) -> Option<Bounds> {
        let file = &self.table.file;
        let scale = self.table.file.contents.scale;
        let in_the_worst_pose = |from, to| {
            let mut levels = (0..file.numbering.headings()).map(|pose| file.level(from, pose, to).ok());
            levels.try_fold(0, |worst, level| {
                level.filter(|&level| level != UNREACHABLE).map(|level| level.max(worst))
            })
        };
        // Whatever reaches this goal must reach the pivot too.
        in_the_worst_pose(goal, self.goal)?;
        let onward = in_the_worst_pose(self.goal, goal)?;
        let wide = Bounds { least: 0, most: self.bounds.most.checked_add(onward)? };
        let element = |bounds: Bounds| Element::holding(scale.unit, &bounds.units(scale));
        (element(wide) == element(self.bounds)).then_some(wide)
    }
}

impl MapSink for Bounds {
    fn wants(&self, bounds: RangeInclusive<Level>) -> bool {
        *bounds.start() < self.least || *bounds.end() > self.most
    }

    fn put(&mut self, _: Site, levels: &[Level]) {
        *self = levels.iter().fold(*self, |bounds, &level| bounds.with(level));
    }
}

/// A range that holds every distance. It may be wider than they are, but not so as to need another type.
pub(super) fn unit_range(cells: &Cells<'_>) -> Result<RangeInclusive<i64>> {
    let join = |a: Bounds, b: Bounds| Ok(a.with(b.least).with(b.most));
    let bounds = if let (Some(table), Selection::Matrix) =
        (cells.answerer.stored().filter(|table| table.file.tiles().is_some()), cells.selection)
    {
        let of_tile =
            |levels: &mut Levels, tile| table.file.read_levels(tile, levels).map(|_| bounds_of(levels));
        (0..table.file.contents.tiles)
            .into_par_iter()
            .map_init(Levels::default, of_tile)
            .try_reduce(Bounds::default, join)
    } else {
        let pivot = Pivot::of(cells)?;
        let widened = |mut bounds: Bounds, index: usize| -> Result<Bounds> {
            match (cells.answerer.stored(), cells.selection) {
                (Some(table), Selection::Goals) => {
                    let goal = cells.firsts[index];
                    bounds = match pivot.as_ref().and_then(|pivot| pivot.bounds_towards(goal)) {
                        Some(wide) => bounds.with(wide.least).with(wide.most),
                        None => bounds.towards(table, goal)?,
                    };
                }
                _ => cells.levels(index..index + 1, |_, level| bounds = bounds.with(level))?,
            }
            Ok(bounds)
        };
        (0..cells.firsts.len())
            .into_par_iter()
            .try_fold(Bounds::default, widened)
            .try_reduce(Bounds::default, join)
    }?;
    Ok(bounds.units(cells.scale))
}

fn bounds_of(tile: &Levels) -> Bounds {
    let spans: Vec<Option<(u64, u64)>> = with_lane!(tile.patterns.width(), L => {
        let deltas = tile.patterns.rows::<L>().map(|row| row.iter().filter_map(|lane| lane.finite()));
        deltas.map(|deltas| deltas.clone().min().zip(deltas.max())).collect()
    });
    let nodes = tile.bases.iter().zip(&tile.ids).filter_map(|(&base, &id)| Some((base, spans[id as usize]?)));
    nodes.fold(Bounds::default(), |bounds, (base, (least, most))| {
        bounds.with(base + least as Level).with(base + most as Level)
    })
}
