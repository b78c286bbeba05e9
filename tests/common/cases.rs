//! Random rules for property tests. The seed is fixed, so every run tries the same ones.
#![allow(dead_code, reason = "each test crate uses some of these")]

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tablewalk::{Board, Corners, Cost, Move, Piece, Rules, Square, Weights, Wrap};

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

/// Weights and edges as they were written, for an oracle to read.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Whether they are by direction, and the costs.
    pub weights: Option<(bool, Vec<Option<Cost>>)>,
    pub edges: Vec<(Square, Square, Option<Cost>)>,
}

/// Rules with any mix of headings, weights and edges, beside all that `rules` has.
pub fn rich_rules(side: u32, costs: &'static [Costs]) -> impl Strategy<Value = (Rules, Extras)> {
    (select(costs), prop::bool::weighted(0.2)).prop_flat_map(move |(costs, slides)| {
        (rules(side, costs, slides), any::<u64>())
            .prop_map(move |(rules, seed)| enriched(&rules, costs, seed))
    })
}

fn enriched(plain: &Rules, costs: Costs, seed: u64) -> (Rules, Extras) {
    let mut random = fastrand::Rng::with_seed(seed);
    let board = plain.board();
    let cost = |random: &mut fastrand::Rng| {
        // A negative cost on one step in four would nearly always close a cycle.
        let drawn = (0..3).map(|_| {
            random
                .choice(costs.moves.iter().chain(costs.entries).collect::<Vec<_>>())
                .unwrap()
                .parse::<Cost>()
                .unwrap()
        });
        let drawn: Vec<Cost> = drawn.collect();
        let cost = drawn
            .iter()
            .copied()
            .find(|&cost| cost >= Cost::ZERO)
            .filter(|_| random.u8(..8) > 0)
            .unwrap_or(drawn[0]);
        (random.u8(..10) > 0).then_some(cost)
    };
    let moves = plain.piece().moves().iter().take(5).cloned();
    let (piece, is_by_direction) = match random.u8(..4) {
        0 => {
            (piece_from("robot").with_turn_cost(cost(&mut random).unwrap_or(Cost::ONE)).unwrap(), Some(true))
        }
        1 => {
            let moves = moves.map(|each| if each.slides() { each } else { each.turning(random.i32(-1..=2)) });
            (
                Piece::with_headings(
                    "turner",
                    moves.chain([Move::leap(0, 0).turning(1)]).collect::<Vec<_>>(),
                )
                .unwrap(),
                None,
            )
        }
        2 => (piece_from("grid4"), Some(true)),
        _ => {
            (plain.piece().clone(), plain.piece().moves().iter().all(|each| !each.slides()).then_some(false))
        }
    };
    let mut rules =
        Rules::new(board.clone(), piece.with_corners(plain.piece().corners())).with_wrap(plain.wrap());
    let mut extras = Extras::default();
    if let Some(is_by_direction) = is_by_direction.filter(|_| random.bool()) {
        let count = (board.rows() * board.cols()) as usize
            * if is_by_direction { 5 } else { rules.piece().moves().len() };
        let costs: Vec<_> = (0..count).map(|_| cost(&mut random)).collect();
        let weights = if is_by_direction {
            Weights::by_direction(costs.clone())
        } else {
            Weights::by_move(costs.clone())
        };
        rules = rules.with_weights(weights.unwrap()).unwrap();
        extras.weights = Some((is_by_direction, costs));
    }
    let open: Vec<Square> = board.open_squares().collect();
    for _ in 0..[0, 2, open.len()][random.usize(..3)].min(4 * open.len()) {
        // Ends that are close in this order are often a step apart.
        let from = random.usize(..open.len());
        let to =
            if random.bool() { random.usize(..open.len()) } else { (from + random.usize(..2)) % open.len() };
        extras.edges.push((open[from], open[to], cost(&mut random)));
    }
    (rules.with_edges(extras.edges.clone()).unwrap(), extras)
}

/// The nodes and edges of a graph with repeated edges, loops, lone nodes, and sometimes a hub.
pub fn graphs(
    most_nodes: u32,
    costs: &'static [Costs],
) -> impl Strategy<Value = (u32, Vec<(u32, u32, Cost)>)> {
    (1..=most_nodes, select(costs), any::<u64>()).prop_map(|(nodes, costs, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.u32(..=3 * nodes);
        let has_hub = random.bool();
        let both_ways = random.u8(..3) == 0;
        let texts: Vec<&str> = costs.moves.iter().chain(costs.entries).copied().collect();
        let edges = (0..count).flat_map(|_| {
            let from = if has_hub && random.bool() { 0 } else { random.u32(..nodes) };
            let to = random.u32(..nodes);
            let cost = random.choice(&texts).unwrap().parse::<Cost>().unwrap();
            [(from, to, cost), (to, from, cost)]
                .into_iter()
                .take(1 + usize::from(both_ways && cost >= Cost::ZERO))
        });
        (nodes, edges.collect())
    })
}

/// `piece` is a name, or a list of moves.
pub fn open(piece: &str, rows: u32, cols: u32) -> Rules {
    Rules::new(Board::open(rows, cols).unwrap(), piece_from(piece))
}

pub fn piece_from(text: &str) -> Piece {
    Piece::named(text).or_else(|_| Piece::from_moves(text)).unwrap()
}
