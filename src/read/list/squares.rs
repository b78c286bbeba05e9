//! Lines that hold one square or two: questions, changes, and a board's edges.

use super::form::{Change, Form};
use super::header::{self, Columns};
use crate::error::{Error, Result, excerpt};
use crate::message::Message;
use crate::read::column_names::{end_of, is_cost_name};
use crate::read::rows::{EMPTY_CELL, empty_cell};
use crate::read::{Notes, Places};
use crate::rules::notation::{NO_HEADING, Taken};
use crate::rules::square::file_and_rank;
use crate::rules::{Heading, Notation, Pose, Square};
use crate::text::{might_be_thousands, values, whole_number};

/// A line's start and goal, which are the same in a list of single squares, and an edge's cost if it has one.
type Pair = (Pose, Square, Option<String>);

/// Reads a list a line at a time.
pub(super) struct Squares<'a> {
    pub notation: Notation<'a>,
    pub places: Option<&'a Places>,
    form: Form,
    /// Only the lines above the first pair can be titles.
    started: bool,
    has_header: bool,
    columns: Option<Columns>,
    /// Whether a header has a column of costs.
    pub(super) names_cost: bool,
}

impl<'a> Squares<'a> {
    /// For the top of a list.
    pub fn new(notation: Notation<'a>, form: Form) -> Self {
        Self {
            notation,
            places: None,
            form,
            started: false,
            has_header: false,
            columns: None,
            names_cost: false,
        }
    }

    /// Whether a header has said where the values are, which they then need not be in order.
    pub fn follows_header(&self) -> bool {
        self.columns.is_some()
    }

    /// Ends the titles, for a line that was read in another way.
    pub fn start(&mut self) {
        self.started = true;
    }

    /// A line's pair, or why it is not one; `None` if it says nothing. After an error, no line can be read.
    pub fn read(
        &mut self,
        number: u64,
        line: &str,
        notes: &mut Notes,
    ) -> Result<Option<Result<Pair, Message>>> {
        let mut values = values_of(line);
        if matches!(values[..], []) || matches!(values[..], [word, _] if word.eq_ignore_ascii_case("version"))
        {
            return Ok(None);
        }
        let arranged = self.columns.as_ref().map(|columns| columns.arrange(line, self.notation));
        let text = match &arranged {
            Some(Some(Err(error))) => return Ok(Some(Err(error.message()))),
            Some(Some(Ok(arranged))) => {
                values = values_of(arranged);
                arranged
            }
            Some(None) => {
                return Ok(Some(Err(format!(
                    "{:?} has an empty cell, or not the cells that the header names",
                    excerpt(line)
                )
                .into())));
            }
            None => line,
        };
        let ends = 2 - usize::from(self.form.is_single());
        let named = self
            .places
            .filter(|_| !values.is_empty())
            .map(|places| places.as_squares(text, self.notation, ends));
        let text = named.as_deref().unwrap_or(text);
        if named.is_some() {
            values = values_of(text);
        }
        let is_word = |last: &&str| Change::of_word(last).is_some();
        let is_a_change =
            self.form == Form::Change && values.len() == 2 && values.last().is_some_and(is_word);
        let pair = match self.squares(&values) {
            Some(Ok(_)) if empty_cell(text).is_some() => Err(EMPTY_CELL.into()),
            Some(Ok(pair)) => Ok(pair),
            _ if !self.started
                && !is_a_change
                && self.places.is_none_or(|_| {
                    values.iter().any(|name| {
                        end_of(name).is_some()
                            || header::axis(name).is_some()
                            || name.eq_ignore_ascii_case("name")
                    })
                })
                && header::is_header(&values, self.form.is_single()) =>
            {
                let note;
                (self.columns, note) = Columns::of(text, self.form, self.notation)
                    .map_err(|why| Error::syntax(number, 1, why))?;
                (self.started, self.has_header) = (self.columns.is_some(), true);
                self.names_cost |= values.iter().any(|name| is_cost_name(name));
                notes.skip(number, "header", text, note);
                return Ok(None);
            }
            Some(Err(error)) => Err(error.message()),
            None if let Some(value) = values.iter().find(|value| might_be_thousands(value)) => {
                Err(format!("{value:?} could be a decimal or thousands; write it without the point").into())
            }
            None => {
                let wanted = match self.form {
                    Form::Square if self.notation.has_floors() => {
                        "a floor, a row and a column, such as 1,6,4"
                    }
                    Form::Pair if self.notation.has_floors() => {
                        "two squares with floors, such as `0,6,6 1,0,1`"
                    }
                    Form::Edge if self.notation.has_floors() => {
                        "two squares with floors and a cost, such as `0,6,6 1,6,6 2.5`"
                    }
                    Form::Change if self.notation.has_floors() => {
                        "a square with its floor and a cost, wall or open, such as `1,6,4 wall`"
                    }
                    _ if self.places.is_some() => {
                        "a place or a square for each end, with a comma between two; a name is case-sensitive"
                    }
                    Form::Square => "a square such as 6,4 or e2",
                    Form::Pair => "two squares such as `6,6 0,1` or `e2 e4`",
                    Form::Edge => "two squares and a cost, such as `6,6 0,1 2.5`",
                    Form::Change => "a square and a cost, wall or open, such as `6,4 wall`",
                };
                Err(format!("{:?} is not {wanted}", excerpt(line)).into())
            }
        };
        let counts_up =
            !self.has_header && (0..).zip(&values).all(|(index, value)| whole_number(value) == Some(index));
        if !std::mem::replace(&mut self.started, true) && pair.is_ok() && counts_up && !text.contains(' ') {
            if self.form.has_cost() && values.len() > 2 {
                return Ok(Some(Err("this could be squares and a cost, or pandas' default header; remove it, or put a space between its squares".into())));
            }
            notes.push(format!("read line {number} as squares; remove it if it is pandas' default header"));
        }
        Ok(Some(pair))
    }

    /// The values as one or two squares, if they have that form.
    fn squares(&self, values: &[&str]) -> Option<Result<Pair>> {
        let halves = values.first().filter(|_| values.len() == 1).and_then(|word| chess_move(word));
        let values = halves.as_ref().map_or(values, |halves| &halves[..]);
        let (ends, rest) = match self.form {
            Form::Square | Form::Change => self
                .notation
                .take(values)
                .map(|(square, rest)| (square.map(|square| (square.into(), square)), rest))?,
            _ => self.notation.take_pair(values)?,
        };
        let cost = match rest {
            [] => None,
            [cost] if self.form.has_cost() => Some((*cost).into()),
            _ => return None,
        };
        Some(ends.map(|(from, to)| (from, to, cost)))
    }
}

impl Notation<'_> {
    /// A start and a goal, if some values begin like those, and the values after them.
    fn take_pair<'v>(self, values: &'v [&'v str]) -> Taken<'v, (Pose, Square)> {
        let (from, rest) = self.take(values)?;
        // `S` and `E` may be markers as well as headings, so it is a heading only if a goal follows.
        let with_heading = || Some((Some(Heading::named(rest.first()?)?), self.take(&rest[1..])?));
        let (heading, (to, rest)) = with_heading().or_else(|| Some((None, self.take(rest)?)))?;
        if let Some(word) = rest.first().filter(|word| Heading::named(word).is_some()) {
            return Some((Err(Error::invalid("heading", word, NO_HEADING)), &rest[1..]));
        }
        Some((from.and_then(|square| Ok((Pose { square, heading }, to?))), rest))
    }
}

/// A line's values, up to any comment.
fn values_of(line: &str) -> Vec<&str> {
    values(line).filter(|&value| value != "->").take_while(|value| !header::starts_comment(value)).collect()
}

/// The two squares of `e2e4` or `e2-e4`.
fn chess_move(word: &str) -> Option<[&str; 2]> {
    let digits = word.find(|symbol: char| symbol.is_ascii_digit())?;
    let (from, rest) = word.split_at(digits + word[digits..].find(|symbol: char| !symbol.is_ascii_digit())?);
    Some([from, rest.trim_start_matches(['-', '>'])])
        .filter(|halves| halves.iter().all(|half| file_and_rank(half).is_some()))
}
