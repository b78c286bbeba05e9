//! Slow, plain answers, worked out from the rules' description with none of the library's graph.

use std::collections::{HashMap, VecDeque};

use tablewalk::{Corners, Cost, Rules, Square, Wrap};

use crate::cases::Extras;

/// Every cost in the tests is a whole number of these, squared: once for moves, once for entries.
const SCALE: i128 = 2 * 33461;

/// A move's index, and how far it slides.
pub type Played = (usize, u32);

/// A path's cost and its number of moves, if there is one.
pub type Best = Option<(i128, u32)>;

pub struct Oracle {
    pub squares: Vec<Square>,
    /// Nodes to a square. They are numbered `square * poses + heading`, from east clockwise.
    pub poses: usize,
    /// For each node, in priority order: the move, where it lands, and its cost.
    pub edges: Vec<Vec<(Played, usize, i128)>>,
}

pub fn scaled(cost: Cost) -> i128 {
    let (numerator, denominator) = cost.to_fraction();
    i128::from(numerator) * SCALE * SCALE / i128::from(denominator)
}

/// The edges that leave one place and count: of each end's, the first of the cheapest.
fn counting<T: PartialEq + Copy>(edges: &[(T, T, Option<Cost>)], from: T) -> Vec<(T, Option<i128>)> {
    let ours: Vec<_> =
        edges.iter().filter(|edge| edge.0 == from).map(|edge| (edge.1, edge.2.map(scaled))).collect();
    let rank = |index: usize| (ours[index].1.unwrap_or(i128::MAX), index);
    let counts = |&index: &usize| {
        (0..ours.len()).all(|other| ours[other].0 != ours[index].0 || rank(index) <= rank(other))
    };
    (0..ours.len()).filter(counts).map(|index| ours[index]).collect()
}

impl Oracle {
    pub fn of_graph(nodes: u32, edges: &[(u32, u32, Cost)]) -> Self {
        let matter = edges.iter().filter(|edge| edge.0 != edge.1 || edge.2 < Cost::ZERO);
        let edges: Vec<_> = matter.map(|&(from, to, cost)| (from, to, Some(cost))).collect();
        let of_node = |from| {
            (0..)
                .zip(counting(&edges, from))
                .map(|(index, (to, cost))| ((index, 1), to as usize, cost.unwrap()))
                .collect()
        };
        Self { squares: Vec::new(), poses: 1, edges: (0..nodes).map(of_node).collect() }
    }

    pub fn new(rules: &Rules) -> Self {
        Self::with_extras(rules, &Extras::default())
    }

    pub fn with_extras(rules: &Rules, extras: &Extras) -> Self {
        let poses = if rules.piece().has_headings() { 4 } else { 1 };
        let board = rules.board();
        let squares = rules.board().open_squares().collect::<Vec<_>>();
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
        let node = |square: Square, pose: usize| squares.binary_search(&square).unwrap() * poses + pose;
        let facing = |pose: usize, offset| {
            (0..(pose + 1) % poses).fold(offset, |(rows, cols): (i32, i32), _| (cols, -rows))
        };
        let step_edges = |start: Square, pose: usize| {
            let mut edges = Vec::new();
            let mut stepped = Vec::new();
            for (index, each) in rules.piece().moves().iter().enumerate() {
                let mut at = start;
                let (rows, cols) = facing(pose, each.offset());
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
                    if is_squeezed || each.blockers().iter().any(|&offset| is_wall(at, facing(pose, offset)))
                    {
                        break;
                    }
                    let label = (start.row * board.cols() + start.col) as usize;
                    let mut cost = match &extras.weights {
                        None => Some(scaled(each.cost()) / SCALE * (scaled(entry) / SCALE)),
                        Some((false, weights)) => {
                            weights[label * rules.piece().moves().len() + index].map(scaled)
                        }
                        Some((true, weights)) => {
                            let direction = [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)]
                                .iter()
                                .position(|&way| way == (rows, cols));
                            weights[label * 5 + direction.unwrap()].map(scaled)
                        }
                    };
                    if let Some(edge) =
                        counting(&extras.edges, start).iter().find(|edge| edge.0 == to && !each.slides())
                    {
                        cost = edge.1;
                        stepped.push(to);
                    }
                    let landing = node(to, (pose as i32 + each.turn()).rem_euclid(poses as i32) as usize);
                    edges.extend(cost.map(|cost| ((index, hops), landing, cost)));
                    if !each.slides() || to == start {
                        break;
                    }
                    at = to;
                }
            }
            (edges, stepped)
        };
        let edges_of = |start: Square, pose: usize| {
            let stepped: Vec<Square> = (0..poses).flat_map(|pose| step_edges(start, pose).1).collect();
            let mut edges = step_edges(start, pose).0;
            for (index, (to, cost)) in (rules.piece().moves().len()..).zip(counting(&extras.edges, start)) {
                let cost = cost.filter(|&cost| !stepped.contains(&to) && (to != start || cost < 0));
                edges.extend(cost.map(|cost| ((index, 1), node(to, pose), cost)));
            }
            edges
        };
        let edges = squares.iter().flat_map(|&square| (0..poses).map(move |pose| (square, pose)));
        Self { edges: edges.map(|(square, pose)| edges_of(square, pose)).collect(), poses, squares }
    }

    /// The path by which a queue search from `start` first finds each square.
    pub fn queue_paths(&self, start: usize) -> HashMap<usize, Vec<Played>> {
        let mut paths = HashMap::from([(start, Vec::new())]);
        let mut queue = VecDeque::from([start]);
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
        let count = self.edges.len();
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

    /// The distance and path that the docs promise, from a node to a square, given `cheapest`.
    pub fn answer(&self, best: &[Vec<Best>], mut at: usize, goal: usize) -> Option<(i128, Vec<Played>)> {
        let has_free_cycle =
            (0..best.len()).any(|square| best[square][square].is_some_and(|(cost, _)| cost == 0));
        let left = |from: usize| {
            let onward = best[from][goal * self.poses..][..self.poses].iter().flatten().copied();
            onward.chain((from / self.poses == goal).then_some((0, 0))).min()
        };
        let distance = left(at)?.0;
        let mut path = Vec::new();
        while left(at) != Some((0, 0)) {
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
