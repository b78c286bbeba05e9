//! The next state on each of many paths.

use super::batches::check_length;
use super::goal::AnyGoal;
use super::search::AnySearch;
use super::table::AnyTable;
use crate::error::{Error, Result};

impl AnyTable {
    /// Sets `out[i]` to the state after `starts[i]` on its path to `goals[i]`. At the goal, or with no path, that is
    /// the start itself, in its best heading if it has none.
    ///
    /// ```
    /// use tablewalk::{Builder, EdgeList};
    ///
    /// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 2, 1.into()), (2, 1, 1.into())])?.into())?;
    /// let mut next = [0; 3];
    /// table.next_into(&[0, 1, 2], &[1, 1, 0], &mut next)?;
    /// assert_eq!(next, [2, 1, 2]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn next_into(&self, starts: &[u32], goals: &[u32], out: &mut [u32]) -> Result<()> {
        check_length("goals", goals.len(), starts.len())?;
        check_length("the buffer", out.len(), starts.len())?;
        self.file.body.count(out.len());
        let mut last: Option<(u32, AnyGoal<'_>)> = None;
        for (index, slot) in out.iter_mut().enumerate() {
            let in_list = Error::in_list("pairs", index);
            let (_, goal) = match &mut last {
                Some(same) if same.0 == goals[index] => same,
                other => other.insert((goals[index], self.goal(goals[index]).map_err(&in_list)?)),
            };
            *slot = goal.next_state(starts[index]).map_err(in_list)?;
        }
        Ok(())
    }
}

impl AnySearch {
    /// As [`AnyTable::next_into`], with one search for each different goal.
    pub fn next_into(&self, starts: &[u32], goals: &[u32], out: &mut [u32]) -> Result<()> {
        check_length("goals", goals.len(), starts.len())?;
        check_length("the buffer", out.len(), starts.len())?;
        for same_goal in by_goal(goals).chunk_by(|&a, &b| goals[a] == goals[b]) {
            let goal = self.site(goals[same_goal[0]]).map_err(Error::in_list("pairs", same_goal[0]))?;
            let levels = self.searcher.levels_to(goal);
            for &index in same_goal {
                let start = self.best_node(starts[index], &levels).map_err(Error::in_list("pairs", index))?;
                out[index] = self.state(self.step_from(start, goal, &levels).map_or(start, |edge| edge.node));
            }
        }
        Ok(())
    }
}

/// The places in a list, with those of each goal together.
pub(in crate::table) fn by_goal(goals: &[u32]) -> Vec<usize> {
    let mut places = Vec::from_iter(0..goals.len());
    places.sort_by_key(|&place| goals[place]);
    places
}
