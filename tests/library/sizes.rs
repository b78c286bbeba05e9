//! Tables stay small, and their bytes change only on purpose.

use tablewalk::{Board, Builder, Cost, EdgeList, Rules, Weights};

use crate::cases::{open, piece_from};

fn size(rules: &Rules) -> usize {
    Builder::new().to_bytes(rules).unwrap().len()
}

fn on(piece: &str, rows: u32, cols: u32, is_open: impl Fn(u32, u32) -> bool) -> Rules {
    let board = Board::from_fn(rows, cols, |at| is_open(at.row, at.col).then_some(Cost::ONE));
    Rules::new(board.unwrap(), piece_from(piece))
}

#[test]
fn pieces_are_shared() {
    let shelves = on("grid4", 60, 100, |row, col| row % 3 == 0 || col % 11 == 0);
    let cases = [
        (open("red-knight", 100, 100), 220),
        (open("knight", 64, 64), 115),
        (open("octile", 64, 64), 125),
        (open("queen", 32, 32), 50),
        (shelves, 240),
    ];
    for (rules, most_kilobytes) in cases {
        let bytes = size(&rules);
        assert!(bytes <= 1000 * most_kilobytes, "{}: {bytes} bytes", rules.piece().name());
    }
}

#[test]
fn a_margin_of_walls_takes_no_room() {
    let framed = |margin: u32| {
        let inside = margin..margin + 32;
        on("king", 32 + 2 * margin, 32 + 2 * margin, |row, col| {
            inside.contains(&row) && inside.contains(&col)
        })
    };
    assert_eq!(size(&framed(512)), size(&framed(0)));
    Builder::new().to_table(&framed(64)).unwrap().verify_deep(Some(40)).unwrap();
}

#[test]
fn lone_squares_take_a_few_bytes_each() {
    assert!(size(&on("grid4", 200, 200, |row, col| (row + col) % 2 == 0)) < 7 * 20_000);
}

#[test]
fn repeating_weights_take_less_room_than_the_distances() {
    let lanes =
        (0..60 * 60 * 5).map(|index| Some(Cost::from(if index % 5 == index / 300 % 2 * 2 { 1 } else { 3 })));
    let robot = open("robot", 60, 60);
    let weighted =
        |weights| size(&robot.clone().with_weights(Weights::by_direction(weights).unwrap()).unwrap());
    assert!(weighted(vec![Some(Cost::ONE); 60 * 60 * 5]) < size(&robot) + 2500);
    assert!(weighted(lanes.collect()) < 4 * size(&robot));
}

#[test]
fn a_hub_and_tiny_components_take_little_room() {
    let bytes = |nodes, edges: Vec<(u32, u32, Cost)>| {
        Builder::new().to_any_table(&EdgeList::new(nodes, edges).unwrap().into()).unwrap().as_bytes().len()
    };
    let star = (1..4000).flat_map(|leaf| [(0, leaf, Cost::ONE), (leaf, 0, Cost::ONE)]);
    assert!(bytes(4000, star.collect()) < 200_000);
    assert!(
        bytes(100_000, (0..50_000).map(|pair| (2 * pair, 2 * pair + 1, Cost::ONE)).collect()) < 12 * 100_000
    );
}

#[test]
fn the_count_of_moves_that_breaks_a_free_cycle_is_not_stored() {
    let with_pair = |cost: i64| {
        let board =
            Board::from_fn(48, 48, |at| Some(if at.row == 0 && at.col < 2 { cost } else { 1 }.into()));
        size(&Rules::new(board.unwrap(), piece_from("grid4")))
    };
    assert!(with_pair(0) < with_pair(2) * 5 / 4);
}

/// A different cut or encoding changes these. So would bytes that depend on the machine.
#[test]
fn the_bytes_of_a_table_are_pinned() {
    let bytes =
        Builder::new().to_bytes(&on("octile", 30, 40, |row, col| (row * 7 + col * 3) % 11 != 0)).unwrap();
    assert_eq!((bytes.len(), crc32fast::hash(&bytes)), (292_936, 1_751_427_451));
}
