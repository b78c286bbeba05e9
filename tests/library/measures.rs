//! Measures, components and counts of paths, against plain sums over a table's answers.

use proptest::prelude::*;
use tablewalk::{Answerer, AnyRules, AnyTable, Board, Builder, Components, Cost, EdgeList, Rules};

use crate::cases::{self, NOT_POSITIVE, POSITIVE, open, piece_from, seeded};

fn assert_measures_are_plain_sums(rules: &AnyRules, every: usize) {
    let Ok(table) = Builder::new().to_any_table(rules) else { return };
    let limits: [Cost; 2] = ["0".parse().unwrap(), "6.5".parse().unwrap()];
    let found = table.measures(&limits).unwrap();
    assert_eq!(found, Builder::new().threads(1).measures(rules, &limits).unwrap());
    assert_eq!(found.goals, table.open_goals().unwrap());
    let is_near = |ours: f64, theirs: f64| (ours - theirs).abs() <= 1e-10 * theirs.abs().max(1e-3);
    for (at, &goal) in found.goals.iter().enumerate().step_by(every) {
        let start = table.numbering().any_heading(goal);
        let others = found.goals.iter().filter(|&&other| other != goal);
        let distances = Vec::from_iter(others.filter_map(|&other| table.distance(start, other).unwrap()));
        let total = distances.iter().fold(Cost::ZERO, |total, &distance| total + distance);
        assert_eq!(
            (found.reached[at] as usize, found.total[at].to_string()),
            (distances.len(), total.to_string())
        );
        assert_eq!(found.eccentricity[at], distances.iter().copied().max().unwrap_or(Cost::ZERO));
        assert!(is_near(
            found.closeness[at],
            if total == Cost::ZERO { 0.0 } else { distances.len() as f64 / total.to_f64() }
        ));
        let harmonic = distances
            .iter()
            .filter(|&&distance| distance > Cost::ZERO)
            .map(|distance| distance.to_f64().recip());
        assert!(is_near(found.harmonic[at], harmonic.sum()));
        for (limit, counts) in &found.within {
            assert_eq!(counts[at] as usize, distances.iter().filter(|&distance| distance <= limit).count());
        }
    }
    // The components' own figures add up to the whole's.
    let (whole, parts) = (
        table.stats().unwrap(),
        Builder::new().component_stats(std::slice::from_ref(rules), Components::Each).unwrap().remove(0),
    );
    assert_eq!(parts.iter().map(|part| part.reachable_pairs).sum::<u64>(), whole.reachable_pairs);
    assert_eq!(
        parts
            .iter()
            .filter(|part| part.reachable_pairs > 0)
            .map(|part| part.diameter)
            .max()
            .unwrap_or(Cost::ZERO),
        whole.diameter
    );
    let size = |part: &tablewalk::Stats| {
        found.component.iter().filter(|&&number| Some(number) == part.component).count()
    };
    assert!(
        parts.iter().all(|part| size(part) == part.squares as usize)
            && parts.is_sorted_by(|one, other| one.squares >= other.squares)
    );
}

/// By trying every move, given that none is free.
fn every_path(table: &AnyTable, from: u32, to: u32) -> Vec<Vec<u32>> {
    let Some(distance) = table.distance(from, to).unwrap().filter(|&distance| distance > Cost::ZERO) else {
        return Vec::from_iter((table.numbering().goal_at(from) == to).then(Vec::new));
    };
    let moves = table.moves_from(from).unwrap().into_iter();
    let best = moves.filter(|&(step, cost)| {
        table.distance(step.to, to).unwrap().map(|rest| rest + cost) == Some(distance)
    });
    best.flat_map(|(step, _)| {
        every_path(table, step.to, to).into_iter().map(move |rest| [vec![step.to], rest].concat())
    })
    .collect()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn boards((rules, _) in prop_oneof![cases::rich_rules(13, &POSITIVE[..4]), cases::rich_rules(9, NOT_POSITIVE)]) {
        assert_measures_are_plain_sums(&rules.into(), 1);
    }

    #[test]
    fn graphs((nodes, edges) in prop_oneof![cases::graphs(150, POSITIVE), cases::graphs(90, &NOT_POSITIVE[..3])]) {
        assert_measures_are_plain_sums(&EdgeList::new(nodes, edges).unwrap().into(), 1);
    }

    #[test]
    fn paths_are_listed_in_order_and_counted((rules, _) in cases::rich_rules(6, &POSITIVE[..3])) {
        let table = Builder::new().to_any_table(&rules.into()).unwrap();
        let (goals, answerer) = (table.open_goals().unwrap(), &table as &dyn Answerer);
        for (&from, &to) in goals.iter().zip(goals.iter().rev()) {
            let from = from * table.numbering().headings();
            let (expected, paths) = (every_path(&table, from, to), Vec::from_iter(answerer.paths(from, to).unwrap()));
            assert_eq!(Vec::from_iter(paths.iter().map(|route| Vec::from_iter(route.states().skip(1)))), expected);
            assert_eq!(paths.first(), table.route(from, to).unwrap().as_ref());
            assert_eq!(answerer.count_paths(from, to).unwrap().to_u128(), Some(expected.len() as u128));
        }
    }
}

#[test]
fn boards_that_are_filled_by_blocks() {
    assert_measures_are_plain_sums(&open("knight", 70, 75).into(), 41);
    assert_measures_are_plain_sums(&open("octile", 90, 75).into(), 101);
    assert_measures_are_plain_sums(&open("0,1 1,0 -1,-2@2", 90, 75).into(), 101);
    let pillars = Board::from_fn(50, 60, |at| (at.row % 4 + at.col % 6 > 0).then_some(Cost::ONE)).unwrap();
    assert_measures_are_plain_sums(&Rules::new(pillars, piece_from("robot")).into(), 23);
}

#[test]
fn counts_are_exact_past_any_word_and_end_only_without_free_cycles() {
    let table = |piece, side| Builder::new().to_any_table(&open(piece, side, side).into()).unwrap();
    let count = |table: &dyn Answerer, to| table.count_paths(0, to).map(|count| count.to_string());
    // 140 choose 70.
    assert_eq!(count(&table("grid4", 71), 71 * 71 - 1).unwrap(), "93820969697840041204785894580506297666600");
    assert!(count(&table("0,1@0 0,-1@0", 3), 2).unwrap_err().to_string().contains("zero cost"));
    assert_eq!(count(&table("0,1@0 1,0@0", 3), 8).unwrap(), "6");
}
