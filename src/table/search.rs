//! Answers without a table, one search at a time.

use crate::cost::Cost;
use crate::error::Result;
use crate::graph::{Edge, Graph, Level, Node};
use crate::rules::{Rules, Square, Step};
use crate::search::{Algorithm, Prepared, levels_from, textbook};
use crate::space::Space;

/// Answers questions straight from the rules. Each answer takes one search of the board,
/// and is the same as a table's.
///
/// ```
/// use tablewalk::{Board, Piece, Rules, Search};
///
/// let search = Search::new(Rules::new(Board::open(7, 7)?, Piece::named("red-knight")?))?;
/// let route = search.route((0, 3), (4, 3))?.expect("reachable");
/// assert_eq!(route.steps.iter().map(|step| step.to_string()).collect::<Vec<_>>(), ["LR", "LL"]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Debug)]
pub struct Search {
    rules: Rules,
    prepared: Box<Prepared>,
}

/// A shortest path, found by [`Search::route`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<'a> {
    /// Its total cost.
    pub distance: Cost,
    /// Its moves, in order.
    pub steps: Vec<Step<'a>>,
}

impl Search {
    /// Prepares to search. Fails if the costs allow a negative cycle or could overflow.
    pub fn new(rules: Rules) -> Result<Self> {
        Ok(Self { prepared: Prepared::new(Space::Board(&rules).graph(1)?).into(), rules })
    }

    /// The rules being searched.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The shortest path between two squares, or `None` if there is none.
    pub fn route(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Route<'_>>> {
        let (from, to) = (self.node(from.into())?, self.node(to.into())?);
        let levels = self.prepared.levels_to(to, Algorithm::Auto);
        let Some(distance) = self.distance(levels[from as usize])? else { return Ok(None) };
        let step_from = |node| textbook::first_move(self.graph(), &levels, node);
        let edges = std::iter::successors(step_from(from), |edge| step_from(edge.node));
        Ok(Some(Route { distance, steps: edges.map(|edge| self.step(edge)).collect() }))
    }

    /// The distance from every square to `goal`, row by row; `None` for a wall or no path.
    pub fn distances_to(&self, goal: impl Into<Square>) -> Result<Vec<Option<Cost>>> {
        let levels = self.prepared.levels_to(self.node(goal.into())?, Algorithm::Auto);
        self.spread_over_board(levels, |level| self.distance(level))
    }

    /// The distance from `source` to every square, row by row; `None` for a wall or no path.
    pub fn distances_from(&self, source: impl Into<Square>) -> Result<Vec<Option<Cost>>> {
        let levels = levels_from(self.graph(), self.node(source.into())?);
        self.spread_over_board(levels, |level| self.distance(level))
    }

    /// The last move of the path from `source` to every square, row by row;
    /// `None` for a wall, no path, or `source` itself.
    pub fn last_moves_from(&self, source: impl Into<Square>) -> Result<Vec<Option<Step<'_>>>> {
        let source = self.node(source.into())?;
        let edges = textbook::entering_moves(self.graph(), &levels_from(self.graph(), source), source);
        self.spread_over_board(edges, |edge| Ok(edge.map(|edge| self.step(edge))))
    }

    fn graph(&self) -> &Graph {
        &self.prepared.graph
    }

    fn node(&self, square: Square) -> Result<Node> {
        self.rules.board().check(square)?;
        Ok(self.graph().labels.partition_point(|&label| (label as usize) < self.rules.board().index(square))
            as Node)
    }

    fn distance(&self, level: Level) -> Result<Option<Cost>> {
        self.graph().scale.distance(level)
    }

    fn step(&self, Edge { node, kind, hops, .. }: Edge) -> Step<'_> {
        Step {
            by: &self.rules.piece().moves()[kind],
            index: kind,
            hops,
            to: self.rules.shape().square(self.graph().labels[node as usize]),
        }
    }

    fn spread_over_board<T, U: Clone>(
        &self,
        by_node: Vec<T>,
        convert: impl Fn(T) -> Result<Option<U>>,
    ) -> Result<Vec<Option<U>>> {
        let board = self.rules.board();
        let mut by_square = vec![None; board.area()];
        for (&label, value) in self.graph().labels.iter().zip(by_node) {
            by_square[label as usize] = convert(value)?;
        }
        Ok(by_square)
    }
}
