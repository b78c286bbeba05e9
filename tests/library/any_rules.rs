//! Headings, weights, links and graphs: every way of asking, against the oracle.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use tablewalk::export::{Export, Float, Format, Options, What};
use tablewalk::{Algorithm, AnyRules, AnySearch, AnyTable, Builder, Cost, EdgeList, Error};

use crate::cases::{self, Costs, NOT_POSITIVE, POSITIVE, UNIT, seeded};
use crate::oracle::{Oracle, Played, scaled};

/// A distance and a path, by `[node][goal]` as the oracle counts them.
type Answers = Vec<Vec<Option<(i128, Vec<Played>)>>>;

struct Case<'a> {
    oracle: &'a Oracle,
    answers: Answers,
    table: AnyTable,
    search: AnySearch,
    goals: Vec<u32>,
    states: Vec<u32>,
}

/// Returns the least distance, if there is no negative cycle.
fn check(rules: &AnyRules, oracle: &Oracle) -> Option<i128> {
    let built = Builder::new().to_any_table(rules);
    let Some(best) = oracle.cheapest() else {
        assert!(matches!(built, Err(Error::NegativeCycle { .. })), "a negative cycle was missed");
        return None;
    };
    let table = built.unwrap();
    for algorithm in [Algorithm::Bfs, Algorithm::Dijkstra, Algorithm::BellmanFord, Algorithm::FloydWarshall] {
        match Builder::new().algorithm(algorithm).to_any_table(rules) {
            Err(Error::Unsupported { .. }) => {
                assert!(matches!(algorithm, Algorithm::Bfs | Algorithm::Dijkstra))
            }
            textbook => {
                assert!(textbook.unwrap().as_bytes() == table.as_bytes(), "{algorithm:?} wrote other bytes")
            }
        }
    }
    assert_eq!(&*table.rules().unwrap(), rules);
    table.verify_deep(None).unwrap();
    let goals = table.open_goals().unwrap();
    let poses = oracle.poses as u32;
    let states: Vec<u32> = goals.iter().flat_map(|goal| goal * poses..(goal + 1) * poses).collect();
    let answers =
        (0..states.len()).map(|node| (0..goals.len()).map(|goal| oracle.answer(&best, node, goal)).collect());
    let case = Case {
        oracle,
        answers: answers.collect(),
        table,
        search: AnySearch::new(rules.clone()).unwrap(),
        goals,
        states,
    };
    case.check_single_questions();
    case.check_batches();
    case.check_stats(rules);
    case.check_exports();
    Some(case.answers.iter().flatten().flatten().map(|answer| answer.0).min().unwrap_or(0))
}

impl Case<'_> {
    fn distance(&self, node: usize, goal: usize) -> Option<i128> {
        self.answers[node][goal].as_ref().map(|answer| answer.0)
    }

    /// The node that a start in any heading takes: the first of N, E, S, W that is nearest.
    fn best_node(&self, square: usize, goal: usize) -> usize {
        let nodes = [3, 0, 1, 2].map(|pose| square * self.oracle.poses + pose % self.oracle.poses);
        nodes.into_iter().min_by_key(|&node| self.distance(node, goal).unwrap_or(i128::MAX)).unwrap()
    }

    fn check_single_questions(&self) {
        for (node, &state) in self.states.iter().enumerate() {
            let legal: Vec<_> = self.oracle.edges[node].iter().filter(|edge| edge.1 != node).collect();
            let moves = self.table.moves_from(state).unwrap();
            let found =
                moves.iter().map(|&(step, cost)| ((step.index as usize, step.hops), step.to, scaled(cost)));
            // A slide that comes full circle is a move to nowhere, which may be listed or not.
            assert!(found.filter(|found| found.1 != state).eq(legal.iter().map(|edge| (
                edge.0,
                self.states[edge.1],
                edge.2
            ))));
            for (goal, &to) in self.goals.iter().enumerate() {
                let route = self.table.route(state, to).unwrap();
                let found = route.as_ref().map(|route| {
                    (
                        scaled(route.distance),
                        route.steps.iter().map(|step| (step.index as usize, step.hops)).collect(),
                    )
                });
                assert_eq!(found, self.answers[node][goal], "from {state} to {to}");
                if (node + goal) % 5 > 0 {
                    continue;
                }
                assert_eq!(route, self.search.route(state, to).unwrap());
                let walked = self
                    .table
                    .walk(state, to)
                    .unwrap()
                    .map(|walk| walk.collect::<Result<Vec<_>, _>>().unwrap());
                assert_eq!(walked, route.map(|route| route.steps));
                let has_move = self.answers[node][goal].as_ref().is_some_and(|answer| !answer.1.is_empty());
                let best = legal.iter().filter(|edge| {
                    has_move
                        && self.distance(edge.1, goal).map(|rest| rest + edge.2) == self.distance(node, goal)
                });
                let found =
                    self.table.best_moves(state, to).unwrap().into_iter().filter(|step| step.to != state);
                assert!(found.map(|step| (step.index as usize, step.hops)).eq(best.map(|edge| edge.0)));

                let any = self.table.numbering().any_heading(state / self.oracle.poses as u32);
                let route = self.table.route(any, to).unwrap();
                assert_eq!(
                    route,
                    self.table
                        .route(self.states[self.best_node(node / self.oracle.poses, goal)], to)
                        .unwrap()
                );
                assert_eq!(route, self.search.route(any, to).unwrap());
            }
        }
    }

    fn check_batches(&self) {
        let table = &self.table;
        let numbering = self.table.numbering();
        let starts: Vec<u32> = self
            .states
            .iter()
            .copied()
            .chain(self.goals.iter().map(|&goal| numbering.any_heading(goal)))
            .collect();
        let single =
            |start: u32, goal: u32| table.distance(start, goal).unwrap().map_or(f64::INFINITY, Cost::to_f64);
        let (from, to): (Vec<u32>, Vec<u32>) =
            starts.iter().flat_map(|&start| self.goals.iter().map(move |&goal| (start, goal))).unzip();
        let expected: Vec<f64> = from.iter().zip(&to).map(|(&start, &goal)| single(start, goal)).collect();
        assert_eq!(table.matrix::<f64>(&starts, &self.goals).unwrap(), expected);
        let mut out = vec![0.0; from.len()];
        table.pairs_into(&from, &to, &mut out).unwrap();
        assert_eq!(out, expected);
        for &goal in &self.goals {
            let mut map = vec![0.0; numbering.states() as usize];
            table.distances_to_into(goal, &mut map).unwrap();
            assert!(
                self.states.iter().all(|&state| std::mem::replace(&mut map[state as usize], f64::INFINITY)
                    == single(state, goal))
            );
            assert!(map.iter().all(|wall| wall.is_infinite()));
            assert_eq!(table.distances_to(goal).unwrap(), self.search.distances_to(goal).unwrap());
            let mut nearest: Vec<_> = (0..starts.len())
                .filter_map(|index| Some((index, table.distance(starts[index], goal).unwrap()?)))
                .collect();
            nearest.sort_by_key(|&(_, distance)| distance);
            assert_eq!(table.nearest_starts(&starts, goal, 3).unwrap(), nearest[..nearest.len().min(3)]);
        }
        for &start in starts.iter().step_by(3) {
            let mut map = vec![0.0; numbering.goals() as usize];
            table.distances_from_into(start, &mut map).unwrap();
            assert!(self.goals.iter().all(|&goal| map[goal as usize] == single(start, goal)));
            assert_eq!(table.distances_from(start).unwrap(), self.search.distances_from(start).unwrap());
        }
    }

    fn check_stats(&self, rules: &AnyRules) {
        let stats = self.table.stats().unwrap();
        assert_eq!(stats, Builder::new().any_stats(rules).unwrap());
        assert_eq!(stats.eccentricities, Builder::new().eccentricities_of(&self.table).unwrap());
        let mut histogram = BTreeMap::new();
        let mut pairs = Vec::new();
        let mut by_node = Vec::new();
        for (node, &state) in self.states.iter().enumerate() {
            let others = (0..self.goals.len()).filter(|&goal| goal != node / self.oracle.poses);
            let reached: Vec<_> = others
                .filter_map(|goal| Some((Reverse(self.distance(node, goal)?), state, self.goals[goal])))
                .collect();
            reached.iter().for_each(|pair| *histogram.entry(pair.0.0).or_insert(0u64) += 1);
            by_node.push(reached.iter().min().map(|farthest| (Reverse(reached.len()), farthest.0.0, state)));
            pairs.extend(reached);
        }
        assert!(stats.histogram.iter().map(|&(distance, count)| (scaled(distance), count)).eq(histogram));
        assert_eq!(
            stats.unreachable_pairs as usize + pairs.len(),
            self.states.len() * self.goals.len().saturating_sub(1)
        );
        assert_eq!(stats.farthest_numbers, pairs.iter().min().map(|pair| (pair.1, pair.2)));
        assert_eq!(stats.centre_number, by_node.iter().flatten().min().map(|centre| centre.2));
        for (&goal, poses) in self.goals.iter().zip(by_node.chunks(self.oracle.poses)) {
            assert_eq!(
                stats.eccentricities[goal as usize].map(scaled),
                poses.iter().flatten().min().map(|best| best.1)
            );
        }
    }

    /// A table and searches give the same, and every shape agrees with the whole matrix.
    fn check_exports(&self) {
        let (Some(&last), poses) = (self.goals.last(), self.oracle.poses) else { return };
        for what in [What::Distance, What::NextMove, What::Parent] {
            let cells = |sources: &[u32], goals: &[u32]| -> Vec<String> {
                let mut options = Options::default();
                (options.what, options.format) = (what, Format::Csv);
                (options.sources, options.goals) = (sources.into(), goals.into());
                options.float = (last % 2 == 0).then_some(Float::F64);
                let [stored, searched] =
                    [Export::new(&self.table, &options), Export::new(&self.search, &options)].map(|export| {
                        let mut csv = Vec::new();
                        export.unwrap().write(&mut csv, |_, _| {}).unwrap();
                        String::from_utf8(csv).unwrap().replace('"', "")
                    });
                assert_eq!(stored, searched);
                stored.lines().flat_map(|line| line.split(',')).map(String::from).collect()
            };
            let matrix = cells(&[], &[]);
            let towards = cells(&[], &[last]);
            let from = cells(&[last], &[]);
            let cell =
                |from: usize, to: usize, pose: usize| &matrix[(from * self.goals.len() + to) * poses + pose];
            let end = self.goals.len() - 1;
            for (node, &state) in self.states.iter().enumerate() {
                let square = node / poses;
                let pose = node % poses;
                assert_eq!(
                    (&towards[state as usize], &from[state as usize]),
                    (cell(square, end, pose), cell(end, square, pose))
                );
                let has_value = self.answers[node][end]
                    .as_ref()
                    .is_some_and(|answer| what == What::Distance || !answer.1.is_empty());
                assert_eq!(cell(square, end, pose).is_empty(), !has_value);
            }
            assert_eq!(
                cells(&[self.goals[0]], &[last]),
                Vec::from_iter((0..poses).map(|pose| cell(0, end, pose).clone()))
            );
        }
    }
}

/// The least distance of each of `count` cases that has no negative cycle.
fn least_distances<S: Strategy>(count: u32, cases: S, check: impl Fn(S::Value) -> Option<i128>) -> Vec<i128> {
    let mut runner = TestRunner::new(seeded(count));
    (0..count).filter_map(|_| check(cases.new_tree(&mut runner).unwrap().current())).collect()
}

fn of_boards(count: u32, costs: &'static [Costs]) -> Vec<i128> {
    least_distances(count, cases::rich_rules(7, costs), |(rules, extras)| {
        check(&rules.clone().into(), &Oracle::with_extras(&rules, &extras))
    })
}

fn of_graphs(count: u32, costs: &'static [Costs]) -> Vec<i128> {
    least_distances(count, cases::graphs(90, costs), |(nodes, edges)| {
        check(&EdgeList::new(nodes, edges.clone()).unwrap().into(), &Oracle::of_graph(nodes, &edges))
    })
}

#[test]
fn boards_with_positive_costs() {
    assert_eq!(of_boards(40, &[UNIT]).len() + of_boards(120, POSITIVE).len(), 160);
}

#[test]
fn boards_with_zero_and_negative_costs() {
    let least = of_boards(400, NOT_POSITIVE);
    assert!(least.len() < 390 && least.iter().filter(|&&least| least < 0).count() > 20, "{least:?}");
}

#[test]
fn graphs_with_positive_costs() {
    assert_eq!(of_graphs(30, &[UNIT]).len() + of_graphs(70, POSITIVE).len(), 100);
}

#[test]
fn graphs_with_zero_and_negative_costs() {
    let least = of_graphs(150, NOT_POSITIVE);
    assert!(least.len() < 148 && least.iter().filter(|&&least| least < 0).count() > 20, "{least:?}");
}
