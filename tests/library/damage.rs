//! A damaged table gives the right answer or an error, and a forged one never does harm.

use tablewalk::{Builder, Cost, Error, Result, Square, Table};

use crate::cases::open;
use crate::forge::{failures_of, seal};
use crate::released_formats::frozen_tables;

fn answer(table: &Table, from: Square, to: Square) -> Result<(Option<Cost>, Vec<Square>)> {
    let squares = table.walk(from, to)?.into_iter().flatten().map(|step| Ok(step?.to));
    Ok((table.distance(from, to)?, squares.collect::<Result<_>>()?))
}

#[test]
fn every_truncation_and_any_extra_byte_is_refused() {
    let good = Builder::new().to_bytes(&open("knight", 8, 8)).unwrap();
    for length in 0..good.len() {
        let opened = Table::from_bytes(good[..length].to_vec());
        assert!(
            matches!((length, opened), (..8, Err(Error::NotATable)) | (8.., Err(Error::Damaged { .. }))),
            "{length}"
        );
    }
    assert!(matches!(Table::from_bytes([&good[..], &[0]].concat()), Err(Error::Damaged { .. })));
}

#[test]
fn a_flip_of_any_byte_is_found_and_never_answered_from() {
    // Large enough for three blocks, so that some answers survive, and with questions enough to warm its tiles.
    let rules = open("knight", 18, 18);
    let good = Builder::new().to_bytes(&rules).unwrap();
    let (table, squares) =
        (Table::from_bytes(good.clone()).unwrap(), rules.board().open_squares().collect::<Vec<_>>());
    let pairs =
        (0..squares.len()).step_by(2).map(|index| (squares[index * 101 % squares.len()], squares[index]));
    let right: Vec<_> = pairs.map(|(from, to)| (from, to, answer(&table, from, to).unwrap())).collect();
    let mut survivors = 0;
    for at in 0..good.len() {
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
    assert!(good.len() > 2 * 16384 && survivors > 0);
}

#[test]
fn nonsense_with_right_checksums_gives_errors_and_no_panic() {
    let mut random = fastrand::Rng::with_seed(6);
    for (name, good) in frozen_tables() {
        let (baseline, mut caught, tries) = (failures_of(&Table::from_bytes(good.clone()).unwrap()), 0, 1500);
        for _ in 0..tries {
            let mut forged = good.clone();
            for _ in 0..random.usize(1..5) {
                // The header and the directory, at the two ends, are where numbers do most harm.
                let at = [random.usize(..), random.usize(..400), good.len() - random.usize(1..140)]
                    [random.usize(..3)]
                    % good.len();
                forged[at] = [0, 255, 127, 57, random.u8(..)][random.usize(..5)];
            }
            seal(&mut forged);
            caught +=
                usize::from(Table::from_bytes(forged).map_or(true, |table| failures_of(&table) > baseline));
        }
        // The rest changed only padding, or nothing.
        assert!(caught > tries * 2 / 3, "{name}: {caught}");
    }
}

#[test]
fn parents_that_go_round_in_a_circle_end_in_an_error() {
    // One tile, whose last bytes before the padding and directory are its parents: make them all 0, R.
    let rules = open("R:0,1 D:1,0", 2, 2).with_wrap(tablewalk::Wrap::Both);
    let mut forged = Builder::new().to_bytes(&rules).unwrap();
    let directory = forged.len() - 4 - 64;
    let last = forged[..directory].iter().rposition(|&byte| byte != 0).unwrap();
    forged[last - 3..=last].fill(0);
    seal(&mut forged);
    let table = Table::from_bytes(forged).unwrap();
    let steps: Vec<_> = table.walk((0, 0), (1, 0)).unwrap().unwrap().collect();
    assert!(steps.len() <= 5 && matches!(steps.last(), Some(Err(Error::Damaged { .. }))));
    assert!(table.verify().is_ok() && table.verify_deep(None).is_err());
}

#[test]
fn a_newer_format_is_named() {
    let mut bytes = Builder::new().to_bytes(&open("king", 3, 3)).unwrap();
    bytes[8] = 2;
    assert!(matches!(Table::from_bytes(bytes), Err(Error::NewerFormat { found: 2, .. })));
}

#[test]
fn a_reader_keeps_its_table_while_the_file_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.twk");
    Builder::new().to_file(&open("king", 40, 40), &path).unwrap();
    let old = Table::open(&path).unwrap();
    assert!(!Builder::new().to_file(&open("grid4", 40, 40), &path).unwrap().kept);
    let corner_to_corner =
        |table: &Table| table.distance((0, 0), (39, 39)).unwrap().and_then(Cost::to_integer);
    assert_eq!([&old, &Table::open(&path).unwrap()].map(corner_to_corner), [Some(39), Some(78)]);
}
