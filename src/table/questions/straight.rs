//! Shortest paths that look natural.

use super::{AnyRoute, Place, Questions};
use crate::error::{Error, Result};
use crate::format::Damage;
use crate::search::local::Ruler;

/// A shortest path that is made of few straight lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Straight<R, P> {
    /// The whole path, move by move.
    pub route: R,
    /// The ends of its lines, from the start to the goal.
    pub waypoints: Vec<P>,
}

impl Questions {
    /// A shortest path that is made of few digital lines, each as long as can be found, or `None` if there is no path. On an open board
    /// it is one line. It fails for a graph, and unless each of the piece's moves is a single step.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Piece, Rules};
    ///
    /// let table = Builder::new().to_any_table(&Rules::new(Board::open(3, 5)?, Piece::named("grid8")?).into())?;
    /// let straight = table.straight("1,0", "1,4")?.expect("reachable");
    /// assert_eq!((Vec::from_iter(straight.route.states()), straight.waypoints), (vec![5, 6, 7, 8, 9], vec![5, 9]));
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn straight(&self, from: impl Place, to: impl Place) -> Result<Option<Straight<AnyRoute, u32>>> {
        let no_lines =
            || Error::Options { problem: "a graph has no straight lines; ask for the plain path".into() };
        let ruler = Ruler::new(self.backend.outline().board().ok_or_else(no_lines)?)?;
        let Some(route) = self.route(from, to)? else { return Ok(None) };
        let too_dear = || Error::Options {
            problem: "a step costs too much to compare straight paths exactly; ask for the plain path".into(),
        };
        let steps = self.search()?.listed()?.ok_or_else(too_dear)?;
        let (steps, waypoints) = ruler.straighten(steps, route.start, &route.steps).ok_or(Damage::Walk)?;
        Ok(Some(Straight { route: AnyRoute { steps, ..route }, waypoints }))
    }
}
