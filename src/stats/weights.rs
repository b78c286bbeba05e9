//! How much each square or node counts for.

use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::space::Numbering;

/// A smaller share of all the weight would keep under six figures.
const LEAST_SHARE: f64 = 1e-12;

/// Weights as whole numbers, which add up alike in any order. Together they are at most 2^62.
pub(super) struct Weights {
    /// By goal.
    pub parts: Vec<u64>,
    /// What one part is worth.
    pub unit: f64,
}

impl Weights {
    /// From one for each goal. Those of walls are not looked at.
    pub fn new(by_goal: &[f64], graph: &Graph, numbering: Numbering) -> Result<Self> {
        if by_goal.len() != numbering.goals() as usize {
            let problem = format!("give one for each of the {} squares or nodes", numbering.goals());
            return Err(Error::invalid("number of weights", &by_goal.len().to_string(), problem));
        }
        let open = || graph.labels.iter().map(|&goal| (goal as usize, by_goal[goal as usize]));
        if let Some((_, weight)) =
            open().find(|(_, weight)| *weight != 0.0 && !(1e-100..=1e100).contains(weight))
        {
            return Err(Error::invalid(
                "weight",
                &format!("{weight:?}"),
                "give 0, or a number from 1e-100 to 1e100",
            ));
        }
        let all: f64 = open().map(|(_, weight)| weight).sum();
        if let Some((_, weight)) = open().find(|&(_, weight)| 0.0 < weight && weight < LEAST_SHARE * all) {
            let problem = format!(
                "it would be lost among weights that sum to {all:e}; give 0, or at least {LEAST_SHARE:e} of that sum"
            );
            return Err(Error::invalid("weight", &format!("{weight:?}"), problem));
        }
        // Dividing by a power of two rounds nothing.
        let unit = if all > 0.0 { (all.log2().ceil() - 61.0).exp2() } else { 1.0 };
        let mut parts = vec![0; by_goal.len()];
        open().for_each(|(goal, weight)| parts[goal] = (weight / unit).ceil() as u64);
        Ok(Self { parts, unit })
    }
}
