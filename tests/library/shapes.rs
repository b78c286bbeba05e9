//! Hexagons, floors and large pieces, against geometry that is worked out here in another way.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use tablewalk::{
    Answerer, AnySearch, AnyTable, Board, Builder, Changed, Changes, Corners, Cost, Hex, Move, Piece, Rules,
    Square, Wrap,
};

use crate::cases::{self, POSITIVE, seeded};

const LAYOUTS: [Hex; 4] = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ];

fn terrain(rows: u32, cols: u32, walls_in: u8) -> Board {
    let mut random = fastrand::Rng::with_seed(rows.into());
    Board::from_fn(rows, cols, |_| (random.u8(..walls_in) > 0).then(|| random.i64(1..4).into())).unwrap()
}

fn table_of(rules: Rules) -> AnyTable {
    Builder::new().to_any_table(&rules.into()).unwrap()
}

/// The square of the distance between two centres on the page, the short way round a torus.
fn apart(layout: Option<Hex>, [from, to]: [Square; 2], torus: Option<(u32, u32)>) -> f64 {
    let centre = |Square { row, col }| {
        let (y, x, pitch) = (f64::from(row), f64::from(col), 0.75f64.sqrt());
        match layout {
            None => (y, x),
            Some(Hex::OddR) => (y * pitch, x + y % 2.0 / 2.0),
            Some(Hex::EvenR) => (y * pitch, x - y % 2.0 / 2.0),
            Some(Hex::OddQ) => (y + x % 2.0 / 2.0, x * pitch),
            Some(Hex::EvenQ) => (y - x % 2.0 / 2.0, x * pitch),
        }
    };
    let (from, to, around) = (centre(from), centre(to), torus.map_or((1e9, 1e9), |size| centre(size.into())));
    let gap = |from: f64, to: f64, around: f64| (from - to).abs().min(around - (from - to).abs());
    gap(from.0, to.0, around.0).powi(2) + gap(from.1, to.1, around.1).powi(2)
}

#[test]
fn a_hexagon_steps_to_each_that_it_touches() {
    for (layout, wrap) in LAYOUTS.into_iter().flat_map(|layout| [(layout, Wrap::None), (layout, Wrap::Both)])
    {
        let board = terrain(8, 10, 6).with_hex(layout);
        let table = table_of(Rules::new(board.clone(), layout.piece()).with_wrap(wrap));
        let number = |square| table.numbering().goal(square).unwrap();
        for from in board.open_squares() {
            let touches = |&to: &Square| {
                (apart(Some(layout), [from, to], (wrap == Wrap::Both).then_some((8, 10))) - 1.0).abs() < 1e-6
            };
            let expected =
                board.open_squares().filter(touches).map(|to| (number(to), board.entry_cost(to).unwrap()));
            let mut found = Vec::from_iter(
                table.moves_from(number(from)).unwrap().into_iter().map(|(step, cost)| (step.to, cost)),
            );
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter(expected), "{layout} from {from}");
        }
    }
}

#[test]
fn open_cubes_have_their_known_metrics() {
    let cube = |piece| {
        table_of(Rules::new(
            Board::open(20 * 21, 22).unwrap().with_floors(20).unwrap(),
            cases::piece_from(piece),
        ))
    };
    let (straight, any) = (cube("grid6"), cube("grid26"));
    let place = |goal: u32| [goal / (21 * 22), goal / 22 % 21, goal % 22];
    for (from, to) in (0..20 * 21 * 22).map(|from| (from, from * 7919 % (20 * 21 * 22))) {
        let gaps = [0, 1, 2].map(|axis| i64::from(place(from)[axis].abs_diff(place(to)[axis])));
        assert_eq!(straight.distance(from, to).unwrap(), Some(gaps.iter().sum::<i64>().into()));
        assert_eq!(any.route(from, to).unwrap().unwrap().steps.len() as i64, gaps.into_iter().max().unwrap());
    }
    assert_eq!(straight.name(21 * 22 + 23).unwrap(), "1,1,1");
    assert!(straight.distance("0,21,0", "0,0,0").unwrap_err().to_string().contains("floor 0, row 21"));
}

#[test]
fn corners_hold_in_three_dimensions() {
    // Each bit of `walls` is a square of a 2 x 2 x 2 cube, and the step is from the first to the last.
    let can_step = |walls: u8, corners| {
        let board = Board::from_fn(4, 2, |at| (walls >> (2 * at.row + at.col) & 1 == 0).then_some(Cost::ONE))
            .unwrap();
        let rules =
            Rules::new(board.with_floors(2).unwrap(), cases::piece_from("1,1,1").with_corners(corners));
        table_of(rules).distance(0, 7).unwrap().is_some()
    };
    let rules = [Corners::Never, Corners::OneSide, Corners::Always];
    assert_eq!(rules.map(|corners| can_step(0, corners)), [true; 3]);
    assert_eq!(rules.map(|corners| can_step(0b0111_0100, corners)), [false, true, true]);
    assert_eq!(rules.map(|corners| can_step(0b0011_1100, corners)), [false, false, true]);
}

#[test]
fn a_large_piece_stands_where_all_that_it_covers_is_open() {
    let plain = terrain(18, 20, 40);
    let all =
        |rows: u32, cols: u32| (0..rows * cols).map(move |at| Square { row: at / cols, col: at % cols });
    let dearest = |covered: &mut dyn Iterator<Item = Square>| {
        covered.map(|at| plain.entry_cost(at)).collect::<Option<Vec<_>>>()?.into_iter().max()
    };
    let boxed = plain.for_footprint(3, 5, Wrap::None).unwrap();
    for from in all(18, 20) {
        assert_eq!(
            boxed.entry_cost(from),
            dearest(&mut all(3, 5).map(|at| (from.row + at.row, from.col + at.col).into()))
        );
    }
    for (layout, radius) in LAYOUTS
        .map(Some)
        .into_iter()
        .chain([None])
        .flat_map(|layout| [0.5, 1.0, 2.7].map(|radius| (layout, radius)))
    {
        let round =
            layout.into_iter().fold(plain.clone(), Board::with_hex).for_radius(radius, Wrap::Both).unwrap();
        for from in all(18, 20) {
            let mut covered =
                all(18, 20).filter(|&to| apart(layout, [from, to], Some((18, 20))) <= radius * radius + 1e-6);
            assert_eq!(round.entry_cost(from), dearest(&mut covered), "{layout:?}, {radius} at {from}");
        }
    }
    assert_eq!(Board::open(9, 9).unwrap().for_radius(2.0, Wrap::None).unwrap().open_squares().count(), 25);
    let cells = plain.clone().with_floors(2).unwrap().in_cells(2).unwrap();
    assert_eq!((cells.floors(), cells.rows(), cells.cols()), (Some(2), 5, 10));
    assert_eq!(cells.entry_cost((4, 0)), dearest(&mut [(8, 0).into(), (8, 1).into()].into_iter()));
    assert_eq!(cells.entry_cost((5, 0)), dearest(&mut all(2, 2).map(|at| (9 + at.row, at.col).into())));
}

/// Random rules, on any of hexagons and floors, with moves that climb.
fn shaped_rules() -> impl Strategy<Value = Rules> {
    let layouts = prop::option::of(select(&LAYOUTS[..]));
    (cases::weighted_rules(12, &POSITIVE[..3]), layouts, 0..4u32, any::<u64>()).prop_map(
        |(flat, layout, floors, seed)| {
            let mut random = fastrand::Rng::with_seed(seed);
            let (rows, cols) = (flat.board().rows(), flat.board().cols());
            let board =
                Board::from_fn(rows.next_multiple_of(2) * floors.max(1), cols.next_multiple_of(2), |at| {
                    flat.board().entry_cost((at.row % rows, (at.col + at.row / rows) % cols))
                });
            let board = layout.into_iter().fold(board.unwrap(), Board::with_hex);
            let board = if floors > 0 { board.with_floors(floors).unwrap() } else { board };
            let climbing =
                |each: &Move| each.clone().climbing(if floors > 0 { random.i32(-1..=1) } else { 0 });
            let piece = Piece::new("random", flat.piece().moves().iter().map(climbing)).unwrap();
            let corners = if layout.is_some() { Corners::Always } else { flat.piece().corners() };
            Rules::new(board, piece.with_corners(corners)).with_wrap(flat.wrap())
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn tables_and_their_changes_agree_with_searches(rules in shaped_rules(), seed: u64) {
        let table = Arc::new(table_of(rules.clone()));
        table.verify_deep(Some(20)).unwrap();
        assert_eq!(table.rules().unwrap().into_owned(), rules.into());
        let mut random = fastrand::Rng::with_seed(seed);
        let mut changes = Changes::new();
        for _ in 0..4 {
            let label = random.u32(..table.numbering().goals());
            if random.bool() { changes.close(label) } else { changes.open(label) };
        }
        let today = Changed::new(table.clone(), &changes).unwrap();
        for answerer in [&*table as &dyn Answerer, &today] {
            let search = AnySearch::new(answerer.rules().unwrap().into_owned()).unwrap();
            let open = (&search as &dyn Answerer).open_goals().unwrap();
            for _ in 0..open.len().min(30) {
                let [from, to] = [(); 2].map(|()| open[random.usize(..open.len())]);
                assert_eq!(answerer.route(from, to).unwrap(), search.route(from, to).unwrap());
                assert_eq!(answerer.field(&[to]).unwrap().distance(from), answerer.distance(from, to).unwrap());
            }
        }
    }
}

#[test]
fn what_a_board_cannot_have_is_refused() {
    let refusal = |board: Board, piece, wrap| {
        Builder::new()
            .to_table(&Rules::new(board, cases::piece_from(piece)).with_wrap(wrap))
            .unwrap_err()
            .to_string()
    };
    let hexagons = |layout| Board::open(5, 6).unwrap().with_hex(layout);
    assert!(refusal(Board::open(5, 5).unwrap(), "grid6", Wrap::None).contains("floors"));
    assert!(refusal(hexagons(Hex::OddR), "robot", Wrap::None).contains("turns"));
    assert!(refusal(hexagons(Hex::OddR), "octile", Wrap::None).contains("corners"));
    assert!(refusal(hexagons(Hex::EvenR), "king", Wrap::Both).contains("even"));
    assert!(
        Builder::new()
            .to_table(&Rules::new(hexagons(Hex::OddQ), Hex::OddQ.piece()).with_wrap(Wrap::Both))
            .is_ok()
    );
}
