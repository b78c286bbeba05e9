//! Arrays of numbers in files: NumPy's `.npy`, and nested lists as JSON and Python write them.

use super::decode::decoded;
use super::locator::Locator;
use super::npy;
use crate::cost::{CostList, Rounding};
use crate::error::{Error, Result};
use crate::rules::{Board, Piece, Weights};

const MAX_AXES: usize = 8;

/// Costs in row-major order.
pub(crate) struct CostArray {
    pub shape: Vec<usize>,
    pub costs: CostList,
}

impl CostArray {
    /// The kind of file is told from its content.
    pub fn parse(bytes: &[u8], rounding: &mut Rounding) -> Result<Self> {
        if bytes.starts_with(npy::MAGIC) {
            let (shape, costs) = npy::parse(bytes, rounding)?;
            return Ok(Self { shape, costs });
        }
        nested(&decoded(bytes)?, rounding)
    }
}

/// The lists that are open at some point of the text.
#[derive(Default)]
struct Nesting {
    /// The items so far of each.
    open: Vec<usize>,
    /// The length of the lists at each depth, once one has closed.
    shape: Vec<Option<usize>>,
    has_values: bool,
}

impl Nesting {
    /// Takes a bracket or a value, and says what is wrong with it, if anything.
    fn take(&mut self, token: &str) -> Result<(), String> {
        if token == "]" {
            let length = self.open.pop().ok_or("this bracket closes nothing; remove it")?;
            let expected = *self.shape[self.open.len()].get_or_insert(length);
            let ragged = || {
                format!(
                    "this list has {length} items, but an earlier one has {expected}; make them all as long"
                )
            };
            return (length == expected).then_some(()).ok_or_else(ragged);
        }
        match self.open.last_mut() {
            Some(items) => *items += 1,
            None if token == "[" && self.shape.is_empty() => {}
            None => {
                return Err("expected one list in square brackets, as JSON writes it, or a .npy file".into());
            }
        }
        if token == "[" {
            self.open.push(0);
            if !self.has_values && self.shape.len() < self.open.len().min(MAX_AXES) {
                self.shape.push(None);
            }
        }
        self.has_values |= token != "[";
        let fits = if token == "[" {
            self.open.len() <= self.shape.len()
        } else {
            self.open.len() == self.shape.len()
        };
        fits.then_some(()).ok_or("lists and numbers are mixed; nest every number as deeply".into())
    }
}

fn nested(text: &str, rounding: &mut Rounding) -> Result<CostArray> {
    let is_gap = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | '"' | '\'');
    let refuse = |at: usize, problem: String| Locator::new(text).error(at, problem);
    let mut nesting = Nesting::default();
    let mut end = 0;
    let costs = CostList::new(std::iter::from_fn(|| {
        loop {
            let gap = text[end..].find(|symbol| !is_gap(symbol))?;
            let at = end + gap;
            let rest = &text[end + gap..];
            if text[end..at].matches(',').count() > 1 {
                return Some(Err(refuse(
                    at,
                    "a value is missing before this; write a number, or null".into(),
                )));
            }
            let token = &rest[..rest
                .find(|symbol| is_gap(symbol) || matches!(symbol, '[' | ']'))
                .unwrap_or(rest.len())
                .max(1)];
            end = at + token.len();
            if let Err(problem) = nesting.take(token) {
                return Some(Err(refuse(at, problem)));
            }
            if !matches!(token, "[" | "]") {
                return Some(rounding.cost_or_none(token).map_err(|error| refuse(at, error.to_string())));
            }
        }
    }))?;
    match nesting.shape.into_iter().collect::<Option<Vec<usize>>>() {
        Some(shape) if nesting.open.is_empty() && !shape.is_empty() => Ok(CostArray { shape, costs }),
        _ => Err(refuse(text.len(), "the file ends before its list does; save it again, whole".into())),
    }
}

impl Weights {
    /// The weights of an array, if its shape fits: flat or (rows, cols, 5) by direction, or (rows, cols, moves).
    pub(super) fn shaped(shape: &[usize], costs: CostList, board: &Board, piece: &Piece) -> Result<Self> {
        let rows = board.rows as usize;
        let cols = board.cols as usize;
        let moves = piece.moves().len();
        let [by_direction, by_move] = [true, false].map(|kind| Self::misfit(kind, piece).is_none());
        let is_by_direction = match *shape {
            _ if by_move && shape == [rows, cols, moves] => false,
            [_] | [_, _, 5] if shape == [rows * cols * 5] || shape == [rows, cols, 5] => true,
            _ if !by_direction && !by_move => false,
            _ => {
                let expected = [
                    by_move.then(|| format!("({rows}, {cols}, {moves}), for the rows, columns and moves")),
                    by_direction
                        .then(|| format!("({},), five for each of {rows} x {cols} squares", rows * cols * 5)),
                ];
                let found = Vec::from_iter(shape.iter().map(usize::to_string)).join(", ");
                let found = format!("({found}{})", if shape.len() == 1 { "," } else { "" });
                let expected = Vec::from_iter(expected.into_iter().flatten()).join("; or ");
                return Err(Error::invalid("shape of weights", &found, format!("expected {expected}")));
            }
        };
        Ok(Self { is_by_direction, costs })
    }
}
