//! Lists of questions about a graph: one or two names a line.

use std::io::Read;
use std::path::Path;

use super::Entry;
use crate::error::{Error, Result, excerpt};
use crate::read::column_names::{End, end_of, is_index};
use crate::read::{Divider, Line, Lines};
use crate::text::is_blank;

/// Reads questions one at a time, in constant memory.
pub struct NamedQuestions<R> {
    lines: Lines<R>,
    names_in_a_line: usize,
    started: bool,
    /// The cells that a header names as the start and the goal.
    columns: Option<[usize; 2]>,
}

impl<R: Read> NamedQuestions<R> {
    /// Reads pairs of names. `origin` names the source in errors.
    pub fn new(source: R, origin: &Path) -> Self {
        Self { lines: Lines::new(source, origin), names_in_a_line: 2, started: false, columns: None }
    }

    /// Expects one name a line, which is then both the start and the goal.
    #[must_use]
    pub fn of_single_nodes(mut self) -> Self {
        self.names_in_a_line = 1;
        self
    }

    /// The next entry and its line number. `find` numbers a name, and `before_reading` runs before any wait for input.
    pub fn next(
        &mut self,
        find: impl Fn(&str) -> Result<u32>,
        before_reading: &mut dyn FnMut(),
    ) -> Result<Option<(u64, Entry<[u32; 2]>)>> {
        loop {
            let Line { number, text } = match self.lines.next(before_reading) {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(None),
                Err(Error::Syntax { line, problem, .. }) => return Ok(Some((line, Entry::Bad(problem)))),
                Err(error) => return Err(error),
            };
            // A name is any text, so a line that is just a name needs no quotes.
            if self.names_in_a_line == 1
                && !text.is_empty()
                && let Ok(node) = find(text.trim_start())
            {
                self.started = true;
                return Ok(Some((number, Entry::Question([node; 2]))));
            }
            let mut cells = Divider::of(&[text]).cells(text);
            if is_blank(text) || cells.is_empty() {
                continue;
            }
            if self.names_in_a_line == 1 && self.columns.is_none() && cells.len() > 1 && self.started {
                cells = vec![text.trim_start().into()];
            }
            let in_order = (cells.len() == self.names_in_a_line).then(|| [0, cells.len() - 1]);
            let nodes = match self.columns.or(in_order).map(|ends| ends.map(|at| cells.get(at))) {
                Some([Some(from), Some(to)]) => {
                    find(from).and_then(|from| Ok([from, find(to)?])).map_err(|error| error.to_string())
                }
                _ if self.names_in_a_line == 1 => {
                    find(text.trim_start()).map(|node| [node; 2]).map_err(|error| error.to_string())
                }
                _ => Err(format!(
                    "{:?} is not two nodes; put a comma between them, or quote names that hold spaces",
                    excerpt(text)
                )),
            };
            let is_first = !std::mem::replace(&mut self.started, true);
            let column = |end| cells.iter().position(|name| end_of(name) == Some(end));
            let is_node = |name: &str| {
                matches!(&*name.to_lowercase(), "node" | "nodes" | "name")
                    || (is_index(name) && cells.len() == 1)
            };
            let header = || match self.names_in_a_line {
                1 => column(End::To)
                    .or(column(End::From))
                    .or(cells.iter().position(|name| is_node(name)))
                    .map(|at| [at; 2]),
                _ => Some([column(End::From)?, column(End::To)?]),
            };
            let entry = match nodes {
                Ok(nodes) => Entry::Question(nodes),
                Err(_) if is_first && let Some(columns) = header() => {
                    self.columns = Some(columns).filter(|_| cells.len() > 1);
                    Entry::Skipped(format!("skipped line {number} as a header: {:?}", excerpt(text)))
                }
                Err(problem) => Entry::Bad(problem),
            };
            return Ok(Some((number, entry)));
        }
    }
}
