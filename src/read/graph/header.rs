//! What stands above an edge list's edges: titles, and a header.

use super::columns::{is_cost, is_missing, position};
use crate::read::choice::Choice;
use crate::read::column_names::{end_columns, is_cost_name};
use crate::read::rows::Divider;
use crate::read::rows::Row;

/// A header is among so many first rows.
const MOST_ABOVE: usize = 5;

/// How many of the first rows are titles, and whether the next is a header.
pub(super) fn above_edges(rows: &[Row<'_>], divider: Divider, choice: &Choice) -> (usize, bool) {
    // Between spaces no cell is empty, so words that outnumber every row's are a sentence.
    let is_too_wide = |row: &Row<'_>, below: &[Row<'_>]| {
        divider == Divider::Spaces && below.iter().all(|other| other.len() < row.len())
    };
    if let [only] = rows {
        return (0, only.len() > 2 && !has_number(only) && end_columns(only).is_some());
    }
    let candidates =
        || (0..rows.len().saturating_sub(1).min(MOST_ABOVE)).map(|at| (at, &rows[at], &rows[at + 1..]));
    let has_chosen_names = |row: &Row<'_>| {
        choice.names().next().is_some() && choice.names().all(|name| position(row, name).is_some())
    };
    let names_ends = |row: &Row<'_>, below: &[Row<'_>]| {
        let is_node = |at: usize| below.iter().flatten().any(|cell| *cell == row[at]);
        !has_number(row) && end_columns(row).is_some_and(|ends| !ends.into_iter().any(is_node))
    };
    for (at, row, below) in candidates() {
        if has_chosen_names(row) || (names_ends(row, below) && !is_too_wide(row, below)) {
            return (at, true);
        }
        // Only words stand above a header, and two words are an edge.
        if row.len() == 2 || (row.len() > 2 && has_number(row)) {
            break;
        }
    }
    let is_title = |row: &Row<'_>, below: &[Row<'_>]| {
        let is_odd_one = below.iter().all(|other| other.len() == below[0].len() && other.len() != row.len());
        let is_sentence = row.len() > 3
            && !row[0].is_empty()
            && !row[2..].iter().any(|cell| is_cost(cell) || (is_cost_name(cell) && !is_too_wide(row, below)));
        row.len() <= 1 || row[0].starts_with("sep=") || (is_odd_one && is_sentence)
    };
    let titles = candidates().take_while(|(_, row, below)| is_title(row, below)).count();
    (
        titles,
        matches!(&rows[titles..], [row, below @ ..] if !below.is_empty() && is_header(row, below, choice)),
    )
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}

fn has_number(row: &Row<'_>) -> bool {
    row.iter().any(|cell| cell.parse().is_ok_and(f64::is_finite))
}

/// Whether a row that does not name the ends has words that no edge could have.
fn is_header(row: &Row<'_>, below: &[Row<'_>], choice: &Choice) -> bool {
    let is_new = !row.iter().any(|name| !name.is_empty() && below.iter().flatten().any(|cell| cell == name));
    let is_word = |at: usize| row.get(at).is_some_and(|cell| !is_cost(cell) && !is_missing(cell));
    let is_above_numbers =
        |at: usize| is_word(at) && below.iter().all(|row| row.get(at).is_some_and(|cell| is_number(cell)));
    match &row[..] {
        [corner, _, ..] if corner.is_empty() && !choice.has_ends() => true,
        _ if choice.has_ends() => is_new && (0..row.len()).any(is_above_numbers),
        [from, to] => {
            is_new && !is_number(from) && !is_number(to) && is_above_numbers(0) && is_above_numbers(1)
        }
        [from, to, ..] => {
            is_new
                && !is_number(from)
                && !is_number(to)
                && is_word(2)
                && (!has_number(row) || row.len() == below[0].len())
        }
        _ => false,
    }
}
