//! A board's edges from a file: two squares and a cost a line.

use std::path::Path;

use super::Loader;
use super::costs::MissingCosts;
use super::pairs::{Form, Pairs};
use super::rows::{Line, Lines, ends_empty};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::rules::{Notation, Pose, Rules, Square};

/// Each edge, as one way. `check` refuses a square that cannot be an end.
pub(super) fn parse(
    bytes: &[u8],
    rules: &Rules,
    check: impl Fn(Square) -> Result<()>,
    loader: &mut Loader,
) -> Result<Vec<(Square, Square, Option<Cost>)>> {
    let Loader { rounding, notes, encoding, .. } = loader;
    let board = rules.board();
    let mut lines = Lines::new(bytes, Path::new("the edges"), *encoding)?;
    let mut pairs = Pairs::new(Notation::of(board), Form::Edge);
    let mut edges = Vec::new();
    let moves = rules.piece().moves_by_pose().concat();
    let mut has_warned = false;
    let mut missing = MissingCosts::default();
    while let Some(Line { number: line, text }) = lines.next(&mut || {})? {
        let (pair, ends_empty) =
            (pairs.read(line, text, notes)?, ends_empty(text) && !text.contains(['(', '[']));
        lines.joins_quoted = pairs.follows_header();
        let Some(pair) = pair else { continue };
        let (Pose { square: from, heading: None }, to, cost) =
            pair.map_err(|why| Error::syntax(line, 1, why))?
        else {
            return Err(Error::syntax(
                line,
                1,
                "an edge joins squares, whatever the heading; leave the heading out",
            ));
        };
        missing.see(line, cost.is_some(), || ends_empty);
        let cost = cost.map_or(Ok(Some(Cost::ONE)), |cost| rounding.cost_or_none(&cost));
        let cost = check(from).and(check(to)).and(cost).map_err(Error::at(line, 1))?;
        let leaps =
            |from, to| moves.iter().any(|(each, _)| !each.slides() && rules.hop(from, each) == Some(to));
        let is_known = || {
            rules.edges.iter().any(|edges| {
                edges.of(board.index(from) as u32).any(|edge| edges.ends[edge] as usize == board.index(to))
            })
        };
        let is_new = board.is_wall(from) || board.is_wall(to);
        if cost.is_none() && !has_warned && !leaps(from, to) && !leaps(to, from) && !is_new && !is_known() {
            has_warned = true;
            notes.push(format!("line {line} forbids nothing, since no leap of the piece joins its squares"));
        }
        edges.push((from, to, cost));
    }
    missing.are_expected |= pairs.names_cost;
    missing.finish(notes)?;
    notes.extend(edges.is_empty().then_some("the file of edges has none"));
    Ok(edges)
}
