//! What a table knows of its rules as soon as it is open: all that does not grow with the board.

use super::mover::Mover;
use crate::cost::{Cost, common_unit};
use crate::error::{Error, Result};
use crate::rules::{Board, Move, Piece, Rules, Shape};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    Board(BoardOutline),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardOutline {
    pub name: String,
    pub shape: Shape,
    pub piece: Piece,
    pub mover: Mover,
    /// What one unit of entry cost is worth, and whether any entry costs another number of them.
    pub entry_unit: Cost,
    pub has_terrain: bool,
}

impl Outline {
    /// How many labels there are, walls included.
    #[inline]
    pub fn labels(&self) -> u32 {
        match self {
            Self::Board(board) => board.shape.rows * board.shape.cols,
        }
    }

    pub fn labels_in_a_row(&self) -> u32 {
        match self {
            Self::Board(board) => board.shape.cols,
        }
    }

    /// Nodes to a site.
    #[inline]
    pub fn poses(&self) -> u32 {
        1
    }

    /// If any move slides, each move's cost on a square that takes one unit to enter, in `unit`s.
    pub fn slide_units(&self, unit: Cost) -> Option<Vec<i64>> {
        let Self::Board(board) = self;
        let moves = board.piece.moves();
        let in_units = |each: &Move| each.cost().product(board.entry_unit)?.in_units_of(unit);
        moves.iter().filter(|_| moves.iter().any(Move::slides)).map(in_units).collect()
    }

    /// The error for a label that is no site's.
    #[cold]
    pub fn no_site(&self, label: u32) -> Error {
        match self {
            Self::Board(board) => {
                let square = board.shape.square(label);
                board.shape.check(square).err().unwrap_or(Error::Wall { row: square.row, col: square.col })
            }
        }
    }
}

impl BoardOutline {
    pub fn of(rules: &Rules) -> Self {
        let board = rules.board();
        Self {
            name: board.name.clone(),
            shape: rules.shape(),
            piece: rules.piece().clone(),
            mover: Mover::new(rules.shape(), rules.piece()),
            entry_unit: board.entry_unit,
            has_terrain: !board.entries.is_empty(),
        }
    }

    /// The rules, given what each square holds. `entries` is empty if there is no terrain.
    pub fn rules(&self, mut walls: Vec<bool>, entries: Vec<i64>) -> Rules {
        if !walls.contains(&true) {
            walls = Vec::new();
        }
        let (name, Shape { rows, cols, wrap }) = (self.name.clone(), self.shape);
        let board = Board { name, rows, cols, walls, entries, entry_unit: self.entry_unit };
        Rules::new(board, self.piece.clone()).with_wrap(wrap)
    }

    /// What a unit of move cost times a unit of entry cost is worth, and each move's cost in its units.
    pub fn step_units(&self) -> Result<(Cost, Vec<i64>)> {
        let costs: Vec<Cost> = self.piece.moves().iter().map(|each| each.cost()).collect();
        let (move_unit, moves) = common_unit(&costs)?;
        Ok((move_unit.product(self.entry_unit).ok_or(Error::CostOverflow)?, moves))
    }
}
