//! Telling a header or a comment from a question with a mistake in it.

use crate::rules::square::file_and_rank;
use crate::text::whole_number;

/// `#N/A`, `#REF!` and the like: what a spreadsheet saves for a cell whose formula failed.
fn is_failed_cell(value: &str) -> bool {
    let name = value
        .strip_prefix('#')
        .filter(|name| name.starts_with(char::is_uppercase) && !name.contains(char::is_lowercase));
    name.is_some_and(|name| name.ends_with(['!', '?']) || name.contains('/'))
}

pub(super) fn starts_comment(value: &str) -> bool {
    value.starts_with('#') && !is_failed_cell(value)
}

/// Whether a line that is no question is safely a title or a row of column names.
pub(super) fn is_header(values: &[&str], single_squares: bool) -> bool {
    if values.len() >= 2 && values.iter().all(|value| axis(value).is_some()) {
        return true; // `x1 y1 x2 y2` would also pass for chess squares.
    }
    let is_chess = |value: &str| file_and_rank(value).is_some_and(|(file, _)| file < 26);
    let numbers = values.iter().filter(|value| whole_number(value.trim_start_matches('-')).is_some()).count();
    let chess = values.iter().filter(|value| is_chess(value)).count();
    let words =
        values.iter().filter(|value| value.chars().filter(|c| c.is_alphabetic()).count() >= 2).count();
    let coordinates = numbers + 2 * chess;
    // A title may hold a year or a size, but a line with most of a question in it might be one.
    let has_failed_cell = values.iter().any(|value| is_failed_cell(value));
    words > 0
        && !has_failed_cell
        && (coordinates == 0 || (coordinates == 1 && (words > 1 || !single_squares)))
}

/// Refuses column names that contradict the order in which values are read.
/// Otherwise returns what to add to the note about the header.
pub(super) fn check(names: &[&str], xy: bool) -> Result<&'static str, String> {
    let starts_with_goal =
        |name: &str| words(name).any(|word| matches!(&*word, "to" | "goal" | "end" | "target"));
    if names.len() <= 4
        && starts_with_goal(names[0])
        && names.iter().any(|name| !starts_with_goal(name))
        && names.len().is_multiple_of(2)
    {
        return Err("the header puts the goal before the start; reorder the columns".into());
    }
    let Some(axes) = names.iter().map(|name| axis(name)).collect::<Option<Vec<Axis>>>() else {
        return Ok("");
    };
    match axes[..] {
        [first, second, ..] if first == second => {
            Err("the header splits the two numbers of a square; put them side by side".into())
        }
        [Axis::Column, ..] if !xy => Err("the header puts columns before rows; pass --xy".into()),
        [Axis::Row, ..] if xy => Err("the header puts rows before columns; leave out --xy".into()),
        // Some people call the row x, so this one cannot be known.
        [Axis::X, ..] if !xy => Ok("; x is read as the row, so pass --xy if it is the column"),
        [Axis::Y, ..] if xy => Ok("; y is read as the column, so leave out --xy if it is the row"),
        _ => Ok(""),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Row,
    Column,
    X,
    Y,
}

fn axis(name: &str) -> Option<Axis> {
    words(name).find_map(|word| match &*word {
        "row" | "r" | "i" => Some(Axis::Row),
        "col" | "column" | "c" | "j" => Some(Axis::Column),
        "x" | "sx" | "gx" => Some(Axis::X),
        "y" | "sy" | "gy" => Some(Axis::Y),
        _ => None,
    })
}

fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|symbol: char| !symbol.is_alphabetic()).map(str::to_lowercase)
}
