//! Reading many starts against many goals, tile by tile. A start's record is read once for all of a
//! tile's goals, and a pattern once for all the starts that share it.

use super::reader::Reader;
use super::view::{Lane, View};
use crate::format::body::Source;
use crate::format::decoder::{End, Layer, PutRun};
use crate::format::fault::{Damage, Fault};
use crate::graph::{Level, UNREACHABLE};

/// Patterns that are kept unpacked at one time. Neighbouring starts mostly take turns among a few.
const KEPT_PATTERNS: usize = 16;

impl Reader {
    pub(super) fn cross_by_tiles<'a>(
        &self,
        source: impl Source<'a>,
        layer: Layer,
        starts: &[End],
        mut goals: &[End],
        put: PutRun<'_>,
    ) -> Result<(), Fault> {
        let mut lanes = Vec::new();
        let mut deltas = Vec::new();
        while let Some(first) = goals.first() {
            let (view, _) = self.aim(source, first.label, layer)?;
            lanes.clear();
            lanes.extend(goals.iter().map_while(|goal| self.lane(&view, goal.address)));
            let targets = goals.split_off(..lanes.len()).filter(|run| !run.is_empty()).ok_or(Damage::Tile)?;
            deltas.resize(KEPT_PATTERNS * lanes.len(), UNREACHABLE);
            let mut kept = [None; KEPT_PATTERNS];
            for start in starts {
                let Some(record) = self.record(source, &view, start.address, start.pose)? else { continue };
                let slot = (record.row.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize % KEPT_PATTERNS;
                let deltas = &mut deltas[slot * lanes.len()..][..lanes.len()];
                if kept[slot].replace(record.row) != Some(record.row) {
                    unpack(source, &view, record.row, &lanes, deltas)?;
                }
                put(start, targets, record.base, deltas);
            }
        }
        Ok(())
    }
}

/// Sets a row's delta in each of these lanes. Lanes of one block share their part.
#[inline]
fn unpack<'a>(
    source: impl Source<'a>,
    view: &View<'_>,
    row: u64,
    lanes: &[Lane],
    mut deltas: &mut [Level],
) -> Result<(), Damage> {
    for lanes in lanes.chunk_by(|a, b| a.part == b.part) {
        let part = view.part(source, row, lanes[0].part)?;
        for (delta, lane) in deltas.split_off_mut(..lanes.len()).ok_or(Damage::Tile)?.iter_mut().zip(lanes) {
            *delta = view.delta_in(source, part, lane.place)?.map_or(UNREACHABLE, u64::cast_signed);
        }
    }
    Ok(())
}
