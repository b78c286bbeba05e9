//! The graph of a piece on a board. Nothing below this knows of walls, corners, wrapping or headings.

use super::prices::Prices;
use super::stepper::Stepper;
use crate::error::{Error, Result};
use crate::graph::{Flaw, Graph, Hops, Level, Node};
use crate::rules::{Edits, Move, Rules};
use crate::system::{map_each, tabulate};

/// Each `run` of squares may go to another thread.
pub(super) fn graph(rules: &Rules, run: usize) -> Result<Graph> {
    rules.check()?;
    let (board, topology) = (rules.board(), rules.topology());
    let by_pose = rules.piece().moves_by_pose();
    let poses = by_pose.len();
    let degree = rules.piece().moves().len();
    let mut labels = tabulate(board.area(), run, |label| label as u32);
    let mut first_node_at = vec![0; board.walls.len()];
    if !board.walls.is_empty() {
        labels.retain(|&label| !board.walls[label as usize]);
        labels.shrink_to_fit();
        (0..).step_by(poses).zip(&labels).for_each(|(node, &label)| first_node_at[label as usize] = node);
    }
    let (stepper, prices, no_edits) =
        (Stepper { by_pose, first_node_at }, Prices::of_board(rules)?, Edits::default());

    let is_priced_by_step = rules.weights.is_some() || rules.edges.is_some();
    let costs_vary = is_priced_by_step || !board.entries.is_empty();
    let mut landings = vec![0; labels.len() * poses * degree];
    let mut costs = vec![0; if costs_vary { landings.len() } else { 0 }];
    let hops_in_run = run.saturating_mul(poses * degree).max(1);
    let mut runs_of_costs = costs.chunks_mut(hops_in_run);
    let runs = labels.chunks(run).zip(landings.chunks_mut(hops_in_run));
    let runs = runs.map(|(labels, landings)| (labels, landings, runs_of_costs.next().unwrap_or_default()));
    let (mut links, mut loops, mut longest) =
        (Vec::new(), Vec::new(), prices.longest_by_entry(rules, &labels, poses));
    for extras in map_each(runs.collect(), |(labels, landings, costs)| {
        stepper.step((rules, &no_edits, &prices), labels, landings, costs)
    }) {
        links.extend(extras.links);
        loops.extend(extras.loops);
        longest = longest.saturating_add(extras.longest);
    }
    if !costs_vary {
        costs.clone_from(&prices.moves);
    }
    if is_priced_by_step && let Some(shared) = shared_costs(&landings, &costs, degree) {
        costs = shared;
    }
    let slides = rules.piece().moves().iter().map(Move::slides).collect();
    let hops = Hops::new(labels.len() * poses, slides, landings, costs).with_links(&links);
    let mut graph = Graph::new(labels, hops, prices.unit, longest, &loops).map_err(|flaw| match flaw {
        Flaw::Overflow => Error::CostOverflow,
        Flaw::NegativeCycle(nodes) => {
            let squares = Vec::from_iter(board.open_squares());
            let cycle = nodes.into_iter().map(|node| squares[node as usize / poses]);
            let (squares, nodes) = match board.floors() {
                None => (cycle.map(|square| (square.row, square.col)).collect(), Vec::new()),
                Some(_) => (Vec::new(), cycle.map(|square| topology.name(square)).collect()),
            };
            Error::NegativeCycle { squares, nodes }
        }
    })?;
    graph.poses = poses as u32;
    graph.is_open_board = board.is_bare();
    let is_solid = rules.piece().climbs();
    graph.positions =
        tabulate(graph.labels.len(), run, |site| topology.key(topology.square(graph.labels[site]), is_solid));
    graph.longest_step = rules.piece().moves().iter().map(Move::reach).max();
    Ok(graph)
}

/// One row of costs for every node, if each kind of move costs the same wherever it is legal.
/// The engine is several times faster with that.
fn shared_costs(landings: &[Node], costs: &[Level], degree: usize) -> Option<Vec<Level>> {
    let mut shared = vec![None; degree];
    for (node, (landings, costs)) in (0..).zip(landings.chunks_exact(degree).zip(costs.chunks_exact(degree)))
    {
        for ((&to, &cost), shared) in landings.iter().zip(costs).zip(&mut shared) {
            if to != node && *shared.get_or_insert(cost) != cost {
                return None;
            }
        }
    }
    let some_cost = shared.iter().flatten().next().copied().unwrap_or(1);
    Some(shared.into_iter().map(|cost| cost.unwrap_or(some_cost)).collect())
}

pub(super) fn graph_bytes(rules: &Rules) -> u64 {
    let board = rules.board();
    let piece = rules.piece();
    let edges = rules.edges.as_ref().map_or(0, |edges| edges.ends.len());
    let hop_bytes = if board.entries.is_empty() && rules.weights.is_none() && edges == 0 { 12 } else { 28 };
    let of_one_pose =
        board.open_count() as u64 * (36 + hop_bytes * piece.moves().len() as u64) + 56 * edges as u64;
    4 * board.area() as u64 + of_one_pose * if piece.has_headings() { 4 } else { 1 }
}
