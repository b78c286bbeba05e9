//! Every move that a piece can make on a board, numbered in priority order.

use tablewalk::{Move, Rules, Wrap};

/// A slide is listed at each length that fits on the board, the shortest first.
pub struct MoveList {
    /// Each move's name, and the rows and columns that it goes.
    pub moves: Vec<(String, [i64; 2])>,
    /// The number of each of the piece's moves at length 1.
    firsts: Vec<usize>,
}

impl MoveList {
    pub fn new(rules: &Rules) -> Self {
        let mut list = Self { moves: Vec::new(), firsts: Vec::new() };
        for each in rules.piece().moves() {
            list.firsts.push(list.moves.len());
            let (rows, cols) = each.offset();
            let at_length = |hops: u32| {
                (each.name_for(hops).to_string(), [rows, cols].map(|part| i64::from(part) * i64::from(hops)))
            };
            list.moves.extend((1..=longest(each, rules)).map(at_length));
        }
        list
    }

    #[inline]
    pub fn number(&self, index: usize, hops: u32) -> u64 {
        (self.firsts[index] + hops as usize - 1) as u64
    }
}

/// The most hops before a slide leaves the board or comes back to its start; at least 1.
fn longest(each: &Move, rules: &Rules) -> u32 {
    let (board, (rows, cols)) = (rules.board(), each.offset());
    let axes = [(rows, board.rows(), Wrap::Vertical), (cols, board.cols(), Wrap::Horizontal)];
    let fits = |hops: &u32| {
        let along = axes.map(|(step, side, joined)| {
            let (gone, side) = (u64::from(step.unsigned_abs()) * u64::from(*hops), u64::from(side));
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
