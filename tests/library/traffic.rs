//! Weighted measures, betweenness and the distribution from one start, against plain sums over a table's answers.

use std::collections::HashMap;

use proptest::prelude::*;
use tablewalk::{AnyRules, AnySearch, AnyTable, Builder, Cost, EdgeList, Formula, Metric};

use crate::cases::{self, NOT_POSITIVE, POSITIVE, UNIT, open, seeded};

fn is_near(ours: f64, theirs: f64) -> bool {
    (ours - theirs).abs() <= 1e-9 * theirs.abs().max(1e-3)
}

fn some_weights(rules: &AnyRules, seed: u64) -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(seed);
    let share = random.choice([0.02, 0.7]).unwrap();
    (0..rules.numbering().goals())
        .map(|_| if random.f64() < share { 0.1 * f64::from(random.u8(1..)) } else { 0.0 })
        .collect()
}

/// How many shortest paths lead from a state to a goal, and how often they enter each square or node in all.
fn tally(
    table: &AnyTable,
    (from, to): (u32, u32),
    known: &mut HashMap<u32, (f64, Vec<f64>)>,
) -> (f64, Vec<f64>) {
    if let Some(found) = known.get(&from) {
        return found.clone();
    }
    let (numbering, distance) = (table.numbering(), table.distance(from, to).unwrap());
    let has_arrived = numbering.goal_at(from) == to && distance == Some(Cost::ZERO);
    let (mut paths, mut entries) = (f64::from(has_arrived), vec![0.0; numbering.goals() as usize]);
    for (step, cost) in table.moves_from(from).unwrap() {
        if !has_arrived && table.distance(step.to, to).unwrap().map(|rest| rest + cost) == distance {
            let (onward, entered) = tally(table, (step.to, to), known);
            paths += onward;
            entries.iter_mut().zip(entered).for_each(|(sum, more)| *sum += more);
            let square = numbering.goal_at(step.to);
            entries[square as usize] +=
                if square == to || square == numbering.goal_at(from) { 0.0 } else { onward };
        }
    }
    known.entry(from).or_insert((paths, entries)).clone()
}

fn assert_betweenness_is_a_plain_sum(rules: &AnyRules, weights: Option<&[f64]>) {
    let Ok(table) = Builder::new().to_any_table(rules) else { return };
    let found = match Builder::new().betweenness(rules, weights, None) {
        Ok(found) => found,
        Err(error) => return assert!(error.to_string().contains("zero cost")),
    };
    assert_eq!(found, Builder::new().threads(1).betweenness(rules, weights, Some(u32::MAX)).unwrap());
    let (numbering, open, mut expected) =
        (table.numbering(), table.open_goals().unwrap(), vec![0.0; found.len()]);
    for &to in &open {
        let mut known = HashMap::new();
        for &from in open.iter().filter(|&&from| from != to) {
            let Some(distance) = table.distance(numbering.any_heading(from), to).unwrap() else { continue };
            let poses = (from * numbering.headings()..).take(numbering.headings() as usize);
            let best = poses.filter(|&pose| table.distance(pose, to).unwrap() == Some(distance));
            let tallies = Vec::from_iter(best.map(|pose| tally(&table, (pose, to), &mut known)));
            let each = weights.map_or(1.0, |all| all[from as usize] * all[to as usize])
                / tallies.iter().map(|(paths, _)| paths).sum::<f64>();
            for (_, entries) in tallies {
                expected.iter_mut().zip(entries).for_each(|(sum, entered)| *sum += each * entered);
            }
        }
    }
    assert!(
        found.iter().zip(&expected).all(|(&ours, &theirs)| is_near(ours, theirs)),
        "{found:?} {expected:?}"
    );
}

fn assert_weighted_measures_are_plain_sums(rules: &AnyRules, weights: &[f64], every: usize) {
    let Ok(table) = Builder::new().to_any_table(rules) else { return };
    let (limit, search) = (Cost::from(4), AnySearch::new(rules.clone()).unwrap());
    let found = Builder::new().weighted_measures_of(&table, &[limit], weights).unwrap();
    assert_eq!(found, Builder::new().threads(1).weighted_measures_of(&search, &[limit], weights).unwrap());
    let sums = found.weighted.as_ref().unwrap();
    for (at, &goal) in found.goals.iter().enumerate().step_by(every) {
        let start = table.numbering().any_heading(goal);
        let others =
            (0..).zip(table.distances_from(start).unwrap()).filter(|&(other, _)| other != goal as usize);
        let reached =
            Vec::from_iter(others.filter_map(|(other, distance)| Some((distance?, weights[other]))));
        let sum = |term: &dyn Fn(f64) -> f64| {
            reached.iter().map(|(distance, weight)| weight * term(distance.to_f64())).sum()
        };
        assert!(
            is_near(sums.reached[at], sum(&|_| 1.0))
                && is_near(sums.total[at] + 1e3, sum(&|distance| distance) + 1e3)
        );
        assert!(is_near(
            found.harmonic[at],
            sum(&|distance| if distance > 0.0 { distance.recip() } else { 0.0 })
        ));
        assert!(is_near(sums.within[0].1[at], sum(&|distance| f64::from(distance <= 4.0))));
        let farthest =
            reached.iter().filter(|(_, weight)| *weight > 0.0).map(|&(distance, _)| distance).max();
        assert_eq!(found.eccentricity[at], farthest.unwrap_or(Cost::ZERO));

        let own = search.stats_from(start).unwrap();
        let mut distances = Vec::from_iter(reached.iter().map(|&(distance, _)| distance));
        distances.sort_unstable();
        assert_eq!(
            own.histogram,
            Vec::from_iter(distances.chunk_by(Cost::eq).map(|same| (same[0], same.len() as u64)))
        );
        assert_eq!(
            own.farthest_numbers.and_then(|(from, to)| table.distance(from, to).unwrap()),
            distances.pop()
        );
    }
}

fn any_rules() -> impl Strategy<Value = AnyRules> {
    let boards = prop_oneof![
        cases::rich_rules(7, &POSITIVE[..4]),
        cases::rich_rules(7, &[UNIT]),
        cases::rich_rules(6, NOT_POSITIVE)
    ];
    let graphs = prop_oneof![cases::graphs(50, &POSITIVE[..4]), cases::graphs(25, NOT_POSITIVE)];
    prop_oneof![
        boards.prop_map(|(rules, _)| rules.into()),
        graphs.prop_map(|(nodes, edges)| EdgeList::new(nodes, edges).unwrap().into())
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn betweenness_is_each_pairs_share_of_paths(rules in any_rules(), seed: Option<u64>) {
        assert_betweenness_is_a_plain_sum(&rules, seed.map(|seed| some_weights(&rules, seed)).as_deref());
    }

    #[test]
    fn others_count_by_their_weights(rules in any_rules(), seed: u64) {
        assert_weighted_measures_are_plain_sums(&rules, &some_weights(&rules, seed), 1);
    }
}

#[test]
fn tiles_with_no_weight_are_left_out() {
    let (rules, mut weights) = (open("knight", 70, 75).into(), vec![0.0; 70 * 75]);
    (weights[3], weights[4000]) = (2.0, 0.5);
    assert_weighted_measures_are_plain_sums(&rules, &weights, 97);
    weights[9] = -1.0;
    assert!(
        Builder::new().betweenness(&rules, Some(&weights), None).unwrap_err().to_string().contains("weight")
    );
    assert!(Builder::new().betweenness(&rules, Some(&[1.0]), None).unwrap_err().to_string().contains("5250"));
}

#[test]
fn counts_of_paths_may_pass_what_a_float_holds() {
    // A chain of 1,100 diamonds has 2^1100 paths.
    let diamond =
        |at: u32| [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(from, to)| (3 * at + from, 3 * at + to, Cost::ONE));
    let (chain, mut ends) =
        (EdgeList::new(3301, (0..1100).flat_map(diamond)).unwrap().into(), vec![0.0; 3301]);
    (ends[0], ends[3300]) = (1.0, 1.0);
    let found = Builder::new().betweenness(&chain, Some(&ends), None).unwrap();
    assert!((1..3300).all(|node| found[node] == if node % 3 == 0 { 1.0 } else { 0.5 }));
}

#[test]
fn a_sample_is_close_and_a_free_cycle_is_refused() {
    let rules = open("grid4", 30, 30).into();
    let [exact, sampled] =
        [None, Some(150)].map(|sample| Builder::new().betweenness(&rules, None, sample).unwrap());
    let error: f64 = exact.iter().zip(&sampled).map(|(exact, sampled)| (exact - sampled).abs()).sum();
    assert!((1e-4..0.1).contains(&(error / exact.iter().sum::<f64>())));
    let free = open("0,1@0 0,-1@0", 2, 2).into();
    assert!(Builder::new().betweenness(&free, None, None).unwrap_err().to_string().contains("zero cost"));
}

#[test]
fn a_means_formula_gives_its_limit() {
    let kings = Vec::from_iter((1..=12).map(|n| Builder::new().stats(&open("king", n, n)).unwrap()));
    let mean = Formula::fit(&Vec::from_iter(&kings), Metric::Mean).unwrap().unwrap();
    assert_eq!(mean.to_string(), "total / pairs, where\ntotal = (7n^5 - 5n^3 - 2n)/15\npairs = n^4 - n^2");
    assert_eq!(mean.limit().unwrap(), "7/15");
    assert!(Formula::fit(&[&kings[2], &kings[4]], Metric::Mean).is_err());
}
