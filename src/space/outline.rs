//! What a table knows of its rules as soon as it is open: all that does not grow with the board.

use super::mover::Mover;
use super::numbering::Numbering;
use crate::cost::{Cost, common_unit};
use crate::error::{Error, Result};
use crate::rules::{Board, Move, Piece, Rules, Topology};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    Board(BoardOutline),
    Graph(GraphOutline),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardOutline {
    pub name: String,
    pub topology: Topology,
    pub piece: Piece,
    pub mover: Mover,
    /// What one unit of entry cost is worth, and whether any entry costs another number of them.
    pub entry_unit: Cost,
    pub has_terrain: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GraphOutline {
    pub name: String,
    pub nodes: u32,
    pub edges: u32,
    /// The first node's name, if the names only count up from it.
    pub first_number: Option<u32>,
    pub is_undirected: bool,
}

impl Outline {
    pub fn numbering(&self) -> Numbering {
        match self {
            Self::Board(board) => Numbering::of_board(board.topology, &board.piece),
            Self::Graph(graph) => Numbering::of_graph(graph.nodes),
        }
    }

    #[inline]
    pub fn board(&self) -> Option<&BoardOutline> {
        if let Self::Board(board) = self { Some(board) } else { None }
    }

    #[inline]
    pub fn mover(&self) -> &Mover {
        static NO_MOVES: Mover = Mover::NONE;
        self.board().map_or(&NO_MOVES, |board| &board.mover)
    }

    /// If any move slides, each move's cost on a square that takes one unit to enter, in `unit`s.
    pub fn slide_units(&self, unit: Cost) -> Option<Vec<i64>> {
        let Some(board) = self.board() else { return Some(Vec::new()) };
        let moves = board.piece.moves();
        let in_units = |each: &Move| each.cost().product(board.entry_unit)?.in_units_of(unit);
        moves.iter().filter(|_| moves.iter().any(Move::slides)).map(in_units).collect()
    }
}

impl BoardOutline {
    pub fn of(rules: &Rules) -> Self {
        let board = rules.board();
        Self {
            name: board.name.clone(),
            topology: rules.topology(),
            piece: rules.piece().clone(),
            mover: Mover::new(rules.topology(), rules.piece()),
            entry_unit: board.entry_unit,
            has_terrain: !board.entries.is_empty(),
        }
    }

    /// The rules, given what each square holds. `entries` is empty if there is no terrain.
    pub fn rules(&self, mut walls: Vec<bool>, entries: Vec<i64>) -> Rules {
        if !walls.contains(&true) {
            walls = Vec::new();
        }
        let name = self.name.clone();
        let Topology { rows, cols, floors, hex, wrap } = self.topology;
        let (water, barred, markers, origin, frame) = Default::default();
        let board = Board {
            name,
            rows,
            cols,
            floors,
            hex,
            walls,
            entries,
            entry_unit: self.entry_unit,
            water,
            barred,
            markers,
            origin,
            frame,
        };
        Rules::new(board, self.piece.clone()).with_wrap(wrap)
    }

    /// What a unit of move cost times a unit of entry cost is worth, and each move's cost in its units.
    pub fn step_units(&self) -> Result<(Cost, Vec<i64>)> {
        let costs: Vec<Cost> = self.piece.moves().iter().map(|each| each.cost()).collect();
        let (move_unit, moves) = common_unit(&costs)?;
        Ok((move_unit.product(self.entry_unit).ok_or(Error::CostOverflow)?, moves))
    }
}
