//! The boards that the benchmarks run on.
#![allow(dead_code, reason = "each benchmark uses some of these")]

use tablewalk::{Board, Cost, Legend, Map, Piece, Rules, Square};

pub fn open(piece: &str, side: u32) -> Rules {
    on(Board::open(side, side).unwrap(), piece)
}

/// `piece` is a name, or a list of moves.
pub fn on(board: Board, piece: &str) -> Rules {
    Rules::new(board, Piece::named(piece).or_else(|_| Piece::from_moves(piece)).unwrap())
}

pub fn random_walls(side: u32, percent: u32) -> Board {
    let mut random = fastrand::Rng::with_seed(1);
    Board::from_fn(side, side, |_| (random.u32(..100) >= percent).then_some(Cost::ONE)).unwrap()
}

pub fn random_terrain(side: u32) -> Board {
    let mut random = fastrand::Rng::with_seed(2);
    Board::from_fn(side, side, |_| Some(random.i64(1..=9).into())).unwrap()
}

/// Corridors one square wide, with one way between any two squares.
pub fn maze(rooms: u32) -> Board {
    let side = 2 * rooms - 1;
    let mut random = fastrand::Rng::with_seed(3);
    let mut open = std::collections::HashSet::from([(0, 0)]);
    let mut stack = vec![(0u32, 0u32)];
    while let Some(&(row, col)) = stack.last() {
        let around = [(row + 2, col), (row, col + 2), (row.wrapping_sub(2), col), (row, col.wrapping_sub(2))];
        let new = around.into_iter().filter(|room| room.0 < side && room.1 < side && !open.contains(room));
        match random.choice(new.collect::<Vec<_>>()) {
            Some(room) => {
                open.extend([room, ((row + room.0) / 2, (col + room.1) / 2)]);
                stack.push(room);
            }
            None => drop(stack.pop()),
        }
    }
    Board::from_fn(side, side, |at| open.contains(&(at.row, at.col)).then_some(Cost::ONE)).unwrap()
}

/// The `.map` files in the folder that `TABLEWALK_MAPS` names, if it names one.
pub fn maps() -> Vec<Board> {
    let Some(folder) = std::env::var_os("TABLEWALK_MAPS") else { return Vec::new() };
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    paths.iter().flat_map(|path| Map::read(path, &Legend::default())).map(|map| map.board).collect()
}

/// The open squares, and where each leap lands from each: itself where it cannot be made.
/// Corner rules and wrapping are not applied.
pub fn neighbours(rules: &Rules) -> (Vec<Square>, Vec<u32>) {
    let squares: Vec<Square> = rules.board().open_squares().collect();
    let landing = |index: usize, (rows, cols): (i32, i32)| {
        let Square { row, col } = squares[index];
        let to = Square { row: row.wrapping_add_signed(rows), col: col.wrapping_add_signed(cols) };
        squares.binary_search(&to).unwrap_or(index) as u32
    };
    let moves = rules.piece().moves();
    let next = (0..squares.len()).flat_map(|index| moves.iter().map(move |each| (index, each.offset())));
    let next = next.map(|(index, offset)| landing(index, offset)).collect();
    (squares, next)
}
