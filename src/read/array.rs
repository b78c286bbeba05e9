//! Arrays of numbers in files: NumPy's `.npy`, and nested lists as JSON and Python write them.

use std::path::Path;

use super::input::read_bytes;
use super::limits::LIST_BYTES;
use super::locator::Locator;
use super::nested::Tokens;
use super::rows::decoded;
use super::{Loader, npy};
use crate::cost::{Cost, CostList};
use crate::error::{Error, Result};
use crate::rules::{Board, Piece, Rules, Weights};

/// A file's shape, and its costs in row-major order. The kind of file is told from its content.
fn parse(bytes: &[u8], loader: &mut Loader) -> Result<(Vec<usize>, CostList)> {
    let rounding = &mut loader.rounding;
    if bytes.starts_with(npy::MAGIC) {
        let (shape, values) = npy::parse(bytes, |_| Ok(()))?;
        let costs =
            CostList::new(rounding.floats("", &shape, &values).map(|cost| cost.map_err(Error::at(0, 0))))?;
        return Ok((shape, costs));
    }
    let text = decoded(bytes, loader.encoding)?;
    let mut tokens = Tokens::new(&text, 0);
    let shape = tokens.shape()?;
    let cost = |(at, value)| {
        rounding.cost_or_none(value).map_err(|error| Locator::new(&text).error(at, error.message()))
    };
    let costs = CostList::new(tokens.clone().values().map(cost))?;
    tokens.by_ref().count();
    match text[tokens.at..].trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == ',') {
        "" => Ok((shape, costs)),
        rest => Err(Locator::new(&text).error(text.len() - rest.len(), "this follows the list; remove it")),
    }
}

impl Weights {
    /// The weights of an array, if its shape fits: flat or (rows, cols, 5) by direction, or (rows, cols, moves).
    pub(super) fn shaped(shape: &[usize], costs: CostList, board: &Board, piece: &Piece) -> Result<Self> {
        let sides = Vec::from_iter(board.topology().sides().into_iter().map(|side| side as usize));
        let moves = piece.moves().len();
        let [by_direction, by_move] = [true, false].map(|kind| Self::misfit(kind, piece).is_none());
        let is_by_direction = match *shape {
            [ref front @ .., last] if by_move && front == sides && last == moves => false,
            [ref front @ .., 5] if front == sides => true,
            [count] if count == board.area() * 5 => true,
            _ if !by_direction && !by_move => false,
            _ => {
                let listed = |sides: &[usize]| Vec::from_iter(sides.iter().map(usize::to_string)).join(", ");
                let floors = board.floors().map_or("", |_| "floors, ");
                let expected = [
                    by_move.then(|| {
                        format!("({}, {moves}), for the {floors}rows, columns and moves", listed(&sides))
                    }),
                    by_direction.then(|| {
                        format!("({},), five for each of {} squares", board.area() * 5, board.topology())
                    }),
                ];
                let found = format!("({}{})", listed(shape), if shape.len() == 1 { "," } else { "" });
                let expected = Vec::from_iter(expected.into_iter().flatten()).join("; or ");
                return Err(Error::invalid("shape of weights", &found, format!("expected {expected}")));
            }
        };
        Ok(Self { is_by_direction, costs })
    }
}

impl Loader {
    /// The rules with the weights of a file: a planner's flat `.w` list, nested JSON, or `.npy`.
    pub fn weights(&mut self, rules: Rules, path: impl AsRef<Path>) -> Result<Rules> {
        self.parse_weights(rules, &read_bytes(path.as_ref(), LIST_BYTES)?)
    }

    /// The rules with the weights in the bytes of such a file.
    pub fn parse_weights(&mut self, rules: Rules, bytes: &[u8]) -> Result<Rules> {
        let (shape, costs) = parse(bytes, self)?;
        self.weigh(rules, &shape, costs)
    }

    /// The rules with the weights of an array in row-major order: flat or (rows, cols, 5) by direction, or (rows, cols, moves).
    pub fn weights_of_shape(
        &mut self,
        rules: Rules,
        shape: &[usize],
        costs: impl IntoIterator<Item = Option<Cost>>,
    ) -> Result<Rules> {
        self.weigh(rules, shape, CostList::new(costs.into_iter().map(Ok))?)
    }

    fn weigh(&mut self, rules: Rules, shape: &[usize], costs: CostList) -> Result<Rules> {
        let weights = Weights::shaped(shape, costs, rules.board(), rules.piece())?;
        if !rules.board().entries.is_empty() {
            self.notes.push("the weights replace the map's entry costs; only its walls are used");
        }
        rules.with_weights(weights)
    }
}
