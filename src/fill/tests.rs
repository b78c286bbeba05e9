//! The node engine against the textbook searches, tile by tile, on every instruction set.

#[path = "../../tests/common/cases.rs"]
pub(in crate::fill) mod cases;

use cases::{NOT_POSITIVE, POSITIVE, UNIT, open, piece_from, seeded};
use proptest::prelude::*;

use super::{Algorithm, Engine, Filler, Prepared};
use crate::error::Error;
use crate::graph::{Graph, Level, Node, UNREACHABLE};
use crate::rules::AnyRules;
use crate::rules::{Board, Cost, EdgeList, Rules};
use crate::search;
use crate::simd::InstructionSet;
use crate::tile::{Lane, Tile, Wanted, Width, with_lane};
use crate::tuning::Tuning;

/// What every processor of this kind has, and the best that this one has.
pub(super) fn instruction_sets() -> [InstructionSet; 2] {
    [InstructionSet::baseline(), InstructionSet::new()]
}

fn level_and_parent(tile: &Tile, node: Node, lane: usize) -> (Level, usize) {
    let levels = &tile.levels;
    let node = node as usize;
    let delta =
        with_lane!(levels.patterns.width(), L => levels.patterns.row::<L>(levels.ids[node])[lane].finite());
    let parents = &tile.parents.patterns;
    let id = tile.parents.ids[node];
    let parent: u64 = with_lane!(parents.width(), P => Into::<u64>::into(parents.row::<P>(id)[lane]));
    (delta.map_or(UNREACHABLE, |delta| levels.bases[node] + delta as Level), parent as usize)
}

/// Tiles are runs of row-major nodes here, far less compact than a build's, which tries the lanes harder.
/// Returns the widest lanes that a tile ended with.
fn assert_engine_matches_textbook(rules: &Rules, lanes: usize, tiles: usize) -> Width {
    assert_fills_match(AnyRules::from(rules.clone()).graph().unwrap(), lanes, tiles)
}

/// Whether the case was tried. Only a negative cycle excuses it.
fn is_tried(rules: &AnyRules, lanes: usize) -> bool {
    match rules.graph() {
        Err(Error::NegativeCycle { .. }) => false,
        graph => {
            assert_fills_match(graph.unwrap(), lanes, 3);
            true
        }
    }
}

fn assert_fills_match(graph: Graph, lanes: usize, tiles: usize) -> Width {
    let mut widest = Width::U8;
    let prepared = Prepared::new(graph.clone(), Engine::by_nodes(&graph, Algorithm::Auto), Vec::new());
    let mut fillers = Vec::new();
    let graph = prepared.graph();
    fillers.extend(instruction_sets().into_iter().map(|simd| Filler::with_simd(Tuning::SMALL, simd)));
    for first in graph.sites().step_by(lanes.max(graph.sites().len() / tiles)) {
        let targets = first..graph.sites().end.min(first + lanes as Node);
        let filled: Vec<&Tile> = fillers
            .iter_mut()
            .map(|filler| filler.fill_nodes(&prepared, targets.clone(), Wanted::LevelsAndParents))
            .collect();
        widest = widest.max(filled[0].levels.patterns.width());
        for (lane, target) in targets.enumerate() {
            let levels = prepared.levels_to(target, Algorithm::Auto);
            for node in graph.nodes() {
                let expected = (
                    levels[node as usize],
                    search::first_move(graph, &levels, node).map_or(0, |edge| edge.kind),
                );
                for tile in &filled {
                    assert_eq!(level_and_parent(tile, node, lane), expected, "from node {node} to {target}");
                }
            }
        }
    }
    widest
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn unit_costs(rules in cases::rules(40, UNIT, false), lanes in 1..150usize) {
        assert_engine_matches_textbook(&rules, lanes, 3);
    }

    #[test]
    fn slides(rules in cases::rules(20, UNIT, true), lanes in 1..80usize) {
        assert_engine_matches_textbook(&rules, lanes, 3);
    }

    #[test]
    fn positive_costs(rules in cases::weighted_rules(24, POSITIVE), lanes in 1..80usize) {
        assert_engine_matches_textbook(&rules, lanes, 3);
    }

    #[test]
    fn zero_and_negative_costs(rules in cases::weighted_rules(16, NOT_POSITIVE), lanes in 1..80usize) {
        prop_assume!(is_tried(&rules.into(), lanes));
    }

    #[test]
    fn headings_weights_and_links((rules, _) in cases::rich_rules(20, &POSITIVE[..4]), lanes in 1..80usize) {
        assert_engine_matches_textbook(&rules, lanes, 2);
    }

    #[test]
    fn the_same_with_zero_and_negative_costs((rules, _) in cases::rich_rules(12, NOT_POSITIVE), lanes in 1..80usize) {
        prop_assume!(is_tried(&rules.into(), lanes));
    }

    #[test]
    fn graphs_with_hubs((nodes, edges) in cases::graphs(700, POSITIVE), lanes in 1..80usize) {
        assert_fills_match(AnyRules::from(EdgeList::new(nodes, edges).unwrap()).graph().unwrap(), lanes, 2);
    }
}

#[test]
fn corridors_overflow_byte_lanes() {
    // One corridor winds down the board, so squares two rows apart are hundreds of moves apart.
    let is_open = |row: u32, col: u32| row.is_multiple_of(2) || col == [199, 0][row as usize / 2 % 2];
    let snake = Board::from_fn(7, 200, |at| is_open(at.row, at.col).then_some(Cost::ONE)).unwrap();
    for rules in
        [Rules::new(snake, piece_from("grid4")), open("R:0,1 back:0,-699", 1, 700), open("R:0,1", 1, 600)]
    {
        // Each starts with bytes, since its tiles are guessed to be at most 17 across.
        let widths = [16, 254, 255, 256, 300].map(|lanes| assert_engine_matches_textbook(&rules, lanes, 2));
        assert_eq!(widths[4], Width::U16);
    }
}

#[test]
fn a_staircase_overflows_the_byte_lanes_of_a_slider() {
    let stairs =
        Board::from_fn(150, 151, |at| (at.col == at.row || at.col == at.row + 1).then_some(Cost::ONE))
            .unwrap();
    assert_eq!(assert_engine_matches_textbook(&Rules::new(stairs, piece_from("rook")), 20, 3), Width::U16);
}

#[test]
fn a_piece_with_more_moves_than_a_mask_has_bits() {
    let moves = (-3..=3).flat_map(|rows| (-3..=3).map(move |cols| format!("{rows},{cols}")));
    let moves: Vec<String> = moves.filter(|offset| offset != "0,0").collect();
    assert_engine_matches_textbook(&open(&moves.join(" "), 30, 30), 40, 3);
}

#[test]
fn a_link_to_its_own_square_does_not_disturb_one_way_moves() {
    let rules = open("0,1 1,0 -1,-1", 12, 12).with_edges([((5, 5), (5, 5), Some(Cost::ONE))]).unwrap();
    assert_engine_matches_textbook(&rules, 16, 9);
}
