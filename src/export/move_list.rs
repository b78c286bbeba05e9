//! Every move that a piece can make on a board, numbered in priority order.

use crate::rules::{AnyRules, Edges, Move, Square, Topology};
use crate::space::AnyStep;

/// A slide is listed at each length that fits on the board, the shortest first, and each of a board's
/// edges after those. A graph has no list: a move's number is its node's.
#[derive(Default)]
pub(super) struct MoveList {
    /// Each move's name, and the floors, rows and columns that it goes.
    pub moves: Vec<(String, [i64; 3])>,
    /// For each of the piece's moves: its number at length 1, and whether it slides.
    firsts: Vec<(usize, bool)>,
    first_edge: Option<usize>,
    edges: Option<Edges>,
}

impl MoveList {
    pub fn new(rules: &AnyRules) -> Self {
        let rules = match rules {
            AnyRules::Board(rules) => rules,
            AnyRules::Graph(graph) => return Self { edges: Some(graph.edges.clone()), ..Self::default() },
        };
        let mut list = Self { edges: rules.edges.clone(), ..Self::default() };
        let topology = rules.topology();
        let by_pose = rules.piece().moves_by_pose();
        for (index, each) in rules.piece().moves().iter().enumerate() {
            list.firsts.push((list.moves.len(), each.slides()));
            let (rows, cols) = each.offset();
            let at_length = |hops: u32| {
                (
                    each.name_for(hops).to_string(),
                    [each.climb(), rows, cols].map(|part| i64::from(part) * i64::from(hops)),
                )
            };
            let most = by_pose.iter().map(|moves| longest(&moves[index].0, topology)).max().unwrap_or(1);
            list.moves.extend((1..=most).map(at_length));
        }
        list.first_edge = Some(list.moves.len());
        let link =
            |(from, to, _)| (format!("to:{}", topology.name(to)), rules.board().offset_between(from, to));
        list.moves.extend(rules.edges().map(link));
        list
    }

    /// Every number is below this.
    pub fn count(&self) -> usize {
        match (&self.edges, self.first_edge) {
            (Some(edges), None) => edges.starts.len() - 1,
            _ => self.moves.len(),
        }
    }

    pub fn slides(&self, index: u32) -> bool {
        self.firsts.get(index as usize).is_some_and(|&(_, slides)| slides)
    }

    /// The number of a step from the site with this label, if it has such a step.
    #[inline]
    pub fn number(&self, label: u32, AnyStep { index, hops, .. }: AnyStep) -> Option<usize> {
        if let Some(&(first, _)) = self.firsts.get(index as usize) {
            return Some(first + hops as usize - 1);
        }
        let edges = self.edges.as_ref()?;
        let edge = edges.of(label).nth(index as usize - self.firsts.len())?;
        Some(self.first_edge.map_or(edges.ends[edge] as usize, |first| first + edge))
    }
}

/// The most hops before a slide leaves the board or comes back to its start; at least 1.
fn longest(each: &Move, topology: Topology) -> u32 {
    // It starts in a corner, or on hexagons beside one.
    let ends = |side: u32| [0, 1, side.saturating_sub(2), side - 1].into_iter().filter(move |&at| at < side);
    let top = if each.climb() < 0 { topology.rows - topology.floor_rows() } else { 0 };
    let starts = ends(topology.floor_rows())
        .flat_map(|row| ends(topology.cols).map(move |col| Square { row: top + row, col }));
    let hops_from = |start| {
        let hop = |&at: &Square| topology.go(at, each.climb(), each.offset()).filter(|&next| next != start);
        std::iter::successors(hop(&start), hop).count() as u32
    };
    if each.slides() { starts.map(hops_from).fold(1, u32::max) } else { 1 }
}
