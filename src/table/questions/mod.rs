//! Every question, once, by numbers and names. Where a stored table has a faster form, the question says so.

mod batches;
mod changes;
mod closest;
mod field;
mod goal;
mod info;
mod names;
mod number;
mod single;
mod straight;
mod unstored_batches;
mod verify;
mod walk;
mod winners;
mod within;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use batches::UNSHARED_ANSWERS;
pub use changes::{Changes, Spot};
pub use field::AnyField;
pub use goal::AnyGoal;
pub use info::Info;
pub use names::Place;
pub use number::Number;
pub use straight::Straight;
pub use walk::{AnyRoute, AnyWalk};

use super::backend::{Backend, Searched, Stored};
use crate::error::{Error, Result};
use crate::format::TableFile;
use crate::rules::{AnyRules, Piece};
use crate::space::Numbering;

/// The questions of an [`AnyTable`](crate::AnyTable), an [`AnySearch`](crate::AnySearch) or a
/// [`Changed`](crate::Changed) table, each of which dereferences to this. Starts and goals go by
/// [numbers](Numbering), or by [names](Place). For the same rules, all three give the same answers.
///
/// It is immutable and can be shared by threads, and a clone shares all that it holds.
///
/// ```
/// use tablewalk::{AnyRules, AnySearch, Builder, EdgeList, Questions};
///
/// let rules = AnyRules::from(EdgeList::new(3, [(0, 1, 4.into()), (1, 2, 1.into())])?);
/// let (table, search) = (Builder::new().to_any_table(&rules)?, AnySearch::new(rules)?);
/// let both: [&Questions; 2] = [&table, &search];
/// assert_eq!(both[0].route(0, 2)?, both[1].route(0, 2)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct Questions {
    backend: Backend,
    numbering: Numbering,
    /// Once this is set, a batch of searches ends.
    stop: Option<Arc<AtomicBool>>,
}

impl Questions {
    pub(super) fn new(backend: Backend) -> Self {
        Self { numbering: backend.outline().numbering(), backend, stop: None }
    }

    /// How its states and goals are numbered.
    #[inline(always)]
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// The piece whose moves these are; `None` for a graph.
    #[inline]
    pub fn piece(&self) -> Option<&Piece> {
        self.backend.outline().board().map(|board| &board.piece)
    }

    /// The rules that it answers for, with any changes. A table reads them all.
    pub fn rules(&self) -> Result<Cow<'_, AnyRules>> {
        self.backend.rules()
    }

    /// Whether it is a table with no changes, so that a distance takes just a few reads.
    #[inline]
    pub fn is_stored(&self) -> bool {
        self.stored().is_some()
    }

    /// The bytes of a table's file, whether or not they have been checked; none for a search or a changed table.
    pub fn as_bytes(&self) -> &[u8] {
        self.file().map_or(&[], |file| &file.bytes)
    }

    /// Fails unless a number is a node's, an open square's, or that of a square which a change closed.
    pub fn check(&self, goal: u32) -> Result<()> {
        self.backend.is_usable(goal).map(drop)
    }

    /// Whether a number is a node's, or an open square's.
    pub fn is_open(&self, goal: u32) -> Result<bool> {
        self.backend
            .is_usable(goal)
            .or_else(|error| if let Error::Damaged { .. } = error { Err(error) } else { Ok(false) })
    }

    /// The number of each node or open square, rising.
    pub fn open_goals(&self) -> Result<Vec<u32>> {
        let Some(file) = self.file() else {
            let search = self.search()?;
            return Ok((0..self.numbering.goals()).filter(|&goal| search.has_site(goal)).collect());
        };
        let mut labels = file.labels()?.to_vec();
        labels.sort_unstable();
        Ok(labels)
    }

    /// Whether a change has closed a square or a node.
    pub(crate) fn is_closed(&self, goal: u32) -> bool {
        self.backend.either().is_err_and(|unstored| unstored.search.edits.closes(goal))
    }

    #[inline(always)]
    pub(crate) fn stored(&self) -> Option<&Stored> {
        self.backend.stored()
    }

    pub(crate) fn file(&self) -> Option<&TableFile> {
        self.stored().map(|stored| &stored.file)
    }

    /// A search of the same rules.
    pub(crate) fn search(&self) -> Result<&Searched> {
        Ok(self.backend.search()?)
    }
}

impl fmt::Debug for Questions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match &self.backend {
            Backend::Stored(_) => "Table",
            Backend::Changed(_) => "Changed",
            Backend::Searched(_) => "Search",
        };
        out.debug_struct(kind)
            .field("piece", &self.piece().map(Piece::name))
            .field("sides", &self.numbering.sides())
            .finish()
    }
}
