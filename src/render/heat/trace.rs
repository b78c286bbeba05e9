//! A path, as a picture shows it.

use tablewalk::{Square, Step};

#[derive(Default)]
pub struct Trace {
    /// Both ends included.
    pub squares: Vec<Square>,
    /// Where each move that turns ends.
    pub turns: Vec<Square>,
    /// The place in `squares` that each link leaves.
    pub links: Vec<usize>,
}

impl Trace {
    pub fn new(start: Square, steps: &[Step<'_>]) -> Self {
        Self {
            squares: [start].into_iter().chain(steps.iter().map(|step| step.to)).collect(),
            turns: steps.iter().filter(|step| step.by.turn() != 0).map(|step| step.to).collect(),
            links: (0..steps.len()).filter(|&index| steps[index].is_link()).collect(),
        }
    }

    pub(super) fn link_ends(&self) -> impl Iterator<Item = [Square; 2]> {
        self.links.iter().map(|&at| [self.squares[at], self.squares[at + 1]])
    }

    /// The stretches between links.
    pub(super) fn stretches(&self) -> impl Iterator<Item = &[Square]> {
        let ends = self.links.iter().map(|at| at + 1).chain([self.squares.len()]);
        ends.scan(0, |start, end| Some(&self.squares[std::mem::replace(start, end)..end]))
    }
}
