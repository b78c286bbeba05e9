//! Planning a table once, though it is first sampled and then built.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Plan;
use crate::error::Result;
use crate::fill::Algorithm;
use crate::graph::Graph;
use crate::rules::AnyRules;
use crate::tuning::Tuning;

pub(crate) struct Planner<'r> {
    pub algorithm: Algorithm,
    pub tuning: Tuning,
    kept: Mutex<Option<Plan<'r>>>,
}

impl<'r> Planner<'r> {
    pub fn new(algorithm: Algorithm, tuning: Tuning) -> Self {
        Self { algorithm, tuning, kept: Mutex::default() }
    }

    pub fn plan(&self, rules: &'r AnyRules) -> Result<Plan<'r>> {
        self.take(rules)
            .map_or_else(|| Plan::new(rules, &rules.graph_to_plan()?, self.algorithm, self.tuning), Ok)
    }

    /// Does `plan` for a caller that has the rules' graph.
    pub fn plan_of(&self, rules: &'r AnyRules, graph: &Graph) -> Result<Plan<'r>> {
        self.take(rules).map_or_else(|| Plan::new(rules, graph, self.algorithm, self.tuning), Ok)
    }

    /// The kept plan, if it is of these rules.
    pub fn take(&self, rules: &AnyRules) -> Option<Plan<'r>> {
        self.kept().take_if(|plan| std::ptr::eq(plan.rules, rules))
    }

    /// Keeps a plan until it is next asked for, if it is the only one of `tables`. Of several, one is planned while
    /// another is filled.
    pub fn keep(&self, plan: Plan<'r>, tables: &[&AnyRules]) {
        *self.kept() = (tables.len() == 1).then_some(plan);
    }

    /// Roughly the memory that the kept plan has taken already.
    pub fn bytes(&self) -> u64 {
        self.kept().as_ref().map_or(0, |plan| plan.rules.graph_bytes())
    }

    fn kept(&self) -> MutexGuard<'_, Option<Plan<'r>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
