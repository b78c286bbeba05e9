//! Fields, ranges and next states, against single questions; and a search against its table in every question.

use proptest::prelude::*;
use tablewalk::{Answerer, AnyField, AnyRules, AnySearch, AnyTable, Board, Builder, Cost, EdgeList, Rules};

use crate::cases::{self, NOT_POSITIVE, POSITIVE, piece_from, seeded};

fn check(rules: &AnyRules, builder: Builder<'_>) {
    let Ok(table) = builder.to_any_table(rules) else { return };
    let (search, numbering, open) =
        (AnySearch::new(rules.clone()).unwrap(), table.numbering(), table.open_goals().unwrap());
    let poses = numbering.headings();
    let of_goal = |&goal: &u32| (goal * poses..(goal + 1) * poses).chain([numbering.any_heading(goal)]);
    let starts = Vec::from_iter(open.iter().flat_map(of_goal));
    let mut random = fastrand::Rng::with_seed(table.info().fingerprint);
    for count in [1, 1, 2, 9].into_iter().filter(|_| !open.is_empty()) {
        let goals = Vec::from_iter((0..count).map(|_| open[random.usize(..open.len())]));
        let start = starts[random.usize(..starts.len())];
        for answerer in [&table as &dyn Answerer, &search] {
            check_field(&table, answerer, &starts, &goals);
            check_range(&table, answerer, start, goals[0]);
        }
        assert_eq!(the_rest(&table, &starts, start, &goals), the_rest(&search, &starts, start, &goals));
    }
    let mut info = table.info();
    (info.bytes, info.stored_pairs, info.format_version, info.layout) = (0, 0, 0, None);
    assert_eq!(search.info(), info);
}

fn check_field(table: &AnyTable, answerer: &dyn Answerer, starts: &[u32], goals: &[u32]) {
    let field = answerer.field(goals).unwrap();
    let mut next = vec![0; starts.len()];
    field.next_into(starts, &mut next).unwrap();
    for (&start, next) in starts.iter().zip(next) {
        let nearest = table.nearest_goals(start, goals, 1).unwrap().pop();
        assert_eq!(field.distance(start), nearest.map(|(_, distance)| distance));
        let step = nearest.and_then(|(goal, _)| table.next_move(start, goals[goal]).unwrap());
        match step {
            Some(step) => assert_eq!(next, step.to),
            None => assert!(
                next == start || table.numbering().any_heading(table.numbering().goal_at(next)) == start
            ),
        }
    }
    let numbering = table.numbering();
    let walls = (0..numbering.states()).filter(|&state| !table.is_open(numbering.goal_at(state)).unwrap());
    let past = [numbering.states(), numbering.any_heading(numbering.goals()), 1 << 30, u32::MAX];
    assert!(walls.chain(past).all(|number| field.level(number) == AnyField::NO_PATH));
}

/// One limit is a distance that occurs, since the limit counts.
fn check_range(table: &AnyTable, answerer: &dyn Answerer, start: u32, goal: u32) {
    let distances = table.distances_from(start).unwrap();
    let mut all =
        Vec::from_iter((0..).zip(&distances).filter_map(|(goal, distance)| Some((goal, (*distance)?))));
    all.sort_by_key(|&(_, distance)| distance);
    for limit in [-1.0, 0.0, distances[goal as usize].map_or(2.5, Cost::to_f64), f64::INFINITY] {
        let count = all.partition_point(|(_, distance)| distance.to_f64() <= limit);
        assert_eq!(answerer.within(start, limit).unwrap(), all[..count], "within {limit}");
    }
}

fn the_rest(answerer: &dyn Answerer, starts: &[u32], start: u32, goals: &[u32]) -> String {
    let (mut wide, mut tall) = (vec![0.0; goals.len()], vec![0.0; starts.len() * goals.len()]);
    answerer.matrix_into(&[start], goals, &mut wide).unwrap();
    answerer.matrix_into(starts, goals, &mut tall).unwrap();
    let ends = Vec::from_iter(goals.iter().copied().cycle().take(starts.len()));
    let (mut pairs, mut next, mut path) = (vec![0.0; starts.len()], vec![0; starts.len()], [0; 3]);
    answerer.pairs_into(starts, &ends, &mut pairs).unwrap();
    answerer.next_into(starts, &ends, &mut next).unwrap();
    let length = answerer.path_into(start, goals[0], &mut path).unwrap();
    let moves = (answerer.next_move(start, goals[0]).unwrap(), answerer.best_moves(start, goals[0]).unwrap());
    let nearest = (
        answerer.nearest_goals(start, goals, 3).unwrap(),
        answerer.nearest_starts(starts, goals[0], 3).unwrap(),
    );
    format!("{:?}", (wide, tall, pairs, next, length, path, moves, nearest, answerer.open_goals().unwrap()))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn boards_with_headings_weights_and_links((rules, _) in cases::rich_rules(14, POSITIVE)) {
        check(&rules.into(), Builder::new());
    }

    #[test]
    fn boards_with_costs_that_are_not_positive((rules, _) in cases::rich_rules(9, NOT_POSITIVE)) {
        check(&rules.into(), Builder::new());
    }

    #[test]
    fn graphs((nodes, edges) in prop_oneof![cases::graphs(400, POSITIVE), cases::graphs(40, NOT_POSITIVE)]) {
        check(&EdgeList::new(nodes, edges).unwrap().into(), Builder::new());
    }
}

fn rooms(piece: &str) -> AnyRules {
    let mut random = fastrand::Rng::with_seed(2);
    let board =
        Board::from_fn(40, 60, |at| (at.col != 41 && random.u32(..5) > 0).then(|| random.i64(1..4).into()));
    Rules::new(board.unwrap(), piece_from(piece)).into()
}

#[test]
fn boards_of_many_tiles() {
    for piece in ["grid4", "octile", "robot", "rook"] {
        check(&rooms(piece), Builder::new());
    }
}

/// Random costs make more shapes than a table first has room for.
#[test]
fn threads_open_fields_that_outlive_their_table_and_its_kept_shapes() {
    let table = Builder::new().to_any_table(&rooms("grid4")).unwrap();
    let goals = table.open_goals().unwrap();
    let open = |half: &[u32]| {
        Vec::from_iter(
            half.iter()
                .step_by(7)
                .map(|&goal| (table.field(&[goal]).unwrap(), table.distances_to(goal).unwrap())),
        )
    };
    let fields = std::thread::scope(|scope| {
        let threads = Vec::from_iter(goals.chunks(goals.len() / 2).map(|half| scope.spawn(|| open(half))));
        Vec::from_iter(threads.into_iter().flat_map(|thread| thread.join().unwrap()))
    });
    drop(table);
    assert!(fields.iter().any(|(field, _)| field.folded().is_some()));
    for (field, distances) in fields {
        assert!((0..).zip(distances).all(|(state, distance)| field.distance(state) == distance));
    }
}
