//! The flags for betweenness, and a word on its time before a long run.

use std::time::{Duration, Instant};

use tablewalk::{AnyRules, Builder};

use super::output::note;
use super::progress::Progress;
use crate::render::text::duration;

/// The pace is known after this long.
const TRIAL: Duration = Duration::from_secs(1);
const LONG_SECONDS: f64 = 10.0;
const GOOD_SAMPLE: u64 = 1000;

#[derive(clap::Args)]
pub struct BetweennessFlags {
    /// Add betweenness: how many of the shortest paths between others pass through each
    #[arg(long)]
    betweenness: bool,

    /// Estimate betweenness from so many goals
    #[arg(long, value_name = "N", requires = "betweenness")]
    sample: Option<u32>,
}

impl BetweennessFlags {
    /// By goal, if it was asked for.
    pub fn find(&self, rules: &AnyRules, weights: Option<&[f64]>) -> tablewalk::Result<Option<Vec<f64>>> {
        self.betweenness.then(|| betweenness(rules, weights, self.sample)).transpose()
    }
}

pub fn betweenness(
    rules: &AnyRules,
    weights: Option<&[f64]>,
    sample: Option<u32>,
) -> tablewalk::Result<Vec<f64>> {
    let (mut progress, mut started, mut goals, mut has_told) =
        (Progress::new("pairs"), None, 0, sample.is_some());
    let builder = Builder::new().on_progress(move |now| {
        // Each goal is reported, after a first report of nothing.
        goals += u64::from(now.pairs_done > 0);
        let elapsed = started.get_or_insert_with(Instant::now).elapsed();
        if goals > 0 && elapsed > TRIAL && !std::mem::replace(&mut has_told, true) {
            let whole = elapsed.as_secs_f64() * now.pairs_total as f64 / now.pairs_done as f64;
            let sampled = elapsed.as_secs_f64() * GOOD_SAMPLE as f64 / goals as f64;
            if whole > LONG_SECONDS {
                let advice = (2.0 * sampled < whole)
                    .then(|| format!("; --sample {GOOD_SAMPLE} would estimate it in {}", duration(sampled)));
                note(format_args!(
                    "exact betweenness will take about {}{}",
                    duration(whole),
                    advice.unwrap_or_default()
                ));
            }
        }
        progress.update(now.pairs_done, now.pairs_total);
    });
    builder.betweenness(rules, weights, sample)
}
