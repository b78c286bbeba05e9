//! Lists of questions: pairs of squares a line, or the rows of a Moving AI scenario.

mod header;

use std::io::Read;
use std::path::Path;

use super::square::file_and_rank;
use super::{Notation, Square};
use crate::error::{Error, Result, excerpt};
use crate::text::{Field, Line, Lines, empty_cell, fields, might_be_thousands, whole_number};

/// What a scenario row says beside its two squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// The height of the board that it was made for.
    pub rows: u32,
    /// The width.
    pub cols: u32,
    /// The published octile length.
    pub length: f64,
}

impl Scenario {
    /// Refuses a row that was made for a board of another size.
    pub fn check_size(&self, (rows, cols): (u32, u32)) -> Result<(), String> {
        if (self.rows, self.cols) == (rows, cols) {
            return Ok(());
        }
        Err(format!(
            "the scenario is for a board {} wide and {} high, but this one is {cols} wide and {rows} high; use its own map",
            self.cols, self.rows
        ))
    }
}

/// A line's squares. In a list of single squares, `from` and `to` are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    /// The start.
    pub from: Square,
    /// The goal.
    pub to: Square,
    /// Present for a scenario row.
    pub scenario: Option<Scenario>,
}

/// What a line turned out to be.
#[derive(Debug)]
pub enum Entry {
    /// A question.
    Question(Question),
    /// A line that should have been one, and why it is not.
    Bad(String),
    /// A title or header that was skipped, as a note for the user.
    Skipped(String),
}

/// Reads questions one at a time, in constant memory.
pub struct Questions<R> {
    lines: Lines<R>,
    notation: Notation,
    single_squares: bool,
    /// Only the lines above the first question can be titles.
    started: bool,
}

impl<R: Read> Questions<R> {
    /// Reads pairs of squares. `origin` names the source in errors.
    pub fn new(source: R, origin: &Path, notation: Notation) -> Self {
        Self { lines: Lines::new(source, origin), notation, single_squares: false, started: false }
    }

    /// Expects one square a line instead of two. Scenario rows are still read.
    #[must_use]
    pub fn of_single_squares(mut self) -> Self {
        self.single_squares = true;
        self
    }

    /// The next entry and its line number. `before_reading` runs before any wait for input.
    #[inline]
    pub fn next(&mut self, before_reading: &mut dyn FnMut()) -> Result<Option<(u64, Entry)>> {
        loop {
            let Line { number, text } = match self.lines.next(before_reading) {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(None),
                Err(Error::Syntax { line, problem, .. }) => return Ok(Some((line, Entry::Bad(problem)))),
                Err(error) => return Err(error),
            };
            if let Some([a, b, c, d]) = four_plain_numbers(text).filter(|_| !self.single_squares) {
                self.started = true;
                let (from, to) = (self.notation.square(a, b), self.notation.square(c, d));
                return Ok(Some((number, Entry::Question(Question { from, to, scenario: None }))));
            }
            let all: Vec<&str> =
                fields(text).map(|Field { text, .. }| text).filter(|&text| text != "->").collect();
            let values =
                &all[..all.iter().position(|value| header::starts_comment(value)).unwrap_or(all.len())];
            if matches!(values, []) || matches!(values, [word, _] if word.eq_ignore_ascii_case("version")) {
                continue;
            }
            let question =
                scenario_row(&all).map(Ok).or_else(|| squares(values, self.notation, self.single_squares));
            let entry = match question {
                Some(Ok(_)) if let Some((_, problem)) = empty_cell(text) => Entry::Bad(problem.into()),
                Some(Ok(question)) => Entry::Question(question),
                Some(Err(error)) => Entry::Bad(error.to_string()),
                None if !self.started && header::is_header(values, self.single_squares) => {
                    let note = header::check(values, self.notation.xy)
                        .map_err(|why| Error::syntax(number, 1, why))?;
                    let skipped = format!("skipped line {number} as a header: {:?}{note}", excerpt(text));
                    return Ok(Some((number, Entry::Skipped(skipped))));
                }
                None if let Some(value) = values.iter().find(|value| might_be_thousands(value)) => {
                    Entry::Bad(format!(
                        "{value:?} could be a decimal or thousands; write it without the point"
                    ))
                }
                None if self.single_squares => {
                    Entry::Bad(format!("{:?} is not a square such as 6,4 or e2", excerpt(text)))
                }
                None => {
                    Entry::Bad(format!("{:?} is not two squares such as `6,6 0,1` or `e2 e4`", excerpt(text)))
                }
            };
            self.started = true;
            return Ok(Some((number, entry)));
        }
    }
}

/// The usual line, read in one pass: four short numbers between spaces or commas.
#[inline]
fn four_plain_numbers(line: &str) -> Option<[u32; 4]> {
    let (mut numbers, mut count, mut digits) = ([0; 4], 0, 0);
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

/// Bucket, map name, width, height, start x and y, goal x and y, length.
fn scenario_row(values: &[&str]) -> Option<Question> {
    let [bucket, name @ .., cols, rows, from_x, from_y, to_x, to_y, length] = values else { return None };
    // A decimal comma would shift every value by one, leaving a number at the end of the name.
    name.last().filter(|word| word.parse::<f64>().is_err() || name.len() == 1)?;
    whole_number(bucket)?;
    let square = |x, y| Some(Square { row: whole_number(y)?, col: whole_number(x)? });
    let length = length.parse().ok().filter(|length: &f64| length.is_finite())?;
    let scenario = Some(Scenario { rows: whole_number(rows)?, cols: whole_number(cols)?, length });
    Some(Question { from: square(from_x, from_y)?, to: square(to_x, to_y)?, scenario })
}

/// The two squares of `e2e4` or `e2-e4`.
fn chess_move(word: &str) -> Option<[&str; 2]> {
    let digits = word.find(|symbol: char| symbol.is_ascii_digit())?;
    let (from, rest) = word.split_at(digits + word[digits..].find(|symbol: char| !symbol.is_ascii_digit())?);
    Some([from, rest.trim_start_matches(['-', '>'])])
        .filter(|halves| halves.iter().all(|half| file_and_rank(half).is_some()))
}

/// The line as one or two squares, if it has that form.
fn squares(values: &[&str], notation: Notation, single: bool) -> Option<Result<Question>> {
    let halves = values.first().filter(|_| values.len() == 1).and_then(|word| chess_move(word));
    let mut values = halves.as_ref().map_or(values, |halves| &halves[..]);
    let mut take = || match values {
        [name, rest @ ..] if file_and_rank(name).is_some() => {
            values = rest;
            Some(Square::algebraic(name, notation.rows))
        }
        [first, second, rest @ ..] => {
            values = rest;
            Some(Ok(notation.square(whole_number(first)?, whole_number(second)?)))
        }
        _ => None,
    };
    let (from, to) = (take()?, if single { None } else { Some(take()?) });
    let question = || {
        let from = from?;
        Ok(Question { from, to: to.unwrap_or(Ok(from))?, scenario: None })
    };
    values.is_empty().then(question)
}
