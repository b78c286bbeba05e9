//! Tables and single searches give the promised distance and the promised path.

use proptest::prelude::*;
use tablewalk::{Algorithm, Board, Builder, Cost, Error, Rules, Search, Square, Table};

use crate::cases::{self, NOT_POSITIVE, POSITIVE, UNIT, open, piece_from, seeded};
use crate::oracle::{Oracle, Played, scaled};

fn answer(table: &Table, from: Square, to: Square) -> Option<(i128, Vec<Played>)> {
    let distance = table.distance(from, to).unwrap();
    let walk = table.walk(from, to).unwrap();
    assert_eq!(distance, walk.as_ref().map(|walk| walk.distance()));
    Some((scaled(distance?), walk?.map(|step| step.map(|step| (step.index, step.hops)).unwrap()).collect()))
}

fn assert_cheapest_paths(rules: &Rules) {
    let oracle = Oracle::new(rules);
    let built = Builder::new().to_bytes(rules);
    let Some(best) = oracle.cheapest() else {
        let Err(Error::NegativeCycle { squares, .. }) = built else { panic!("a negative cycle was missed") };
        let steps = squares.iter().zip(squares.iter().cycle().skip(1));
        assert!(steps.map(|(&from, &to)| oracle.step(from.into(), to.into()).unwrap()).sum::<i128>() < 0);
        return;
    };
    let bytes = built.unwrap();
    for algorithm in [Algorithm::Bfs, Algorithm::Dijkstra, Algorithm::BellmanFord, Algorithm::FloydWarshall] {
        match Builder::new().algorithm(algorithm).to_bytes(rules) {
            Err(Error::Unsupported { .. }) => {
                assert!(matches!(algorithm, Algorithm::Bfs | Algorithm::Dijkstra))
            }
            textbook => assert!(textbook.unwrap() == bytes, "{algorithm:?} wrote other bytes"),
        }
    }
    let table = Table::from_bytes(bytes).unwrap();
    let search = Search::new(rules.clone()).unwrap();
    assert_eq!(&table.rules().unwrap(), rules);

    for (start, &from) in oracle.squares.iter().enumerate() {
        let last_moves = search.last_moves_from(from).unwrap();
        let distances = search.distances_from(from).unwrap();
        assert_eq!(distances, table.distances_from(from).unwrap());
        for (goal, &to) in oracle.squares.iter().enumerate() {
            let expected = oracle.answer(&best, start, goal);
            assert_eq!(answer(&table, from, to), expected, "from {from} to {to}");
            let last_move = last_moves[(to.row * rules.board().cols() + to.col) as usize];
            assert_eq!(
                last_move.map(|step| (step.index, step.hops)),
                expected.and_then(|(_, path)| path.last().copied())
            );
        }
        let to = oracle.squares[start * 7 % oracle.squares.len()];
        let route = search.route(from, to).unwrap();
        let route = route.map(|route| {
            (scaled(route.distance), route.steps.iter().map(|step| (step.index, step.hops)).collect())
        });
        assert_eq!(route, answer(&table, from, to));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn unit_paths_are_those_of_a_queue_search(rules in cases::rules(36, UNIT, false)) {
        let oracle = Oracle::new(&rules);
        let table = Builder::new().to_table(&rules).unwrap();
        for (start, &from) in oracle.squares.iter().enumerate().step_by(37) {
            let paths = oracle.queue_paths(start);
            for (goal, &to) in oracle.squares.iter().enumerate() {
                let expected = paths.get(&goal).map(|path| (scaled(Cost::from(path.len() as i64)), path.clone()));
                prop_assert_eq!(answer(&table, from, to), expected, "from {} to {}", from, to);
            }
        }
    }

    #[test]
    fn sliding_paths(rules in cases::rules(10, UNIT, true)) {
        assert_cheapest_paths(&rules);
    }

    #[test]
    fn weighted_paths(rules in cases::weighted_rules(10, POSITIVE)) {
        assert_cheapest_paths(&rules);
    }

    #[test]
    fn paths_with_zero_and_negative_costs(rules in cases::weighted_rules(9, NOT_POSITIVE)) {
        assert_cheapest_paths(&rules);
    }
}

#[test]
fn a_slope_has_negative_steps_but_no_negative_cycle() {
    assert_cheapest_paths(&open("U:-1,0@3 R:0,1 D:1,0@-2 L:0,-1", 11, 11));
    // Going up undoes going down exactly, so fewest moves comes first.
    assert_cheapest_paths(&open("U:-1,0@2 R:0,1 D:1,0@-2 L:0,-1 far:3,1@-5", 11, 11));
}

#[test]
fn every_built_in_piece_agrees_with_the_textbook_among_walls() {
    let mut random = fastrand::Rng::with_seed(5);
    let board = Board::from_fn(30, 34, |_| (random.u32(..8) > 0).then_some(Cost::ONE)).unwrap();
    let flat = tablewalk::Piece::built_in_names().filter(|name| !["grid6", "grid26"].contains(name));
    for name in flat.chain(["leaper:7,12", "leaper:0,20"]) {
        let table = Builder::new().to_table(&Rules::new(board.clone(), piece_from(name))).unwrap();
        assert_eq!(table.verify_deep(Some(150)).unwrap(), 150, "{name}");
    }
}

#[test]
fn bytes_do_not_depend_on_threads() {
    let build = |threads| Builder::new().threads(threads).to_bytes(&open("knight", 70, 70)).unwrap();
    assert!(build(1) == build(2) && build(1) == build(7));
}

#[test]
fn decimal_ties_are_exact() {
    // In floating point, 0.1 + 0.2 is more than 0.3, and the long move would win.
    let table = Builder::new().to_table(&open("a:0,1@0.1 b:0,2@0.2 long:0,3@0.3", 1, 4)).unwrap();
    assert_eq!(answer(&table, (0, 0).into(), (0, 3).into()).unwrap().1, [(0, 1); 3]);
    assert_eq!(table.distance((0, 0), (0, 3)).unwrap().unwrap().to_string(), "0.3");
}

#[test]
fn sums_that_could_overflow_are_refused_and_the_largest_that_fit_are_exact() {
    let too_large = open("0,1@1 0,-1@9000000000000000", 1, 9);
    assert!(matches!(Builder::new().to_bytes(&too_large), Err(Error::CostOverflow)));
    let table = Builder::new().to_table(&open("0,1@1 0,-1@200000000000001", 1, 90)).unwrap();
    assert_eq!(table.distance((0, 89), (0, 0)).unwrap(), Some(Cost::from(89 * 200_000_000_000_001)));
    table.verify_deep(None).unwrap();
}

#[test]
fn a_bad_square_is_an_error_and_never_unreachable() {
    let board = Board::from_fn(2, 3, |at| (at.col != 1).then_some(Cost::ONE)).unwrap();
    let table = Builder::new().to_table(&Rules::new(board, piece_from("grid4"))).unwrap();
    assert_eq!(table.distance((0, 0), (0, 2)).unwrap(), None);
    assert!(matches!(table.distance((0, 0), (1, 1)), Err(Error::Wall { row: 1, col: 1, .. })));
    assert!(matches!(table.walk((u32::MAX, 0), (0, 0)), Err(Error::OffBoard { .. })));
    assert!(matches!(table.distances_to((0, 3)), Err(Error::OffBoard { .. })));
}

#[test]
fn a_table_is_read_at_any_alignment_and_from_any_thread() {
    struct Shifted(Vec<u8>, usize);
    impl AsRef<[u8]> for Shifted {
        fn as_ref(&self) -> &[u8] {
            &self.0[self.1..]
        }
    }
    let bytes = Builder::new().to_bytes(&open("knight", 8, 8)).unwrap();
    for shift in 0..8 {
        let table = std::sync::Arc::new(
            Table::from_bytes(Shifted([&vec![0; shift], &bytes[..]].concat(), shift)).unwrap(),
        );
        let distance =
            std::thread::spawn(move || table.verify_deep(None).and_then(|_| table.distance((0, 0), (7, 7))));
        assert_eq!(distance.join().unwrap().unwrap(), Some(Cost::from(6)));
    }
}

#[test]
fn progress_rises_to_its_total() {
    let mut reports = Vec::new();
    Builder::new()
        .on_progress(|now| reports.push((now.pairs_done, now.pairs_total)))
        .to_bytes(&open("red-knight", 60, 60))
        .unwrap();
    assert!(reports.len() > 3 && reports.is_sorted());
    assert_eq!(reports.last(), Some(&(60u64.pow(4), 60u64.pow(4))));
}

#[test]
fn the_estimated_size_is_within_a_factor_of_two() {
    for boards in [
        vec![open("knight", 90, 90)],
        vec![open("grid4", 250, 250)],
        vec![open("leaper:9,14", 60, 60)],
        (5..70).map(|n| open("red-knight", n, n)).collect(),
    ] {
        let built: usize = boards.iter().map(|rules| Builder::new().to_bytes(rules).unwrap().len()).sum();
        let ratio = Builder::new().estimate(&boards).unwrap().bytes as f64 / built as f64;
        assert!((0.5..2.0).contains(&ratio), "{ratio}");
    }
}
