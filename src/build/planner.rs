//! Planning a table once, though it is first sampled and then built. Much of planning is on one thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Plan;
use crate::error::Result;
use crate::fill::Algorithm;
use crate::rules::AnyRules;
use crate::store::Version;

pub(crate) struct Planner<'r> {
    pub algorithm: Algorithm,
    pub version: Version,
    kept: Mutex<Option<Plan<'r>>>,
}

impl<'r> Planner<'r> {
    pub fn new(algorithm: Algorithm, version: Version) -> Self {
        Self { algorithm, version, kept: Mutex::default() }
    }

    pub fn plan(&self, rules: &'r AnyRules) -> Result<Plan<'r>> {
        let kept = self.kept().take_if(|plan| std::ptr::eq(plan.rules, rules));
        kept.map_or_else(|| Plan::new(rules, &rules.graph_to_plan()?, self.algorithm, self.version), Ok)
    }

    /// Keeps a plan until it is next asked for.
    pub fn keep(&self, plan: Plan<'r>) {
        *self.kept() = Some(plan);
    }

    /// Roughly the memory that the kept plan has taken already.
    pub fn bytes(&self) -> u64 {
        self.kept().as_ref().map_or(0, |plan| plan.rules.graph_bytes())
    }

    fn kept(&self) -> MutexGuard<'_, Option<Plan<'r>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
