//! Distributions, against a count of every pair and against published values.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use proptest::prelude::*;
use tablewalk::{Board, Builder, Cost, Rules, Stats};

use crate::cases::{self, NOT_POSITIVE, POSITIVE, UNIT, open, piece_from, seeded};
use crate::oracle::Oracle;

fn stats(piece: &str, side: u32) -> Stats {
    Builder::new().stats(&open(piece, side, side)).unwrap()
}

fn assert_matches_a_plain_count(rules: &Rules) {
    let Ok(table) = Builder::new().to_table(rules) else { return };
    let stats = table.stats().unwrap();
    let squares = rules.board().open_squares().collect::<Vec<_>>();
    assert_eq!(stats, Builder::new().stats(rules).unwrap());
    let reached = |from| {
        squares
            .iter()
            .filter_map(|&to| Some((table.distance(from, to).unwrap().filter(|_| to != from)?, to)))
            .collect::<Vec<_>>()
    };
    let mut histogram = BTreeMap::new();
    let mut all = Vec::new();
    let mut by_square = Vec::new();
    for &from in &squares {
        let reached = reached(from);
        reached.iter().for_each(|&(distance, _)| *histogram.entry(distance).or_insert(0u64) += 1);
        all.extend(reached.iter().map(|&(distance, to)| (Reverse(distance), from, to)));
        let eccentricity = reached.iter().map(|&(distance, _)| distance).max();
        assert_eq!(stats.eccentricities[(from.row * stats.cols + from.col) as usize], eccentricity);
        by_square.extend(eccentricity.map(|eccentricity| (Reverse(reached.len()), eccentricity, from)));
    }
    all.sort();
    assert_eq!(stats.histogram, Vec::from_iter(histogram));
    assert_eq!(stats.unreachable_pairs as usize, squares.len() * squares.len().saturating_sub(1) - all.len());
    assert_eq!(stats.diameter, all.first().map_or(Cost::ZERO, |pair| pair.0.0));
    assert_eq!(stats.farthest_pair, all.first().map(|pair| (pair.1, pair.2)));
    assert_eq!(stats.median, all.get(all.len() / 2).map(|pair| pair.0.0));
    assert_eq!(
        stats.centre.map(|centre| (stats.radius, centre)),
        by_square.iter().min().map(|least| (least.1, least.2))
    );
    assert_eq!(stats.wiener.is_some(), Oracle::new(rules).is_reversible());
    let total: f64 = all.iter().map(|pair| pair.0.0.to_f64()).sum();
    assert!((stats.total.to_f64() - total).abs() <= 1e-9 * total.abs().max(1.0));
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn unit_costs(rules in cases::rules(20, UNIT, false)) {
        assert_matches_a_plain_count(&rules);
    }

    #[test]
    fn positive_costs(rules in cases::weighted_rules(16, POSITIVE)) {
        assert_matches_a_plain_count(&rules);
    }

    #[test]
    fn zero_and_negative_costs(rules in cases::weighted_rules(12, NOT_POSITIVE)) {
        assert_matches_a_plain_count(&rules);
    }
}

#[test]
fn octile_distances_are_counted_on_their_lattice() {
    let mut random = fastrand::Rng::with_seed(7);
    let board = Board::from_fn(24, 31, |_| (random.u32(..12) > 0).then_some(Cost::ONE)).unwrap();
    assert_matches_a_plain_count(&Rules::new(board, piece_from("octile")));
}

// The values in the next three tests are from the On-Line Encyclopedia of Integer Sequences.

#[test]
fn knight_diameters_are_a232007() {
    let diameter = |side| {
        Some(stats("knight", side))
            .filter(Stats::is_connected)
            .map_or(-1, |stats| stats.diameter.to_integer().unwrap())
    };
    assert_eq!(
        (1..=16).map(diameter).collect::<Vec<_>>(),
        [0, -1, -1, 5, 4, 4, 5, 6, 6, 7, 8, 8, 9, 10, 10, 11]
    );
}

#[test]
fn wiener_indices_are_a292054_a292053_a143945_and_a085537() {
    let known = [
        ("knight", 4, 288),
        ("knight", 8, 5804),
        ("knight", 36, 8_076_192),
        ("king", 5, 708),
        ("king", 34, 10_595_046),
    ];
    for (piece, side, wiener) in known.into_iter().chain([("grid4", 34, 15_132_040), ("rook", 36, 1_632_960)])
    {
        assert_eq!(
            stats(piece, side).wiener.and_then(|total| total.to_integer()),
            Some(wiener),
            "{piece} {side}"
        );
    }
}

#[test]
fn grid_histograms_are_a143944() {
    let unordered: [&[u64]; 3] =
        [&[4, 2], &[24, 34, 32, 20, 8, 2], &[112, 194, 248, 276, 280, 262, 224, 168, 112, 70, 40, 20, 8, 2]];
    for (side, counts) in [2, 4, 8].into_iter().zip(unordered) {
        let expected: Vec<_> =
            (1..).zip(counts).map(|(distance, count)| (Cost::from(distance), 2 * count)).collect();
        assert_eq!(stats("grid4", side).histogram, expected);
    }
}

#[test]
fn counts_pass_32_bits_and_sums_pass_64() {
    let side = 260i128;
    let cost = 1_000_000_000_000i128;
    let stats = Builder::new()
        .stats(&open(&["-1,0", "0,1", "1,0", "0,-1"].map(|to| format!("{to}@{cost}")).join(" "), 260, 260))
        .unwrap();
    assert_eq!(i128::from(stats.reachable_pairs), side.pow(4) - side.pow(2));
    assert_eq!(stats.wiener.unwrap().to_integer(), Some(cost * side.pow(3) * (side * side - 1) / 3));
    assert!(stats.reachable_pairs > 1 << 32);
}

#[test]
fn a_board_with_no_reachable_pair_has_no_mean() {
    for (side, unreachable) in [(1, 0), (2, 12)] {
        let stats = stats("knight", side);
        assert_eq!((stats.mean, stats.median, stats.centre), (None, None, None));
        assert_eq!(
            (stats.diameter, stats.radius, stats.unreachable_pairs),
            (Cost::ZERO, Cost::ZERO, unreachable)
        );
    }
}

#[test]
fn progress_ends_though_a_lone_square_has_no_tile() {
    let table = tablewalk::AnyTable::from_bytes(include_bytes!("../released/v1/knight.twk")).unwrap();
    let mut done = [0; 2];
    Builder::new().on_progress(|now| done[0] = now.pairs_done).stats_of(&table).unwrap();
    Builder::new().on_progress(|now| done[1] = now.pairs_done).measures_of(&table, &[]).unwrap();
    assert_eq!(done, [81; 2]);
}
