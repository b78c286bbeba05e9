//! Packing a filled tile into bytes, each field as narrow as this tile allows.

use hashbrown::HashMap;

use crate::format::bits::ones;
use crate::format::v1::entry::{Encoding, TileEntry};
use crate::graph::Node;
use crate::simd::{InstructionSet, vectorised};
use crate::store::packer::{Packer, bits_for};
use crate::tile::{Lane, Levels, Patterns, Tile, with_lane};

/// Lanes no wider than this are never worth the palette's extra read.
const NARROW_DELTA_BITS: u8 = 8;

/// Some tiles, ready to be written. Their offsets count from the start of `bytes`.
#[derive(Debug, Default)]
pub(crate) struct EncodedTiles {
    pub(super) entries: Vec<TileEntry>,
    pub(super) bytes: Vec<u8>,
}

impl EncodedTiles {
    /// What the tiles add to a file.
    pub fn file_bytes(&self) -> usize {
        self.bytes.len() + self.entries.len() * crate::format::v1::entry::ENTRY_BYTES
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.bytes.clear();
    }

    /// Adds a tile of the component that starts at `first_node`, for a piece of `degree` moves.
    pub fn push(&mut self, tile: &Tile, first_node: Node, degree: usize) {
        // The loops below are plain, and compiled for each instruction set to be vectorised.
        vectorised!(InstructionSet::new(), _simd => {
            with_lane!(tile.levels.patterns.width(), L => self.push_as::<L>(tile, first_node, degree));
        });
    }

    #[inline(always)]
    fn push_as<L: Lane>(&mut self, tile: &Tile, first_node: Node, degree: usize) {
        let (levels, parents) = (&tile.levels, &tile.parents);
        let mut floor = i64::MAX;
        let mut ceiling = i64::MIN;
        for &base in &levels.bases {
            (floor, ceiling) = (floor.min(base), ceiling.max(base));
        }
        let id_bits = |patterns: &Patterns| bits_for(patterns.len() as u64 - 1);
        let mut entry = TileEntry {
            offset: self.bytes.len() as u64,
            floor,
            first_node,
            nodes: levels.ids.len() as u32,
            first_target: levels.first_target,
            level_patterns: levels.patterns.len() as u32,
            parent_patterns: parents.patterns.len() as u32,
            lanes: levels.patterns.lanes() as u16,
            base_bits: bits_for(ceiling.abs_diff(floor)),
            level_id_bits: id_bits(&levels.patterns),
            // The value with every bit set is kept for unreachable lanes.
            delta_bits: bits_for(largest_delta::<L>(&levels.patterns) + 1),
            parent_id_bits: id_bits(&parents.patterns),
            parent_bits: bits_for(degree as u64 - 1),
            ..TileEntry::default()
        };
        let palette = Palette::if_smaller::<L>(&levels.patterns, entry.delta_bits);
        if let Some(palette) = &palette {
            entry.encoding = Encoding::Palette;
            entry.palette_length = palette.deltas.len() as u32;
            entry.palette_bits = std::mem::replace(&mut entry.delta_bits, palette.code_bits());
        }

        // Each step may spill zeros into the next one's bytes, so the order matters.
        let end = (entry.offset + entry.length()) as usize;
        self.bytes.resize(end + 8, 0);
        let bytes = &mut self.bytes;
        pack_records(levels, &entry, &mut bytes[entry.offset as usize..]);
        let deltas = &mut bytes[entry.level_patterns_at() as usize..];
        match palette {
            None => pack_deltas::<L>(&levels.patterns, entry.delta_bits, deltas),
            Some(palette) => {
                pack_small(&palette.codes, entry.delta_bits, deltas);
                let mut packer = Packer::new(&mut bytes[entry.palette_at() as usize..]);
                palette.deltas.iter().for_each(|&delta| packer.push_wide(delta, entry.palette_bits));
            }
        }
        pack_small(&parents.ids, entry.parent_id_bits, &mut bytes[entry.parent_ids_at() as usize..]);
        pack_lane_by_lane(&parents.patterns, &entry, &mut bytes[entry.parent_patterns_at() as usize..]);
        bytes.truncate(end);
        self.entries.push(entry);
    }
}

#[inline(always)]
fn largest_delta<L: Lane>(patterns: &Patterns) -> u64 {
    let mut largest = L::ZERO;
    for &delta in bytemuck::cast_slice::<_, L>(patterns.all_chunks()) {
        largest = largest.max(if delta == L::MAX { L::ZERO } else { delta });
    }
    largest.into()
}

#[inline(always)]
fn pack_records(levels: &Levels, entry: &TileEntry, bytes: &mut [u8]) {
    let mut packer = Packer::new(bytes);
    let records =
        levels.bases.iter().zip(&levels.ids).map(|(base, &id)| ((base - entry.floor) as u64, u64::from(id)));
    if entry.record_bits() <= 56 {
        for (base, id) in records {
            packer.push(base | id << entry.base_bits, entry.record_bits() as u8);
        }
    } else {
        for (base, id) in records {
            packer.push_wide(base, entry.base_bits);
            packer.push(id, entry.level_id_bits);
        }
    }
}

#[inline(always)]
fn pack_deltas<L: Lane>(patterns: &Patterns, bits: u8, bytes: &mut [u8]) {
    let mut packer = Packer::new(bytes);
    for row in patterns.rows::<L>() {
        if size_of::<L>() == 1 && bits < 8 {
            packer.push_bytes(bytemuck::cast_slice(row), bits);
        } else {
            for delta in row {
                packer.push_wide(delta.finite().unwrap_or(ones(bits)), bits);
            }
        }
    }
}

/// Packs the low `bits` bits of each value, at most 28, two at a time.
#[inline(always)]
fn pack_small(values: &[u32], bits: u8, bytes: &mut [u8]) {
    let mut packer = Packer::new(bytes);
    let low = |value: u32| u64::from(value) & ones(bits);
    let (pairs, rest) = values.as_chunks();
    for &[first, second] in pairs {
        packer.push(low(first) | low(second) << bits, 2 * bits);
    }
    rest.iter().for_each(|&value| packer.push(low(value), bits));
}

/// Transposes while packing: eight patterns are merged down their lanes, which vectorises,
/// and each lane's word is then stored in that lane's row.
#[inline(always)]
fn pack_lane_by_lane(patterns: &Patterns, entry: &TileEntry, bytes: &mut [u8]) {
    let bits = usize::from(entry.parent_bits);
    let lanes = patterns.lanes();
    if bits == 0 {
        return;
    }
    let mut words = vec![0u64; lanes];
    for group in 0..patterns.len().div_ceil(8) {
        words.fill(0);
        for id in 8 * group..patterns.len().min(8 * group + 8) {
            for (word, &kind) in words.iter_mut().zip(patterns.row::<u8>(id as u32)) {
                *word |= u64::from(kind) << (id % 8 * bits);
            }
        }
        let at = group * bits;
        let row_bytes = entry.parent_lane_bytes() as usize;
        for (row, word) in bytes.chunks_exact_mut(row_bytes).zip(&words) {
            match row[at..].first_chunk_mut() {
                Some(whole) => *whole = word.to_le_bytes(),
                None => row[at..at + bits].copy_from_slice(&word.to_le_bytes()[..bits]),
            }
        }
    }
}

/// The distinct lane values of a tile, in order of first use.
struct Palette {
    deltas: Vec<u64>,
    /// For every lane of every pattern; the maximum for an unreachable one.
    codes: Vec<u32>,
}

impl Palette {
    #[inline(always)]
    fn if_smaller<L: Lane>(patterns: &Patterns, direct_bits: u8) -> Option<Self> {
        if direct_bits <= NARROW_DELTA_BITS {
            return None;
        }
        let lanes = patterns.len() * patterns.lanes();
        let mut palette = Self { deltas: Vec::new(), codes: vec![0; lanes] };
        let mut code_of: HashMap<u64, u32> = HashMap::from([(L::MAX.into(), u32::MAX)]);
        // Nearly every lane repeats a value, and this cache answers in a third of the map's time.
        let mut recent = [(L::MAX, u32::MAX); 1 << 12];
        for (row, codes) in patterns.rows::<L>().zip(palette.codes.chunks_exact_mut(patterns.lanes())) {
            for (&delta, code) in row.iter().zip(codes) {
                let slot = &mut recent[(delta.into().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 52) as usize];
                if slot.0 != delta {
                    std::hint::cold_path();
                    let add = || {
                        palette.deltas.push(delta.into());
                        palette.deltas.len() as u32 - 1
                    };
                    *slot = (delta, *code_of.entry(delta.into()).or_insert_with(add));
                }
                *code = slot.1;
            }
            let code_bits = bits_for(palette.deltas.len() as u64);
            let bits = lanes * usize::from(code_bits) + palette.deltas.len() * usize::from(direct_bits);
            if bits >= lanes * usize::from(direct_bits) || code_bits > 16 {
                return None;
            }
        }
        Some(palette)
    }

    fn code_bits(&self) -> u8 {
        bits_for(self.deltas.len() as u64)
    }
}
