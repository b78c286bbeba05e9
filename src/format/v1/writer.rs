//! Writing a table as a stream, checksumming it on the way.

use std::io::{self, Seek, Write};

use crc32fast::Hasher;

use super::encode::EncodedTiles;
use super::entry::ENTRY_BYTES;
use super::header::Header;
use crate::format::blocks::{BLOCK_BYTES, OVERLAP_BYTES};
use crate::rules::Board;

/// The start of a body: each square's node and tile, then any entry costs.
pub(crate) fn board_sections(board: &Board, node_at: &[u32], tile_at: &[u32]) -> Vec<u8> {
    let numbers: Vec<[u8; 4]> = node_at.iter().chain(tile_at).map(|number| number.to_le_bytes()).collect();
    let mut bytes = numbers.into_flattened();
    bytes.extend(board.entries.iter().flat_map(|entry| entry.to_le_bytes()));
    bytes
}

pub(crate) struct TableWriter<W> {
    sink: W,
    header: Header,
    checksums: Checksums,
    directory: Vec<u8>,
}

impl<W: Write + Seek> TableWriter<W> {
    pub fn new(mut sink: W, header: Header, board_sections: &[u8]) -> io::Result<Self> {
        // Zeros hold the header's place, so an unfinished file is never taken for a table.
        sink.write_all(&vec![0; header.to_bytes(0).len()])?;
        let mut writer = Self { sink, header, checksums: Checksums::default(), directory: Vec::new() };
        writer.write_body(board_sections)?;
        Ok(writer)
    }

    pub fn write_tiles(&mut self, tiles: &EncodedTiles) -> io::Result<()> {
        for &(mut entry) in &tiles.entries {
            entry.offset += self.checksums.length;
            self.directory.extend(entry.to_bytes());
        }
        self.write_body(&tiles.bytes)
    }

    /// Returns the sink and the length of the file.
    pub fn finish(mut self) -> io::Result<(W, u64)> {
        let padding = self.checksums.length.next_multiple_of(ENTRY_BYTES as u64) - self.checksums.length;
        self.write_body(&vec![0; padding as usize])?;
        let directory = std::mem::take(&mut self.directory);
        self.write_body(&directory)?;
        let header = self.header.to_bytes(self.checksums.length);
        self.sink.write_all(&self.checksums.finish())?;
        let length = self.sink.stream_position()?;
        self.sink.rewind()?;
        self.sink.write_all(&header)?;
        self.sink.flush()?;
        Ok((self.sink, length))
    }

    fn write_body(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksums.update(bytes);
        self.sink.write_all(bytes)
    }
}

#[derive(Default)]
struct Checksums {
    length: u64,
    current: Hasher,
    /// The last full block, until it has seen its overlap with this one.
    overlapping: Option<Hasher>,
    done: Vec<u8>,
}

impl Checksums {
    fn update(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let within = (self.length % BLOCK_BYTES as u64) as usize;
            let stop = if self.overlapping.is_some() { OVERLAP_BYTES } else { BLOCK_BYTES };
            let piece;
            (piece, bytes) = bytes.split_at(bytes.len().min(stop - within));
            self.length += piece.len() as u64;
            self.current.update(piece);
            self.overlapping.iter_mut().for_each(|hasher| hasher.update(piece));
            if within + piece.len() == stop {
                match self.overlapping.take() {
                    Some(hasher) => self.done.extend(hasher.finalize().to_le_bytes()),
                    None => self.overlapping = Some(std::mem::take(&mut self.current)),
                }
            }
        }
    }

    fn finish(mut self) -> Vec<u8> {
        let last = (!self.length.is_multiple_of(BLOCK_BYTES as u64)).then_some(self.current);
        self.done.extend(
            self.overlapping.into_iter().chain(last).flat_map(|hasher| hasher.finalize().to_le_bytes()),
        );
        self.done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streamed_checksums_cover_each_block_and_its_overlap() {
        let mut random = fastrand::Rng::with_seed(2);
        for length in [1, BLOCK_BYTES, BLOCK_BYTES + 3, BLOCK_BYTES + 8, 3 * BLOCK_BYTES + 64] {
            let body: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
            let block =
                |start: usize| crc32fast::hash(&body[start..length.min(start + BLOCK_BYTES + OVERLAP_BYTES)]);
            let expected: Vec<u8> =
                (0..length).step_by(BLOCK_BYTES).flat_map(|at| block(at).to_le_bytes()).collect();
            for piece in [3, 5000, length] {
                let mut checksums = Checksums::default();
                body.chunks(piece).for_each(|bytes| checksums.update(bytes));
                assert_eq!(checksums.finish(), expected);
            }
        }
    }
}
