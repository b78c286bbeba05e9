//! Text and number grids: finding their rows, and how those divide into squares.

use super::grid::{Defaults, Grid, Layout};
use crate::error::{Error, Result, excerpt};
use crate::rules::Legend;
use crate::rules::legend::is_numeric;
use crate::text::{Line, fields, whole_number};

pub(super) fn grid<'a>(lines: &'a [Line], legend: &Legend, notes: &mut Vec<String>) -> Result<Grid<'a>> {
    // Titles and sizes stand at the top, so the last line is the one sure to be a row.
    let last = &lines[lines.len() - 1].text;
    let layout = layout_of(last, legend);
    let titles =
        lines[..lines.len() - 1].iter().take_while(|line| is_title(&line.text, last, layout, legend)).count();
    notes.extend(lines[..titles].iter().map(title_note));
    let mut rows = &lines[titles..];

    let has = |rows: &[Line], wanted: fn(&str) -> bool| {
        rows.iter().any(|line| layout.cells(&line.text).iter().any(|cell| wanted(cell.text)))
    };
    let is_text = has(&rows[rows.len().min(2) - 1..], |cell| matches!(cell, "." | "#"));
    let defaults = if is_text { Defaults::Text } else { Defaults::Numbers };
    if starts_with_size(rows, layout, |cell| legend.meaning(cell).or(defaults.meaning(cell)).is_some())? {
        rows = &rows[1..];
    }
    if let [first, _, ..] = rows
        && numbers_its_columns(first, layout)
    {
        // pandas writes this header. With costs, it could as well be a row.
        if legend.meaning("2").is_some() {
            notes.push(format!(
                "read line {} as a row of costs; remove it if it only numbers the columns",
                first.number
            ));
        } else {
            notes.push(title_note(first));
            rows = &rows[1..];
        }
    }
    if layout == Layout::Packed && rows.iter().all(|line| line.text.contains('.') && is_numeric(&line.text)) {
        notes.push("read each character as a square; end each line with a comma if it is one number".into());
    }
    let width = match layout {
        Layout::Blanks => rows.iter().map(|line| line.text.chars().count()).max().unwrap_or(0),
        _ => layout.cells(&rows[0].text).len(),
    };
    if width == 0 {
        return Err(Error::syntax(rows[0].number, 1, "this row has no squares; remove it"));
    }
    Ok(Grid { rows, width, width_from: format!("line {}", rows[0].number), layout, defaults })
}

/// Whether a line is `0,1,2` and so on.
fn numbers_its_columns(line: &Line, layout: Layout) -> bool {
    let cells = layout.cells(&line.text);
    layout == Layout::Separated
        && cells.len() > 2
        && (0..).zip(cells).all(|(index, cell)| whole_number(cell.text) == Some(index))
}

pub(super) fn title_note(line: &Line) -> String {
    format!("skipped line {} as a title: {:?}", line.number, excerpt(&line.text))
}

fn layout_of(row: &str, legend: &Legend) -> Layout {
    if legend.meaning(" ").is_some() {
        return Layout::Blanks;
    }
    let values: Vec<&str> = fields(row).map(|field| field.text).collect();
    let one_each = values.iter().all(|value| value.chars().count() == 1 || is_numeric(value));
    // A lone `-3` or `2.5,` is one square, where `115` is three, even with a spreadsheet's comma after it.
    let is_one_square = |value: &str| value.starts_with('-') || (value.contains('.') && row.ends_with(','));
    let lone_number = matches!(values[..], [value] if is_numeric(value) && is_one_square(value));
    let named = values
        .iter()
        .any(|value| value.chars().count() > 1 && !is_numeric(value) && legend.meaning(value).is_some());
    if !legend.names_a_separator_in(row) && (lone_number || named || (values.len() > 1 && one_each)) {
        Layout::Separated
    } else {
        Layout::Packed
    }
}

/// Whether a line is words that could not be a row like `last`.
fn is_title(line: &str, last: &str, layout: Layout, legend: &Legend) -> bool {
    let (cells, row) = (layout.cells(line), layout.cells(last));
    let is_word = |cell: &str| {
        cell.contains(char::is_alphabetic) && !is_numeric(cell) && legend.meaning(cell).is_none()
    };
    let words = cells.iter().filter(|cell| is_word(cell.text)).count();
    let unknown = cells.iter().any(|cell| is_word(cell.text) && Defaults::Text.meaning(cell.text).is_none());
    if cells.len() != row.len() {
        return unknown && 2 * words >= cells.len();
    }
    let names_columns =
        cells.iter().all(|cell| cell.text.len() > 1) || row.iter().all(|cell| is_numeric(cell.text));
    layout == Layout::Separated && unknown && words == cells.len() && names_columns
}

/// Whether the first line only gives the size of the rows below it.
fn starts_with_size(lines: &[Line], layout: Layout, is_square: impl Fn(&str) -> bool) -> Result<bool> {
    let [first, second, ..] = lines else { return Ok(false) };
    let numbers: Option<Vec<u32>> =
        fields(&first.text).map(|field| whole_number(field.text)).take(3).collect();
    let stated = match numbers.as_deref() {
        Some(&[side]) => (side as usize, side as usize),
        Some(&[rows, cols]) => (rows as usize, cols as usize),
        _ => return Ok(false),
    };
    let (cells, row) = (layout.cells(&first.text), layout.cells(&second.text));
    let stated_in_two = numbers.is_some_and(|numbers| numbers.len() == 2);
    let found = (lines.len() - 1, row.len());
    let could_be_a_row = cells.len() == row.len() && cells.iter().all(|cell| is_square(cell.text));
    let problem = match (stated == found, could_be_a_row) {
        (true, false) => return Ok(true),
        (true, true) => "this line could be the size or the first row; if it is the size, remove it; \
                         if it is a row, put the size on a line above it"
            .into(),
        (false, false)
            if !row.iter().any(|cell| is_numeric(cell.text))
                && (cells.len() != row.len() || stated_in_two) =>
        {
            format!(
                "this line gives the size as {} rows of {}, but {} rows of {} follow; correct it or remove it",
                stated.0, stated.1, found.0, found.1
            )
        }
        (false, _) => return Ok(false),
    };
    Err(Error::syntax(first.number, 1, problem))
}
