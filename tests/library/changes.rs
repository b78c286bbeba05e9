//! A changed table against a table built for the changed rules.

use std::sync::Arc;

use proptest::prelude::*;
use tablewalk::{
    Answerer, AnyRules, AnySearch, Board, Builder, Changed, Changes, Cost, EdgeList, Error, Rules,
};

use crate::cases::{self, Costs, NOT_POSITIVE, POSITIVE, UNIT, open, seeded};

/// Some random changes, and the rules that they should make, which are put together here in another way.
fn changed(rules: &AnyRules, costs: Costs, seed: u64) -> (Changes, AnyRules, Vec<u32>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let texts = [costs.entries, costs.moves, &["0.5"]].concat();
    let cost = |random: &mut fastrand::Rng| random.choice(&texts).unwrap().parse::<Cost>().unwrap();
    let square = |label: u32| {
        rules.as_board().map_or((0, 0), |rules| (label / rules.board().cols(), label % rules.board().cols()))
    };
    let (mut entries, mut edges): (Vec<Option<Cost>>, Vec<_>) = match rules {
        AnyRules::Board(rules) => {
            let (board, cols) = (rules.board(), rules.board().cols());
            let edges = rules
                .edges()
                .map(|(from, to, cost)| (from.row * cols + from.col, to.row * cols + to.col, cost));
            ((0..board.rows() * cols).map(|label| board.entry_cost(square(label))).collect(), edges.collect())
        }
        _ => {
            let graph = rules.as_graph().unwrap();
            (
                vec![Some(Cost::ONE); graph.nodes() as usize],
                graph.edges().map(|(from, to, cost)| (from, to, Some(cost))).collect(),
            )
        }
    };
    let has_entries = rules.as_board().is_some_and(|rules| rules.weights().is_none());
    let mut labels = Vec::from_iter(0..entries.len() as u32);
    random.shuffle(&mut labels);
    let (mut changes, mut closed) = (Changes::new(), Vec::new());
    // Only closing, only opening, or anything.
    let ways = random.choice([0..1, 1..2, 0..3]).unwrap();
    for &label in labels.iter().take(random.choice([1, 3, 12, 200]).unwrap()) {
        let entry = &mut entries[label as usize];
        match random.u8(ways.clone()) {
            0 => _ = (changes.close(label), closed.push(label), entry.take()),
            2 if has_entries => _ = changes.cost(label, *entry.insert(cost(&mut random))),
            _ => _ = (changes.open(label), entry.get_or_insert(Cost::ONE)),
        }
    }
    labels.retain(|&label| entries[label as usize].is_some());
    for &from in labels.iter().take(random.choice([0, 0, 1, 5]).unwrap()) {
        let known = edges.iter().filter(|edge| edge.0 == from).map(|edge| edge.1);
        let ends = known.chain([from + 1, labels[labels.len() / 2]]).filter(|to| labels.contains(to));
        let to = random.choice(Vec::from_iter(ends)).unwrap();
        let cost = random.bool().then(|| cost(&mut random));
        changes.edge(from, to, cost);
        match edges.iter_mut().find(|edge| (edge.0, edge.1) == (from, to)) {
            Some(edge) => edge.2 = cost,
            None => edges.push((from, to, cost)),
        }
    }
    edges.retain(|edge| !closed.contains(&edge.0) && !closed.contains(&edge.1));
    let after = match rules {
        AnyRules::Board(rules) => {
            let (rows, cols) = (rules.board().rows(), rules.board().cols());
            let board = Board::from_fn(rows, cols, |at| entries[(at.row * cols + at.col) as usize]).unwrap();
            let after = Rules::new(board, rules.piece().clone()).with_wrap(rules.wrap());
            let after = rules.weights().cloned().into_iter().try_fold(after, Rules::with_weights).unwrap();
            after
                .with_edges(edges.iter().map(|&(from, to, cost)| (square(from), square(to), cost)))
                .unwrap()
                .into()
        }
        _ => EdgeList::new(
            entries.len() as u32,
            edges.iter().filter_map(|&(from, to, cost)| Some((from, to, cost?))),
        )
        .unwrap()
        .into(),
    };
    (changes, after, closed)
}

fn assert_like_a_rebuild(rules: AnyRules, costs: Costs, seed: u64) {
    let table = match Builder::new().threads(1).to_any_table(&rules) {
        Err(Error::NegativeCycle { .. }) => return,
        table => Arc::new(table.unwrap()),
    };
    let (changes, after, closed) = changed(&rules, costs, seed);
    let (today, rebuilt) =
        match (Changed::new(table, &changes), Builder::new().threads(1).to_any_table(&after)) {
            (Err(ours), Err(theirs)) => return assert_eq!(ours.to_string(), theirs.to_string()),
            (today, rebuilt) => (today.unwrap(), rebuilt.unwrap()),
        };
    let numbering = rebuilt.numbering();
    let mut open = rebuilt.open_goals().unwrap();
    open.retain(|label| !closed.contains(label));
    let mut random = fastrand::Rng::with_seed(seed);
    random.shuffle(&mut open);
    if !open.is_empty() {
        assert_eq!(*today.rules().unwrap(), after);
    }
    for goals in open.chunks(2).take(4) {
        let start = |&label: &u32| match random.u32(..=numbering.headings()) {
            0 => numbering.any_heading(label),
            pose => label * numbering.headings() + pose - 1,
        };
        let starts = Vec::from_iter(open.iter().rev().take(24).map(start));
        for &start in &starts {
            assert_eq!(today.route(start, goals[0]).unwrap(), rebuilt.route(start, goals[0]).unwrap());
            assert_eq!(today.distance(start, goals[0]).unwrap(), rebuilt.distance(start, goals[0]).unwrap());
        }
        let fields = [today.field(goals).unwrap(), rebuilt.field(goals).unwrap()];
        assert!((0..numbering.states()).all(|state| fields[0].distance(state) == fields[1].distance(state)));
        let ends = vec![goals[0]; starts.len()];
        let ask = |answerer: &dyn Answerer| {
            let (mut next, mut matrix) = (vec![0; starts.len()], vec![0.0; starts.len() * goals.len()]);
            answerer.next_into(&starts, &ends, &mut next).unwrap();
            answerer.matrix_into(&starts, goals, &mut matrix).unwrap();
            (
                next,
                matrix,
                answerer.within(starts[0], 3.0).unwrap(),
                answerer.best_moves(starts[0], goals[0]).unwrap(),
            )
        };
        assert_eq!(ask(&today), ask(&rebuilt));
        for &label in closed.iter().take(2) {
            assert_eq!(today.route(numbering.any_heading(label), label).unwrap(), None);
            assert_eq!(today.distance(starts[0], label).unwrap(), None);
            assert_eq!(today.field(&[label]).unwrap().distance(starts[0]), None);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn unit_costs(rules in cases::rules(16, UNIT, false), seed: u64) {
        assert_like_a_rebuild(rules.into(), UNIT, seed);
    }

    #[test]
    fn costs_headings_weights_links_and_slides((rules, _) in cases::rich_rules(12, &POSITIVE[..4]), seed: u64) {
        assert_like_a_rebuild(rules.into(), POSITIVE[2], seed);
    }

    #[test]
    fn zero_and_negative_costs((rules, _) in cases::rich_rules(8, NOT_POSITIVE), costs in 0..4usize, seed: u64) {
        assert_like_a_rebuild(rules.into(), NOT_POSITIVE[costs], seed);
    }

    #[test]
    fn graphs((nodes, edges) in prop_oneof![cases::graphs(90, POSITIVE), cases::graphs(90, &NOT_POSITIVE[..2])], seed: u64) {
        assert_like_a_rebuild(EdgeList::new(nodes, edges).unwrap().into(), POSITIVE[2], seed);
    }
}

fn table_of(rules: Rules) -> Arc<dyn Answerer> {
    Arc::new(Builder::new().to_any_table(&rules.into()).unwrap())
}

#[test]
fn opening_a_square_again_brings_back_its_cost_and_its_links() {
    let board = Board::from_fn(1, 9, |at| Some(Cost::from(1 + 4 * i64::from(at.col == 1)))).unwrap();
    let rules = Rules::new(board, cases::piece_from("grid4"))
        .with_edges([((0, 1), (0, 8), Some(Cost::ONE))])
        .unwrap();
    let search = Arc::new(AnySearch::new(rules.clone().into()).unwrap());
    for base in [table_of(rules.clone()), search] {
        let shut = Arc::new(Changed::new(base, Changes::new().close("0,1")).unwrap());
        assert_eq!((shut.distance(0, 8).unwrap(), shut.is_open(1).unwrap()), (None, false));
        let again = Changed::new(shut, Changes::new().open((0, 1))).unwrap();
        assert_eq!(again.distance(0, 8).unwrap(), Some(6.into()));
        assert_eq!(*again.rules().unwrap(), rules.clone().into());
    }
}

#[test]
fn bad_changes_are_refused_by_name() {
    let walled = Rules::new(
        Board::from_fn(3, 3, |at| (at.col != 1).then_some(Cost::ONE)).unwrap(),
        cases::piece_from("grid4"),
    );
    let table = table_of(walled);
    let refusal = |changes: &Changes| Changed::new(table.clone(), changes).unwrap_err();
    assert!(matches!(refusal(Changes::new().close((3, 0))), Error::OffBoard { row: 3, .. }));
    assert!(matches!(refusal(Changes::new().cost((0, 0), (-2).into())), Error::NegativeCycle { .. }));
    assert!(refusal(Changes::new().edge((0, 0), (1, 1), None)).to_string().contains("wall"));
    let today = Changed::new(table.clone(), Changes::new().close(0)).unwrap();
    assert!(matches!(today.distance(1, 2), Err(Error::Wall { row: 0, col: 1, .. })));

    let graph = Builder::new().to_any_table(&EdgeList::new(2, [(0, 1, Cost::ONE)]).unwrap().into()).unwrap();
    assert!(
        Changed::new(Arc::new(graph), Changes::new().cost(1, 5.into()))
            .unwrap_err()
            .to_string()
            .contains("edges")
    );
}

#[test]
fn a_wall_across_a_large_board_is_gone_round_or_found_to_divide_it() {
    let table = table_of(open("grid4", 90, 90));
    let mut changes = Changes::new();
    (1..90).for_each(|row| _ = changes.close((row, 45)));
    let today = Changed::new(table, &changes).unwrap();
    assert_eq!(today.route(89 * 90, 89 * 90 + 89).unwrap().map(|route| route.steps.len()), Some(3 * 89));
    assert_eq!(today.changed(Changes::new().close((0, 45))).unwrap().distance(89 * 90, 89).unwrap(), None);
}

#[test]
fn a_link_goes_when_a_large_piece_loses_the_room_at_its_end() {
    let map = Board::from_fn(1, 6, |at| (at.col != 5).then_some(Cost::ONE)).unwrap();
    let rules =
        Rules::new(map.for_footprint(1, 2, tablewalk::Wrap::None).unwrap(), cases::piece_from("grid4"));
    let linked =
        table_of(rules).changed(Changes::new().open((0, 5)).edge((0, 3), (0, 4), Some(Cost::ONE))).unwrap();
    assert_eq!(linked.distance(3, 4).unwrap(), Some(Cost::ONE));
    let shut = linked.changed(Changes::new().close((0, 5))).unwrap();
    assert_eq!(shut.within(3, 1.0).unwrap(), [(3, Cost::ZERO), (2, Cost::ONE)]);
    let rebuilt = Builder::new().to_any_table(&shut.rules().unwrap()).unwrap();
    assert_eq!(rebuilt.distance(3, 0).unwrap(), Some(3.into()));
}
