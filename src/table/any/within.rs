//! All that is within some distance of a start.

use super::search::AnySearch;
use super::table::{AnyTable, Place};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::{Damage, with_source};
use crate::graph::{Level, Scale, UNREACHABLE};
use crate::search::levels_within;

impl AnyTable {
    /// Each goal that is at most `limit` from a start, with its distance: nearest first, and then by number.
    ///
    /// It takes a read for each tile, and otherwise follows the size of the answer.
    ///
    /// ```
    /// use tablewalk::{Builder, EdgeList};
    ///
    /// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 2, 4.into()), (2, 1, 3.into())])?.into())?;
    /// assert_eq!(table.within(0, 4.0)?, [(0, 0.into()), (2, 4.into())]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn within(&self, from: impl Place, limit: f64) -> Result<Vec<(u32, Cost)>> {
        let (file, numbering, from) = (&self.file, self.numbering(), from.start_in(self)?);
        let scale = file.contents.scale;
        let bound = bound(scale, limit)?;
        let address = file.address(numbering.goal_at(from)).map_err(|fault| file.error(fault))?;
        let Some(reader) = file.newest() else {
            return nearest_first(scale, (0..).zip(self.levels_from(from)?).collect(), limit, false);
        };
        let labels = self.labels()?;
        let mut found = Vec::new();
        file.body.count(file.contents.tiles as usize);
        for pose in numbering.poses_of(from) {
            let put = |site, level| found.push((site, level));
            with_source!(file, source => reader.levels_within(source, (address, pose), bound, put))?;
        }
        for (site, _) in &mut found {
            *site = *labels.get(*site as usize).ok_or(Damage::Id)?;
        }
        nearest_first(scale, found, limit, numbering.is_any_heading(from))
    }
}

impl AnySearch {
    /// As [`AnyTable::within`], by a search that stops at the limit, unless some cost is negative.
    pub fn within(&self, from: u32, limit: f64) -> Result<Vec<(u32, Cost)>> {
        let graph = self.graph();
        let found = levels_within(graph, self.nodes(from)?, bound(graph.scale, limit)?);
        let found =
            found.into_iter().map(|(node, level)| (graph.labels[graph.site_of(node) as usize], level));
        nearest_first(graph.scale, found.collect(), limit, graph.poses > 1)
    }
}

/// A level that no distance of at most `limit` is above, however the division rounds.
fn bound(scale: Scale, limit: f64) -> Result<Level> {
    if limit.is_nan() {
        return Err(Error::invalid("limit", "NaN", "give a distance, or infinity for no limit"));
    }
    let units = limit / scale.unit.to_f64();
    let units =
        (units.max(units * (1.0 + 1e-12)).max(units * (1.0 - 1e-12)).floor() as i64).saturating_add(1);
    Ok(units.saturating_mul(scale.tie_scale).saturating_sub(1))
}

/// The goals within the limit, each at its least level if it `may_repeat`.
fn nearest_first(
    scale: Scale,
    mut found: Vec<(u32, Level)>,
    limit: f64,
    may_repeat: bool,
) -> Result<Vec<(u32, Cost)>> {
    found.retain(|&(_, level)| level != UNREACHABLE);
    if may_repeat {
        found.sort_unstable();
        found.dedup_by_key(|&mut (goal, _)| goal);
    }
    found.sort_unstable_by_key(|&(goal, level)| (scale.units(level), goal));
    let mut within = Vec::with_capacity(found.len());
    for (goal, level) in found {
        within.extend(
            scale
                .distance(level)?
                .filter(|distance| distance.to_f64() <= limit)
                .map(|distance| (goal, distance)),
        );
    }
    Ok(within)
}
