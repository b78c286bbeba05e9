//! A board's edges from a file: two squares and a cost a line.

use std::path::Path;

use super::questions::{Entry, Question, Questions};
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::rules::Notation;
use crate::rules::Pose;
use crate::rules::Rules;
use crate::rules::Square;

/// Each edge, as one way.
pub(super) fn parse(
    bytes: &[u8],
    rules: &Rules,
    rounding: &mut Rounding,
    notes: &mut Vec<String>,
) -> Result<Vec<(Square, Square, Option<Cost>)>> {
    let board = rules.board();
    let notation = Notation::of(board);
    let mut rows = Questions::new(bytes, Path::new("the edges"), notation).of_edges();
    let mut edges = Vec::new();
    let moves = rules.piece().moves_by_pose().concat();
    let mut has_warned = false;
    while let Some((line, entry)) = rows.next(&mut || {})? {
        let (from, to) = match entry {
            Entry::Question(Question { from: Pose { square, heading: None }, to, .. }) => (square, to),
            Entry::Question(_) => {
                return Err(Error::syntax(
                    line,
                    1,
                    "an edge joins squares, whatever the heading; leave the heading out",
                ));
            }
            Entry::Bad(problem) => return Err(Error::syntax(line, 1, problem)),
            Entry::Skipped(note) => {
                notes.push(note);
                continue;
            }
        };
        let cost = rows.take_cost().map_or(Ok(Some(Cost::ONE)), |cost| rounding.cost_or_none(&cost));
        let cost = board.check(from).and(board.check(to)).and(cost).map_err(Error::at(line, 1))?;
        let leaps =
            |from, to| moves.iter().any(|(each, _)| !each.slides() && rules.hop(from, each) == Some(to));
        if cost.is_none() && !has_warned && !leaps(from, to) && !leaps(to, from) {
            has_warned = true;
            notes.push(format!("line {line} forbids nothing, since no leap of the piece joins its squares"));
        }
        edges.push((from, to, cost));
    }
    notes.extend(edges.is_empty().then(|| "the file of edges has none".into()));
    Ok(edges)
}
