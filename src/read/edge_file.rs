//! A board's edges from a file: two squares and a cost a line.

use std::path::Path;

use super::Notes;
use super::pairs::{Form, Pairs};
use super::rows::{Line, Lines};
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::rules::{Notation, Pose, Rules, Square};

/// Each edge, as one way.
pub(super) fn parse(
    bytes: &[u8],
    rules: &Rules,
    rounding: &mut Rounding,
    notes: &mut Notes,
) -> Result<Vec<(Square, Square, Option<Cost>)>> {
    let board = rules.board();
    let mut lines = Lines::new(bytes, Path::new("the edges"))?;
    let mut pairs = Pairs::new(Notation::of(board), Form::Edge);
    let mut edges = Vec::new();
    let moves = rules.piece().moves_by_pose().concat();
    let mut has_warned = false;
    while let Some(Line { number: line, text }) = lines.next(&mut || {})? {
        let Some(pair) = pairs.read(line, text, notes)? else { continue };
        let (Pose { square: from, heading: None }, to, cost) =
            pair.map_err(|why| Error::syntax(line, 1, why))?
        else {
            return Err(Error::syntax(
                line,
                1,
                "an edge joins squares, whatever the heading; leave the heading out",
            ));
        };
        let cost = cost.map_or(Ok(Some(Cost::ONE)), |cost| rounding.cost_or_none(&cost));
        let cost = board.check(from).and(board.check(to)).and(cost).map_err(Error::at(line, 1))?;
        let leaps =
            |from, to| moves.iter().any(|(each, _)| !each.slides() && rules.hop(from, each) == Some(to));
        if cost.is_none() && !has_warned && !leaps(from, to) && !leaps(to, from) {
            has_warned = true;
            notes.push(format!("line {line} forbids nothing, since no leap of the piece joins its squares"));
        }
        edges.push((from, to, cost));
    }
    notes.extend(edges.is_empty().then_some("the file of edges has none"));
    Ok(edges)
}
