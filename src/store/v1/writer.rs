//! Writing a table as a stream.

use std::io::{self, Seek, Write};

use super::encode::EncodedTiles;
use crate::format::Contents;
use crate::format::stored_rules::{StoredBoard, encode};
use crate::format::v1::entry::{ENTRY_BYTES, TileEntry};
use crate::format::v1::header::{Header, NONE};
use crate::graph::Scale;
use crate::rules::Rules;
use crate::store::container::ContainerWriter;
use crate::tile::Tiling;

/// The start of a body: each square's node and tile, then any entry costs.
pub(crate) fn front(rules: &Rules, tiling: &Tiling) -> Vec<u8> {
    let board = rules.board();
    let mut numbers = vec![NONE; 2 * board.area()];
    let (node_at, tile_at) = numbers.split_at_mut(board.area());
    (0..).zip(&tiling.labels).for_each(|(node, &label)| node_at[label as usize] = node);
    for (index, tile) in (0..).zip(&tiling.tiles) {
        tile.targets.clone().for_each(|target| tile_at[tiling.labels[target as usize] as usize] = index);
    }
    let entries = board.entries.iter().flat_map(|entry| entry.to_le_bytes());
    numbers.into_iter().flat_map(u32::to_le_bytes).chain(entries).collect()
}

pub(crate) struct Writer<W> {
    pub(in crate::store) file: ContainerWriter<W>,
    header: Vec<u8>,
    directory: Vec<u8>,
}

impl<W: Write + Seek> Writer<W> {
    pub fn new(sink: W, contents: &Contents, front: &[u8]) -> io::Result<Self> {
        let header = header_bytes(contents);
        let mut file = ContainerWriter::new(sink, &header)?;
        file.write(front)?;
        Ok(Self { file, header, directory: Vec::new() })
    }

    pub fn write_tiles(&mut self, tiles: &EncodedTiles) -> io::Result<()> {
        for &(mut entry) in &tiles.entries {
            entry.offset += self.file.position();
            self.directory.extend(entry.to_bytes());
        }
        self.file.write(&tiles.bytes)
    }

    /// The length that the body would have if it ended here.
    pub fn size(&self) -> u64 {
        self.file.position() + self.directory.len() as u64
    }

    /// Returns the sink and the length of the file.
    pub fn finish(mut self) -> io::Result<(W, u64)> {
        self.file.align()?;
        self.file.write(&self.directory)?;
        self.file.finish(1, &self.header)
    }
}

impl TileEntry {
    fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        let counts =
            [self.first_node, self.nodes, self.first_target, self.level_patterns, self.parent_patterns];
        let widths =
            [self.base_bits, self.level_id_bits, self.delta_bits, self.palette_bits, self.parent_id_bits];
        let mut bytes = [0; ENTRY_BYTES];
        bytes[..8].copy_from_slice(&self.offset.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.floor.to_le_bytes());
        bytes[16..36].copy_from_slice(counts.map(u32::to_le_bytes).as_flattened());
        bytes[36..40].copy_from_slice(&self.palette_length.to_le_bytes());
        bytes[40..42].copy_from_slice(&self.lanes.to_le_bytes());
        bytes[42] = self.encoding as u8;
        bytes[43..48].copy_from_slice(&widths);
        bytes[48] = self.parent_bits;
        bytes
    }
}

fn header_bytes(contents: &Contents) -> Vec<u8> {
    let Contents {
        outline,
        fingerprint,
        scale: Scale { tie_scale, .. },
        sites: nodes,
        components,
        pairs,
        tiles,
        part,
    } = contents.clone();
    // No other rules get as far as a writer of this version.
    let Some(board) = outline.board().map(StoredBoard::new) else { return Vec::new() };
    encode(&Header { board, fingerprint, tie_scale, nodes, components, pairs, tiles, part })
}
