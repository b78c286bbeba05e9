//! A cost for each step, by the square that it leaves.

use super::board::Board;
use super::piece::Piece;
use crate::cost::{Cost, CostList};
use crate::error::{Error, Result};

/// East, south, west, north and stay, as robot planners list them.
const DIRECTIONS: [(i32, i32); 5] = [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)];

/// The cost of each step from each square, row by row. `None` forbids a step.
///
/// They replace the costs of moves and of entering squares. Walls stay.
///
/// ```
/// use tablewalk::{Board, Builder, Cost, Piece, Rules, Weights};
///
/// // A lane that runs east, and is slow to drive against.
/// let lane = [Some(1), None, Some(4), None, None].map(|cost| cost.map(Cost::from));
/// let rules = Rules::new(Board::open(1, 3)?, Piece::named("grid4")?);
/// let table = Builder::new().to_table(&rules.with_weights(Weights::by_direction(lane.repeat(3))?)?)?;
/// assert_eq!([table.distance((0, 0), (0, 2))?, table.distance((0, 2), (0, 0))?], [Some(2.into()), Some(8.into())]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub(crate) is_by_direction: bool,
    pub(crate) costs: CostList,
}

impl Weights {
    /// Five for each square: east, south, west, north, and stay, which is what a turn on the spot costs.
    /// They serve a piece that goes one square straight at a time, such as `grid4` or `robot`.
    pub fn by_direction(costs: impl IntoIterator<Item = Option<Cost>>) -> Result<Self> {
        Ok(Self { is_by_direction: true, costs: CostList::new(costs.into_iter().map(Ok))? })
    }

    /// For each square, one for each move in priority order. They serve a piece that leaps and has no headings.
    pub fn by_move(costs: impl IntoIterator<Item = Option<Cost>>) -> Result<Self> {
        Ok(Self { is_by_direction: false, costs: CostList::new(costs.into_iter().map(Ok))? })
    }

    /// Why weights of one kind cannot serve a piece, if they cannot.
    pub(crate) fn misfit(is_by_direction: bool, piece: &Piece) -> Option<&'static str> {
        let moves = piece.moves();
        let is_straight = moves.iter().all(|each| each.floors == 0 && DIRECTIONS.contains(&each.offset));
        if moves.iter().any(|each| each.slides) {
            Some("a slide takes no weights, since it is one step of any length; use entry costs, or leaps")
        } else if piece.has_headings() && !is_straight {
            Some(
                "a piece with headings takes weights only if it goes one square straight at a time; use entry costs, or give its moves costs",
            )
        } else if is_by_direction && !is_straight {
            Some(
                "five weights a square serve only straight steps of one square, as grid4's and robot's; give an array of shape (rows, cols, moves)",
            )
        } else if !is_by_direction && piece.has_headings() {
            Some("a piece with headings takes five weights a square: E, S, W, N, and a turn")
        } else {
            None
        }
    }

    pub(crate) fn check(&self, board: &Board, piece: &Piece) -> Result<()> {
        if let Some(problem) = Self::misfit(self.is_by_direction, piece) {
            return Err(Error::invalid("piece for these weights", piece.name(), problem));
        }
        let each = self.for_each_square(piece);
        if self.costs.len() == board.area() * each {
            return Ok(());
        }
        let problem =
            format!("expected {}: {each} for each of {} squares", board.area() * each, board.topology());
        Err(Error::invalid("count of weights", &self.costs.len().to_string(), problem))
    }

    pub(crate) fn for_each_square(&self, piece: &Piece) -> usize {
        if self.is_by_direction { DIRECTIONS.len() } else { piece.moves().len() }
    }

    /// Which of a square's weights is that of the move with this index, when it goes by `offset`.
    pub(crate) fn place(&self, index: usize, offset: (i32, i32)) -> usize {
        if self.is_by_direction {
            DIRECTIONS.iter().take_while(|&&other| other != offset).count()
        } else {
            index
        }
    }
}
