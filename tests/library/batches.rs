//! Batches at sizes that take several threads, what is said of a bad entry, and cancelling.

use std::ops::ControlFlow;

use tablewalk::{Board, Builder, Cost, Error, Heading, Number, Rules, Square};

use crate::cases::{open, piece_from};

#[test]
fn large_batches_agree_with_single_questions() {
    let mut random = fastrand::Rng::with_seed(8);
    let board = Board::from_fn(45, 50, |_| (random.u32(..5) > 0).then_some(Cost::ONE)).unwrap();
    let squares: Vec<Square> = board.open_squares().collect();
    let mut pick = |count| Vec::from_iter((0..count).map(|_| squares[random.usize(..squares.len())]));
    let table = Builder::new().to_table(&Rules::new(board.clone(), piece_from("grid4"))).unwrap();
    let single = |from: Square, to: Square| {
        table.distance(from, to).unwrap().map_or(u16::NO_PATH, |cost| u16::from_cost(cost).unwrap())
    };
    let starts = pick(60_000);
    let goals = pick(60_000);
    let mut out = vec![0; 60_000];
    table.pairs_into(&starts, &goals, &mut out).unwrap();
    assert!(out.iter().copied().eq(starts.iter().zip(&goals).map(|(&from, &to)| single(from, to))));
    let mut out = vec![0; 900 * 700];
    table.matrix_into(&starts[..900], &goals[..700], &mut out).unwrap();
    assert!(out.iter().copied().eq((0..out.len()).map(|cell| single(starts[cell / 700], goals[cell % 700]))));
    let mut out = vec![0; 45 * 50];
    table.as_any().distances_to_into(goals[0].row * 50 + goals[0].col, &mut out).unwrap();
    assert!(squares.iter().all(|&from| out[(from.row * 50 + from.col) as usize] == single(from, goals[0])));
}

#[test]
fn many_pairs_agree_with_single_ones_across_rooms_and_from_any_heading() {
    let mut random = fastrand::Rng::with_seed(3);
    let two_rooms = Board::from_fn(30, 41, |at| (at.col != 20).then_some(Cost::ONE)).unwrap();
    let squares: Vec<Square> = two_rooms.open_squares().collect();
    let table = Builder::new().to_any_table(&Rules::new(two_rooms, piece_from("robot")).into()).unwrap();
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    for pair in 0..50_001 {
        let [from, to] = [(); 2].map(|()| squares[random.usize(..squares.len())]);
        let start = match pair % 1000 {
            0 => table.numbering().start(from),
            _ => table.numbering().start((from.row, from.col, Heading::South)),
        };
        starts.push(start.unwrap());
        goals.push(table.numbering().goal(to).unwrap());
    }
    let mut out = vec![0; starts.len()];
    table.pairs_into(&starts, &goals, &mut out).unwrap();
    for ((&start, &goal), &found) in starts.iter().zip(&goals).zip(&out) {
        let expected = table.distance(start, goal).unwrap();
        assert_eq!(found, expected.map_or(u16::NO_PATH, |cost| u16::from_cost(cost).unwrap()));
    }
    assert!(out.contains(&u16::NO_PATH) && out.contains(&30));
}

#[test]
fn a_bad_entry_says_which_it_is() {
    let board = Board::from_fn(1, 300, |at| (at.col != 299).then_some(Cost::ONE)).unwrap();
    let table = Builder::new().to_table(&Rules::new(board, piece_from("grid4"))).unwrap();
    let (good, mut bad) = (vec![(0, 0); 50_000], vec![(0, 1); 50_000]);
    (bad[20_000], bad[45_000]) = ((0, 299), (0, 299));
    let said = |outcome: Result<(), Error>| outcome.unwrap_err().to_string();
    assert!(
        said(table.pairs_into(&good, &bad, &mut vec![0.0; 50_000]))
            .starts_with("pairs[20000]: row 0, column 299 is a wall")
    );
    assert!(
        said(table.matrix_into(&bad, &good[..20], &mut vec![0.0; 1_000_000])).starts_with("starts[20000]: ")
    );
    assert!(
        said(table.nearest_goals((0, 0), &[(0, 1), (1, 0)], 1).map(drop))
            .starts_with("goals[1]: row 1, column 0 is off")
    );
    assert!(said(table.pairs_into(&good, &good, &mut [0.0])).contains("the buffer must have 50000 items"));
    assert!(
        said(table.pairs_into(&[(0, 0)], &[(0, 255)], &mut [0u8])).contains("cannot hold the distance 255")
    );
    let many = vec![0; 3_000_000];
    assert!(matches!(
        table.as_any().matrix::<f64>(&many, &many),
        Err(Error::NoRoom { needed: 72_000_000_000_000, .. })
    ));
    assert_eq!([(0, 0), (0, 299), (1, 0)].map(|square| table.is_open(square).unwrap()), [true, false, false]);
}

#[test]
fn legal_moves_obey_corners() {
    let board = Board::from_fn(2, 2, |at| (at != (0, 1).into()).then_some(Cost::ONE)).unwrap();
    let table = Builder::new().to_table(&Rules::new(board, piece_from("octile"))).unwrap();
    assert_eq!(
        Vec::from_iter(table.moves_from((0, 0)).unwrap().iter().map(|(step, cost)| format!("{step}@{cost}"))),
        ["D@1"]
    );
}

#[test]
fn a_cancelled_build_stops_calling_back_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut calls = 0;
    let builder = Builder::new().on_progress_or_cancel(|_| {
        calls += 1;
        if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(
        builder.to_file(&open("knight", 150, 150), folder.path().join("t.twk")),
        Err(Error::Cancelled)
    ));
    drop(builder);
    assert_eq!((calls, folder.path().read_dir().unwrap().count()), (3, 0));
}
