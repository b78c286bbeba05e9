//! A damaged table gives the right answer or an error, and a forged one never does harm.

use std::sync::Arc;

use tablewalk::{AnyTable, Builder, Changed, Changes, Cost, Error, Result, Rules, Square, Table};

use crate::cases::open;
use crate::forge::{failures_of, seal};
use crate::released_formats::frozen_tables;

fn answer(table: &Table, from: Square, to: Square) -> Result<(Option<Cost>, Vec<Square>)> {
    let squares = table.walk(from, to)?.into_iter().flatten().map(|step| Ok(step?.to));
    Ok((table.distance(from, to)?, squares.collect::<Result<_>>()?))
}

fn built(rules: &Rules) -> Vec<u8> {
    Builder::new().to_bytes(rules).unwrap()
}

fn of_version_1(name: &str) -> Vec<u8> {
    frozen_tables(1).into_iter().find(|(other, _)| other == name).unwrap().1
}

#[test]
fn every_truncation_and_any_extra_byte_is_refused() {
    assert_truncations_are_refused(&of_version_1("red-knight"));
    assert_truncations_are_refused(&built(&open("knight", 8, 8)));
}

fn assert_truncations_are_refused(good: &[u8]) {
    for length in 0..good.len() {
        let opened = Table::from_bytes(good[..length].to_vec());
        assert!(
            matches!((length, opened), (..8, Err(Error::NotATable)) | (8.., Err(Error::Damaged { .. }))),
            "{length}"
        );
    }
    assert!(matches!(Table::from_bytes([good, &[0]].concat()), Err(Error::Damaged { .. })));
}

#[test]
fn a_flip_of_any_byte_of_version_1_is_found_and_never_answered_from() {
    assert_flips_are_found(of_version_1("pages"));
}

#[test]
fn a_flip_of_any_byte_of_version_2_is_found_and_never_answered_from() {
    assert_flips_are_found(built(&open("zebra", 17, 17)));
}

#[test]
fn a_flip_of_a_compact_tables_bytes_is_found_and_never_answered_from() {
    let good = Builder::new().layout(tablewalk::Layout::Compact).to_bytes(&open("zebra", 22, 22)).unwrap();
    assert_some_flips_are_found(good, 23);
}

fn assert_flips_are_found(good: Vec<u8>) {
    assert_some_flips_are_found(good, 1);
}

/// It flips one byte in every `step`. The table needs three pages, so that some answers survive. It gets questions enough to be checked whole.
fn assert_some_flips_are_found(good: Vec<u8>, step: usize) {
    let table = Table::from_bytes(good.clone()).unwrap();
    let squares = table.rules().unwrap().board().open_squares().collect::<Vec<_>>();
    let pairs =
        (0..squares.len()).step_by(2).map(|index| (squares[index * 101 % squares.len()], squares[index]));
    let right: Vec<_> = pairs.map(|(from, to)| (from, to, answer(&table, from, to).unwrap())).collect();
    let mut survivors = 0;
    for at in (0..good.len()).step_by(step) {
        let mut bad = good.clone();
        bad[at] ^= 1 << (at % 8);
        let Ok(table) = Table::from_bytes(bad) else { continue };
        for (from, to, expected) in &right {
            match answer(&table, *from, *to) {
                Ok(found) => {
                    assert_eq!(&found, expected, "byte {at}");
                    survivors += 1;
                }
                Err(error) => assert!(matches!(error, Error::Damaged { .. }), "byte {at}: {error}"),
            }
        }
        assert!(table.verify().is_err(), "byte {at}");
    }
    assert!(good.len() > 2 * 16384 && survivors > 0, "{} bytes", good.len());
}

/// Any answer or error will do, but no panic and no endless walk.
fn ask_after_changes(bytes: Vec<u8>) -> Option<()> {
    let table = AnyTable::from_bytes(bytes).ok()?;
    let open = table.open_goals().ok()?;
    let [first, middle, last] = [open.first()?, open.get(open.len() / 2)?, open.last()?].map(|&label| label);
    let start = table.numbering().any_heading(first);
    let today =
        Changed::new(Arc::new(table), Changes::new().close(middle).edge(last, first, Some(Cost::ONE)))
            .ok()?;
    drop((today.route(start, last), today.distances_to(first), today.distance(start, first)));
    Some(())
}

#[test]
fn nonsense_with_right_checksums_gives_errors_and_no_panic() {
    let mut random = fastrand::Rng::with_seed(6);
    // The larger tables take long to forge, and the smaller have every kind of section.
    let small = [1, 2].into_iter().flat_map(frozen_tables).filter(|(_, bytes)| bytes.len() < 25_000);
    for (name, good) in small {
        let baseline = failures_of(&AnyTable::from_bytes(good.clone()).unwrap());
        let mut caught = 0;
        // A compact table's statistics are filled afresh each time.
        let tries = if name.starts_with("compact") { 400 } else { 1500 };
        for attempt in 0..tries {
            let mut forged = good.clone();
            for _ in 0..random.usize(1..5) {
                // The header and the directory, at the two ends, are where numbers do most harm.
                let at = [random.usize(..), random.usize(..400), good.len() - random.usize(1..140)]
                    [random.usize(..3)]
                    % good.len();
                forged[at] = [0, 255, 127, 57, random.u8(..)][random.usize(..5)];
            }
            seal(&mut forged);
            if attempt % 8 == 0 {
                ask_after_changes(forged.clone());
            }
            caught += usize::from(
                AnyTable::from_bytes(forged).map_or(true, |table| failures_of(&table) > baseline),
            );
        }
        // The rest changed only padding, or nothing.
        assert!(caught > tries / 2, "{name}: {caught}");
    }
}

#[test]
fn parents_that_go_round_in_a_circle_end_in_an_error() {
    let rules = open("R:0,1 D:1,0", 2, 2).with_wrap(tablewalk::Wrap::Both);
    for (version, mut forged) in [(1, of_version_1("torus")), (2, built(&rules))] {
        // There is one tile, and its parents come last but for padding and records. Make them all 0, R.

        let directory = forged.len() - 4 - 64;
        let parents = if version == 1 {
            let last = forged[..directory].iter().rposition(|&byte| byte != 0).unwrap();
            last - 3..last + 1
        } else {
            let word = |at: usize| u64::from_le_bytes(*forged[at..].first_chunk().unwrap()) as usize;
            let body = forged.len() - 4 - word(16);
            body + word(body + word(directory) + 64)..body + word(directory)
        };
        forged[parents].fill(0);
        seal(&mut forged);
        let table = Table::from_bytes(forged).unwrap();
        let steps: Vec<_> = table.walk((0, 0), (1, 0)).unwrap().unwrap().collect();
        assert!(steps.len() <= 5 && matches!(steps.last(), Some(Err(Error::Damaged { .. }))));
        assert!(table.verify().is_ok() && table.verify_deep(None).is_err());
    }
}

#[test]
fn a_newer_format_is_named() {
    let mut bytes = Builder::new().to_bytes(&open("king", 3, 3)).unwrap();
    bytes[8] = 3;
    assert!(matches!(Table::from_bytes(bytes), Err(Error::NewerFormat { found: 3, .. })));
}

#[test]
fn a_kind_of_state_or_a_section_from_a_later_release_is_named() {
    let terrain = tablewalk::Board::from_fn(3, 3, |at| Some(i64::from(at.col + 1).into())).unwrap();
    let good = built(&Rules::new(terrain, tablewalk::Piece::named("king").unwrap()));
    for (known, later) in [("square", "voxels"), ("entries", "weather")] {
        let mut bytes = good.clone();
        let at = good.windows(known.len()).position(|name| name == known.as_bytes()).unwrap();
        bytes[at..at + known.len()].copy_from_slice(later.as_bytes());
        seal(&mut bytes);
        assert!(matches!(Table::from_bytes(bytes), Err(Error::NewerKind { what, .. }) if what == later));
    }
}

#[test]
fn a_reader_keeps_its_table_while_the_file_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.twk");
    Builder::new().to_file(&open("king", 40, 40), &path).unwrap();
    let old = Table::open(&path).unwrap();
    let rebuilt = Builder::new().to_file(&open("grid4", 40, 40), &path);
    let is_refused =
        cfg!(windows) && rebuilt.as_ref().is_err_and(|error| error.to_string().contains("is open in"));
    assert!(is_refused || !rebuilt.unwrap().kept);
    let distance = if is_refused { 39 } else { 78 };
    let corner_to_corner =
        |table: &Table| table.distance((0, 0), (39, 39)).unwrap().and_then(Cost::to_integer);
    assert_eq!([&old, &Table::open(&path).unwrap()].map(corner_to_corner), [Some(39), Some(distance)]);
}

#[test]
#[cfg(unix)]
fn a_table_overwritten_while_it_is_open_gives_errors() {
    use std::io::Write;

    for layout in [tablewalk::Layout::Full, tablewalk::Layout::Compact] {
        let (folder, builder) = (tempfile::tempdir().unwrap(), Builder::new().layout(layout));
        let path = builder.to_file(&open("grid4", 20, 20), folder.path().join("t.twk")).unwrap().path;
        let table = AnyTable::open(&path).unwrap();
        table.verify().unwrap();
        let goal = table.goal(399).unwrap();
        let other = builder.to_bytes(&open("king", 20, 20)).unwrap();
        std::fs::OpenOptions::new().write(true).open(&path).unwrap().write_all(&other).unwrap();
        let answers = [
            table.distance(0, 399).map(drop),
            goal.distance(0).map(drop),
            table.route(0, 399).map(drop),
            table.pairs_into(&[0; 64], &[399; 64], &mut [0.0; 64]),
            table.matrix::<f64>(&[0], &[399]).map(drop),
            table.field(&[399]).map(drop),
            table.within(0, 3.0).map(drop),
            table.stats().map(drop),
        ];
        assert!(answers.iter().all(|answer| matches!(answer, Err(Error::Damaged { .. }))), "{answers:?}");
    }
}
