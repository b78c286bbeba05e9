//! What stands round a grid and is not part of it: titles, its size, counts, a list of agents, an index.

use hashbrown::HashSet;

use super::grid::Layout;
use super::symbols::Defaults;
use crate::error::{Error, Result};
use crate::read::Legend;
use crate::read::Notes;
use crate::read::legend::is_numeric;
use crate::read::rows::Line;
use crate::text::{values, whole_number};

const ROWS_COMPARED: usize = 64;
/// So many numbers that count up are seldom chance. Fewer are squares.
const LONG_COUNT: usize = 5;

/// Whether a line is a comment, or words that could not be a row like those `below`.
pub(super) fn is_title(line: &str, below: &[Line], layout: Layout, legend: &Legend) -> bool {
    let (cells, row) = (layout.cells(line), layout.cells(&below[below.len() - 1].text));
    let is_word =
        |cell: &str| cell.contains(char::is_alphabetic) && !is_numeric(cell) && !legend.covers(cell);
    let words = cells.iter().filter(|cell| is_word(cell)).count();
    let unknown = cells.iter().any(|cell| is_word(cell) && Defaults::Text.meaning(cell).is_none());
    let is_comment = (line.starts_with("# ") || line.starts_with("//"))
        && !line.ends_with('#')
        && line.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 2);
    if is_comment || cells.len() != row.len() {
        return unknown && (is_comment || 2 * words >= cells.len());
    }
    let names_columns = cells.iter().all(|cell| cell.len() > 1) || row.iter().all(|cell| is_numeric(cell));
    // Symbols recur, and the names of columns do not.
    let are_new = || {
        let names: HashSet<&str> = cells.iter().copied().collect();
        let recurs = |line: &Line| values(&line.text).any(|cell| names.contains(cell));
        names.len() == cells.len() && !below.iter().take(ROWS_COMPARED).any(recurs)
    };
    matches!(layout, Layout::Separated(_)) && unknown && words == cells.len() && names_columns && are_new()
}

fn is_numbers(line: &Line) -> bool {
    values(&line.text).all(is_numeric)
}

/// The rows and columns that a line of one or two numbers would state.
fn stated_size(line: &Line) -> Option<(usize, usize)> {
    match values(&line.text).map(whole_number).take(3).collect::<Option<Vec<u32>>>()?[..] {
        [side] => Some((side as usize, side as usize)),
        [rows, cols] => Some((rows as usize, cols as usize)),
        _ => None,
    }
}

/// How many lines are left without a list of numbers below the grid, which planners' files keep agents in.
pub(super) fn before_agents(lines: &[Line]) -> usize {
    let count = |line: &Line| values(&line.text).count();
    // Numbers that are rows themselves divide as the row above them does.
    let is_list = |above: &Line, list: &[Line]| {
        list.iter().any(|line| count(line) > 1)
            && list.iter().all(|line| count(line) != count(above) || count(&list[0]) == 1)
    };
    let is_drawn = |line: &Line| {
        line.text.contains(['.', '#', '@']) && !line.text.contains(char::is_lowercase) && !is_numbers(line)
    };
    let after_drawing =
        lines.iter().rposition(|line| !is_numbers(line)).filter(|&last| is_drawn(&lines[last]) && last > 0);
    let after_stated_rows =
        lines.first().filter(|first| count(first) == 2).and_then(stated_size).and_then(|(rows, cols)| {
            let grid = lines.get(1..=rows)?;
            (rows > 0 && cols != 2 && grid.iter().all(|line| count(line) == cols)).then_some(rows)
        });
    let last = [after_drawing, after_stated_rows]
        .into_iter()
        .flatten()
        .find(|&last| is_list(&lines[last], &lines[last + 1..]));
    last.map_or(lines.len(), |last| last + 1)
}

/// If the first line only gives the size: how many lines stand above the rows, and the width that it states.
pub(super) fn size_lines(
    lines: &[Line],
    layout: Layout,
    is_square: impl Fn(&str) -> bool,
    notes: &mut Notes,
) -> Result<Option<(usize, usize)>> {
    let ([first, second, ..], Some(stated)) = (lines, lines.first().and_then(stated_size)) else {
        return Ok(None);
    };
    let width = |line: &Line| layout.cells(&line.text).len();
    // One ragged row is that row's fault.
    let fit = |below: &[Line], (rows, cols): (usize, usize)| {
        rows > 0 && below.len() == rows && 2 * below.iter().filter(|line| width(line) == cols).count() >= rows
    };
    let could_be_a_row = |line: &Line| {
        width(line) == width(&lines[lines.len() - 1])
            && layout.cells(&line.text).iter().all(|cell| is_square(cell))
    };
    let counts = lines[1..].len().saturating_sub(stated.0);
    let are_counts = lines[1..=counts].iter().all(|line| is_numbers(line) && !could_be_a_row(line));
    let is_drawn = !layout.cells(&second.text).iter().any(|cell| is_numeric(cell));
    let problem = match could_be_a_row(first) {
        true if fit(&lines[1..], stated) => {
            "this line could be the size or the first row; if it is the size, remove it; \
             if it is a row, put the size on a line above it"
                .into()
        }
        false if are_counts && fit(&lines[1 + counts..], stated) => {
            notes.extend((counts > 0).then(|| {
                format!("skipped the counts between the size and line {}", lines[1 + counts].number)
            }));
            return Ok(Some((1 + counts, stated.1)));
        }
        false if fit(&lines[1..], (stated.1, stated.0)) => {
            notes.push(format!("read line {} as the width and then the height", first.number));
            return Ok(Some((1, stated.0)));
        }
        false if is_drawn && (width(first) != width(second) || values(&first.text).count() == 2) => format!(
            "this line gives the size as {} rows of {}, but {} rows of {} follow; correct it or remove it",
            stated.0,
            stated.1,
            lines.len() - 1,
            width(second)
        ),
        _ => return Ok(None),
    };
    Err(Error::syntax(first.number, 1, problem))
}

fn count_up<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let first = cells.next().and_then(whole_number).filter(|&first| first <= 1);
    first.is_some_and(|first| (first + 1..).zip(cells).all(|(index, cell)| whole_number(cell) == Some(index)))
}

/// Passes over the header and the index that pandas and R give a grid. `title` is the line above `rows`.
/// Returns how many of the rows are a header, and how many cells of each are an index.
pub(super) fn frame<'a>(
    title: Option<&'a Line>,
    rows: &'a [Line],
    layout: Layout,
    legend: &Legend,
    notes: &mut Notes,
) -> Result<(usize, usize)> {
    let cells = |line: &'a Line| layout.cells(&line.text).into_iter();
    let first = &rows[0];
    let width = cells(&rows[rows.len() - 1]).count();
    let numbers_columns = rows.len() > 1 && cells(first).next() == Some("0") && count_up(cells(first));
    let has_no_corner = |header: &'a Line| {
        cells(header).count() + 1 == width && header.text.replace('"', "").starts_with([',', ';', '\t', ' '])
    };
    let index_note = "skipped the first column as an index";
    if numbers_columns && has_no_corner(first) {
        notes.skip(first.number, "title", &first.text, "");
        notes.push(index_note);
        return Ok((1, 1));
    }
    if title.is_some_and(has_no_corner) {
        notes.push(index_note);
        return Ok((0, 1));
    }
    // Among costs, or with nothing past 1, counting numbers could as well be squares.
    let could_be_squares = |count: usize| count < 3 || legend.covers("2") || legend.rest().is_some();
    let ambiguous = |what| {
        Error::syntax(
            first.number,
            1,
            format!(
                "{what}; remove it, or if it holds squares, put the counts of rows and columns on a line above"
            ),
        )
    };
    let has_header = numbers_columns && !could_be_squares(width);
    if has_header {
        notes.skip(first.number, "title", &first.text, "");
    } else if numbers_columns && width >= LONG_COUNT {
        return Err(ambiguous("this line could be a row, or a header that numbers the columns"));
    }
    let rows = &rows[usize::from(has_header)..];
    let numbers_rows =
        width > 1 && rows.len() > 2 && count_up(rows.iter().filter_map(|line| cells(line).next()));
    let has_index = numbers_rows && !could_be_squares(rows.len());
    if has_index {
        notes.push(index_note);
    } else if numbers_rows && rows.len() >= LONG_COUNT {
        return Err(ambiguous("the first column could be squares, or an index"));
    }
    Ok((has_header.into(), has_index.into()))
}
