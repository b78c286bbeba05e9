//! One tile, read in place.

use super::encode::EncodedTiles;
use super::entry::{Encoding, Entry};
use crate::error::Result;
use crate::format::bits::{field, ones, unpack_bytes};
use crate::format::blocks::{Blocks, Damage};
use crate::graph::{Level, Node};
use crate::tile::{Lane, Levels, Width, with_lane};

/// Forged numbers must not overflow when they are added, so no floor may be further out than this.
const MAX_FLOOR: u64 = 1 << 58;

#[derive(Clone, Copy)]
pub(crate) struct StoredTile<'a> {
    pub(crate) blocks: Blocks<'a>,
    pub(crate) entry: Entry,
}

impl StoredTile<'_> {
    /// The place of a table's node within this tile's component, if it is in it.
    #[inline(always)]
    pub(crate) fn place_of(&self, node: Node) -> Option<Node> {
        Some(node.wrapping_sub(self.entry.first_node)).filter(|&place| place < self.entry.nodes)
    }

    /// The lane of a table's node, which must be one of the targets.
    #[inline(always)]
    pub(crate) fn lane_of(&self, node: Node) -> Result<u32, Damage> {
        let lane = node.wrapping_sub(self.entry.first_node).wrapping_sub(self.entry.first_target);
        if lane < self.entry.lanes.into() { Ok(lane) } else { Err(Damage::Tile) }
    }

    /// A node's base and level pattern.
    #[inline(always)]
    pub(crate) fn record(&self, place: Node) -> Result<(Level, u32), Damage> {
        let entry = &self.entry;
        let at = 8 * entry.offset + u64::from(place) * entry.record_bits();
        let (base, id) = if entry.record_bits() <= 57 {
            let record = self.blocks.field(at, entry.record_bits() as u8)?;
            (record & ones(entry.base_bits), record >> entry.base_bits)
        } else {
            let id_at = at + u64::from(entry.base_bits);
            (self.blocks.field(at, entry.base_bits)?, self.blocks.field(id_at, entry.level_id_bits)?)
        };
        if id < entry.level_patterns.into() {
            Ok((entry.floor.wrapping_add_unsigned(base), id as u32))
        } else {
            Err(Damage::Id)
        }
    }

    /// One lane of a level pattern; `None` if it is unreachable.
    #[inline(always)]
    pub(crate) fn delta(&self, id: u32, lane: u32) -> Result<Option<u64>, Damage> {
        let entry = &self.entry;
        let index = u64::from(id) * u64::from(entry.lanes) + u64::from(lane);
        let at = 8 * entry.level_patterns_at() + index * u64::from(entry.delta_bits);
        match self.blocks.field(at, entry.delta_bits)? {
            code if code == ones(entry.delta_bits) => Ok(None),
            code if entry.encoding == Encoding::Direct => Ok(Some(code)),
            code => self.palette(code).map(Some),
        }
    }

    #[inline(always)]
    pub(crate) fn palette(&self, code: u64) -> Result<u64, Damage> {
        let entry = &self.entry;
        if code >= entry.palette_length.into() {
            return Err(Damage::Id);
        }
        self.blocks.field(8 * entry.palette_at() + code * u64::from(entry.palette_bits), entry.palette_bits)
    }

    /// The counts must have been checked.
    pub(crate) fn whole_palette(&self) -> Result<Vec<u64>, Damage> {
        (0..self.entry.palette_length.into()).map(|code| self.palette(code)).collect()
    }

    #[inline(always)]
    pub(crate) fn level(&self, place: Node, lane: u32) -> Result<Option<Level>, Damage> {
        let (base, id) = self.record(place)?;
        Ok(self.delta(id, lane)?.map(|delta| base.wrapping_add_unsigned(delta)))
    }

    /// What is needed to read one target's parents.
    #[inline(always)]
    pub(crate) fn parents(&self, lane: u32) -> LaneParents {
        let entry = &self.entry;
        LaneParents {
            ids_at: 8 * entry.parent_ids_at(),
            kinds_at: 8 * (entry.parent_patterns_at() + u64::from(lane) * entry.parent_lane_bytes()),
            patterns: entry.parent_patterns,
            id_bits: entry.parent_id_bits,
            kind_bits: entry.parent_bits,
        }
    }

    /// The component's first node in the table.
    pub fn first_node(&self) -> Node {
        self.entry.first_node
    }

    /// Refuses counts that would make a loop over the tile, or a copy of it, outgrow the file.
    pub(crate) fn check_counts(&self, table_nodes: u32) -> Result<(), Damage> {
        let entry = &self.entry;
        let possible = u64::from(entry.first_node) + u64::from(entry.nodes) <= table_nodes.into()
            && u64::from(entry.first_target) + u64::from(entry.lanes) <= entry.nodes.into()
            && entry.lanes > 0
            && entry.delta_bits > 0
            && entry.parent_bits <= 8
            && entry.floor.unsigned_abs() <= MAX_FLOOR
            && (entry.palette_length == 0 || entry.palette_bits > 0)
            && entry.level_patterns.max(entry.parent_patterns) <= entry.nodes
            && entry.offset + entry.length() + 8 <= self.blocks.body.len() as u64;
        if possible { Ok(()) } else { Err(Damage::Tile) }
    }

    /// Unpacks every level. The counts must have been checked.
    pub fn read_levels(&self, levels: &mut Levels) -> Result<()> {
        let entry = &self.entry;
        let bytes = self.blocks.slice(entry.offset, entry.parent_ids_at() - entry.offset + 8)?;
        let records = (0..entry.nodes as usize).map(|place| place * entry.record_bits() as usize);
        levels.first_target = entry.first_target;
        levels.bases.clear();
        levels
            .bases
            .extend(records.clone().map(|at| entry.floor + field(bytes, at, entry.base_bits) as Level));
        levels.ids.clear();
        let id_at = |at: usize| field(bytes, at + usize::from(entry.base_bits), entry.level_id_bits);
        levels.ids.extend(records.map(|at| u32::clamped(id_at(at))));
        if levels.ids.iter().max().is_some_and(|&id| id >= entry.level_patterns) {
            return Err(Damage::Id.into());
        }

        let palette = self.whole_palette()?;
        let (codes, bits) = (&bytes[(entry.level_patterns_at() - entry.offset) as usize..], entry.delta_bits);
        let largest = palette.iter().copied().max().unwrap_or(0).max(ones(bits) - 1);
        levels.patterns.reset(Width::holding(largest), entry.lanes.into());
        levels.patterns.resize(entry.level_patterns as usize);
        let lanes = usize::from(entry.lanes);
        if bits < 8 && entry.encoding == Encoding::Direct {
            for id in 0..entry.level_patterns {
                let row = bytemuck::cast_slice_mut(levels.patterns.chunks_mut(id));
                unpack_bytes(
                    codes,
                    id as usize * lanes * usize::from(bits),
                    bits,
                    &mut row[..lanes.div_ceil(8)],
                );
            }
            return Ok(());
        }
        let (direct, mut at) = (entry.encoding == Encoding::Direct, 0);
        with_lane!(levels.patterns.width(), L => for id in 0..entry.level_patterns {
            for lane in levels.patterns.row_mut::<L>(id) {
                let code = field(codes, at, bits);
                *lane = match palette.get(code as usize) {
                    _ if code == ones(bits) => L::MAX,
                    _ if direct => code as L,
                    Some(&delta) => delta as L,
                    None => return Err(Damage::Id.into()),
                };
                at += usize::from(bits);
            }
        });
        Ok(())
    }

    /// Appends the tile as it is stored, for joining parts.
    pub fn copy_into(&self, tiles: &mut EncodedTiles) -> Result<()> {
        tiles.entries.push(Entry { offset: tiles.bytes.len() as u64, ..self.entry });
        tiles.bytes.extend_from_slice(self.blocks.slice(self.entry.offset, self.entry.length())?);
        Ok(())
    }
}

/// Where one target's parents are, in bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LaneParents {
    ids_at: u64,
    kinds_at: u64,
    patterns: u32,
    id_bits: u8,
    kind_bits: u8,
}

impl LaneParents {
    /// The parent pattern of the node at `place`, which is the same for every lane.
    #[inline(always)]
    pub fn id(&self, blocks: &Blocks<'_>, place: Node) -> Result<u64, Damage> {
        let id = blocks.field(self.ids_at + u64::from(place) * u64::from(self.id_bits), self.id_bits)?;
        if id < self.patterns.into() { Ok(id) } else { Err(Damage::Id) }
    }

    /// The kind of move that a pattern has in this lane.
    #[inline(always)]
    pub fn kind_in(&self, blocks: &Blocks<'_>, id: u64) -> Result<usize, Damage> {
        Ok(blocks.field(self.kinds_at + id * u64::from(self.kind_bits), self.kind_bits)? as usize)
    }
}
