//! What only a large table has, made to happen in a small one.

use std::io::{self, Seek, SeekFrom, Write};

use memmap2::MmapMut;

use super::{Batch, Front, Writer};
use crate::build::merge_with;
use crate::format::TableFile;
use crate::tuning::Tuning;
use crate::{Board, Builder, Piece, Rules, Shard, Table};

const GAP_BYTES: usize = 16 << 20;

/// Memory that is never touched where the gap is written.
struct Sparse<'a>(io::Cursor<&'a mut [u8]>);

impl Write for Sparse<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.len() {
            GAP_BYTES => self.0.seek_relative(GAP_BYTES as i64).map(|()| GAP_BYTES),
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
    let bytes = Builder::small().to_bytes(&rules).unwrap();
    let file = TableFile::new(bytes.clone()).unwrap();
    let small = Table::from_bytes(bytes).unwrap();
    let mut memory = memmap2::MmapOptions::new().len(260 * GAP_BYTES).no_reserve_swap().map_anon().unwrap();
    let mut writer = Writer::new(
        Sparse(io::Cursor::new(&mut memory)),
        &file.contents,
        &Front::of(&file).unwrap(),
        Tuning::default(),
    )
    .unwrap();

    let gap = vec![0; GAP_BYTES];
    let mut batch = Batch::default();
    (0..257).for_each(|_| writer.file.write(&gap).unwrap());
    (0..file.contents.tiles).for_each(|tile| writer.encoder().copy(&file, tile, &mut batch).unwrap());
    writer.write(&mut batch).unwrap();
    let (_, length) = writer.finish().unwrap();
    assert!(length > 1 << 32);

    let large = Table::from_bytes(Prefix(memory, length as usize)).unwrap();
    for goal in rules.board().open_squares() {
        assert_eq!(large.distances_to(goal).unwrap(), small.distances_to(goal).unwrap());
        assert_eq!(large.next_moves_to(goal).unwrap(), small.next_moves_to(goal).unwrap());
    }
    assert_eq!(large.stats().unwrap(), small.stats().unwrap());
}

#[test]
fn dictionaries_are_forgotten_at_the_same_tiles_however_a_table_is_made() {
    let mut random = fastrand::Rng::with_seed(7);
    let board = Board::from_fn(40, 40, |_| Some(random.i64(1..=9).into())).unwrap();
    let rules = Rules::new(board, Piece::named("grid4").unwrap());
    let plain = Builder::small().threads(1).to_bytes(&rules).unwrap();
    // A dictionary holds a few times less than it takes in memory, so there were many.
    assert!(plain.len() > 4 * Tuning::SMALL.dictionary_bytes);
    assert!(plain == Builder::small().threads(3).to_bytes(&rules).unwrap());

    let folder = tempfile::tempdir().unwrap();
    let tables = [(rules, folder.path().join("t.twk"))];
    for index in 1..=3 {
        Builder::small().shard(Shard::new(index, 3).unwrap()).to_file(&tables[0].0, &tables[0].1).unwrap();
    }
    merge_with(folder.path(), Tuning::SMALL).unwrap();
    assert!(plain == std::fs::read(&tables[0].1).unwrap());
    let table = Table::from_bytes(plain).unwrap();
    table.verify_deep(Some(100)).unwrap();
    assert_eq!(table.stats().unwrap(), Builder::small().stats(&tables[0].0).unwrap());
}
