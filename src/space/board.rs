//! The graph of a piece on a board. Nothing below this knows of walls, corners or wrapping.

use super::outline::BoardOutline;
use crate::error::{Error, Result};
use crate::graph::{Flaw, Graph, Hops, Link, Node};
use crate::rules::{Rules, Square};

pub(super) fn graph(rules: &Rules) -> Result<Graph> {
    let (board, moves) = (rules.board(), rules.piece().moves());
    let (unit, move_units) = BoardOutline::of(rules).step_units()?;
    let squares: Vec<Square> = board.open_squares().collect();
    let labels: Vec<u32> = squares.iter().map(|&square| board.index(square) as u32).collect();
    let mut site_at = vec![0; board.area()];
    (0..).zip(&labels).for_each(|(site, &label)| site_at[label as usize] = site);

    let entry = |square: Square| board.entries.get(board.index(square)).copied().unwrap_or(1);
    let mut landings = Vec::with_capacity(squares.len() * moves.len());
    let mut costs = if board.entries.is_empty() { move_units.clone() } else { Vec::new() };
    let mut loops = Vec::new();
    for (node, &from) in (0..).zip(&squares) {
        for (each, units) in moves.iter().zip(&move_units) {
            let to = rules.hop(from, each);
            let cost = to.map_or(0, |to| units.saturating_mul(entry(to)));
            if to == Some(from) {
                loops.push(Link { node, cost });
            }
            landings.push(to.map_or(node, |to| site_at[board.index(to)]));
            if !board.entries.is_empty() {
                costs.push(if to == Some(from) { 0 } else { cost });
            }
        }
    }

    // No path enters a square twice.
    let all_entries: i128 = squares.iter().map(|&square| i128::from(entry(square)).abs()).sum();
    let dearest = move_units.iter().map(|&units| i128::from(units).abs()).max().unwrap_or(0);
    let longest = all_entries.max(1).saturating_mul(dearest);
    let hops = Hops::new(squares.len(), moves.iter().map(|each| each.slides()).collect(), landings, costs);
    let mut graph = Graph::new(labels, hops, unit, longest, &loops).map_err(|flaw| match flaw {
        Flaw::Overflow => Error::CostOverflow,
        Flaw::NegativeCycle(nodes) => {
            let square = |node: Node| (squares[node as usize].row, squares[node as usize].col);
            Error::NegativeCycle { squares: nodes.into_iter().map(square).collect() }
        }
    })?;
    graph.positions = squares.iter().map(|square| [square.row, square.col]).collect();
    Ok(graph)
}

pub(super) fn graph_bytes(rules: &Rules) -> u64 {
    let board = rules.board();
    let hop_bytes = if board.entries.is_empty() { 12 } else { 28 };
    (4 * board.area() + board.open_count() * (36 + hop_bytes * rules.piece().moves().len())) as u64
}
