//! Where a matrix in text has its names, and how large it is.

use hashbrown::HashSet;

use super::columns::is_cost;
use crate::error::Result;
use crate::read::Notes;
use crate::read::column_names::end_columns;
use crate::read::rows::Row;
use crate::read::rows::{Divider, Line, is_blank, might_be_comment};
use crate::read::rows::{ROWS_LOOKED_AT, Source};
use crate::rules::node_names::composed;

pub(super) fn is_entry(cell: &str) -> bool {
    matches!(cell, "" | "-") || is_cost(cell)
}

/// The names that a matrix has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Labels {
    None,
    /// A header alone.
    Columns,
    /// A first column alone.
    Rows,
    /// R leaves out the cell in the corner.
    Both {
        has_corner: bool,
    },
}

/// The first rows, from the first that is no title on, and the line of that.
fn past_titles(top: &[Line], divider: Divider) -> (Vec<Row<'_>>, u64) {
    let is_title = |line: &&Line| {
        line.text.starts_with("sep=") || matches!(&divider.cells(&line.text)[..], [only] if !is_entry(only))
    };
    let top = &top[top.iter().take_while(is_title).count()..];
    let mut rows = Vec::from_iter(top.iter().map(|line| divider.cells(&line.text)));
    // Where a matrix has no names, R numbers its rows, and calls its columns V1, V2 and so on.
    if let [header, first, ..] = &mut rows[..]
        && first.first().is_some_and(|name| name == "1")
        && (1..)
            .zip(header.iter().filter(|name| !name.is_empty()))
            .all(|(number, name)| *name == format!("V{number}"))
    {
        header.iter_mut().for_each(|name| *name = name.trim_start_matches('V').to_owned().into());
    }
    (rows, top.first().map_or(1, |line| line.number))
}

/// The labels, if the header and the first column have the same names, which no list of edges has. Past two nodes,
/// most of them will do, so that the odd one is refused by name.
fn same_labels(rows: &[Row<'_>]) -> Option<Labels> {
    let (header, below) = rows.split_first().filter(|(_, below)| !below.is_empty())?;
    let plain = |name: &str| composed(name).to_lowercase();
    let firsts = Vec::from_iter(below.iter().filter_map(|row| row.first().map(|name| plain(name))));
    let has_corner =
        !firsts.contains(&plain(header.first()?)) && header.len() >= below.iter().map(Vec::len).max()?;
    let names: HashSet<String> = header[usize::from(has_corner)..].iter().map(|name| plain(name)).collect();
    let is_named = |at: &usize| {
        names.contains(&firsts[*at]) && !below[..*at].iter().any(|row| row.first() == below[*at].first())
    };
    let named = (0..firsts.len()).filter(is_named).count();
    let has_words = !names.iter().all(|name| is_entry(name));
    (named == firsts.len() || (has_words && names.len() > 2 && 2 * named > firsts.len()))
        .then_some(Labels::Both { has_corner })
}

/// Whether the diagonal has no edge, where the entries of each row start after `skipped` cells.
fn has_no_loops(rows: &[Row<'_>], skipped: usize) -> bool {
    let is_none = |cell: &str| {
        matches!(cell, "" | "-") || cell.parse().is_ok_and(|cost: f64| cost == 0.0 || cost.is_infinite())
    };
    rows.iter().enumerate().all(|(at, row)| row.get(skipped + at).is_none_or(|cell| is_none(cell)))
}

/// Whether a file is a square matrix with names.
pub(super) fn is_labelled(source: Source<'_>) -> Result<bool> {
    let (top, divider) = source.top()?;
    let (rows, _) = past_titles(&top, divider);
    let Some((header, below)) = rows.split_first() else { return Ok(false) };
    let is_square = |side: usize| {
        let marked = header.iter().filter(|name| might_be_comment(name)).count();
        (side.saturating_sub(marked)..=side + usize::from(side > 2)).contains(&below.len())
            || (top.len() == ROWS_LOOKED_AT && side > below.len())
    };
    let holds_entries =
        |skipped: usize| below.iter().all(|row| row.iter().skip(skipped).all(|cell| is_entry(cell)));
    Ok(match same_labels(&rows) {
        Some(Labels::Both { has_corner }) => {
            let side = header.len() - usize::from(has_corner);
            // Up to three columns of numbers are edges just as well.
            let could_be_edges = side <= 3 && header.iter().all(|name| is_entry(name));
            is_square(side)
                && (holds_entries(1) || side > 3 || (side == 3 && header[0].is_empty()))
                && (!could_be_edges || (header[0].is_empty() && has_no_loops(below, 1)))
        }
        _ => {
            let are_names = header.len() > 3
                && !header.iter().any(|name| is_entry(name))
                && end_columns(header).is_none();
            are_names && is_square(header.len()) && holds_entries(0) && has_no_loops(below, 0)
        }
    })
}

pub(super) struct Layout {
    pub divider: Divider,
    pub labels: Labels,
    /// The nodes' names, from the header.
    pub names: Vec<String>,
    pub side: usize,
    /// The line of the header, or of the last title.
    pub last_above: u64,
    /// Whether a row of empty cells is a node with no edges, and not a spreadsheet's padding.
    pub has_empty_rows: bool,
}

impl Layout {
    /// `None` if the file has no row.
    pub fn of(source: Source<'_>, notes: &mut Notes) -> Result<Option<Self>> {
        let (top, divider) = source.top()?;
        // Rows that are mostly empty have too few cells to show their divider.
        let doubled = [',', ';']
            .into_iter()
            .find(|&symbol| top.iter().any(|line| line.text.contains(&format!("{symbol}{symbol}"))));
        let divider = doubled.filter(|_| divider == Divider::Spaces).map_or(divider, Divider::Symbol);
        let (rows, first_line) = past_titles(&top, divider);
        let Some(first) = rows.first().filter(|first| !first.is_empty()) else { return Ok(None) };
        let (titles, top) = top.split_at(top.len() - rows.len());
        titles.iter().for_each(|line| notes.skip(line.number, "title", &line.text, ""));
        let width = top.iter().map(|line| divider.all_cells(&line.text).len()).max().unwrap_or(0);
        let (mut lines, mut filled) = (source.rows()?, 0);
        while let Some(Line { number, text }) = lines.next(&mut || {})? {
            filled += usize::from(number >= first_line && !is_blank(text) && !might_be_comment(text));
        }
        let labels = labels_of(&rows, width, filled);
        let (names, side) = match labels {
            // Only where the diagonal is written out can no row be empty.
            Labels::None
                if !(0..rows.len())
                    .all(|at| rows[at].get(at).is_some_and(|cell| matches!(&**cell, "0" | "0.0" | "-"))) =>
            {
                (&first[..0], width)
            }
            Labels::None | Labels::Rows => (&first[..0], filled),
            Labels::Columns | Labels::Both { has_corner: false } => (&first[..], first.len()),
            Labels::Both { has_corner: true } => (&first[1..], first.len() - 1),
        };
        if !names.is_empty() && names.iter().all(|name| is_entry(name)) {
            notes.push(format!("read the numbers on line {first_line} as the names of the nodes"));
        }
        let last_title = titles.last().map_or(0, |title| title.number);
        Ok(Some(Self {
            divider,
            labels,
            names: names.iter().map(|name| name.to_string()).collect(),
            side,
            last_above: if names.is_empty() { last_title } else { first_line },
            has_empty_rows: matches!(labels, Labels::None | Labels::Columns)
                && filled - usize::from(!names.is_empty()) < side,
        }))
    }
}

/// By the first rows of a matrix whose widest has `width` cells, and of which `filled` hold something.
fn labels_of(rows: &[Row<'_>], width: usize, filled: usize) -> Labels {
    let first = &rows[0];
    let is_name = |cell: &str| !is_entry(cell) && !cell.eq_ignore_ascii_case("nan");
    let has_names = |skipped: usize| first.iter().skip(skipped).any(|cell| is_name(cell));
    let has_named_rows = rows[rows.len() - 1].first().is_some_and(|cell| is_name(cell));
    let counts_up = (0..).zip(first).all(|(number, cell)| cell.parse() == Ok(number));
    let has_empty_corner = first[0].is_empty() && filled == first.len() && !first[1..].contains(&"".into());
    match same_labels(rows) {
        Some(both)
            if has_empty_corner
                || has_names(0)
                || (first.len() + 1 == width && filled == width && counts_up) =>
        {
            both
        }
        _ if has_names(1) && has_named_rows => Labels::Both { has_corner: first.len() >= width },
        _ if has_named_rows => Labels::Rows,
        _ if has_names(0) || (counts_up && filled == first.len() + 1) => Labels::Columns,
        _ => Labels::None,
    }
}
