//! Lists of questions, read a line at a time in constant memory.

mod names;
mod numbers;
mod scenario;

use std::io::Read;

use names::Names;
pub use numbers::Numbers;
use scenario::Scenario;
use tablewalk::internal::rows::{Line, Lines};
use tablewalk::internal::{Form, Notation, Notes, Pairs};
use tablewalk::{Error, Message, Numbering, Pose, Questions, Result, Square};

use super::output::show_note;

/// By numbers. In a list of single squares or nodes, both ends are the same.
pub struct Question {
    pub from: u32,
    pub to: u32,
    /// What a scenario says the distance is.
    pub length: Option<f64>,
}

/// A line's question, or why it is not one.
pub type Asked = Result<Question, Message>;

pub struct QuestionReader<'a, R> {
    lines: Lines<R>,
    notation: Notation<'a>,
    numbering: Numbering,
    form: Form,
    pairs: Pairs<'a>,
    /// Whether a line has held squares, in order.
    is_usual: bool,
    scenario: Scenario,
    /// For a graph.
    names: Option<Names<'a>>,
}

impl<'a, R: Read> QuestionReader<'a, R> {
    pub fn new(lines: Lines<R>, answerer: &'a Questions, notation: Notation<'a>, form: Form) -> Self {
        Self {
            lines,
            notation,
            numbering: answerer.numbering(),
            form,
            pairs: Pairs::new(notation, form),
            is_usual: false,
            scenario: Scenario::default(),
            names: answerer.piece().is_none().then(|| Names::new(answerer, form)),
        }
    }

    /// The next question and its line number. `before_reading` runs before any wait for input.
    #[inline]
    pub fn next(&mut self, before_reading: &mut dyn FnMut()) -> Result<Option<(u64, Asked)>> {
        let numbering = self.numbering;
        let numbered = |from: Pose, to: Square, length| {
            let question =
                numbering.start(from).and_then(|from| Ok(Question { from, to: numbering.goal(to)?, length }));
            question.map_err(|error| error.message())
        };
        loop {
            self.lines.joins_quoted = self.names.is_some() || self.pairs.follows_header();
            let Line { number, text } = match self.lines.next(before_reading) {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(None),
                Err(Error::Syntax { line, problem, .. }) => return Ok(Some((line, Err(problem.into())))),
                Err(error) => return Err(error),
            };
            if self.is_usual
                && let Some([a, b, c, d]) = four_plain_numbers(text)
            {
                let (from, to) = (self.notation.square(a, b), self.notation.square(c, d));
                return Ok(Some((number, numbered(from.into(), to, None))));
            }
            let mut notes = Notes::default();
            let asked = if let Some(names) = &mut self.names {
                names
                    .read(number, text, &mut notes)
                    .map(|ends| ends.map(|[from, to]| Question { from, to, length: None }))
            } else if !self.pairs.follows_header()
                && !self.notation.has_floors()
                && let Some(row) = self.scenario.read(text, numbering, &mut notes)
            {
                self.pairs.start();
                Some(row.and_then(|(from, to, length)| numbered(from.into(), to, Some(length))))
            } else {
                let pair = self.pairs.read(number, text, &mut notes)?;
                self.is_usual |= pair.is_some()
                    && self.form == Form::Pair
                    && !self.pairs.follows_header()
                    && !self.notation.has_floors();
                pair.map(|pair| pair.and_then(|(from, to, _)| numbered(from, to, None)))
            };
            notes.take().iter().for_each(show_note);
            if let Some(asked) = asked {
                return Ok(Some((number, asked)));
            }
        }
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
