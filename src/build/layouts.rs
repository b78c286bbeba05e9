//! Choosing a table's layout. The choice follows from the rules alone.

use super::compact::CompactPlan;
use super::planner::Planner;
use super::progress::Advance;
use super::sample::{Effort, Sample};
use crate::error::{Error, Result};
use crate::graph::{Graph, RUN};
use crate::message::{message, setting};
use crate::rules::{AnyRules, Layout};

/// A full table is the default up to about this size.
const FULL_BYTES: f64 = 50e6;
/// Only a random graph's full table takes more than this for a pair.
const MOST_BYTES_A_PAIR: f64 = 4.0;
/// A compact table shares less than a full one, so it is much smaller only with this many times fewer levels.
const LEAST_SAVING: u64 = 16;
/// It is refused if one cut alone leaves more than one pair in this many, unless it is small anyway.
const WORST_SAVING: u64 = 8;
const FEW_PAIRS: u64 = 1 << 24;

fn slides(rules: &AnyRules) -> bool {
    rules.as_board().is_some_and(|rules| rules.piece().moves().iter().any(|each| each.slides))
}

/// Whether every square has the same steps, but near the edge.
fn is_open(rules: &AnyRules) -> bool {
    rules.as_board().is_some_and(|rules| {
        let board = rules.board();
        board.is_bare() && board.entries.is_empty() && rules.weights.is_none()
    })
}

/// Whether `layout` comes to full, by a glance at the rules.
pub(super) fn is_surely_full(rules: &AnyRules, layout: Layout) -> bool {
    let is_small =
        || rules.pairs() as f64 * f64::from(rules.numbering().headings()) * MOST_BYTES_A_PAIR <= FULL_BYTES;
    layout == Layout::Full || (layout == Layout::Auto && (is_open(rules) || slides(rules) || is_small()))
}

/// The least and the most that full tables have been seen to take, for each node and each square root of a site.
fn usual_bytes(graph: &Graph) -> (f64, f64) {
    match (graph.longest_step, graph.hops.shared_costs(), graph.uniform_step()) {
        (Some(..=1), Some(_), Some(_)) => (0.1, 4.0),
        (Some(..=1), Some(_), None) => (0.5, 10.0),
        (Some(_), Some(_), _) => (0.1, f64::INFINITY),
        _ => (0.5, f64::INFINITY),
    }
}

impl<'r> Planner<'r> {
    /// The plan, if the table is to be compact. Otherwise the full table's plan is kept for when it is asked for.
    pub(super) fn compact_plan(
        &self,
        rules: &'r AnyRules,
        layout: Layout,
        advance: Advance<'_>,
    ) -> Result<Option<CompactPlan<'r>>> {
        let refuse = |why: &str| {
            Err(Error::invalid("layout", "compact", message!("{}; use {}", why, setting("layout", "full"))))
        };
        if is_surely_full(rules, layout) {
            return Ok(None);
        } else if slides(rules) {
            return refuse("a slide can cross any cut without stopping on it");
        }
        let graph = rules.graph_to_plan()?;
        let pairs = rules.pairs() * u64::from(graph.poses);
        let plan =
            |most_pairs| CompactPlan::new(rules, &graph, (self.algorithm, self.tuning), most_pairs, advance);
        if layout == Layout::Compact {
            let plan = plan((pairs / WORST_SAVING).max(FEW_PAIRS))?;
            return plan.map_or_else(
                || refuse("no small cuts were found in these moves, so it would save no room"),
                |plan| Ok(Some(plan)),
            );
        }
        if self.is_large(rules, &graph, advance)? {
            let saves = |plan: &CompactPlan<'_>| {
                plan.dissection.pairs() * plan.sets() as u64 <= plan.stored_pairs() / LEAST_SAVING
            };
            if let Some(plan) = plan(pairs / LEAST_SAVING)?.filter(saves) {
                drop(self.take(rules));
                return Ok(Some(plan));
            }
        }
        self.keep(self.plan_of(rules, &graph)?, &[rules]);
        Ok(None)
    }

    /// Whether a full table would be over its size. In doubt a few tiles are filled, and their plan is kept.
    fn is_large(&self, rules: &'r AnyRules, graph: &Graph, advance: Advance<'_>) -> Result<bool> {
        let (least, most) = usual_bytes(graph);
        let scale = |sites: usize| f64::from(graph.poses) * sites as f64 * (sites as f64).sqrt();
        if most * scale(graph.sites().len()) <= FULL_BYTES {
            return Ok(false);
        }
        let components = graph.components_in_runs(4 * RUN);
        if least * components.iter().map(|members| scale(members.len())).sum::<f64>() > FULL_BYTES {
            return Ok(true);
        }
        self.keep(self.plan_of(rules, graph)?, &[rules]);
        let bytes = |effort| {
            let (sample, plan) = Sample::of(rules, self, effort, &|_| advance(0))?;
            self.keep(plan, &[rules]);
            Ok::<_, Error>(sample.bytes)
        };
        let [glance, closer] = &Effort::SIZES;
        Ok(match bytes(glance)? {
            few if few < FULL_BYTES / 2.0 => false,
            _ => bytes(closer)? > FULL_BYTES,
        })
    }
}
