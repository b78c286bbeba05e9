//! Making nonsense that passes a table's checksums, and asking a table everything.
//! The tests and the fuzzer share it.

use tablewalk::export::{Export, Options, What};
use tablewalk::{AnyTable, Place, Result};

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
pub fn failures_of(table: &AnyTable) -> usize {
    let numbering = table.numbering();
    let goals = || (0..numbering.goals()).step_by(3).take(12);
    let ask = |from, to| -> Result<()> {
        let from = numbering.any_heading(from);
        table.distance(from, to)?;
        table.best_moves(from, to)?;
        table.walk(from, to)?.into_iter().flatten().try_for_each(|step| step.map(drop))
    };
    let maps = |goal: u32| -> Result<()> {
        table.name(goal)?.goal_in(table)?;
        table.within(numbering.any_heading(goal), 3.0)?;
        for field in
            [table.field(&[goal])?, table.field(&[goal, *table.open_goals()?.last().unwrap_or(&goal)])?]
        {
            // C reads these with no test of its own.
            let (addresses, blocks, offsets) = field.folded().unwrap_or_default();
            let place = |&address: &u32| blocks[address as usize >> 8][0] + i64::from(address);
            assert!(addresses.iter().map(place).all(|place| (0..offsets.len() as i64).contains(&place)));
            (0..numbering.states().min(9999)).for_each(|state| _ = field.distance(state));
        }
        table.distances_to(goal)?;
        table.distances_from(numbering.any_heading(goal)).map(drop)
    };
    let export = |what, has_goal: bool| -> Result<()> {
        let mut options = Options::default();
        options.what = what;
        options.goals.extend(table.open_goals()?.first().filter(|_| has_goal));
        let export = Export::new(table, &options)?;
        if export.expected_bytes() > 1 << 20 {
            Ok(())
        } else {
            export.write(&mut std::io::sink(), |_, _| {}).map(drop)
        }
    };
    let questions = goals().flat_map(|from| goals().map(move |to| ask(from, to))).chain(goals().map(maps));
    let exports = [export(What::Distance, false), export(What::NextMove, false), export(What::Parent, true)];
    let others = [
        table.stats().map(drop),
        table.measures(&[2.into()]).map(drop),
        table.verify_deep(Some(64)).map(drop),
    ];
    questions.chain(exports).chain(others).filter(Result::is_err).count()
}
