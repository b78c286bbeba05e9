//! The least and the greatest distance of an export, which decide its type.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::cells::{Answers, Cells, Selection};
use crate::error::Result;
use crate::format::MapSink;
use crate::graph::{Level, Site, UNREACHABLE};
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
}

impl MapSink for Bounds {
    fn wants(&self, bounds: RangeInclusive<Level>) -> bool {
        *bounds.start() < self.least || *bounds.end() > self.most
    }

    fn put(&mut self, _: Site, levels: &[Level]) {
        *self = levels.iter().fold(*self, |bounds, &level| bounds.with(level));
    }
}

pub(super) fn unit_range(cells: &Cells<'_>) -> Result<RangeInclusive<i64>> {
    let join = |a: Bounds, b: Bounds| Ok(a.with(b.least).with(b.most));
    let bounds = if let (Answers::Table(table), Selection::Matrix) = (cells.answers, cells.selection) {
        let of_tile =
            |levels: &mut Levels, tile| table.file.read_levels(tile, levels).map(|_| bounds_of(levels));
        (0..table.file.contents.tiles)
            .into_par_iter()
            .map_init(Levels::default, of_tile)
            .try_reduce(Bounds::default, join)
    } else {
        let widened = |mut bounds: Bounds, index: usize| -> Result<Bounds> {
            match (cells.answers, cells.selection) {
                (Answers::Table(table), Selection::Goals) => {
                    table
                        .file
                        .levels_to(cells.firsts[index], table.labels()?, &mut bounds)
                        .map_err(|fault| table.file.error(fault))?;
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
    Ok(cells.scale.units(bounds.least)..=cells.scale.units(bounds.most))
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
