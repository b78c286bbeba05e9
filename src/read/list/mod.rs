//! Lists of squares or nodes: questions, changes and a board's edges. Each is read a line at a time, in constant memory.

mod form;
mod header;
mod nodes;
mod numbers;
mod scenario;
mod squares;

use std::io::Read;

pub(super) use form::Change;
pub use form::Form;
pub(super) use header::{Axis, axis, is_floor};
use nodes::Nodes;
pub use numbers::Numbers;
use scenario::Scenario;
use squares::Squares;

use super::rows::{Line, Lines};
use super::{Notes, Places};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::rules::{Notation, Pose, Square};
use crate::space::Numbering;
use crate::table::Questions;

/// One line, by numbers. In a list of single squares or nodes, both ends are the same.
#[derive(Default)]
pub struct Entry {
    /// A start.
    pub from: u32,
    /// A goal.
    pub to: u32,
    /// What a scenario says the distance is.
    pub length: Option<f64>,
    /// A cost or a change. It is empty if the line has a cell for one, and nothing in that.
    pub value: Option<String>,
}

/// The one reader of lists.
pub struct List<'a, R> {
    lines: Lines<R>,
    numbering: Numbering,
    form: Form,
    squares: Squares<'a>,
    /// Whether a line has held two squares, in order.
    is_usual: bool,
    scenario: Scenario,
    /// For a graph.
    nodes: Option<Nodes<'a>>,
}

impl<'a, R: Read> List<'a, R> {
    /// A list of a table's squares or nodes.
    pub fn new(lines: Lines<R>, table: &'a Questions, notation: Notation<'a>, form: Form) -> Self {
        let nodes = table.piece().is_none().then(|| Nodes::new(table, form));
        Self { nodes, ..Self::of_squares(lines, table.numbering(), notation, form) }
    }

    /// Lets the names of some places stand for their squares or nodes.
    #[must_use]
    pub fn with_places(mut self, places: Option<&'a Places>) -> Self {
        self.squares.places = places;
        self.nodes.iter_mut().for_each(|nodes| nodes.use_places(places));
        self
    }

    pub(super) fn of_squares(
        lines: Lines<R>,
        numbering: Numbering,
        notation: Notation<'a>,
        form: Form,
    ) -> Self {
        let squares = Squares::new(notation, form);
        Self { lines, numbering, form, squares, is_usual: false, scenario: Scenario::default(), nodes: None }
    }

    /// Whether a header has a column of costs.
    pub(super) fn names_cost(&self) -> bool {
        self.squares.names_cost
    }

    /// The next line's number, and its entry or why it has none. `before_reading` runs before any wait for input.
    #[inline]
    pub fn next(
        &mut self,
        before_reading: &mut dyn FnMut(),
        notes: &mut Notes,
    ) -> Result<Option<(u64, Result<Entry, Message>)>> {
        let (numbering, notation) = (self.numbering, self.squares.notation);
        let numbered = |from: Pose, to: Square, length, value| {
            let entry = numbering
                .start(from)
                .and_then(|from| Ok(Entry { from, to: numbering.goal(to)?, length, value }));
            entry.map_err(|error| error.message())
        };
        loop {
            self.lines.joins_quoted = self.nodes.is_some() || self.squares.follows_header();
            let Line { number, text } = match self.lines.next(before_reading) {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(None),
                Err(Error::Syntax { line, problem, .. }) => return Ok(Some((line, Err(problem)))),
                Err(error) => return Err(error),
            };
            if self.is_usual
                && let Some([a, b, c, d]) = four_plain_numbers(text)
            {
                return Ok(Some((
                    number,
                    numbered(notation.square(a, b).into(), notation.square(c, d), None, None),
                )));
            }
            let is_plain = !self.squares.follows_header() && !notation.has_floors() && !self.form.has_cost();
            let entry = if let Some(nodes) = &mut self.nodes {
                let entry = |([from, to], value): ([u32; 2], _)| Entry { from, to, length: None, value };
                nodes.read(number, text, notes).map(|read| read.map(entry))
            } else if is_plain && let Some(row) = self.scenario.read(text, numbering, notes) {
                self.squares.start();
                Some(row.and_then(|(from, to, length)| numbered(from.into(), to, Some(length), None)))
            } else {
                let pair = self.squares.read(number, text, notes)?;
                self.is_usual |= is_plain && pair.is_some() && self.form == Form::Pair;

                pair.map(|pair| pair.and_then(|(from, to, value)| numbered(from, to, None, value)))
            };
            if let Some(entry) = entry {
                return Ok(Some((number, entry)));
            }
        }
    }

    /// The next entry and its line's number, in a list where a bad line ends the reading.
    pub(super) fn next_or_fail(&mut self, notes: &mut Notes) -> Result<Option<(u64, Entry)>> {
        let checked = |(line, entry): (u64, Result<Entry, Message>)| {
            Ok((line, entry.map_err(|why| Error::syntax(line, 1, why))?))
        };
        self.next(&mut || {}, notes)?.map(checked).transpose()
    }
}

/// The usual line, read in one pass: four short numbers between spaces or commas.
#[inline]
fn four_plain_numbers(line: &str) -> Option<[u32; 4]> {
    let mut numbers = [0; 4];
    let mut count = 0;
    let mut digits = 0;
    for byte in line.bytes() {
        match byte {
            b'0'..=b'9' if digits < 9 => {
                let number = numbers.get_mut(count)?;
                *number = *number * 10 + u32::from(byte - b'0');
                digits += 1;
            }
            b' ' | b',' if digits > 0 => (count, digits) = (count + 1, 0),
            _ => return None,
        }
    }
    (count == 3 && digits > 0).then_some(numbers)
}
