//! Random rules for property tests. The seed is fixed, so every run tries the same ones.
#![allow(dead_code, reason = "each test crate uses some of these")]

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tablewalk::{Board, Corners, Cost, Move, Piece, Rules, Wrap};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Default::default()
    }
}

/// Costs that a case draws from.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    pub moves: &'static [&'static str],
    pub entries: &'static [&'static str],
}

pub const UNIT: Costs = Costs { moves: &["1"], entries: &["1"] };

/// Between them these need every width of lane and of word, and every kind of search for bases.
pub const POSITIVE: &[Costs] = &[
    Costs { moves: &["1", "sqrt2"], entries: &["1"] },
    Costs { moves: &["1", "2", "1.5", "7"], entries: &["1", "1", "3", "250"] },
    Costs { moves: &["1"], entries: &["1", "2", "3", "9"] },
    Costs { moves: &["1", "90"], entries: &["1"] },
    Costs { moves: &["1", "100000000000"], entries: &["1"] },
];

pub const NOT_POSITIVE: &[Costs] = &[
    Costs { moves: &["0", "1", "2"], entries: &["1"] },
    Costs { moves: &["1", "2"], entries: &["0", "1", "1", "4"] },
    Costs { moves: &["-1", "4", "5", "9"], entries: &["1"] },
    Costs { moves: &["1"], entries: &["-1", "2", "3", "3", "4", "5", "6", "7"] },
];

/// Any walls, wrap and corner rule, on a board of up to `side` x `side`.
pub fn rules(side: u32, costs: Costs, slides: bool) -> impl Strategy<Value = Rules> {
    let cost = |texts: &'static [&str]| select(texts).prop_map(|text| text.parse::<Cost>().unwrap());
    let board =
        (1..=side, 2..=side, select(&[0.0, 0.1, 0.35][..])).prop_flat_map(move |(rows, cols, walls)| {
            let square = (prop::bool::weighted(walls), cost(costs.entries))
                .prop_map(|(wall, cost)| (!wall).then_some(cost));
            let to_board = move |squares: Vec<_>| {
                Board::from_fn(rows, cols, |at| squares[(at.row * cols + at.col) as usize]).unwrap()
            };
            vec(square, (rows * cols) as usize).prop_map(to_board)
        });
    let offset = || {
        prop_oneof![(-1..=1, -1..=1), (-3..=3, -3..=3)]
            .prop_filter("a move goes somewhere", |&to| to != (0, 0))
    };
    let slide = prop::bool::weighted(if slides { 0.5 } else { 0.0 });
    let one_move = (offset(), cost(costs.moves), slide, prop::option::weighted(0.05, offset()));
    let piece = (
        vec(one_move, 1..=9),
        any::<bool>(),
        select(&[Corners::Never, Corners::OneSide, Corners::Always][..]),
    );
    let piece = piece.prop_map(|(moves, mirrored, corners)| {
        let signs: &[i32] = if mirrored { &[1, -1] } else { &[1] };
        let moves = signs.iter().flat_map(|sign| {
            moves.iter().map(move |&((rows, cols), cost, slides, blocker)| {
                let made =
                    if slides { Move::slide } else { Move::leap }(sign * rows, sign * cols).costing(cost);
                blocker.into_iter().fold(made, |made, (rows, cols)| made.blocked_by(rows, cols))
            })
        });
        Piece::new("random", moves).unwrap().with_corners(corners)
    });
    let wrap = select(&[Wrap::None, Wrap::None, Wrap::Horizontal, Wrap::Vertical, Wrap::Both][..]);
    (board, piece, wrap).prop_map(|(board, piece, wrap)| Rules::new(board, piece).with_wrap(wrap))
}

/// Like `rules`, with any of these costs, and slides in about a third of the cases.
pub fn weighted_rules(side: u32, costs: &'static [Costs]) -> impl Strategy<Value = Rules> {
    (select(costs), prop::bool::weighted(0.3))
        .prop_flat_map(move |(costs, slides)| rules(side, costs, slides))
}

/// `piece` is a name, or a list of moves.
pub fn open(piece: &str, rows: u32, cols: u32) -> Rules {
    Rules::new(Board::open(rows, cols).unwrap(), piece_from(piece))
}

pub fn piece_from(text: &str) -> Piece {
    Piece::named(text).or_else(|_| Piece::from_moves(text)).unwrap()
}
