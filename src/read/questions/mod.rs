//! Lists of questions: pairs of squares a line, or the rows of a Moving AI scenario.

mod header;
mod names;

use std::io::Read;
use std::path::Path;

use header::{Columns, Form};
pub use names::NamedQuestions;

use crate::error::{Error, Result, excerpt};
use crate::read::{Line, Lines};
use crate::rules::square::file_and_rank;
use crate::rules::{Notation, Pose, Square};
use crate::text::{Field, empty_cell, fields, might_be_thousands, whole_number};

/// What a scenario row says beside its two squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// The rows and columns of the board that it was made for, which the older form does not give.
    pub size: Option<(u32, u32)>,
    /// The published octile length.
    pub length: f64,
}

impl Scenario {
    /// Refuses a row that was made for a board of another size.
    pub fn check_size(&self, (rows, cols): (u32, u32)) -> Result<(), String> {
        let Some((high, wide)) = self.size.filter(|&size| size != (rows, cols)) else { return Ok(()) };
        Err(format!(
            "the scenario is for a board {wide} wide and {high} high, but this one is {cols} wide and {rows} high; use its own map"
        ))
    }
}

/// A line's squares. In a list of single squares, `from` and `to` are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    /// The start.
    pub from: Pose,
    /// The goal.
    pub to: Square,
    /// Present for a scenario row.
    pub scenario: Option<Scenario>,
}

/// What a line turned out to be.
#[derive(Debug)]
pub enum Entry<Q = Question> {
    /// A question.
    Question(Q),
    /// A line that should have been one, and why it is not.
    Bad(String),
    /// Something to tell the user, such as that a header was skipped.
    Skipped(String),
}

impl<Q> Entry<Q> {
    /// A question in another form, or why it has none.
    #[inline]
    pub fn and_then<T>(self, convert: impl FnOnce(Q) -> Result<T, String>) -> Entry<T> {
        match self {
            Self::Question(question) => convert(question).map_or_else(Entry::Bad, Entry::Question),
            Self::Bad(problem) => Entry::Bad(problem),
            Self::Skipped(note) => Entry::Skipped(note),
        }
    }
}

/// Reads questions one at a time, in constant memory.
pub struct Questions<'a, R> {
    lines: Lines<R>,
    reading: Reading<'a>,
    /// A question that waits while a note about it is handed over.
    held: Option<(u64, Question)>,
}

struct Reading<'a> {
    notation: Notation<'a>,
    form: Form,
    /// Only the lines above the first question can be titles.
    started: bool,
    columns: Option<Columns>,
    /// The map that a scenario's last row named.
    map_name: Option<String>,
    note: Option<String>,
    /// What followed the last edge's squares.
    cost: Option<String>,
}

impl<'a, R: Read> Questions<'a, R> {
    /// Reads pairs of squares. `origin` names the source in errors.
    pub fn new(source: R, origin: &Path, notation: Notation<'a>) -> Self {
        let (columns, map_name, note, cost) = Default::default();
        let reading = Reading { notation, form: Form::Pair, started: false, columns, map_name, note, cost };
        Self { lines: Lines::new(source, origin), reading, held: None }
    }

    /// Expects one square a line instead of two. Scenario rows are still read.
    #[must_use]
    pub fn of_single_squares(mut self) -> Self {
        self.reading.form = Form::Square;
        self
    }

    /// Allows a cost after each pair.
    pub(super) fn of_edges(mut self) -> Self {
        self.reading.form = Form::Edge;
        self
    }

    /// The cost of the edge that was last read, if it has one.
    pub(super) fn take_cost(&mut self) -> Option<String> {
        self.reading.cost.take()
    }

    /// The next entry and its line number. `before_reading` runs before any wait for input.
    #[inline]
    pub fn next(&mut self, before_reading: &mut dyn FnMut()) -> Result<Option<(u64, Entry)>> {
        if let Some((number, question)) = self.held.take() {
            return Ok(Some((number, Entry::Question(question))));
        }
        loop {
            let Line { number, text } = match self.lines.next(before_reading) {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(None),
                Err(Error::Syntax { line, problem, .. }) => return Ok(Some((line, Entry::Bad(problem)))),
                Err(error) => return Err(error),
            };
            let Reading { notation, form, started, .. } = self.reading;
            let is_usual = started && form != Form::Square && self.reading.columns.is_none();
            if let Some([a, b, c, d]) = four_plain_numbers(text).filter(|_| is_usual) {
                let (from, to) = (notation.square(a, b).into(), notation.square(c, d));
                return Ok(Some((number, Entry::Question(Question { from, to, scenario: None }))));
            }
            match (self.reading.entry(number, text)?, self.reading.note.take()) {
                (Some(Entry::Question(question)), Some(note)) => {
                    self.held = Some((number, question));
                    return Ok(Some((number, Entry::Skipped(note))));
                }
                (Some(entry), _) => return Ok(Some((number, entry))),
                (None, _) => {}
            }
        }
    }
}

impl Reading<'_> {
    /// `None` for a line that says nothing.
    fn entry(&mut self, number: u64, line: &str) -> Result<Option<Entry>> {
        let mut values = values_of(line);
        if matches!(values[..], []) || matches!(values[..], [word, _] if word.eq_ignore_ascii_case("version"))
        {
            return Ok(None);
        }
        let arranged = self.columns.as_ref().map(|columns| columns.arrange(line));
        let text = match &arranged {
            Some(Some(arranged)) => {
                values = values_of(arranged);
                arranged
            }
            Some(None) => {
                return Ok(Some(Entry::Bad(format!(
                    "{:?} does not have the cells that the header names",
                    excerpt(line)
                ))));
            }
            None => line,
        };
        let question = self.scenario_row(text).map(Ok).or_else(|| self.squares(&values));
        let entry = match question {
            Some(Ok(_)) if let Some((_, problem)) = empty_cell(text) => Entry::Bad(problem.into()),
            Some(Ok(question)) => Entry::Question(question),
            _ if !self.started && header::is_header(&values, self.form == Form::Square) => {
                let note;
                (self.columns, note) = Columns::of(text, self.form, self.notation.xy)
                    .map_err(|why| Error::syntax(number, 1, why))?;
                self.started = self.columns.is_some();
                return Ok(Some(Entry::Skipped(format!(
                    "skipped line {number} as a header: {:?}{note}",
                    excerpt(text)
                ))));
            }
            Some(Err(error)) => Entry::Bad(error.to_string()),
            None if let Some(value) = values.iter().find(|value| might_be_thousands(value)) => {
                Entry::Bad(format!("{value:?} could be a decimal or thousands; write it without the point"))
            }
            None => Entry::Bad(format!(
                "{:?} is not {}",
                excerpt(text),
                match self.form {
                    Form::Square => "a square such as 6,4 or e2",
                    Form::Pair => "two squares such as `6,6 0,1` or `e2 e4`",
                    Form::Edge => "two squares and a cost, such as `6,6 0,1 2.5`",
                }
            )),
        };
        let counts_up = (0..).zip(&values).all(|(index, value)| whole_number(value) == Some(index));
        if !self.started && counts_up && !text.contains(' ') {
            self.note =
                Some(format!("read line {number} as squares; remove it if it is pandas' default header"));
        }
        self.started = true;
        Ok(Some(entry))
    }

    /// The values as one or two squares, if they have that form.
    fn squares(&mut self, values: &[&str]) -> Option<Result<Question>> {
        let halves = values.first().filter(|_| values.len() == 1).and_then(|word| chess_move(word));
        let values = halves.as_ref().map_or(values, |halves| &halves[..]);
        let (ends, rest) = match self.form {
            Form::Square => self
                .notation
                .take(values)
                .map(|(square, rest)| (square.map(|square| (square.into(), square)), rest))?,
            _ => self.notation.take_pair(values)?,
        };
        self.cost = match rest {
            [] => None,
            [cost] if self.form == Form::Edge => Some((*cost).into()),
            _ => return None,
        };
        Some(ends.map(|(from, to)| Question { from, to, scenario: None }))
    }

    /// Bucket, map name, width and height (but not in the older form), start x and y, goal x and y, length.
    fn scenario_row(&mut self, line: &str) -> Option<Question> {
        // Between tabs, a name may hold spaces and end with a number.
        let mut values: Vec<&str> = line.split('\t').map(str::trim).collect();
        if !matches!(values.len(), 7 | 9) {
            values = fields(line).map(|field| field.text).collect();
        }
        let [bucket, head @ .., from_x, from_y, to_x, to_y, length] = &values[..] else { return None };
        let is_word = |value: &str| value.parse::<f64>().is_err();
        let (name, size) = match head {
            [.., last] if is_word(last) => (head, None),
            // A decimal comma would shift every value by one, leaving a number at the end of the name.
            [name @ .., cols, rows] if name.len() == 1 || is_word(name.last()?) => {
                (name, Some((whole_number(rows)?, whole_number(cols)?)))
            }
            _ => return None,
        };
        whole_number(bucket).filter(|_| self.form != Form::Edge)?;
        let square = |x, y| Some(Square { row: whole_number(y)?, col: whole_number(x)? });
        let length = length.parse().ok().filter(|length: &f64| length.is_finite())?;
        let scenario = Some(Scenario { size, length });
        let question = Question { from: square(from_x, from_y)?.into(), to: square(to_x, to_y)?, scenario };
        let name = name.join(" ");
        if let Some(earlier) = self.map_name.replace(name.clone()).filter(|earlier| *earlier != name) {
            let [name, earlier] = [name, earlier].map(|name| excerpt(&name));
            self.note = Some(format!(
                "the scenario goes on from {earlier:?} to {name:?}, but one map answers it all; split it by map"
            ));
        }
        Some(question)
    }
}

/// A line's values, up to any comment.
fn values_of(line: &str) -> Vec<&str> {
    let values = fields(line).map(|Field { text, .. }| text).filter(|&text| text != "->");
    values.take_while(|value| !header::starts_comment(value)).collect()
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

/// The two squares of `e2e4` or `e2-e4`.
fn chess_move(word: &str) -> Option<[&str; 2]> {
    let digits = word.find(|symbol: char| symbol.is_ascii_digit())?;
    let (from, rest) = word.split_at(digits + word[digits..].find(|symbol: char| !symbol.is_ascii_digit())?);
    Some([from, rest.trim_start_matches(['-', '>'])])
        .filter(|halves| halves.iter().all(|half| file_and_rank(half).is_some()))
}
