//! Slow, plain answers, worked out from the rules' description with none of the library's graph.

use std::collections::{HashMap, VecDeque};

use tablewalk::{Corners, Rules, Square, Wrap};

/// Every cost in the tests is a whole number of these, squared: once for moves, once for entries.
const SCALE: i128 = 2 * 33461;

/// A move's index, and how far it slides.
pub type Played = (usize, u32);

/// A path's cost and its number of moves, if there is one.
type Best = Option<(i128, u32)>;

pub struct Oracle {
    pub squares: Vec<Square>,
    /// For each square, in priority order: the move, where it lands, and its cost.
    edges: Vec<Vec<(Played, usize, i128)>>,
}

pub fn scaled(cost: tablewalk::Cost) -> i128 {
    let (numerator, denominator) = cost.to_fraction();
    i128::from(numerator) * SCALE * SCALE / i128::from(denominator)
}

impl Oracle {
    pub fn new(rules: &Rules) -> Self {
        let (board, squares) = (rules.board(), rules.board().open_squares().collect::<Vec<_>>());
        let shift = |from: Square, (rows, cols): (i32, i32)| {
            let along = |at: u32, by: i32, side: u32, joined| match at as i32 + by {
                to if [joined, Wrap::Both].contains(&rules.wrap()) => Some(to.rem_euclid(side as i32) as u32),
                to => u32::try_from(to).ok().filter(|&to| to < side),
            };
            Some(Square {
                row: along(from.row, rows, board.rows(), Wrap::Vertical)?,
                col: along(from.col, cols, board.cols(), Wrap::Horizontal)?,
            })
        };
        let is_wall = |from, offset| shift(from, offset).is_some_and(|at| board.entry_cost(at).is_none());
        let edges_of = |&start: &Square| {
            let mut edges = Vec::new();
            for (index, each) in rules.piece().moves().iter().enumerate() {
                let (mut at, (rows, cols)) = (start, each.offset());
                for hops in 1.. {
                    let Some((to, entry)) =
                        shift(at, (rows, cols)).and_then(|to| Some((to, board.entry_cost(to)?)))
                    else {
                        break;
                    };
                    let walled_sides =
                        usize::from(is_wall(at, (rows, 0))) + usize::from(is_wall(at, (0, cols)));
                    let allowed = [Corners::Never, Corners::OneSide, Corners::Always]
                        .iter()
                        .position(|&rule| rule == rules.piece().corners());
                    let is_squeezed = (rows.abs(), cols.abs()) == (1, 1) && Some(walled_sides) > allowed;
                    if is_squeezed || each.blockers().iter().any(|&offset| is_wall(at, offset)) {
                        break;
                    }
                    let cost = scaled(each.cost()) / SCALE * (scaled(entry) / SCALE);
                    edges.push(((index, hops), squares.binary_search(&to).unwrap(), cost));
                    if !each.slides() || to == start {
                        break;
                    }
                    at = to;
                }
            }
            edges
        };
        Self { edges: squares.iter().map(edges_of).collect(), squares }
    }

    /// The path by which a queue search from `start` first finds each square.
    pub fn queue_paths(&self, start: usize) -> HashMap<usize, Vec<Played>> {
        let (mut paths, mut queue) = (HashMap::from([(start, Vec::new())]), VecDeque::from([start]));
        while let Some(at) = queue.pop_front() {
            for &(played, to, _) in &self.edges[at] {
                if !paths.contains_key(&to) {
                    paths.insert(to, [&paths[&at][..], &[played]].concat());
                    queue.push_back(to);
                }
            }
        }
        paths
    }

    /// `[from][to]`: the least cost and then the fewest moves, of a path of at least one move.
    /// `None` if some cycle is negative.
    pub fn cheapest(&self) -> Option<Vec<Vec<Best>>> {
        let count = self.squares.len();
        let mut best = vec![vec![None; count]; count];
        let offer =
            |slot: &mut Option<(i128, u32)>, path| *slot = Some(slot.map_or(path, |known| known.min(path)));
        for (from, edges) in self.edges.iter().enumerate() {
            edges.iter().for_each(|&(_, to, cost)| offer(&mut best[from][to], (cost, 1)));
        }
        for via in 0..count {
            if best[via][via].is_some_and(|(cost, _)| cost < 0) {
                return None;
            }
            for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
                if let (Some(first), Some(second)) = (best[from][via], best[via][to]) {
                    offer(&mut best[from][to], (first.0 + second.0, first.1 + second.1));
                }
            }
        }
        Some(best)
    }

    /// The distance and path that the docs promise, given `cheapest`.
    pub fn answer(&self, best: &[Vec<Best>], mut at: usize, goal: usize) -> Option<(i128, Vec<Played>)> {
        let has_free_cycle =
            (0..best.len()).any(|square| best[square][square].is_some_and(|(cost, _)| cost == 0));
        let left = |from: usize| if from == goal { Some((0, 0)) } else { best[from][goal] };
        let (distance, mut path) = (left(at)?.0, Vec::new());
        while at != goal {
            let (cost_left, moves_left) = left(at)?;
            let stays_shortest = |&&(_, to, cost): &&(Played, usize, i128)| {
                left(to).is_some_and(|(rest, moves)| {
                    cost + rest == cost_left && (!has_free_cycle || moves + 1 == moves_left)
                })
            };
            let &(played, to, _) = self.edges[at].iter().find(stays_shortest).unwrap();
            path.push(played);
            at = to;
        }
        Some((distance, path))
    }

    /// The cost of the cheapest single move between two squares.
    pub fn step(&self, from: Square, to: Square) -> Option<i128> {
        let edges = &self.edges[self.squares.binary_search(&from).ok()?];
        edges.iter().filter(|edge| self.squares[edge.1] == to).map(|edge| edge.2).min()
    }

    pub fn is_reversible(&self) -> bool {
        let undone =
            |from: usize, to: usize, cost| self.edges[to].iter().any(|back| (back.1, back.2) == (from, cost));
        self.edges
            .iter()
            .enumerate()
            .all(|(from, edges)| edges.iter().all(|&(_, to, cost)| undone(from, to, cost)))
    }
}
