//! Every move that a piece can make on a board, numbered in priority order.

use crate::rules::{AnyRules, Edges, Move, Rules, Wrap};
use crate::space::AnyStep;

/// A slide is listed at each length that fits on the board, the shortest first, and each of a board's
/// edges after those. A graph has no list: a move's number is its node's.
#[derive(Default)]
pub(super) struct MoveList {
    /// Each move's name, and the rows and columns that it goes.
    pub moves: Vec<(String, [i64; 2])>,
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
        let by_pose = rules.piece().moves_by_pose();
        for (index, each) in rules.piece().moves().iter().enumerate() {
            list.firsts.push((list.moves.len(), each.slides()));
            let (rows, cols) = each.offset();
            let at_length = |hops: u32| {
                (each.name_for(hops).to_string(), [rows, cols].map(|part| i64::from(part) * i64::from(hops)))
            };
            let most = by_pose.iter().map(|moves| longest(&moves[index].0, rules)).max().unwrap_or(1);
            list.moves.extend((1..=most).map(at_length));
        }
        list.first_edge = Some(list.moves.len());
        list.moves.extend(rules.edges().map(|(from, to, _)| {
            (
                format!("to:{to}"),
                [i64::from(to.row) - i64::from(from.row), i64::from(to.col) - i64::from(from.col)],
            )
        }));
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
fn longest(each: &Move, rules: &Rules) -> u32 {
    let board = rules.board();
    let (rows, cols) = each.offset();
    let axes = [(rows, board.rows(), Wrap::Vertical), (cols, board.cols(), Wrap::Horizontal)];
    let fits = |hops: &u32| {
        let along = axes.map(|(step, side, joined)| {
            let gone = u64::from(step.unsigned_abs()) * u64::from(*hops);
            let side = u64::from(side);
            if [joined, Wrap::Both].contains(&rules.wrap()) {
                Some(gone % side)
            } else {
                (gone < side).then_some(gone)
            }
        });
        !along.contains(&None) && along != [Some(0); 2]
    };
    if each.slides() { (1..).take_while(fits).last().unwrap_or(1) } else { 1 }
}
