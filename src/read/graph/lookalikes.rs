//! Rows of values that are no list of edges, or that might not be.

use super::columns::is_cost;
use super::matrix_layout::is_entry;
use crate::error::{Error, Result};
use crate::message::{Message, message, setting};
use crate::read::kind::Cure;
use crate::read::rows::Divider;
use crate::read::rows::Row;
use crate::read::rows::might_be_comment;
use crate::read::rows::{ROWS_LOOKED_AT, Source};

fn as_matrix() -> Message {
    setting("graph-format", "matrix")
}

fn is_square(rows: &[Row<'_>]) -> bool {
    let side = rows.iter().map(Vec::len).max().unwrap_or(0);
    // pandas may have numbered the columns in a row of their own.
    (side.min(ROWS_LOOKED_AT)..=side + 1).contains(&rows.len())
        && rows.iter().flatten().all(|cell| is_entry(cell))
}

/// Fails if the first rows of a file with no header are plainly something else.
pub(super) fn refuse(source: Source<'_>, rows: &[Row<'_>], line: u64) -> Result<()> {
    let is_alike = |row: &Row<'_>| row.iter().all(|cell| is_cost(cell) == is_cost(&row[0]));
    let is_first_once =
        |(at, row): (usize, &Row<'_>)| !rows[..at].iter().any(|other| other.first() == row.first());
    let is_ragged = rows.iter().filter(|row| !matches!(row.len(), 2 | 3)).count()
        > usize::from(rows.len() < 3)
        && rows.iter().any(|row| row.len() > 2 && row.len() != rows[rows.len() - 1].len());
    let has_colons =
        !rows.is_empty() && rows.iter().all(|row| row.first().is_some_and(|name| name.ends_with(':')));
    let problem = if is_metis(source)? {
        "this is a METIS file, which is not read; write FROM TO for each neighbour, where FROM counts its lines from 1".into()
    } else if rows.iter().any(|row| row.len() > 3) && is_square(rows) && !is_ragged_without_gaps(rows) {
        message!(
            "this looks like a matrix; if it is one, give {}, or else {}",
            as_matrix(),
            setting("columns", "1,2,3")
        )
    } else if is_small_matrix(rows) {
        message!(
            "this could be edges or a matrix; give {} or {}",
            setting("graph-format", "edges"),
            as_matrix()
        )
    } else if has_colons
        || (is_ragged && rows.iter().all(is_alike) && rows.iter().enumerate().all(is_first_once))
    {
        format!("this looks like an adjacency list, which is not read; {}", Cure::NetworkX("read_adjlist"))
            .into()
    } else {
        return Ok(());
    };
    Err(Error::syntax(line, 1, problem))
}

/// A matrix has short rows only where it has empty cells.
fn is_ragged_without_gaps(rows: &[Row<'_>]) -> bool {
    rows.iter().any(|row| row.len() != rows[0].len()) && !rows.iter().flatten().any(|cell| cell.is_empty())
}

/// Whether rows of two or three values are a matrix with no loops just as well.
fn is_small_matrix(rows: &[Row<'_>]) -> bool {
    let has_no_loop = |(at, row): (usize, &Row<'_>)| row.get(at).is_none_or(|cell| cell.parse() == Ok(0.0));
    rows.len() > 1
        && rows.iter().any(|row| row.len() == rows.len())
        && is_square(rows)
        && rows.iter().enumerate().all(has_no_loop)
}

/// What else the first of a file's `edges` might be, with no header above it.
pub(super) fn first_row(
    rows: &[Row<'_>],
    divider: Divider,
    edges: usize,
    is_apart: bool,
) -> Option<&'static str> {
    let (first, below) = rows.split_first().filter(|(_, below)| !below.is_empty())?;
    let first = Vec::from_iter(first.iter().map(|cell| &**cell));
    let counts_edges = |count: &str| count.parse() == Ok(edges - 1);
    let is_whole = |count: &str| count.parse::<u64>().is_ok();
    // `a0 b0` above `a1 b1` is one of a series, and no header.
    let stem = |name: &str| name.trim_end_matches(char::is_numeric).to_owned();
    let is_apart = is_apart && first.iter().zip(&below[0]).take(2).any(|(one, next)| stem(one) != stem(next));
    match first[..] {
        ["0", "1"] | ["0", "1", "2"] if divider != Divider::Spaces => Some("pandas' default header"),
        [nodes, count]
            if is_whole(nodes)
                && is_whole(count)
                && (counts_edges(count) || below.iter().all(|row| row.len() == 3)) =>
        {
            Some("the counts of nodes and edges")
        }
        [rows, cols, count] if rows == cols && counts_edges(count) => {
            Some("the counts of rows, columns and entries")
        }
        [_, _] if is_apart && edges > 2 && !first.iter().any(|cell| is_cost(cell)) => {
            Some("a header or a title")
        }
        [_, _, year] if is_apart && edges > 2 && matches!(year.parse(), Ok(1900..2100)) => Some("a title"),
        _ => None,
    }
}

/// Whether the file is METIS's: the counts of nodes and edges, then a line of neighbours for each node.
fn is_metis(source: Source<'_>) -> Result<bool> {
    let mut lines = source.lines()?;
    let (mut counts, mut node, mut listed) = (None, 0, 0);
    while let Some(line) = lines.next(&mut || {})? {
        if might_be_comment(line.text) || (line.text.is_empty() && counts.is_none()) {
            continue;
        }
        let Ok(numbers) = line.text.split_whitespace().map(str::parse).collect::<Result<Vec<u64>, _>>()
        else {
            return Ok(false);
        };
        let Some((nodes, edges, stride, skipped)) = counts else {
            // The last digit of a third number says that each neighbour has a weight, and the one before that each node has.
            counts = match numbers[..] {
                [nodes, edges] => Some((nodes, edges, 1, 0)),
                [nodes, edges, form @ (0 | 1 | 10 | 11)] => {
                    Some((nodes, edges, 1 + form as usize % 10, form as usize / 10))
                }
                _ => return Ok(false),
            };
            continue;
        };
        node += 1;
        for &neighbour in numbers.iter().skip(skipped).step_by(stride) {
            listed += 1;
            if node > nodes || neighbour == node || !(1..=nodes).contains(&neighbour) || listed / 2 > edges {
                return Ok(false);
            }
        }
    }
    // A ring reads as well as edges below their counts, which are refused later.
    Ok(counts.is_some_and(|(nodes, edges, ..)| {
        node >= nodes && nodes > 2 && edges > 0 && edges.checked_mul(2) == Some(listed) && node != edges
    }))
}
