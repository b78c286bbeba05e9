//! A board's edges from a file: two squares and a cost a line.

use std::path::Path;

use super::Loader;
use super::costs::MissingCosts;
use super::input::read_bytes;
use super::limits::LIST_BYTES;
use super::list::{Entry, Form, List};
use super::rows::Lines;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::rules::{Move, Pose, Rules, Square};
use crate::space::Numbering;

impl Loader {
    /// The rules with the edges of a file: `FROM TO [COST]` a line, as for [`Rules::with_edges`].
    pub fn edges(&mut self, rules: Rules, path: impl AsRef<Path>) -> Result<Rules> {
        self.parse_edges(rules, &read_bytes(path.as_ref(), LIST_BYTES)?)
    }

    /// The rules with the edges in the bytes of such a file.
    pub fn parse_edges(&mut self, rules: Rules, bytes: &[u8]) -> Result<Rules> {
        let edges = parse(bytes, &rules, |square| rules.board().check(square), self)?;
        rules.with_edges(self.each_way(edges))
    }
}

impl Rules {
    /// Refuses an edge between two squares that one hop of a slide joins, since the slide would ignore it.
    pub(super) fn refuse_edge_under_slide(&self, from: Square, to: Square) -> Result<()> {
        let joins = |(each, _): &(Move, _)| {
            each.slides() && self.topology().contains(from) && self.hop(from, each) == Some(to)
        };
        match self.piece().moves().iter().any(Move::slides)
            && self.piece().moves_by_pose().concat().iter().any(joins)
        {
            true => Err(Error::invalid(
                "edge",
                &format!("{from} {to}"),
                "a slide would pass over it at its own cost; use a wall or terrain, or give the piece leaps",
            )),
            false => Ok(()),
        }
    }
}

/// Each edge, as one way. `check` refuses a square that cannot be an end.
pub(super) fn parse(
    bytes: &[u8],
    rules: &Rules,
    check: impl Fn(Square) -> Result<()>,
    loader: &mut Loader,
) -> Result<Vec<(Square, Square, Option<Cost>)>> {
    let Loader { rounding, notes, encoding, xy, .. } = loader;
    let board = rules.board();
    let numbering = Numbering::of_board(rules.topology(), rules.piece());
    let mut list = List::of_squares(
        Lines::new(bytes, Path::new("the edges"), *encoding)?,
        numbering,
        numbering.notation(*xy, board.markers()).in_frame(board.frame),
        Form::Edge,
    );
    let mut edges = Vec::new();
    let moves = rules.piece().moves_by_pose().concat();
    let mut has_warned = false;
    let mut missing = MissingCosts::default();
    while let Some((line, Entry { from, to, value, .. })) = list.next_or_fail(notes)? {
        let (Some(Pose { square: from, heading: None }), Some(to)) =
            (numbering.pose(from), numbering.square(to))
        else {
            return Err(Error::syntax(
                line,
                1,
                "an edge joins squares, whatever the heading; leave the heading out",
            ));
        };
        let cost = value.as_ref();
        missing.see(line, cost.is_some());
        let cost = cost.map_or(Ok(Some(Cost::ONE)), |cost| rounding.cost_or_none(cost));
        let cost = check(from)
            .and(check(to))
            .and(rules.refuse_edge_under_slide(from, to))
            .and(cost)
            .map_err(Error::at(line, 1))?;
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
    missing.are_expected |= list.names_cost();
    missing.finish()?;
    notes.extend(edges.is_empty().then_some("the file of edges has none"));
    Ok(edges)
}
