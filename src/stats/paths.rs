//! All the shortest paths between two places: counted, or one after another.

use std::fmt;
use std::ops::Range;

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::space::AnyStep;
use crate::table::{AnyRoute, Questions};

/// A count of paths, however large. It prints in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathCount(BigUint);

impl PathCount {
    /// The count, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }

    /// The count's bytes, the lowest first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Every shortest path from one start to one goal, in priority order, so that the first is the one that `route` gives.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let table = Builder::new().to_any_table(&Rules::new(Board::open(3, 3)?, Piece::named("grid4")?).into())?;
/// assert_eq!(table.count_paths(0, 8)?.to_u128(), Some(6));
/// assert_eq!(table.paths(0, 8)?.next(), table.route(0, 8)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Paths {
    start: u32,
    distance: Option<Cost>,
    /// For each state on the way, its run of `steps`: those that stay on a shortest path. An end has none.
    runs: HashMap<u32, Range<usize>>,
    steps: Vec<AnyStep>,
    /// Each state, after all that it leads to.
    order: Vec<u32>,
    /// For each move of the last path, it and the steps that are still to be tried in its place.
    choices: Vec<Range<usize>>,
}

impl Questions {
    /// How many shortest paths there are. Paths differ if their moves do, and a square stands for the one heading
    /// that its route starts in. Fails if a cycle of zero cost lies on the way, since there is then no end to them.
    pub fn count_paths(&self, from: u32, to: u32) -> Result<PathCount> {
        let paths = self.paths(from, to)?;
        // A count is dropped once it has been passed on, since each may be long.
        let mut ways: HashMap<u32, BigUint> = HashMap::from([(paths.start, BigUint::from(1u8))]);
        let mut count = BigUint::ZERO;
        for state in paths.order.iter().rev() {
            let (ours, steps) =
                (ways.remove(state).unwrap_or_default(), &paths.steps[paths.runs[state].clone()]);
            steps.iter().for_each(|step| *ways.entry(step.to).or_default() += &ours);
            if steps.is_empty() {
                count += ours;
            }
        }
        Ok(PathCount(count))
    }

    /// Every shortest path from a state to a goal, each made when it is asked for.
    pub fn paths(&self, from: u32, to: u32) -> Result<Paths> {
        let Some(AnyRoute { start, distance, .. }) = self.route(from, to)? else {
            return Ok(Paths::default());
        };
        let (field, numbering) = (self.field(&[to])?, self.numbering());
        let mut paths = Paths { start, distance: Some(distance), ..Paths::default() };
        // A depth-first search. Its stack holds each state's steps that are still to be followed.
        let mut is_on_stack = vec![false; numbering.states() as usize];
        let mut stack: Vec<(u32, Range<usize>)> = Vec::new();
        let mut next = Some(start);
        loop {
            match next {
                Some(state) if is_on_stack[state as usize] => {
                    let problem = "a cycle of zero cost passes through it, so the shortest paths have no end; give those moves a cost";
                    return Err(Error::invalid(
                        "place on the way",
                        &self.name(numbering.goal_at(state))?,
                        problem,
                    ));
                }
                Some(state) if !paths.runs.contains_key(&state) => {
                    let (first, rest) = (paths.steps.len(), field.distance(state));
                    if numbering.goal_at(state) != to || rest != Some(Cost::ZERO) {
                        let is_best = |&(step, cost): &(AnyStep, Cost)| {
                            field.distance(step.to).and_then(|after| after.checked_add(cost)) == rest
                        };
                        paths.steps.extend(
                            self.moves_from(state)?.into_iter().filter(is_best).map(|(step, _)| step),
                        );
                    }
                    paths.runs.insert(state, first..paths.steps.len());
                    stack.push((state, first..paths.steps.len()));
                    is_on_stack[state as usize] = true;
                }
                _ => {}
            }
            let Some((state, steps)) = stack.last_mut() else { return Ok(paths) };
            next = steps.next().map(|step| paths.steps[step].to);
            if next.is_none() {
                is_on_stack[*state as usize] = false;
                paths.order.push(*state);
                stack.pop();
            }
        }
    }
}

impl Iterator for Paths {
    type Item = AnyRoute;

    fn next(&mut self) -> Option<AnyRoute> {
        let distance = self.distance?;
        let end =
            |paths: &Self| paths.choices.last().map_or(paths.start, |choice| paths.steps[choice.start].to);
        while let Some(run) = self.runs.get(&end(self)).filter(|run| !run.is_empty()) {
            self.choices.push(run.clone());
        }
        let steps = self.choices.iter().map(|choice| self.steps[choice.start]).collect();
        while self.choices.pop_if(|choice| choice.len() == 1).is_some() {}
        match self.choices.last_mut() {
            Some(choice) => choice.start += 1,
            None => self.distance = None,
        }
        Some(AnyRoute { start: self.start, distance, steps })
    }
}
