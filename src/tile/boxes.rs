//! Tiles by halving the bounding box.

use super::Cut;
use crate::graph::{Graph, Node, Position};

/// Halving stops at about a cache line of stored ids.
const LEAF_NODES: usize = 32;

type Placed = (Position, Node);

pub(super) fn cut(graph: &Graph, lanes: usize) -> Cut {
    let mut placed: Vec<Placed> = graph.positions.iter().copied().zip(0..).collect();
    let mut cut = Cut::with_capacity(graph.len());
    into_tiles(&mut placed, lanes, &mut cut);
    cut
}

fn into_tiles(nodes: &mut [Placed], lanes: usize, cut: &mut Cut) {
    let tiles = (nodes.len() + lanes / 2) / lanes;
    if tiles <= 1 {
        into_order(nodes, &mut cut.order);
        return cut.end_tile();
    }
    let (first, second) = split(nodes, nodes.len() * (tiles / 2) / tiles);
    into_tiles(first, lanes, cut);
    into_tiles(second, lanes, cut);
}

fn into_order(nodes: &mut [Placed], order: &mut Vec<Node>) {
    if nodes.len() <= LEAF_NODES {
        nodes.sort_unstable();
        return order.extend(nodes.iter().map(|&(_, node)| node));
    }
    let (first, second) = split(nodes, nodes.len() / 2);
    into_order(first, order);
    into_order(second, order);
}

/// Splits across the longer side, along the straight line that leaves nearest to `wanted` nodes
/// before it. A ragged edge would add patterns. Neither part is empty.
fn split(nodes: &mut [Placed], wanted: usize) -> (&mut [Placed], &mut [Placed]) {
    let span = |axis: fn(&Placed) -> u32| {
        nodes.iter().map(axis).fold((u32::MAX, 0), |(low, high), at| (low.min(at), high.max(at)))
    };
    let (rows, cols) = (span(|placed| placed.0[0]), span(|placed| placed.0[1]));
    let by_row = rows.1 - rows.0 >= cols.1 - cols.0;
    let (low, high) = if by_row { rows } else { cols };
    let line_of = |placed: &Placed| ((if by_row { placed.0[0] } else { placed.0[1] }) - low) as usize;

    let mut counts = vec![0; (high - low) as usize + 1];
    nodes.iter().for_each(|placed| counts[line_of(placed)] += 1);
    let (mut line, mut before) = (1, counts[0]);
    while line + 1 < counts.len() && before + counts[line] / 2 < wanted {
        before += counts[line];
        line += 1;
    }
    let mut boundary = 0;
    for index in 0..nodes.len() {
        let goes_first = line_of(&nodes[index]) < line;
        nodes.swap(index, boundary);
        boundary += usize::from(goes_first);
    }
    nodes.split_at_mut(boundary)
}
