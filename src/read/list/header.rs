//! Telling a header or a comment from a question with a mistake in it, and following a header.

use super::form::Form;
use crate::message::Message;
use crate::read::column_names::{End, cost_column, end_of, is_index, passed_over, words};
use crate::read::rows::Divider;
use crate::rules::square::file_and_rank;
use crate::rules::{Heading, Notation};
use crate::sort::Sort;
use crate::text::{values, whole_number};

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
    if values.iter().filter(|value| axis(value).is_some()).count() >= values.len().clamp(2, 4) {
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

/// Where a header puts the values of a row, when that is not simply in order.
#[derive(Debug)]
pub(super) struct Columns {
    divider: Divider,
    /// The cells to read: the start, its heading, the goal and the cost.
    order: Vec<usize>,
    named: usize,
    /// The cell of the start's heading, which there may be a number.
    heading: Option<usize>,
    /// The cells of each x and y that are a point in metres.
    points: Vec<[usize; 2]>,
}

impl Columns {
    /// The columns that a header names, if they need following; and what to add to the note about it.
    pub fn of(header: &str, form: Form, notation: Notation<'_>) -> Result<(Option<Self>, Message), String> {
        let xy = notation.xy;
        let divider = Divider::of(&[header]);
        let cells = divider.cells(header);
        let names: Vec<&str> = cells.iter().map(|cell| &**cell).collect();
        let those = |is_wanted: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..names.len()).filter(|&at| is_wanted(names[at])))
        };
        let mut coordinates = those(&|name| axis(name).is_some());
        if coordinates.len() == 4 && form.is_single() {
            coordinates.retain(|&at| end_of(names[at]) == Some(End::To));
        }
        let mut squares: Vec<Vec<usize>> = Vec::new();
        if coordinates.len() == if form.is_single() { 2 } else { 4 } {
            // A number joins the first square of its end that lacks its axis.
            for at in coordinates {
                let fits = |square: &&mut Vec<usize>| matches!(square[..], [first] if end_of(names[first]) == end_of(names[at]) && axis(names[first]) != axis(names[at]));
                match squares.iter_mut().find(fits) {
                    Some(square) => square.push(at),
                    None => squares.push(vec![at]),
                }
            }
            if squares.iter().any(|square| square.len() != 2) {
                return Err("the header does not give each square a row and a column; name them as in from_row,from_col,to_row,to_col".into());
            }
        } else {
            let whole = those(&|name| end_of(name).is_some() && !is_heading(name) && !is_floor(name));
            squares.extend(
                whole
                    .iter()
                    .filter(|_| whole.len() == if form.is_single() { 1 } else { 2 })
                    .map(|&at| vec![at]),
            );
        }
        let first_axis = |square: &[usize]| axis(names[square[0]]).filter(|_| square.len() == 2);

        let leading = squares.first().and_then(|square| first_axis(square));
        for square in &mut squares {
            if first_axis(square).is_some_and(|axis| (axis == Axis::Row) == xy) {
                square.reverse();
            }
        }
        let is_of_a_point = |&at: &usize| {
            notation.frame.is_some()
                && words(names[at]).iter().any(|word| ["x", "y", "sx", "sy", "gx", "gy"].contains(&&**word))
        };
        let points = squares.iter().filter(|square| square.len() == 2 && square.iter().all(is_of_a_point));
        let points = Vec::from_iter(
            points.map(|square| if xy { [square[0], square[1]] } else { [square[1], square[0]] }),
        );
        let rank = |&at: &usize| end_of(names[at]).map_or(1, |end| if end == End::From { 0 } else { 2 });
        squares.order_by_key(|square| rank(&square[0]));
        let mut floors = those(&|name| is_floor(name) && notation.has_floors());
        floors.order_by_key(rank);
        if let Some(floors) = floors.len().checked_sub(squares.len()).map(|spare| &floors[spare..]) {
            squares.iter_mut().zip(floors).for_each(|(square, &floor)| square.insert(0, floor));
        } else if leading.is_some() && notation.has_floors() {
            return Err(
                "the header does not give each square a floor; name them as in from_floor,from_row,from_col"
                    .into(),
            );
        }
        let Some((start, goal)) = squares.split_first() else { return Ok((None, Message::default())) };
        let heading = those(&|name| is_heading(name) && end_of(name) != Some(End::To) && form == Form::Pair);
        let mut order = [start, &heading[..heading.len().min(1)], &goal.concat()].concat();
        let others = Vec::from_iter((0..names.len()).filter(|at| !order.contains(at)));
        if form.has_cost() {
            let last = others.last().copied().filter(|&last| others.len() == 1 && last == order.len());
            let cost = cost_column(&names, &others).or(last.filter(|_| form != Form::Edge));
            if cost.is_none() && form == Form::Edge && !others.iter().all(|&at| is_index(names[at])) {
                return Err("no column is named as the cost; name it `cost`, or keep only the squares".into());
            }
            order.extend(cost);
        }
        let heading = heading.first().copied();
        let of_numbers = heading.map_or("", |_| "; headings 0 to 3 are E, S, W, N");
        let note = format!("{}{of_numbers}", passed_over(&names, &order)).into();
        let is_in_order = order.iter().copied().eq(0..names.len());
        Ok((
            (!is_in_order || heading.is_some() || !points.is_empty()).then_some(Self {
                divider,
                order,
                named: names.len(),
                heading,
                points,
            }),
            note,
        ))
    }

    /// A row as it would be written with no header. `None` if its cells are not the header's.
    pub fn arrange(&self, row: &str, notation: Notation<'_>) -> Option<crate::Result<String>> {
        let mut cells = self.divider.cells(row);
        if cells.len() != self.named && self.order.iter().copied().eq(0..self.named) && self.points.is_empty()
        {
            return Some(Ok(row.into()));
        }
        for (&[x, y], frame) in self.points.iter().zip(std::iter::repeat(notation.frame)) {
            let number = |at: usize| cells.get(at)?.replacen(',', ".", 1).replace('−', "-").parse().ok();
            match frame?.square_at(notation.topology, (number(x)?, number(y)?)) {
                Ok(square) => {
                    (cells[x], cells[y]) = (square.col.to_string().into(), square.row.to_string().into())
                }
                Err(error) => return Some(Err(error)),
            }
        }
        if let Some(cell) = self.heading.and_then(|at| cells.get_mut(at))
            && let Some(heading) = whole_number(cell).and_then(|number| Heading::ALL.get(number as usize))
        {
            *cell = heading.to_string().into();
        }
        let cell =
            |&at: &usize| cells.get(at).filter(|cell| values(cell).next().is_some()).map(|cell| &**cell);
        let values: Option<Vec<&str>> = self.order.iter().map(cell).collect();
        values.filter(|_| cells.len() <= self.named).map(|values| Ok(values.join("\t")))
    }
}

pub(in crate::read) fn is_floor(name: &str) -> bool {
    words(name).iter().any(|word| matches!(&**word, "floor" | "level" | "layer" | "storey" | "f" | "z"))
}

fn is_heading(name: &str) -> bool {
    words(name)
        .iter()
        .any(|word| matches!(&**word, "heading" | "direction" | "dir" | "orientation" | "facing"))
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Axis {
    Row,
    Column,
}

pub(in crate::read) fn axis(name: &str) -> Option<Axis> {
    words(name).iter().find_map(|word| match &**word {
        "row" | "r" | "i" | "y" | "sy" | "gy" => Some(Axis::Row),
        "col" | "column" | "c" | "j" | "x" | "sx" | "gx" => Some(Axis::Column),

        _ => None,
    })
}
