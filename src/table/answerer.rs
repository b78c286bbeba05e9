//! The three kinds of thing that answer by numbers and names. Each is only a way to make [`Questions`].

use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use super::backend::{Backend, Searched, Stored};
use super::questions::{Changes, Questions};
use crate::error::Result;
use crate::format::TableFile;
use crate::rules::AnyRules;

/// An [`AnyTable`], an [`AnySearch`] or a [`Changed`] table, for code that should not care which it has. All their
/// [`Questions`] are at hand on a `dyn Answerer`.
///
/// ```
/// use tablewalk::{Answerer, AnyRules, AnySearch, Builder, EdgeList};
///
/// let rules = AnyRules::from(EdgeList::new(3, [(0, 1, 4.into()), (1, 2, 1.into())])?);
/// let both: [&dyn Answerer; 2] = [&Builder::new().to_any_table(&rules)?, &AnySearch::new(rules)?];
/// assert_eq!(both[0].route(0, 2)?, both[1].route(0, 2)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub trait Answerer: Deref<Target = Questions> + Send + Sync + RefUnwindSafe {}

/// A table of any rules, a graph's included, with all the [`Questions`].
///
/// It opens, checks its bytes and is shared as a [`Table`](crate::Table) is.
///
/// ```
/// use tablewalk::{Builder, Cost, EdgeList};
///
/// let ring = EdgeList::from_names([("a", "b", Cost::ONE), ("b", "c", Cost::ONE), ("c", "a", Cost::ONE)])?;
/// let table = Builder::new().to_any_table(&ring.into())?;
/// assert_eq!(table.distance("b", "a")?, table.distance(1, 0)?);
/// let step = table.next_move("b", "a")?.expect("a move to make");
/// assert_eq!(table.name(step.to)?, "c");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyTable(Questions);

/// Answers all the [`Questions`] straight from any rules. Each answer takes a search that goes no farther than it must,
/// and is the same as a table's.
///
/// ```
/// use tablewalk::{AnySearch, EdgeList};
///
/// let search = AnySearch::new(EdgeList::new(3, [(0, 1, 4.into()), (1, 2, (-1).into())])?.into())?;
/// assert_eq!(search.distances_from(0)?, [0, 4, 3].map(|cost| Some(cost.into())));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnySearch(Questions);

/// A table with some squares or edges changed. It answers exactly as a table built for the changed rules would, paths
/// included, and has all the [`Questions`].
///
/// It is immutable, can be shared by threads, and leaves the table alone. A start or a goal that a change closed has
/// no path, and is no error.
///
/// ```
/// use tablewalk::{Board, Builder, Changes, Piece, Rules};
///
/// let table = Builder::new().to_any_table(&Rules::new(Board::open(3, 3)?, Piece::named("grid4")?).into())?;
/// let today = table.changed(Changes::new().close((0, 1)).close((1, 1)))?;
/// let [start, goal] = [today.find("0,0")?, today.find("0,2")?];
/// assert_eq!(today.distance(start, goal)?, Some(6.into()));
/// assert_eq!(today.changed(Changes::new().open((1, 1)))?.distance(start, goal)?, Some(4.into()));
/// let whole = Builder::new().to_any_table(&*today.rules()?)?;
/// assert_eq!(whole.route(start, goal)?, today.route(start, goal)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Changed(Questions);

macro_rules! answerers {
    ($($kind:ty),*) => {$(
        impl Answerer for $kind {}

        impl Deref for $kind {
            type Target = Questions;

            #[inline(always)]
            fn deref(&self) -> &Questions {
                &self.0
            }
        }

        impl From<$kind> for Questions {
            fn from(answerer: $kind) -> Self {
                answerer.0
            }
        }
    )*};
}
answerers!(AnyTable, AnySearch, Changed);

impl AnyTable {
    /// Maps a table file into memory, as [`Table::open`](crate::Table::open) does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::of(TableFile::open(path.as_ref())?)
    }

    /// Reads a table in place from bytes at any alignment.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::of(TableFile::new(bytes)?)
    }

    fn of(file: TableFile) -> Result<Self> {
        Ok(Self(Questions::new(Backend::Stored(Stored::new(file)?.into()))))
    }
}

impl AnySearch {
    /// Prepares to search. Fails if the costs allow a negative cycle or could overflow.
    pub fn new(rules: AnyRules) -> Result<Self> {
        Ok(Self(Questions::new(Backend::Searched(Searched::new(rules.into())?.into()))))
    }
}

impl Changed {
    /// Does [`Questions::changed`] to a table, a search, or a changed table.
    pub fn new(base: Arc<dyn Answerer>, changes: &Changes) -> Result<Self> {
        base.changed(changes)
    }
}

impl Questions {
    /// This table or search with these changes, after any earlier ones. Fails for a change off the board, or a
    /// negative cycle.
    ///
    /// It takes time only for the changes, unless the piece slides, a cost is negative, or over a sixteenth of the squares change.
    /// The first change of a table also reads its rules, which the table keeps.
    pub fn changed(&self, changes: &Changes) -> Result<Changed> {
        self.with_changes(changes).map(Changed)
    }
}
