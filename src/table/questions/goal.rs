//! Many questions about one goal.

use std::fmt;

use super::walk::AnyWalk;
use crate::cost::Cost;
use crate::error::Result;
use crate::space::AnyStep;
use crate::table::backend::Target;

/// One goal, looked up once for any number of starts. It is cheap to clone, and from a table cheap to make.
///
/// ```
/// use tablewalk::{Builder, EdgeList};
///
/// let table = Builder::new().to_any_table(&EdgeList::new(3, [(0, 1, 2.into()), (1, 2, 3.into())])?.into())?;
/// let goal = table.goal(2)?;
/// assert_eq!([goal.distance(0)?, goal.distance(1)?], [Some(5.into()), Some(3.into())]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct AnyGoal<'a>(pub(super) Target<'a>);

impl<'a> AnyGoal<'a> {
    /// The cost of the shortest path from a start, or `None` if there is none.
    #[inline]
    pub fn distance(&self, from: u32) -> Result<Option<Cost>> {
        self.0.distance(from)
    }

    /// The first move from a start; `None` if there is no path, or no need to move.
    pub fn next_move(&self, from: u32) -> Result<Option<AnyStep>> {
        Ok(self.0.step(from)?.1)
    }

    /// The shortest path from a start, move by move, or `None` if there is none.
    #[inline]
    pub fn walk(&self, from: u32) -> Result<Option<AnyWalk<'a>>> {
        Ok(self.0.path(from)?.map(AnyWalk::new))
    }
}

impl fmt::Debug for AnyGoal<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("AnyGoal").field(&self.0.goal).finish()
    }
}
