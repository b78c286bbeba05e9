//! Which columns of an edge list are the start, the end and the cost. docs/graphs.md states these rules in a table.

use crate::cost::Rounding;
use crate::error::{Result, excerpt, nearest};
use crate::message::{Message, message, option, setting};
use crate::read::choice::{Choice, Column};
use crate::read::column_names::{
    cost_column, end_columns, end_of, is_cost_name, is_index, listed, passed_over,
};
use crate::read::rows::Row;
use crate::rules::node_names::composed;

/// Each counts from 0.
#[derive(Debug)]
pub struct Columns {
    /// The start of each edge.
    pub from: usize,
    /// The column of an edge's end.
    pub to: usize,
    /// With none, each edge costs 1.
    pub cost: Option<usize>,
}

/// What stands for a number that is not known.
pub(super) fn is_missing(cell: &str) -> bool {
    ["", "na", "n/a", "#n/a", "nan", "-", "?"].iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether a cell is meant as a cost, even if it will not read as one.
pub(super) fn is_cost(cell: &str) -> bool {
    let number = cell.split(" #").next().unwrap_or(cell).replacen(',', ".", 1);
    cell.starts_with('{') || Rounding::default().cost_or_none(&number).is_ok()
}

/// The column of this name, in any case if it is not there as written.
pub(super) fn position(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let plain = |name: &str| composed(name).to_lowercase();
    let found = names.iter().position(|name| name.as_ref() == wanted);
    found.or_else(|| names.iter().position(|name| plain(name.as_ref()) == plain(wanted)))
}

/// Which of an edge's columns, keys or attributes is its cost: the surest of the known names. Numbers under other names alone
/// may be costs or not, so they are refused.
pub(super) fn cost_among(
    names: &[&str],
    holds_numbers: impl Fn(usize) -> bool,
) -> Result<Option<usize>, Message> {
    let all = Vec::from_iter(0..names.len());
    let numbers =
        listed(all.iter().filter(|&&at| holds_numbers(at) && !is_index(names[at])).map(|&at| names[at]));
    match cost_column(names, &all) {
        None if !numbers.is_empty() => Err(message!(
            "the numbers under {} may or may not be costs; choose with {}, or give {} for a cost of 1",
            numbers,
            setting("weight", "NAME"),
            setting("weight", "none")
        )),
        found => Ok(found),
    }
}

fn cells_of<'a>(rows: &'a [Row<'_>], column: usize) -> impl Iterator<Item = &'a str> {
    rows.iter().filter_map(move |row| row.get(column)).map(|cell| &**cell).filter(|cell| !is_missing(cell))
}

impl Columns {
    /// By the header, if there is one, and the first rows below it.
    pub fn new(header: Option<&[&str]>, rows: &[Row<'_>], choice: &Choice) -> Result<Self, Message> {
        let names = header.unwrap_or_default();
        let width = rows.iter().map(Vec::len).chain([names.len()]).max().unwrap_or(0);
        let find = |column: &Column| match column {
            Column::Numbered(at) if *at < width => Ok(*at),
            Column::Numbered(at) => Err(message!(
                "{}; correct {}",
                format!("there is no column {}, only {width}", at + 1),
                option("columns")
            )),
            Column::Named(name) => position(names, name).ok_or_else(|| no_column(name, names)),
        };
        let [from, to] = match &choice.ends {
            Some([from, to]) => [find(from)?, find(to)?],
            None if header.is_none() => [0, 1],
            None => end_columns(names).map_or_else(|| unnamed_ends(names, rows), Ok)?,
        };
        let others =
            Vec::from_iter((0..names.len()).filter(|&at| at != from && at != to && !is_index(names[at])));
        let holds_costs = |at: usize| cells_of(rows, at).next().is_some_and(is_cost);
        let cost = match &choice.cost {
            Some(chosen) => chosen.as_ref().map(find).transpose()?,
            _ if header.is_none() => Some(2),
            _ => {
                let of_others = Vec::from_iter(others.iter().map(|&at| names[at]));
                cost_among(&of_others, |at| end_of(of_others[at]).is_none() && holds_costs(others[at]))?
                    .map(|at| others[at])
            }
        };
        Ok(Self { from, to, cost })
    }

    /// Whether the cost was found by its name, and another column has such a name too.
    pub fn has_rival(&self, names: &[&str], choice: &Choice) -> bool {
        let others = Vec::from_iter(
            (0..names.len()).filter(|&at| ![Some(self.from), Some(self.to), self.cost].contains(&Some(at))),
        );
        choice.cost.is_none() && cost_column(names, &others).is_some()
    }

    /// What was made of a header.
    pub fn described(&self, names: &[&str]) -> Message {
        let name = |at: usize| format!("{:?}", excerpt(names.get(at).unwrap_or(&"")));
        let cost = self.cost.map_or("1".into(), name);
        let unused = passed_over(names, &[self.from, self.to, self.cost.unwrap_or(self.to)]);
        let way_out = if unused.is_empty() {
            "".into()
        } else {
            message!(", so choose with {} if that is wrong", option("columns"))
        };
        message!(
            "{}{}",
            format!("edges go from {} to {}, and cost {cost}{unused}", name(self.from), name(self.to)),
            way_out
        )
    }
}

/// The first two columns that are no index, unless the one after them might hold nodes too.
fn unnamed_ends(names: &[&str], rows: &[Row<'_>]) -> Result<[usize; 2], Message> {
    let share = |one: usize, other: usize| {
        cells_of(rows, one).any(|name| cells_of(rows, other).any(|cell| cell == name))
    };
    let columns = Vec::from_iter((0..names.len()).filter(|&at| !is_index(names[at])));
    let is_all = |at: usize, wanted: bool| cells_of(rows, at).all(|cell| is_cost(cell) == wanted);
    match columns[..] {
        [_, _, ..]
            if names[0].is_empty() && is_all(0, false) && columns.iter().all(|&at| is_all(at, true)) =>
        {
            Err(message!(
                "this could be a matrix, whose rows and columns must have the same names; if it lists edges, name their ends with {}",
                setting("columns", "FROM,TO,COST")
            ))
        }
        [from, to] if !is_cost_name(names[to]) => Ok([from, to]),
        [_, _] | [_] | [] => Ok([0, 1]),
        [from, to, next] if cells_of(rows, next).next().is_none_or(is_cost) => Ok([from, to]),
        [from, to, next, ..] if is_cost_name(names[next]) || (share(from, to) && !share(to, next)) => {
            Ok([from, to])
        }
        _ => Err(message!(
            "the header does not say which columns are an edge's ends; name them with {}",
            setting("columns", "FROM,TO,COST")
        )),
    }
}

fn no_column(name: &str, names: &[&str]) -> Message {
    let cure = match nearest(name, names.iter().copied()) {
        _ if names.is_empty() => message!("there is no header, so give {} numbers", option("columns")),
        Some(nearest) => format!("did you mean {nearest:?}?").into(),
        None => format!("the header has {}", listed(names.iter().copied())).into(),
    };
    message!("{}{}", format!("no column is called {:?}; ", excerpt(name)), cure)
}
