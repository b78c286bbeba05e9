//! Which columns of an edge list are the start, the end and the cost.

use std::borrow::Cow;

use crate::cost::Rounding;
use crate::error::excerpt;
use crate::read::Notes;
use crate::read::column_names::{End, cost_column, end_of, is_index};
use crate::read::rows::{Divider, Line};

pub(super) struct Columns {
    from: usize,
    to: usize,
    cost: Option<usize>,
    /// How many cells a header names. Without one a row has two or three.
    named: Option<usize>,
}

fn is_cost(cell: &str) -> bool {
    cell.starts_with('{') || Rounding::default().cost_or_none(cell.split(" #").next().unwrap_or(cell)).is_ok()
}

impl Columns {
    const PLAIN: Self = Self { from: 0, to: 1, cost: Some(2), named: None };

    /// From a file's first lines: its columns, and the number of the line where its edges start.
    pub fn of(top: &[Line], divider: Divider, notes: &mut Notes) -> (Self, u64) {
        let rows: Vec<Vec<Cow<'_, str>>> = top.iter().map(|line| divider.cells(&line.text)).collect();
        let mut columns = Self::PLAIN;
        for (index, (line, cells)) in top.iter().zip(&rows).enumerate() {
            let cells = Vec::from_iter(cells.iter().map(|cell| &**cell));
            let below = &rows[index + 1..];
            let what = match below.first() {
                Some(next) if index < 4 && columns.named.is_none() => {
                    let is_odd_one =
                        cells.len() != next.len() && below.iter().all(|row| row.len() == next.len());
                    let is_above_header =
                        names_ends(next) && !names_ends(&cells) && !cells.iter().any(|cell| is_cost(cell));
                    if cells.len() <= 1
                        || cells[0].starts_with("sep=")
                        || (is_above_header && cells.len() > 2)
                    {
                        "a title".into()
                    } else if is_header(&cells, below)
                        && (cells.len() <= 3 || !is_odd_one || cells[0].is_empty())
                    {
                        columns = Self::named(&cells, next);
                        let cost = columns
                            .cost
                            .map_or("cost 1".into(), |cost| format!("cost {:?}", excerpt(cells[cost])));
                        format!(
                            "a header: edges go from {:?} to {:?}, and {cost}",
                            excerpt(cells[columns.from]),
                            excerpt(cells[columns.to])
                        )
                    } else if is_odd_one && cells.len() > 3 && !cells.iter().skip(2).any(|cell| is_cost(cell))
                    {
                        "a title".into()
                    } else {
                        let might_be = match cells[..] {
                            ["0", "1"] | ["0", "1", "2"] if divider != Divider::Spaces => {
                                Some("pandas' default header")
                            }
                            [_, _] if is_odd_one => Some("the counts of nodes and edges"),
                            _ => None,
                        };
                        notes.extend(might_be.map(|what| {
                            format!("read line {} as an edge; remove it if it is {what}", line.number)
                        }));
                        return (columns, line.number);
                    }
                }
                _ => return (columns, line.number),
            };
            notes.push(format!("skipped line {} as {what}", line.number));
        }
        (columns, 0)
    }

    fn named(names: &[&str], first_row: &[Cow<'_, str>]) -> Self {
        let others = |taken: &[usize]| {
            Vec::from_iter((0..names.len()).filter(|at| !taken.contains(at) && !is_index(names[*at])))
        };
        let find = |end| names.iter().position(|name| end_of(name) == Some(end));
        let (from, to) = match (find(End::From).zip(find(End::To)), &others(&[])[..]) {
            (Some(ends), _) => ends,
            (None, &[from, to, ..]) => (from, to),
            _ => (0, 1),
        };
        let cost = match others(&[from, to])[..] {
            [only] if first_row.get(only).is_none_or(|cell| is_cost(cell)) => Some(only),
            ref several => cost_column(names, several),
        };
        Self { from, to, cost, named: Some(names.len()) }
    }

    /// A row's start, end and cost.
    pub fn pick<'a>(
        &self,
        cells: &'a [Cow<'_, str>],
    ) -> Result<(&'a str, &'a str, Option<&'a str>), &'static str> {
        let cell = |at: usize| cells.get(at).map(|cell| &**cell).filter(|cell| !cell.is_empty());
        match (cell(self.from).zip(cell(self.to)), self.cost.and_then(cell), self.named) {
            (None, ..) => Err("it needs a start and an end, divided as on the other lines"),
            (.., None) if cells.len() > 3 => Err(
                "it has more than FROM TO COST; quote names that hold spaces, or name the columns in a header",
            ),
            (.., Some(named)) if cells.len() > named => {
                Err("it has more cells than the header; quote names, and write decimals as 2.5")
            }
            (_, None, Some(_)) if self.cost.is_some() => {
                Err("its cost is empty; write one, or inf for no edge")
            }
            (Some((from, to)), cost, _) => Ok((from, to, cost)),
        }
    }
}

fn names_ends(cells: &[impl AsRef<str>]) -> bool {
    [End::From, End::To].iter().all(|&end| cells.iter().any(|name| end_of(name.as_ref()) == Some(end)))
}

/// Whether a row names columns: by the usual words, or by having words where the rows below have numbers.
fn is_header(cells: &[&str], below: &[Vec<Cow<'_, str>>]) -> bool {
    let is_number = |cell: &str| cell.parse::<f64>().is_ok();
    let recurs = |name: &&str| below.iter().flatten().any(|cell| cell == name);
    let has_cost = cells.get(2).is_some_and(|cell| is_cost(cell)) && !cells[0].is_empty();
    let has_words = !cells.iter().take(2).any(|cell| is_number(cell));
    let is_above_numbers = below.iter().all(|row| row.iter().take(2).all(|cell| is_number(cell)));
    let is_new = !cells.iter().filter(|cell| !cell.is_empty()).any(recurs);
    !has_cost
        && (cells[0].is_empty()
            || (has_words && is_new && (cells.len() > 2 || names_ends(cells) || is_above_numbers)))
}
