//! Making nonsense that passes a table's checksums, and asking a table everything.
//! The tests and the fuzzer share it.

use tablewalk::internal::Matrix;
use tablewalk::{Result, Table};

/// Recomputes the checksums, as `docs/format.md` gives them, wherever the lengths allow.
pub fn seal(file: &mut [u8]) -> Option<()> {
    let start = 28 + u32::from_le_bytes(*file.get(12..)?.first_chunk()?) as usize;
    let body_bytes = usize::try_from(u64::from_le_bytes(*file.get(16..)?.first_chunk()?)).ok()?;
    let (head, rest) = file.split_at_mut_checked(start)?;
    let checksum = crc32fast::hash(&[&head[..24], &head[28..]].concat());
    head[24..28].copy_from_slice(&checksum.to_le_bytes());
    let (body, checksums) = rest.split_at_mut_checked(body_bytes)?;
    for (at, checksum) in (0..body.len()).step_by(16384).zip(checksums.as_chunks_mut::<4>().0) {
        *checksum = crc32fast::hash(&body[at..body.len().min(at + 16384 + 8)]).to_le_bytes();
    }
    Some(())
}

/// Uses every way of reading a table, and counts those that fail.
pub fn failures_of(table: &Table) -> usize {
    let info = table.info();
    let squares =
        || (0..info.rows * info.cols).step_by(3).take(12).map(|index| (index / info.cols, index % info.cols));
    let walk = |from, to| -> Result<()> {
        table.distance(from, to)?;
        table.walk(from, to)?.into_iter().flatten().try_for_each(|step| step.map(drop))
    };
    let matrix = || -> Result<()> {
        let matrix = Matrix::new(table)?;
        let (count, rows) = (matrix.squares().len(), matrix.squares().len().min(4));
        matrix.unit_range()?;
        matrix.distances(0..rows, &mut vec![0; rows * count], |units| units)?;
        matrix.next_moves(0..rows, &mut vec![0; rows * count], |index, _| index)
    };
    let walks = squares().flat_map(|from| squares().map(move |to| walk(from, to)));
    let others = [matrix(), table.stats().map(drop), table.verify_deep(Some(64)).map(drop)];
    walks.chain(others).filter(Result::is_err).count()
}
