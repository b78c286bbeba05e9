//! The block engine against the textbook searches, with blocks small enough for a small board to have many.

use proptest::prelude::*;

use crate::build::merge_with;
use crate::fill::tests::cases::{self, POSITIVE, UNIT, open, piece_from, seeded};
use crate::fill::tests::instruction_sets;
use crate::fill::{Algorithm, Engine, Filler, Prepared};
use crate::graph::{Level, UNREACHABLE, components};
use crate::rules::{AnyRules, Board, Cost, Rules, Wrap};
use crate::search::first_move;
use crate::tile::{
    BlockTile, Cut, Filled, Lane, Patterns, Signature, Sizes, Tiling, Wanted, by_position, with_lane,
};
use crate::tuning::Tuning;
use crate::{Builder, Shard, Table};

/// The offset of one place of a block, and its pattern's lane unless that is at its maximum.
fn cell(
    tile: BlockTile,
    signature: Signature,
    patterns: &Patterns,
    place: usize,
    lane: usize,
) -> (u32, Option<u64>) {
    let shape = tile.pools.shapes.get(signature.shape);
    let pattern = tile.pools.families[tile.family].list(&signature.list)[usize::from(shape.classes[place])];
    (
        shape.offsets(&mut [0; 256])[place],
        with_lane!(patterns.width(), L => patterns.row::<L>(pattern)[lane].finite()),
    )
}

/// Fills every tile of the largest component, and checks a few lanes of each. Returns how many went by blocks.
fn assert_matches_textbook(filler: &mut Filler, rules: &Rules, sizes: Sizes) -> usize {
    let whole = AnyRules::from(rules.clone()).graph().unwrap();
    let Some(largest) = components(&whole).into_iter().max_by_key(Vec::len) else { return 0 };
    let mut scratch = vec![0; whole.len()];
    let unordered = whole.subgraph(&largest, &mut scratch);
    let cut = Cut::new(&unordered, by_position(&unordered), sizes);
    let starts = cut.block_starts(whole.poses);
    let engine = if whole.hops.has_slides() { Engine::Rays } else { Engine::Blocks };
    let prepared = Prepared::new(unordered.subgraph(&cut.order, &mut scratch), engine, starts.clone());
    let graph = prepared.graph();
    let mut tiling = Tiling::new();
    tiling.push(&graph.labels, &cut);
    let mut by_blocks = 0;
    for span in &tiling.tiles {
        let Filled::Blocks(tile) = filler.fill(&prepared, span.targets.clone(), Wanted::LevelsAndParents)
        else {
            continue;
        };
        by_blocks += 1;
        let family = &tile.pools.families[tile.family];
        for (lane, target) in span.targets.clone().enumerate().step_by(span.targets.len().div_ceil(3)) {
            let levels = prepared.levels_to(target, Algorithm::Auto);
            for (block, &[start, end]) in starts.array_windows().enumerate() {
                for (place, node) in (start..end).enumerate() {
                    let (offset, delta) =
                        cell(tile, tile.levels[block].signature, family.levels(), place, lane);
                    let base = Level::from(tile.levels[block].base + offset);
                    let parent = cell(tile, tile.parents[block], family.parents.patterns(), place, lane).1;
                    assert_eq!(
                        (delta.map_or(UNREACHABLE, |delta| base + delta as Level), parent),
                        (
                            levels[node as usize],
                            Some(first_move(graph, &levels, node).map_or(0, |edge| edge.kind as u64))
                        ),
                        "from node {node} to {target}"
                    );
                }
            }
        }
    }
    by_blocks
}

fn sized(lanes: usize, block: usize) -> Sizes {
    Sizes { lanes, block }
}

fn sizes() -> impl Strategy<Value = Sizes> {
    (0..5u32, 0..3u32).prop_map(|(block, more)| sized(1 << (block + more), 1 << block))
}

fn filler() -> Filler {
    Filler::new(Tuning::SMALL)
}

proptest! {
    #![proptest_config(seeded(100))]

    /// The second board finds the memo full of the first's.
    #[test]
    fn unit_costs(boards in [cases::rules(24, UNIT, false), cases::rules(24, UNIT, false)], sizes in sizes()) {
        let mut filler = filler();
        boards.iter().for_each(|rules| _ = assert_matches_textbook(&mut filler, rules, sizes));
    }

    #[test]
    fn positive_costs(rules in prop::sample::select(&POSITIVE[..4]).prop_flat_map(|costs| cases::rules(20, costs, false)), sizes in sizes()) {
        assert_matches_textbook(&mut filler(), &rules, sizes);
    }

    #[test]
    fn headings_weights_and_links((rules, _) in cases::rich_rules(14, &POSITIVE[..4]), sizes in sizes()) {
        assert_matches_textbook(&mut filler(), &rules, sizes);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn bytes_and_statistics_are_the_textbooks((rules, _) in cases::rich_rules(28, &POSITIVE[..4])) {
        let (engine, textbook) = (Builder::small().threads(2), Builder::small().algorithm(Algorithm::Dijkstra));
        let bytes = engine.to_bytes(&rules).unwrap();
        prop_assert!(bytes == textbook.to_bytes(&rules).unwrap());
        prop_assert_eq!(engine.stats(&rules).unwrap(), Table::from_bytes(bytes).unwrap().stats().unwrap());
    }
}

#[test]
fn one_memo_serves_a_range_of_boards_and_then_other_pieces() {
    for simd in instruction_sets() {
        let mut filler = Filler::with_simd(Tuning::SMALL, simd);
        for piece in ["knight", "red-knight", "robot", "octile", "0,1 1,0", "0,1 1,0 -1,-1"] {
            for (side, wrap) in [(24, Wrap::None), (27, Wrap::None), (24, Wrap::Both)] {
                let rules = open(piece, side, side).with_wrap(wrap);
                assert!(assert_matches_textbook(&mut filler, &rules, sized(16, 8)) >= 8, "{piece}");
            }
        }
    }
}

#[test]
fn lanes_that_overflow_are_widened_with_or_without_parents() {
    // Each tile is guessed to be at most 17 across, and is one long corridor.
    for rules in [open("grid4", 1, 1500), open("R:0,1", 1, 1500), open("R:0,1 back:0,-1499", 1, 1500)] {
        assert_eq!(assert_matches_textbook(&mut filler(), &rules, sized(512, 64)), 3);
        assert_eq!(
            Builder::small().stats(&rules).unwrap(),
            Builder::small().algorithm(Algorithm::Bfs).stats(&rules).unwrap()
        );
    }
}

#[test]
fn bases_past_31_bits_go_to_the_node_engine() {
    let costs = |col| Cost::from(if col == 0 { 1 } else { 4_000_000 });
    let rules = Rules::new(Board::from_fn(1, 700, |at| Some(costs(at.col))).unwrap(), piece_from("grid4"));
    assert_eq!(assert_matches_textbook(&mut filler(), &rules, sized(16, 8)), 0);
    Builder::small().to_table(&rules).unwrap().verify_deep(None).unwrap();
}

/// Small budgets make dictionaries fill and memos forget many times over.
#[test]
fn bytes_do_not_depend_on_threads_shards_or_the_boards_before() {
    let folder = tempfile::tempdir().unwrap();
    let tables = [44, 45, 64]
        .map(|side| (open("knight", side, side).into(), folder.path().join(format!("{side}.twk"))));
    for index in 1..=2 {
        Builder::small().threads(4).shard(Shard::new(index, 2).unwrap()).to_any_files(&tables).unwrap();
    }
    merge_with(folder.path(), Tuning::SMALL).unwrap();
    let (last, path) = &tables[2];
    let merged = std::fs::read(path).unwrap();
    assert!(merged == Builder::small().threads(5).to_any_table(last).unwrap().as_bytes());
    assert!(
        merged
            == Builder::small().threads(1).algorithm(Algorithm::Bfs).to_any_table(last).unwrap().as_bytes()
    );
    Builder::small().threads(1).force(true).to_any_files(&tables).unwrap();
    assert!(merged == std::fs::read(path).unwrap());
}

/// Planning goes to several threads only past some tens of thousands of sites.
#[test]
fn a_board_that_is_planned_on_all_threads_matches_the_textbook() {
    let is_open = |row: u32, col: u32| col != 200 && !(row * 7 + col * 13).is_multiple_of(61);
    let board = Board::from_fn(370, 370, |at| is_open(at.row, at.col).then_some(Cost::ONE)).unwrap();
    let table = Builder::new().threads(3).to_table(&Rules::new(board, piece_from("grid4"))).unwrap();
    assert_eq!((table.info().components, table.verify_deep(Some(4)).unwrap()), (2, 4));
}
