//! A short cut for distances in tiles that are asked about often.
//!
//! A distance is two cache misses in a row. A processor overlaps those of one question with the
//! next one's only if few instructions lie between, and testing each read's block takes too many.
//! So once a tile has had as many questions as it has blocks, and most have been read anyway,
//! its levels are checked whole and its entry is kept ready to use.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::reader::Table;
use crate::format::bits::{MAX_BITS, ones};
use crate::format::blocks::BLOCK_BYTES;
use crate::format::v1::entry::Encoding;
use crate::graph::{Level, Node};

/// Fewer questions than this are not worth a slot for every tile.
const MIN_QUESTIONS: u64 = 64;

/// Made once the board's sections have been checked whole.
pub(super) type WarmTiles = Warming<Box<[Warming<WarmTile>]>>;

/// Something that is made when it has been wanted often enough.
pub(super) struct Warming<T> {
    ready: OnceLock<T>,
    questions: AtomicU32,
}

impl<T> Default for Warming<T> {
    fn default() -> Self {
        Self { ready: OnceLock::new(), questions: AtomicU32::new(0) }
    }
}

impl<T> Warming<T> {
    /// Counts a question. `make` is tried once, when checking `bytes` has become worth it.
    fn want(&self, bytes: u64, least: u64, make: impl FnOnce() -> Option<T>) -> Option<&T> {
        let due = least + bytes / BLOCK_BYTES as u64;
        let is_due = self.ready.get().is_none() && u64::from(self.questions.fetch_add(1, Relaxed)) == due;
        match is_due.then(make).flatten() {
            Some(made) => Some(self.ready.get_or_init(|| made)),
            None => self.ready.get(),
        }
    }
}

/// Places are in bits from the start of the body.
pub(super) struct WarmTile {
    records_at: u64,
    record_bits: u64,
    base_bits: u32,
    base_mask: u64,
    id_mask: u64,
    codes_at: u64,
    code_bits: u64,
    code_mask: u64,
    floor: Level,
    first_node: Node,
    nodes: u32,
    first_target: Node,
    lanes: u32,
    patterns: u64,
    /// Empty in the direct encoding.
    palette: Box<[u64]>,
}

impl WarmTiles {
    /// Counts a question that took the long way. `to` is its goal's place in row-major order.
    pub fn count(&self, table: &Table, to: u64) -> Option<()> {
        let slots = || {
            table.board_sections().ok().map(|_| (0..table.header.tiles).map(|_| Warming::default()).collect())
        };
        let slots = self.want(table.header.sections()[2], MIN_QUESTIONS, slots)?;
        let index = table.blocks().u32(table.header.sections()[0] + 4 * to).ok()?;
        let slot = slots.get(index as usize).filter(|slot| slot.ready.get().is_none())?;
        let tile = table.tile(index).ok()?;
        let (entry, bytes) = (tile.entry, tile.entry.parent_ids_at() - tile.entry.offset);
        let make = || {
            let is_usual = entry.record_bits() <= MAX_BITS.into()
                && (entry.encoding == Encoding::Palette) == (entry.palette_length > 0);
            tile.blocks.slice(entry.offset, bytes + 8).ok().filter(|_| is_usual)?;
            Some(WarmTile {
                records_at: 8 * entry.offset,
                record_bits: entry.record_bits(),
                base_bits: entry.base_bits.into(),
                base_mask: ones(entry.base_bits),
                id_mask: ones(entry.level_id_bits),
                codes_at: 8 * entry.level_patterns_at(),
                code_bits: entry.delta_bits.into(),
                code_mask: ones(entry.delta_bits),
                floor: entry.floor,
                first_node: entry.first_node,
                nodes: entry.nodes,
                first_target: entry.first_node + entry.first_target,
                lanes: entry.lanes.into(),
                patterns: entry.level_patterns.into(),
                palette: tile.whole_palette().ok()?.into(),
            })
        };
        slot.want(bytes, 1, make).map(drop)
    }

    /// The level between two places in row-major order, if the goal's tile is warm and there is a
    /// path. Everything else, errors included, is left to the long way.
    #[inline(always)]
    pub fn level(&self, body: &[u8], area: usize, from: usize, to: usize) -> Option<Level> {
        let slots = self.ready.get()?;
        let number = |index: usize| Some(u32::from_le_bytes(*body.as_chunks().0.get(index)?));
        let bits_at = |at: u64| {
            let byte = usize::try_from(at / 8).ok()?;
            Some(u64::from_le_bytes(body.get(byte..byte + 8)?.try_into().ok()?) >> (at % 8))
        };
        let tile = slots.get(number(area + to)? as usize)?.ready.get()?;
        let place = Some(number(from)?.wrapping_sub(tile.first_node)).filter(|&place| place < tile.nodes)?;
        let lane = Some(number(to)?.wrapping_sub(tile.first_target)).filter(|&lane| lane < tile.lanes)?;
        let record = bits_at(tile.records_at + u64::from(place) * tile.record_bits)?;
        let id = Some(record >> tile.base_bits & tile.id_mask).filter(|&id| id < tile.patterns)?;
        let index = id * u64::from(tile.lanes) + u64::from(lane);
        let code = Some(bits_at(tile.codes_at + index * tile.code_bits)? & tile.code_mask)
            .filter(|&code| code != tile.code_mask)?;
        let delta = if tile.palette.is_empty() { code } else { *tile.palette.get(code as usize)? };
        Some(tile.floor + ((record & tile.base_mask) + delta) as Level)
    }
}
