//! Answers without a table, one search at a time.

use super::any::AnySearch;
use super::walk::Route;
use crate::cost::Cost;
use crate::error::Result;
use crate::rules::{AnyRules, Pose, Rules, Square, Step};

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
pub struct Search(AnySearch);

impl Search {
    /// Prepares to search. Fails if the costs allow a negative cycle or could overflow.
    pub fn new(rules: Rules) -> Result<Self> {
        AnySearch::new(rules.into()).map(Self)
    }

    /// The rules being searched.
    pub fn rules(&self) -> &Rules {
        let AnyRules::Board(rules) = self.0.rules() else { unreachable!("it was made from a board's") };
        rules
    }

    /// The shortest path between two squares, or `None` if there is none.
    pub fn route(&self, from: impl Into<Pose>, to: impl Into<Square>) -> Result<Option<Route<'_>>> {
        let numbering = self.0.numbering();
        let route = self.0.route(numbering.start(from)?, numbering.goal(to)?)?;
        Ok(route.map(|route| Route::new(&route, numbering, self.rules().piece())))
    }

    /// The distance from every square to `goal`, row by row, in its best heading; `None` for a wall or no path.
    pub fn distances_to(&self, goal: impl Into<Square>) -> Result<Vec<Option<Cost>>> {
        let by_state = self.0.distances_to(self.0.numbering().goal(goal)?)?;
        Ok(self.0.numbering().best_of_headings(by_state))
    }

    /// The distance from `source` to every square, row by row; `None` for a wall or no path.
    pub fn distances_from(&self, source: impl Into<Pose>) -> Result<Vec<Option<Cost>>> {
        self.0.distances_from(self.0.numbering().start(source)?)
    }

    /// The last move of the path from `source` to every square, row by row;
    /// `None` for a wall, no path, or `source` itself.
    pub fn last_moves_from(&self, source: impl Into<Pose>) -> Result<Vec<Option<Step<'_>>>> {
        let numbering = self.0.numbering();
        let piece = self.rules().piece();
        let paths = self.0.path_ends_from(numbering.start(source)?)?;
        Ok(paths.into_iter().map(|ends| Some(numbering.step(piece, ends?.1))).collect())
    }
}
