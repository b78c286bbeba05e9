//! Writing a table as a stream.

use std::io::{self, Seek, Write};

use super::encode::EncodedTiles;
use super::header::{self, NONE};
use crate::format::container::ContainerWriter;
use crate::format::contents::Contents;
use crate::rules::Rules;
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
    pub(in crate::format) file: ContainerWriter<W>,
    header: Vec<u8>,
    directory: Vec<u8>,
}

impl<W: Write + Seek> Writer<W> {
    pub fn new(sink: W, contents: &Contents, front: &[u8]) -> io::Result<Self> {
        let header = header::to_bytes(contents);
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
