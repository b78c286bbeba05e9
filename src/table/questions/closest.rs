//! The square to head for when a goal is a wall or is cut off.

use super::{Place, Questions};
use crate::error::{Error, Result};
use crate::rules::Square;
use crate::sort::Sort;

impl Questions {
    /// Of the squares that a start reaches, the nearest to a goal as the crow flies; then the nearest by path; then the first. That is the
    /// goal itself if there is a path to it. The goal may be a wall.
    ///
    /// A square on the goal's floor comes before any on another, unless the piece climbs. A start that a change closed stays where it is.
    ///
    /// ```
    /// use tablewalk::{Builder, Map, Piece, Rules};
    ///
    /// let rules = Rules::new(Map::parse("..#.\n..#.", &Default::default())?.board, Piece::named("grid4")?);
    /// let table = Builder::new().to_any_table(&rules.into())?;
    /// assert_eq!(table.name(table.closest("1,0", "0,3")?)?, "0,1");
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn closest(&self, from: impl Place, to: impl Place) -> Result<u32> {
        let (from, to) = (from.start_in(self)?, to.goal_in(self)?);
        let Some(board) = self.backend.outline().board() else {
            let problem = "a graph's nodes have no places, so none is closest as the crow flies; ask for the nearest of some goals by path";
            return Err(Error::invalid("goal", &self.name(to)?, problem));
        };
        let (topology, goal, own) = (board.topology, board.topology.square(to), self.numbering.goal_at(from));
        self.check(own).and(topology.check(goal))?;
        let climbs = board.piece.climbs();
        let crow = |label: u32| match topology.apart(topology.square(label), goal) {
            (floors, squared) if climbs => (0, squared + 4 * u64::from(floors).pow(2)),
            apart => apart,
        };

        // The open squares near the goal mostly settle it. A search that fails has been everywhere, so it is not asked twice.
        let most_asked = if self.is_stored() { self.numbering.goals() as usize / 64 } else { 1 };
        let (mut asked, mut inner, mut radius) = (0, None, 0u32);
        while asked < most_asked
            && radius <= if climbs { 0 } else { topology.floor_rows().max(topology.cols) }
        {
            let outer = Some((0, 4 * u64::from(radius).pow(2)));
            let row = |(rows, first, last)| {
                (first..=last).filter_map(move |cols| topology.shift(goal, (rows, cols)))
            };
            let labels = topology
                .disc(radius.into())
                .flat_map(row)
                .map(|square: Square| topology.index(square) as u32);
            let mut ring = Vec::new();
            for label in labels.filter(|&label| inner < Some(crow(label)) && Some(crow(label)) <= outer) {
                ring.extend(self.is_open(label)?.then_some(label));
            }
            ring.order_unstable_by_key(|&label| (crow(label), label));
            for alike in ring.chunk_by(|&one, &other| crow(one) == crow(other)).take(most_asked - asked) {
                asked += alike.len();
                if let Some((index, _)) = self.nearest_goals(from, alike, 1)?.pop() {
                    return Ok(alike[index]);
                }
            }
            (inner, radius) = (outer, if radius < MOST_RADIUS { (2 * radius).max(1) } else { u32::MAX });
        }
        let reached =
            (0..).zip(self.distances_from(from)?).filter_map(|(label, distance)| Some((distance?, label)));
        Ok(reached.min_by_key(|&(distance, label)| (crow(label), distance)).map_or(own, |(_, label)| label))
    }
}

/// Past this, looking round the goal is no quicker than looking at all that the start reaches.
const MOST_RADIUS: u32 = 64;
