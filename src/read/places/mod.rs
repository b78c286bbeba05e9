//! Named places: squares or nodes, each with a name and a weight.

mod file;

use std::borrow::Cow;

use hashbrown::HashMap;

use super::column_names::listed;
use super::rows::Divider;
use crate::error::{Error, Result, nearest};
use crate::rules::Notation;
use crate::rules::node_names::composed;
use crate::text::whole_number;

/// Some squares or nodes, each with a name and a weight.
///
/// ```
/// use tablewalk::{Board, Builder, Input, Loader, Piece, Rules};
///
/// let table = Builder::new().to_any_table(&Rules::new(Board::open(3, 3)?, Piece::named("grid4")?).into())?;
/// let file = Input::Bytes { path: "docks.csv".into(), bytes: b"name,row,col\nDock 1,0,0\nPacking,2,1\n".into() };
/// let places = Loader::new().places(&file, &table, false)?;
/// assert_eq!((places.goals(), places.find("Packing")), (&[0, 7][..], Some(7)));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Places {
    names: Vec<String>,
    goals: Vec<u32>,
    weights: Vec<f64>,
    /// The columns of numbers that might have been meant as weights, where none is named so.
    unclaimed: Vec<String>,
    /// By their composed names.
    goal_of: HashMap<String, u32>,
    count_of_goals: u32,
}

impl Places {
    /// In the file's order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The [number](crate::Numbering) of each.
    pub fn goals(&self) -> &[u32] {
        &self.goals
    }

    /// The number of the place with this name.
    pub fn find(&self, name: &str) -> Option<u32> {
        self.goal_of.get(&*composed(name)).copied()
    }

    /// The error for what is neither a place nor a square.
    #[doc(hidden)]
    pub fn unknown(&self, name: &str) -> Error {
        let like = nearest(name, self.names.iter().map(String::as_str));
        let fix = like.map_or("write a name as the file of places does".into(), |other| {
            format!("did you mean {other:?}?")
        });
        Error::invalid("place", name, format!("there is none of this name, and it is no square; {fix}"))
    }

    /// For each square or node, the sum of the weights of its places. Each is 1 unless the file has a column of them.
    /// It fails if the file has other numbers instead, which might be meant as those.
    pub fn weights(&self) -> Result<Vec<f64>> {
        if !self.unclaimed.is_empty() {
            let columns = listed(self.unclaimed.iter().map(String::as_str));
            let problem = format!(
                "the places have numbers under {columns}, and no weights; name one column `weight`, or remove them to count each place as 1"
            );
            return Err(Error::Options { problem: problem.into() });
        }
        let mut by_goal = vec![0.0; self.count_of_goals as usize];
        self.goals.iter().zip(&self.weights).for_each(|(&goal, weight)| by_goal[goal as usize] += weight);
        Ok(by_goal)
    }

    /// A line of questions with its square in place of each name. A name that is a number counts only among so many `ends`.
    pub(super) fn as_squares<'a>(&self, line: &'a str, notation: Notation<'_>, ends: usize) -> Cow<'a, str> {
        let whole = self.find(line.trim()).filter(|_| ends == 1).map(|_| vec![line.trim().into()]);
        let cells = whole.unwrap_or_else(|| Divider::of(&[line]).cells(line));
        let square = |cell: &str| {
            let goal = self.find(cell).filter(|_| cells.len() <= ends || whole_number(cell).is_none())?;
            Some(notation.text(notation.topology.square(goal)))
        };
        match cells.iter().any(|cell| square(cell).is_some()) {
            true => Vec::from_iter(cells.iter().map(|cell| square(cell).unwrap_or_else(|| cell.to_string())))
                .join(" ")
                .into(),
            false => line.into(),
        }
    }
}
