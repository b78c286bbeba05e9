//! What tables and searches have in common, for code that should not care which it has.

use std::borrow::Cow;

use super::field::AnyField;
use super::search::AnySearch;
use super::table::{AnyTable, Place};
use super::walk::AnyRoute;
use crate::cost::Cost;
use crate::error::Result;
use crate::rules::{AnyRules, Notation, Piece, Square};
use crate::space::Numbering;
use crate::table::Changed;
use crate::table::info::Info;

/// Anything that answers by [numbers](Numbering): an [`AnyTable`], an [`AnySearch`] or a [`Changed`] table.
/// For the same rules, all give the same answers.
/// `dyn Answerer` has the rest of a table's questions as methods of its own.
///
/// ```
/// use tablewalk::{Answerer, AnyRules, AnySearch, Builder, EdgeList};
///
/// let rules = AnyRules::from(EdgeList::new(3, [(0, 1, 4.into()), (1, 2, 1.into())])?);
/// let both: [&dyn Answerer; 2] = [&Builder::new().to_any_table(&rules)?, &AnySearch::new(rules)?];
/// assert_eq!(both[0].route(0, 2)?, both[1].route(0, 2)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub trait Answerer: Send + Sync + std::panic::RefUnwindSafe + Sealed {
    /// How its states and goals are numbered.
    fn numbering(&self) -> Numbering;

    /// The piece whose moves these are; `None` for a graph.
    fn piece(&self) -> Option<&Piece>;

    /// The rules that it answers for.
    fn rules(&self) -> Result<Cow<'_, AnyRules>>;

    /// The symbols that name squares.
    fn markers(&self) -> Result<Vec<(char, Square)>>;

    /// The name of a node, or a square's as `ROW,COL`.
    fn name(&self, goal: u32) -> Result<String>;

    /// The goal that has this name: see [`Place`].
    fn find(&self, name: &str) -> Result<u32>;

    /// Fails unless a number is a node's, an open square's, or that of a square which a change closed.
    fn check(&self, goal: u32) -> Result<()>;

    /// The shortest path, or `None` if there is none.
    fn route(&self, from: u32, to: u32) -> Result<Option<AnyRoute>>;

    /// The distance from each state to `goal`; `None` for a wall or no path.
    fn distances_to(&self, goal: u32) -> Result<Vec<Option<Cost>>>;

    /// The distance from `start` to each goal; `None` for a wall or no path.
    fn distances_from(&self, start: u32) -> Result<Vec<Option<Cost>>>;

    /// The field of one goal, or of the nearest of several.
    fn field(&self, goals: &[u32]) -> Result<AnyField>;

    /// Each goal that is at most `limit` from a start, with its distance: nearest first, and then by number.
    fn within(&self, from: u32, limit: f64) -> Result<Vec<(u32, Cost)>>;

    /// Sets `out[i]` to the state after `starts[i]` on its path to `goals[i]`: see [`AnyTable::next_into`].
    fn next_into(&self, starts: &[u32], goals: &[u32], out: &mut [u32]) -> Result<()>;

    /// Its sizes and counts. A search stores nothing, so its bytes, pairs and format version are 0.
    fn info(&self) -> Info;

    /// The table, if that is all that it is. A loop that asks it directly is faster.
    fn as_table(&self) -> Option<&AnyTable> {
        None
    }
}

/// Nothing outside can be an answerer, so it can gain questions.
pub trait Sealed {
    /// A search of the same rules.
    fn search(&self) -> Result<&AnySearch>;

    fn as_changed(&self) -> Option<&Changed> {
        None
    }
}

/// Answers by the type's own methods of the same names: these, or with no list, those that both types have.
macro_rules! as_its_own {
    () => {
        as_its_own! {
            numbering() -> Numbering,
            route(from: u32, to: u32) -> Result<Option<AnyRoute>>,
            distances_to(goal: u32) -> Result<Vec<Option<Cost>>>,
            distances_from(start: u32) -> Result<Vec<Option<Cost>>>,
            field(goals: &[u32]) -> Result<AnyField>,
            within(from: u32, limit: f64) -> Result<Vec<(u32, Cost)>>,
            next_into(starts: &[u32], goals: &[u32], out: &mut [u32]) -> Result<()>,
            info() -> Info,
        }
    };
    ($($name:ident($($argument:ident: $kind:ty),*) -> $answer:ty,)*) => {
        $(fn $name(&self, $($argument: $kind),*) -> $answer { self.$name($($argument),*) })*
    };
}

impl Answerer for AnyTable {
    as_its_own!();
    as_its_own! {
        piece() -> Option<&Piece>,
        markers() -> Result<Vec<(char, Square)>>,
        name(goal: u32) -> Result<String>,
    }

    fn rules(&self) -> Result<Cow<'_, AnyRules>> {
        self.rules().map(Cow::Owned)
    }

    fn find(&self, name: &str) -> Result<u32> {
        name.goal_in(self)
    }

    fn check(&self, goal: u32) -> Result<()> {
        self.file.address(goal).map(drop).map_err(|fault| self.file.error(fault))
    }

    fn as_table(&self) -> Option<&AnyTable> {
        Some(self)
    }
}

impl Answerer for AnySearch {
    as_its_own!();

    fn piece(&self) -> Option<&Piece> {
        self.rules().as_board().map(|rules| rules.piece())
    }

    fn rules(&self) -> Result<Cow<'_, AnyRules>> {
        Ok(Cow::Borrowed(self.rules()))
    }

    fn markers(&self) -> Result<Vec<(char, Square)>> {
        Ok(self.rules().markers().into())
    }

    fn name(&self, goal: u32) -> Result<String> {
        let name = match self.rules() {
            AnyRules::Graph(graph) => graph.node_name(goal),
            _ => self.numbering().square(goal).map(|square| self.numbering().shape().name(square)),
        };
        name.filter(|_| goal < self.numbering().goals()).ok_or_else(|| self.numbering().no_site(goal))
    }

    fn find(&self, name: &str) -> Result<u32> {
        match self.rules() {
            AnyRules::Graph(graph) => graph.find(name),
            AnyRules::Board(rules) => self.numbering().goal(Notation::of(rules.board()).parse(name)?),
        }
    }

    fn check(&self, goal: u32) -> Result<()> {
        self.site(goal).map(drop)
    }
}

impl Sealed for AnySearch {
    fn search(&self) -> Result<&AnySearch> {
        Ok(self)
    }
}
