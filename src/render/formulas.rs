//! Conjectured formulas for each series of boards.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tablewalk::{Formula, Metric};

use super::Distribution;
use super::text::printable;

/// What was found for one figure of one series.
pub struct Fit {
    pub series: String,
    pub metric: Metric,
    pub formula: Option<Formula>,
    first: u32,
    last: u32,
    is_last_connected: bool,
    has_last_term: bool,
}

/// One for each series, or its name if its boards are not one for each n of a range.
pub fn fits(boards: &[Distribution], metric: Metric) -> Vec<Result<Fit, String>> {
    let mut by_series = BTreeMap::<String, Vec<&Distribution>>::new();
    boards.iter().for_each(|board| by_series.entry(board.subject.line()).or_default().push(board));
    let fit = |(series, boards): (String, Vec<&Distribution>)| {
        let (first, last) = (boards[0].subject.side, boards[boards.len() - 1]);
        let Ok(formula) = Formula::fit(&Vec::from_iter(boards.iter().map(|board| &board.stats)), metric)
        else {
            return Err(series);
        };
        let (is_last_connected, has_last_term) =
            (last.stats.is_connected(), last.stats.term(metric).is_some());
        Ok(Fit { series, metric, formula, first, last: last.subject.side, is_last_connected, has_last_term })
    };
    by_series.into_iter().map(fit).collect()
}

impl Fit {
    pub fn figure(&self) -> String {
        if self.metric == Metric::Wiener { "Wiener index".into() } else { self.metric.to_string() }
    }

    /// How far the formula has been seen to hold.
    pub fn evidence(&self) -> Option<String> {
        self.formula
            .as_ref()
            .map(|formula| format!("for n >= {}, checked up to {}", formula.from(), self.last))
    }

    /// What a mean's formula does not show at a glance.
    pub fn limit(&self) -> Option<String> {
        let limit = self.formula.as_ref().filter(|_| self.metric == Metric::Mean)?.limit()?;
        Some(format!("mean / n tends to {limit}"))
    }

    pub fn text(&self) -> String {
        let subject = format!("the {} of {}", self.figure(), printable(&self.series));
        if let Some((formula, evidence)) = self.formula.as_ref().zip(self.evidence()) {
            let lines: String = formula.to_string().lines().map(|line| format!("  {line}\n")).collect();
            let limit = self.limit().map(|limit| format!("So {limit}.\n")).unwrap_or_default();
            return format!("Conjecture: {subject}, {evidence}, is\n{lines}{limit}");
        }
        let advice = match (self.is_last_connected, self.has_last_term) {
            (false, _) => "the largest board is not connected, so try --component largest",
            (_, false) if self.metric == Metric::Wiener => {
                "it has none, as some move cannot be reversed at the same cost"
            }
            _ => "a longer range may show one",
        };
        format!("No formula fits {subject} for n = {} to {}; {advice}.\n", self.first, self.last)
    }

    pub fn json(&self) -> Value {
        let formula = self.formula.as_ref();
        let mut fit = json!({
            "metric": self.metric.to_string(),
            "from": formula.map(Formula::from),
            "period": formula.map(Formula::period),
            "polynomials": formula.map(Formula::polynomials),
            "rules": self.series,
        });
        if self.metric == Metric::Mean {
            fit["divisors"] = json!(formula.and_then(Formula::divisor).map(Formula::polynomials));
            fit["limit"] = formula.and_then(Formula::limit).into();
        }
        fit
    }
}
