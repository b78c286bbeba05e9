//! Reading many starts against many goals, tile by tile. A start's record is read once for all of a
//! tile's goals, and a pattern once for all the starts that share it.

use super::body::Source;
use super::decoder::{Address, Decoder, Layer};
use super::fault::Damage;
use crate::graph::{Level, UNREACHABLE};

/// Patterns that are kept unpacked at one time. Neighbouring starts mostly take turns among a few.
const KEPT_PATTERNS: usize = 16;

/// A pair's cell is at its start's `offset` plus its goal's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Start {
    pub address: Address,
    pub pose: u32,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Goal {
    pub address: Address,
    pub label: u32,
    pub offset: usize,
}

/// Takes a start, some goals of one tile, and their values as a base and a delta for each.
pub(crate) type PutRun<'a> = &'a mut dyn FnMut(&Start, &[Goal], Level, &[Level]);

/// Hands over the value of each pair within one group of components.
/// `goals` must be sorted, and `starts` are read fastest if they are.
pub(crate) fn cross<'a, D: Decoder>(
    decoder: &'a D,
    source: impl Source<'a>,
    layer: Layer,
    starts: &[Start],
    mut goals: &[Goal],
    put: PutRun<'_>,
) -> Result<(), Damage> {
    let mut lanes = Vec::new();
    let mut deltas = Vec::new();
    while let Some(first) = goals.first() {
        let view = decoder.view(source, first.label, first.address, layer)?;
        lanes.clear();
        lanes.extend(goals.iter().map_while(|goal| decoder.lane(&view, goal.address)));
        let targets = goals.split_off(..lanes.len()).filter(|run| !run.is_empty()).ok_or(Damage::Tile)?;
        deltas.resize(KEPT_PATTERNS * lanes.len(), UNREACHABLE);
        let mut kept = [None; KEPT_PATTERNS];
        for start in starts {
            let Some(record) = decoder.record(source, &view, start.address, start.pose)? else { continue };
            let slot = (record.pattern.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize % KEPT_PATTERNS;
            let deltas = &mut deltas[slot * lanes.len()..][..lanes.len()];
            if kept[slot].replace(record.pattern) != Some(record.pattern) {
                decoder.deltas(source, &view, record.pattern, &lanes, deltas)?;
            }
            put(start, targets, record.base, deltas);
        }
    }
    Ok(())
}
