//! Where no table holds the answer: choosing, by their costs, between a changed table's shortcuts and the searches.

use super::changed::Edited;
use super::searched::Searched;
use crate::cost::Cost;
use crate::error::Result;
use crate::format::FieldLevels;
use crate::graph::{Scale, UNREACHABLE};
use crate::search::local::{BACKWARD, FORWARD, Found, Spread};

/// For more pairs with one end in common than this, a spread from that end is quicker than a search for each.
const FEW_PAIRS: usize = 3;

/// A search, and the table whose changes it holds, if there is one.
#[derive(Clone, Copy)]
pub(in crate::table) struct Unstored<'a> {
    pub search: &'a Searched,
    pub edited: Option<&'a Edited>,
}

impl Unstored<'_> {
    /// Whether so many questions about one goal, or from one start, are faster one at a time than all at once.
    pub fn prefers_single_questions(self, count: usize) -> Result<bool> {
        Ok(match count {
            0 | 1 => true,
            2..=FEW_PAIRS => self.search.network()?.is_some(),
            _ => self.edited.map_or(Ok(false), |edited| edited.has_quick_distances(count))?,
        })
    }

    /// The answer for two usable ends, with at least its first `moves`.
    pub fn pair(self, (start, goal): (u32, u32), moves: usize) -> Result<(Found, Scale)> {
        let network = if moves > 0 { self.search.network_for_moves() } else { self.search.network() }?;
        let found = match (network, self.edited) {
            (Some(network), Some(edited)) => edited.pair(network, (start, goal), moves > 0)?,
            (Some(network), None) => network.pair((start, goal), moves > 0, &mut { usize::MAX }),
            (None, _) => None,
        };
        if let Some((found, network)) = found.zip(network) {
            return Ok((found, network.scale));
        }
        let textbook = self.search.textbook()?;
        let goal = textbook.site(goal)?;
        Ok((
            textbook.descend(start, (goal, &textbook.searcher.levels_to(goal)), moves)?,
            textbook.graph().scale,
        ))
    }

    /// The levels towards the nearest of some usable goals, and their unit.
    pub fn field(self, goals: &[u32]) -> Result<(FieldLevels, Cost)> {
        self.edited.and_then(|edited| edited.mended_field(goals)).unwrap_or_else(|| self.search.field(goals))
    }

    /// Calls `put` with the place of each of `others`, and its distance from `one` or else to it. All must be squares or nodes.
    /// Beyond the `nearest` so many, a distance may be missing.
    pub fn fan(
        self,
        (one, is_from_one): (u32, bool),
        others: &[u32],
        nearest: usize,
        mut put: impl FnMut(usize, Option<Cost>) -> Result<()>,
    ) -> Result<()> {
        let (search, numbering) = (self.search, self.search.numbering);
        // Goals are taken as starts in any heading, so that both kinds of end are asked alike.
        let as_start = |end: u32, is_start: bool| if is_start { end } else { numbering.any_heading(end) };
        let is_closed = |start| search.edits.closes(numbering.goal_at(start));
        let ends = others.iter().map(|&other| as_start(other, !is_from_one));
        let is_one_closed = is_closed(as_start(one, is_from_one));
        let mut put_each = |distance: &dyn Fn(u32) -> Result<Option<Cost>>| {
            let distance = |end| if is_one_closed || is_closed(end) { Ok(None) } else { distance(end) };
            ends.clone().enumerate().try_for_each(|(at, end)| put(at, distance(end)?))
        };
        if is_one_closed || self.prefers_single_questions(others.len())? {
            return put_each(&|end| {
                let (found, scale) =
                    self.pair(if is_from_one { (one, numbering.goal_at(end)) } else { (end, one) }, 0)?;
                scale.distance(found.level)
            });
        }
        let mended = self
            .edited
            .filter(|_| !is_from_one)
            .and_then(|edited| edited.mended_field(&[one]))
            .transpose()?;
        let open = || Vec::from_iter(ends.clone().filter(|&end| !is_closed(end)));
        let (levels, scale) = match (mended, search.network()?) {
            (Some((levels, unit)), _) => (levels, Scale { unit, tie_scale: 1 }),
            (None, Some(network)) if is_from_one => {
                let spread = Spread::<FORWARD>::of(network, one).until(&open(), nearest);
                return put_each(&|end| network.scale.distance(spread.level(end).unwrap_or(UNREACHABLE)));
            }
            (None, Some(network)) => {
                let spread = Spread::<BACKWARD>::of(network, one).until(&open(), nearest);
                return put_each(&|end| network.scale.distance(spread.level(end).unwrap_or(UNREACHABLE)));
            }
            (None, None) if is_from_one => {
                let (levels, scale) = search.levels_from(one)?;
                return put_each(&|end| scale.distance(levels[numbering.goal_at(end) as usize]));
            }
            (None, None) => {
                search.levels_to(one).map(|(levels, scale)| (FieldLevels::of_levels(levels), scale))?
            }
        };
        put_each(&|end| {
            scale.distance(numbering.states_at(end).map(|state| levels.at(state)).fold(UNREACHABLE, i64::min))
        })
    }
}
