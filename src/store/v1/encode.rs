//! Packing a filled tile into bytes, each field as narrow as this tile allows.

use hashbrown::HashMap;

use crate::format::bits::ones;
use crate::format::v1::entry::{Encoding, TileEntry};
use crate::graph::Node;
use crate::store::packer::{Packer, bits_for};
use crate::tile::{Lane, Levels, Parents, Patterns, Tile, with_lane};

/// Lanes no wider than this are never worth the palette's extra read.
const NARROW_DELTA_BITS: u8 = 8;

/// Some tiles, ready to be written. Their offsets count from the start of `bytes`.
#[derive(Debug, Default)]
pub(crate) struct EncodedTiles {
    pub(super) entries: Vec<TileEntry>,
    pub bytes: Vec<u8>,
}

impl EncodedTiles {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.bytes.clear();
    }

    /// Adds a tile of the component that starts at `first_node`, for a piece of `degree` moves.
    pub fn push(&mut self, tile: &Tile, first_node: Node, degree: usize) {
        with_lane!(tile.levels.patterns.width(), L => self.push_as::<L>(&tile.levels, &tile.parents, first_node, degree));
    }

    fn push_as<L: Lane>(&mut self, levels: &Levels, parents: &Parents, first_node: Node, degree: usize) {
        let deltas = || levels.patterns.rows::<L>().flatten().map(|lane| lane.finite());
        let floor = levels.bases.iter().copied().min().unwrap_or(0);
        let id_bits = |patterns: &Patterns| bits_for(patterns.len() as u64 - 1);
        // The value with every bit set is kept for unreachable lanes.
        let direct_bits = bits_for(deltas().flatten().max().unwrap_or(0) + 1);
        let lanes = levels.patterns.lanes();
        let (palette, code_of) =
            palette(deltas().flatten(), levels.patterns.len() * lanes, direct_bits).unwrap_or_default();
        let is_direct = palette.is_empty();
        let entry = TileEntry {
            offset: self.bytes.len() as u64,
            floor,
            first_node,
            nodes: levels.ids.len() as u32,
            first_target: levels.first_target,
            level_patterns: levels.patterns.len() as u32,
            parent_patterns: parents.patterns.len() as u32,
            palette_length: palette.len() as u32,
            lanes: lanes as u16,
            encoding: if is_direct { Encoding::Direct } else { Encoding::Palette },
            base_bits: bits_for(levels.bases.iter().map(|base| base.abs_diff(floor)).max().unwrap_or(0)),
            level_id_bits: id_bits(&levels.patterns),
            delta_bits: if is_direct { direct_bits } else { bits_for(palette.len() as u64) },
            palette_bits: if is_direct { 0 } else { direct_bits },
            parent_id_bits: id_bits(&parents.patterns),
            parent_bits: bits_for(degree as u64 - 1),
        };
        let record = |(base, &id): (&i64, &u32)| {
            [(base.abs_diff(floor), entry.base_bits), (id.into(), entry.level_id_bits)]
        };
        self.append(entry.level_patterns_at(), levels.bases.iter().zip(&levels.ids).flat_map(record));
        let code = |delta: u64| if is_direct { delta } else { code_of[&delta] };
        self.append(
            entry.palette_at(),
            deltas().map(|delta| (delta.map_or(ones(entry.delta_bits), code), entry.delta_bits)),
        );
        self.append(entry.parent_ids_at(), palette.iter().map(|&delta| (delta, direct_bits)));
        self.append(
            entry.parent_patterns_at(),
            parents.ids.iter().map(|&id| (id.into(), entry.parent_id_bits)),
        );
        for lane in 0..lanes {
            let kinds = parents.patterns.rows::<u8>().map(|row| (row[lane].into(), entry.parent_bits));
            self.append(self.bytes.len() as u64 + entry.parent_lane_bytes(), kinds);
        }
        self.entries.push(entry);
    }

    /// Packs values, each of its own width, into the bytes from here to `end`.
    fn append(&mut self, end: u64, fields: impl Iterator<Item = (u64, u8)>) {
        let start = self.bytes.len();
        self.bytes.resize(end as usize + 8, 0);
        let mut packer = Packer::new(&mut self.bytes[start..]);
        fields.for_each(|(value, bits)| packer.push_wide(value, bits));
        self.bytes.truncate(end as usize);
    }
}

/// The distinct values of so many lanes in order of first use, and the place of each, if that would be smaller.
fn palette(
    deltas: impl Iterator<Item = u64>,
    lanes: usize,
    direct_bits: u8,
) -> Option<(Vec<u64>, HashMap<u64, u64>)> {
    let mut code_of = HashMap::new();
    let is_new = |&delta: &u64| {
        let next = code_of.len() as u64;
        *code_of.entry(delta).or_insert(next) == next
    };
    let palette =
        Vec::from_iter(deltas.take_while(|_| direct_bits > NARROW_DELTA_BITS).filter(is_new).take(1 << 16));
    let [code_bits, direct_bits] = [bits_for(palette.len() as u64), direct_bits].map(usize::from);
    (lanes * code_bits + palette.len() * direct_bits < lanes * direct_bits && code_bits <= 16)
        .then_some((palette, code_of))
}
