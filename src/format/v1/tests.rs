//! A table too large to build in a test, made by leaving a gap in a small one.

use std::io::{self, Seek, SeekFrom, Write};

use memmap2::MmapMut;

use super::{EncodedTiles, Writer};
use crate::format::Version;
use crate::{Board, Builder, Piece, Rules, Table};

const PIECE_BYTES: usize = 16 << 20;

/// Memory that is never touched where the gap is written.
struct Sparse<'a>(io::Cursor<&'a mut [u8]>);

impl Write for Sparse<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.len() {
            PIECE_BYTES => self.0.seek_relative(PIECE_BYTES as i64).map(|()| PIECE_BYTES),
            _ => self.0.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Sparse<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

struct Prefix(MmapMut, usize);

impl AsRef<[u8]> for Prefix {
    fn as_ref(&self) -> &[u8] {
        &self.0[..self.1]
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn offsets_past_four_gigabytes_are_written_and_read() {
    let rules = Rules::new(Board::open(12, 12).unwrap(), Piece::named("knight").unwrap());
    let small = Builder::new().to_table(&rules).unwrap();
    let mut memory = memmap2::MmapOptions::new().len(260 * PIECE_BYTES).no_reserve_swap().map_anon().unwrap();
    let sink = Sparse(io::Cursor::new(&mut memory));
    let mut writer = Writer::new(sink, &small.file.contents, small.file.front().unwrap()).unwrap();
    let (gap, mut tiles) =
        (EncodedTiles { entries: Vec::new(), bytes: vec![0; PIECE_BYTES] }, EncodedTiles::default());
    (0..257).for_each(|_| writer.write_tiles(&gap).unwrap());
    let Version::V1(reader) = &small.file.version;
    (0..small.file.contents.tiles)
        .for_each(|index| reader.copy_tile(&small.file.body, index, &mut tiles).unwrap());
    writer.write_tiles(&tiles).unwrap();
    let (_, length) = writer.finish().unwrap();

    let large = Table::from_bytes(Prefix(memory, length as usize)).unwrap();
    let Version::V1(reader) = &large.file.version;
    assert!(reader.entry(&large.file.body, 0).unwrap().offset > 1 << 32);
    for goal in rules.board().open_squares() {
        assert_eq!(large.distances_to(goal).unwrap(), small.distances_to(goal).unwrap());
        assert_eq!(large.next_moves_to(goal).unwrap(), small.next_moves_to(goal).unwrap());
    }
    assert_eq!(large.stats().unwrap(), small.stats().unwrap());
}
