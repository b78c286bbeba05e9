//! What games ask: fields with values, ranges among enemies, the closest square, straight paths and one-way squares.

use proptest::prelude::*;
use tablewalk::{
    AnyRules, AnySearch, Board, Builder, Changes, Cost, Hex, Layout, Map, Questions, Rules, Square,
};

use crate::cases::{self, NOT_POSITIVE, POSITIVE, UNIT, open, piece_from, seeded};

/// Both layouts, a search, and a table that was changed and changed back. Nothing, if the rules have a negative cycle.
fn answerers(rules: &AnyRules) -> Vec<Questions> {
    let Ok(full) = Builder::new().to_any_table(rules) else { return Vec::new() };
    let mut all: Vec<Questions> = vec![AnySearch::new(rules.clone()).unwrap().into()];
    all.extend(Builder::new().layout(Layout::Compact).to_any_table(rules).map(Into::into));
    if let Some(&door) = full.open_goals().unwrap().first() {
        let shut = full.changed(Changes::new().close(door)).unwrap();
        all.push(shut.changed(Changes::new().open(door)).unwrap().into());
    }
    all.push(full.into());
    all
}

fn drawn(map: &str, legend: &str, piece: &str) -> AnyRules {
    let board = Map::parse(&map.replace('/', "\n"), &legend.parse().unwrap()).unwrap().board;
    Rules::new(board, piece_from(piece)).into()
}

fn any_rules() -> impl Strategy<Value = AnyRules> {
    prop_oneof![cases::rich_rules(7, &POSITIVE[..4]), cases::rich_rules(6, NOT_POSITIVE)]
        .prop_map(|(rules, _)| rules.into())
}

fn stepping_rules() -> impl Strategy<Value = Rules> {
    let pieces = prop::sample::select(&["grid4", "grid8", "octile", "hex"][..]);
    (prop_oneof![cases::rules(14, UNIT, false), cases::rules(14, POSITIVE[2], false)], pieces).prop_map(
        |(rules, piece)| match (piece, rules.board().clone()) {
            ("hex", board) => Rules::new(board.with_hex(Hex::OddR), Hex::OddR.piece()),
            (_, board) => Rules::new(board, piece_from(piece)),
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_field_gives_the_least_of_distance_and_value(rules in any_rules(), seed: u64) {
        for table in answerers(&rules) {
            let (open, mut random) = (table.open_goals().unwrap(), fastrand::Rng::with_seed(seed));
            let goals = Vec::from_iter((0..5).filter_map(|_| random.choice(&open).copied()));
            let quarters = Vec::from_iter(goals.iter().map(|_| random.i64(-12..12)));
            let values = Vec::from_iter(quarters.iter().map(|&count| count as f64 / 4.0));
            let Ok(field) = table.field_with_values(&goals, &values) else { assert!(goals.is_empty()); continue };
            let mut whole = vec![0.0f64; table.numbering().states() as usize];
            field.distances_into(&mut whole).unwrap();
            for start in open.iter().map(|goal| goal * table.numbering().headings()) {
                let by = |at: usize| Some((table.distance(start, goals[at]).unwrap()? + Cost::from_fraction(quarters[at], 4).unwrap(), at));
                let best = (0..goals.len()).filter_map(by).min();
                assert_eq!(field.distance(start).zip(field.nearest(start).unwrap()), best);
                assert_eq!(whole[start as usize].is_finite(), best.is_some());
                let mut next = [0];
                field.next_into(&[start], &mut next).unwrap();
                let keeps_to_it = |(step, cost): (tablewalk::AnyStep, Cost)| {
                    step.to == next[0] && field.distance(step.to).map(|rest| rest + cost) == field.distance(start)
                };
                let is_there = |(distance, _)| (0..goals.len()).any(|at| {
                    goals[at] == table.numbering().goal_at(start) && Cost::from_fraction(quarters[at], 4).unwrap() == distance
                });
                assert_eq!(next[0] == start, best.is_none_or(is_there));
                assert!(next[0] == start || table.moves_from(start).unwrap().into_iter().any(keeps_to_it));
            }
        }
    }

    #[test]
    fn blocked_squares_are_closed_ones(rules in any_rules(), seed: u64) {
        for table in answerers(&rules) {
            let (open, mut random) = (table.open_goals().unwrap(), fastrand::Rng::with_seed(seed));
            let Some(&own) = random.choice(&open) else { continue };
            let blocked = Vec::from_iter(open.iter().copied().filter(|&goal| goal != own && random.u8(..5) == 0));
            let mut changes = Changes::new();
            blocked.iter().for_each(|&goal| _ = changes.close(goal));
            let (start, rebuilt) = (table.numbering().any_heading(own), table.changed(&changes).unwrap());
            let rebuilt = Builder::new().to_any_table(&rebuilt.rules().unwrap()).unwrap();
            assert_eq!(table.within_blocked(start, 4.5, &blocked).unwrap(), rebuilt.within(start, 4.5).unwrap());
        }
    }

    #[test]
    fn the_closest_is_nearest_as_the_crow_flies_and_then_by_path(rules in cases::rules(14, POSITIVE[1], false), seed: u64) {
        let rules = Rules::new(rules.board().clone(), rules.piece().clone()).into();
        for table in answerers(&rules) {
            let (numbering, mut random) = (table.numbering(), fastrand::Rng::with_seed(seed));
            let Some(start) = random.choice(table.open_goals().unwrap()) else { continue };
            for goal in (0..12).map(|_| random.u32(..numbering.goals())) {
                let crow = |other| {
                    let [a, b]: [Square; 2] = [goal, other].map(|number| numbering.square(number).unwrap());
                    a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)
                };
                let reached = (0..).zip(table.distances_from(start).unwrap()).filter_map(|(other, distance)| Some((crow(other), distance?, other)));
                assert_eq!(table.closest(start, goal).unwrap(), reached.min().unwrap().2);
            }
        }
    }

    #[test]
    fn a_straight_path_is_legal_and_shortest(rules in stepping_rules(), seed: u64) {
        let all = answerers(&rules.into());
        let (open, mut random) = (all[0].open_goals().unwrap(), fastrand::Rng::with_seed(seed));
        for (&from, &to) in (0..12).filter_map(|_| random.choice(&open).zip(random.choice(&open))) {
            let found = all[0].straight(from, to).unwrap();
            all.iter().for_each(|other| assert_eq!(other.straight(from, to).unwrap(), found));
            assert_eq!(found.as_ref().map(|found| found.route.distance), all[0].distance(from, to).unwrap());
            let Some(found) = found else { continue };
            let cost = |(at, step)| all[0].moves_from(at).unwrap().into_iter().find(|(legal, _)| legal == step).unwrap().1;
            let costs = found.route.states().zip(&found.route.steps).map(cost);
            assert_eq!((costs.fold(Cost::ZERO, |sum, cost| sum + cost), found.route.states().last()), (found.route.distance, Some(to)));
            let mut states = found.route.states();
            assert!(found.waypoints.iter().all(|&corner| states.any(|state| state == corner)));
            assert_eq!((found.waypoints.first(), found.waypoints.last()), (Some(&from), Some(&to)));
        }
    }

    #[test]
    fn a_one_way_square_takes_away_just_the_steps_that_leave_it_otherwise(
        symbols in prop::collection::vec(prop::sample::select(&['.', '.', '.', '#', '>', 'v'][..]), 42),
        piece in prop::sample::select(&["grid4", "octile", "knight", "rook", "robot"][..]),
    ) {
        let map = Vec::from_iter(symbols.chunks(7).map(String::from_iter)).join("/");
        let plain = AnySearch::new(drawn(&map, ">=1,v=2", piece)).unwrap();
        let one_way = answerers(&drawn(&map, ">=only:R,v=not:U@2", piece));
        let numbering = plain.numbering();
        let place = |state| (numbering.goal_at(state) as i32 / 7, numbering.goal_at(state) as i32 % 7);
        for start in (0..numbering.states()).filter(|&state| plain.is_open(numbering.goal_at(state)).unwrap()) {
            let is_legal = |(step, _): &(tablewalk::AnyStep, Cost)| {
                let ((row, col), end) = (place(start), place(step.to));
                let hops = if piece == "rook" { (end.0 - row).abs().max((end.1 - col).abs()) } else { 1 };
                let (down, right) = ((end.0 - row) / hops, (end.1 - col) / hops);
                (0..hops).all(|hop| match symbols[((row + hop * down) * 7 + col + hop * right) as usize] {
                    '>' => (down, right) == (0, 0) || right > down.abs(),
                    'v' => down >= 0,
                    _ => true,
                })
            };
            let legal = Vec::from_iter(plain.moves_from(start).unwrap().into_iter().filter(is_legal));
            for table in &one_way {
                assert_eq!(table.moves_from(start).unwrap(), legal);
                assert_eq!(table.distances_from(start).unwrap(), one_way[0].distances_from(start).unwrap());
            }
        }
    }

    #[test]
    fn a_change_to_a_large_piece_or_to_cells_is_a_change_to_the_map(rules in cases::rules(12, POSITIVE[2], false), shape in 0..4, seed: u64) {
        let (board, mut random) = (rules.board(), fastrand::Rng::with_seed(seed));
        let shaped = |board: Board| -> tablewalk::Result<AnyRules> {
            let board = match shape {
                0 => board.for_footprint(2, 2, Default::default()),
                1 => board.for_radius(1.0, Default::default()),
                2 => board.in_cells(2),
                _ => board.for_footprint(1, 2, Default::default())?.in_cells(2),
            };
            Ok(Rules::new(board?, piece_from("octile")).into())
        };
        let Ok(before) = shaped(board.clone()) else { return Ok(()) };
        let mut changes = Changes::new();
        let edited = Board::from_fn(board.rows(), board.cols(), |at| match (random.u8(..24), board.entry_cost(at)) {
            (0, _) => Some(changes.close(at)).and(None),
            (1, _) => Some(changes.cost(at, 5.into())).and(Some(5.into())),
            (2..12, None) => Some(changes.open(at)).and(Some(Cost::ONE)),
            (_, same) => same,
        });
        let Ok(rebuilt) = shaped(edited.unwrap()).and_then(|rules| Builder::new().to_any_table(&rules)) else { return Ok(()) };
        for table in [Questions::from(Builder::new().to_any_table(&before).unwrap()), AnySearch::new(before).unwrap().into()] {
            let (changed, open) = (table.changed(&changes).unwrap(), rebuilt.open_goals().unwrap());
            assert_eq!(changed.open_goals().unwrap(), open);
            for (&from, &to) in open.iter().zip(open.iter().rev()) {
                assert_eq!(changed.route(from, to).unwrap(), rebuilt.route(from, to).unwrap());
            }
        }
    }
}

#[test]
fn on_an_open_board_a_straight_path_is_one_line() {
    for piece in ["grid4", "grid8", "octile"] {
        let table = Builder::new().to_any_table(&open(piece, 21, 21).into()).unwrap();
        for goal in 1..21 * 21 {
            let straight = table.straight(0, goal).unwrap().unwrap();
            let (rows, cols) = (f64::from(goal / 21), f64::from(goal % 21));
            let aside = |state: u32| {
                (f64::from(state / 21) * cols - f64::from(state % 21) * rows).abs() / rows.hypot(cols)
            };
            assert!(
                straight.waypoints == [0, goal] && straight.route.states().all(|state| aside(state) < 0.75)
            );
        }
    }
}

#[test]
fn a_question_with_no_meaning_is_an_error() {
    let knight = AnySearch::new(open("knight", 5, 5).into()).unwrap();
    assert!(knight.straight(0, 7).unwrap_err().to_string().contains("step"));
    assert!(knight.field_with_values(&[0, 1], &[0.0, f64::NAN]).unwrap_err().to_string().contains("values"));
    let graph = AnySearch::new(tablewalk::EdgeList::new(2, [(0, 1, Cost::ONE)]).unwrap().into()).unwrap();
    assert!(graph.straight(0, 1).is_err() && graph.closest(0, 1).is_err());
}
