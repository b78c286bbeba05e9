//! A compact table gives every answer that a full one does.

use proptest::prelude::*;
use tablewalk::export::{Export, Options, What};
use tablewalk::{
    Algorithm, AnyRules, AnyTable, Board, Builder, Changes, Cost, EdgeList, Error, Hex, Layout, Rules, Shard,
    Wrap, merge,
};

use crate::cases::{self, NOT_POSITIVE, POSITIVE, UNIT, open, piece_from, seeded};

fn compact() -> Builder<'static> {
    Builder::new().layout(Layout::Compact)
}

fn exported(table: &AnyTable, what: What, goals: &[u32], sources: &[u32]) -> Option<Vec<u8>> {
    let (mut options, mut bytes) = (Options::default(), Vec::new());
    (options.what, options.goals, options.sources) = (what, goals.into(), sources.into());
    Export::new(table, &options).ok()?.write(&mut bytes, |_, _| {}).unwrap();
    Some(bytes)
}

fn assert_layouts_agree(rules: impl Into<AnyRules>) {
    let rules = rules.into();
    let (full, small) =
        match (Builder::new().layout(Layout::Full).to_any_table(&rules), compact().to_any_table(&rules)) {
            (Ok(full), Ok(small)) => (full, small),
            (Err(Error::NegativeCycle { .. } | Error::CostOverflow), Err(_)) => return,
            (_, Err(error)) => {
                let slides = rules
                    .as_board()
                    .is_some_and(|rules| rules.piece().moves().iter().any(|each| each.slides()));
                return assert!(slides && error.to_string().contains("slide"), "{error}");
            }
            (Err(error), _) => panic!("{error}"),
        };
    assert_eq!(
        (small.info().layout, small.info().stored_pairs),
        (Some(Layout::Compact), full.info().stored_pairs)
    );
    assert_eq!(*small.rules().unwrap(), rules);
    small.verify_deep(Some(6)).unwrap();
    let (all, numbering) = (full.open_goals().unwrap(), full.numbering());
    if all.is_empty() {
        return;
    }
    let mut random = fastrand::Rng::with_seed(all.len() as u64);
    let goals = Vec::from_iter((0..40).map(|_| all[random.usize(..all.len())]));
    let start = |label: u32| match random.bool() {
        true => numbering.any_heading(label),
        false => label * numbering.headings() + random.u32(..numbering.headings()),
    };
    let starts = Vec::from_iter(goals.iter().rev().copied().map(start));
    let everywhere = Vec::from_iter(all.iter().map(|&label| numbering.any_heading(label)));
    let ask = |table: &AnyTable| {
        let route = |of: &tablewalk::Questions, (&from, &to)| {
            of.route(from, to).unwrap().map(|route| (route.distance, route.steps))
        };
        let by_moves = |(&from, &to)| {
            Vec::from_iter(table.walk(from, to).unwrap().into_iter().flatten().map(Result::unwrap))
        };
        let field = |goals: &[u32]| {
            let field = table.field(goals).unwrap();
            Vec::from_iter((0..numbering.states()).map(|state| field.distance(state)))
        };
        let today = table.changed(Changes::new().close(goals[39])).unwrap();
        let paths = (
            Vec::from_iter(starts.iter().zip(&goals).map(|pair| route(table, pair))),
            Vec::from_iter(starts.iter().zip(&goals).take(5).map(by_moves)),
            Vec::from_iter(starts.iter().zip(&goals).take(5).map(|pair| route(&today, pair))),
        );
        let maps = (
            [
                field(&goals[..1]),
                field(&goals[..5]),
                table.distances_to(goals[1]).unwrap(),
                table.distances_from(starts[1]).unwrap(),
            ],
            [0.0, 3.5, 12.0].map(|limit| table.within(starts[2], limit).unwrap()),
            [(&starts[..], &goals[..]), (&starts[..2], &all[..]), (&everywhere[..], &goals[..2])]
                .map(|(starts, goals)| table.matrix::<f64>(starts, goals).unwrap()),
        );
        let exports = [What::Distance, What::NextMove]
            .map(|what| [exported(table, what, &goals[..2], &[]), exported(table, what, &[], &goals[..2])]);
        (paths, maps, exports)
    };
    let (found, expected) = (ask(&small), ask(&full));
    assert_eq!(found.0, expected.0);
    assert_eq!(found.1, expected.1);
    assert!(found.2 == expected.2, "the exports differ");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn unit_costs(rules in cases::rules(44, UNIT, false)) {
        assert_layouts_agree(rules);
    }

    #[test]
    fn any_costs(rules in prop::sample::select([POSITIVE, NOT_POSITIVE].concat()).prop_flat_map(|costs| cases::rules(30, costs, false))) {
        assert_layouts_agree(rules);
    }

    #[test]
    fn headings_weights_and_links((rules, _) in prop_oneof![cases::rich_rules(20, POSITIVE), cases::rich_rules(16, NOT_POSITIVE)]) {
        assert_layouts_agree(rules);
    }

    #[test]
    fn graphs((nodes, edges) in prop_oneof![cases::graphs(300, POSITIVE), cases::graphs(120, NOT_POSITIVE)]) {
        assert_layouts_agree(EdgeList::new(nodes, edges).unwrap());
    }
}

fn among_walls(side: u32, piece: &str) -> Rules {
    let mut random = fastrand::Rng::with_seed(3);
    Rules::new(
        Board::from_fn(side, side, |_| (random.u32(..12) > 0).then_some(Cost::ONE)).unwrap(),
        piece_from(piece),
    )
}

#[test]
fn ties_slopes_free_cycles_hexagons_and_floors() {
    for piece in [
        "king",
        "octile",
        "robot",
        "U:-1,0@3 R:0,1 D:1,0@-2 L:0,-1",
        "U:-1,0@2 R:0,1 D:1,0@-2 L:0,-1",
        "0,1@0 0,-1@0 1,0 -1,0@2",
    ] {
        assert_layouts_agree(open(piece, 45, 50));
        assert_layouts_agree(among_walls(40, piece));
    }
    assert_layouts_agree(open("R:0,1@1 L:0,-1@20000000000001 D:1,0", 3, 90));
    assert_layouts_agree(open("knight", 40, 36).with_wrap(Wrap::Both));
    for toml in [format!("size = 30\nhex = '{}'", Hex::OddQ), "size = '9x10x11'\npiece = 'grid26'".into()] {
        assert_layouts_agree(
            tablewalk::Description::from_toml(&toml).unwrap().rules(|_| {}).unwrap().remove(0),
        );
    }
}

#[test]
fn statistics_come_from_the_rules() {
    let rules = among_walls(24, "octile");
    assert_eq!(compact().to_table(&rules).unwrap().stats().unwrap(), Builder::new().stats(&rules).unwrap());
}

#[test]
fn bytes_do_not_depend_on_threads_algorithms_or_shards() {
    for piece in ["octile", "robot", "U:-1,0@2 R:0,1 D:1,0@-2 L:0,-1", "0,1 1,0"] {
        let (rules, folder) = (among_walls(48, piece), tempfile::tempdir().unwrap());
        let plain = compact().threads(1).to_bytes(&rules).unwrap();
        assert!(plain == compact().threads(5).to_bytes(&rules).unwrap(), "{piece}");
        let path = folder.path().join("t.twk");
        for index in 1..=3 {
            compact().shard(Shard::new(index, 3).unwrap()).to_file(&rules, &path).unwrap();
        }
        merge(folder.path()).unwrap();
        assert!(plain == std::fs::read(path).unwrap(), "{piece}");
        let small = among_walls(18, piece);
        assert!(
            compact().to_bytes(&small).unwrap()
                == compact().algorithm(Algorithm::BellmanFord).to_bytes(&small).unwrap(),
            "{piece}"
        );
    }
}

#[test]
fn a_table_is_kept_unless_the_other_layout_is_named() {
    let (rules, folder) = (among_walls(20, "grid4"), tempfile::tempdir().unwrap());
    let build = |layout| {
        let built = Builder::new().layout(layout).to_file(&rules, folder.path().join("t.twk")).unwrap();
        (built.kept, built.layout)
    };
    let found = [Layout::Auto, Layout::Compact, Layout::Auto, Layout::Compact, Layout::Full].map(build);
    let [full, small] = [Layout::Full, Layout::Compact];
    assert_eq!(found, [(false, full), (false, small), (true, small), (true, small), (false, full)]);
}

#[test]
fn large_terrain_is_compact_by_default_and_its_size_is_foretold() {
    let board = Board::from_fn(200, 200, |at| {
        Some(i64::from(1 + (at.row / 7 * 5 + at.col / 9 * at.row / 11) % 4).into())
    })
    .unwrap();
    let rules = [Rules::new(board, piece_from("octile")), open("knight", 400, 400)];
    let estimates = [&rules[..1], &rules[1..]].map(|rules| Builder::new().estimate(rules).unwrap());
    assert_eq!(estimates.map(|estimate| estimate.compact_tables), [1, 0]);
    let info = Builder::new().to_table(&rules[0]).unwrap().info();
    assert_eq!(info.layout, Some(Layout::Compact));
    assert!(
        (info.bytes / 2..2 * info.bytes).contains(&estimates[0].bytes),
        "{} for {}",
        estimates[0].bytes,
        info.bytes
    );
}

#[test]
fn slides_and_graphs_with_no_small_cuts_are_refused() {
    let mut random = fastrand::Rng::with_seed(8);
    let edges = (0..120_000).map(|_| (random.u32(..20_000), random.u32(..20_000), Cost::ONE));
    for (rules, why) in [
        (open("queen", 8, 8).into(), "slide"),
        (EdgeList::new(20_000, edges).unwrap().into(), "no small cuts"),
    ] {
        let error = compact().to_any_table(&rules).map(drop).unwrap_err();
        assert!(matches!(error, Error::Invalid { .. }) && error.to_string().contains(why), "{error}");
    }
}

#[test]
fn progress_reaches_its_total_and_can_cancel() {
    let (rules, mut reports) = (among_walls(120, "grid4"), Vec::new());
    Builder::new().layout(Layout::Compact).on_progress(|now| reports.push(now)).to_bytes(&rules).unwrap();
    let last = reports[reports.len() - 1];
    assert!(
        last.pairs_done == last.pairs_total
            && reports.iter().any(|now| (1..last.pairs_total).contains(&now.pairs_done))
    );
    let stop = |now: tablewalk::Progress| {
        if now.pairs_done > 0 {
            std::ops::ControlFlow::Break(())
        } else {
            std::ops::ControlFlow::Continue(())
        }
    };
    assert!(matches!(compact().on_progress_or_cancel(stop).to_bytes(&rules), Err(Error::Cancelled)));
}
