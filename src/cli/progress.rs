//! Progress: a bar on a terminal, and plain lines now and then anywhere else.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use tablewalk::Builder;

use super::output::note;
use crate::render::text::{duration, rounded_count};

/// A job's first part is mostly planning. The time left is given only after this share of it, or this long.
const TELLING_SHARE: f64 = 0.1;
const TELLING_TIME: Duration = Duration::from_secs(4);

pub struct Progress {
    unit: &'static str,
    started: Instant,
    /// When to report next, counted from the start.
    due: Duration,
    /// When the first work was reported, and how much. The rate is measured from there.
    first: Option<(Duration, u64)>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// With no unit, it shows no rate.
    pub fn new(unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:30.cyan/blue} {wide_msg}").ok();
        // A bar hides itself where there is no terminal, or TERM does not say what it can do.
        let bar = style
            .map(|style| ProgressBar::new(1).with_style(style.progress_chars("━╸─")))
            .filter(|bar| !bar.is_hidden());
        let due = Duration::from_millis(if bar.is_some() { 200 } else { 1000 });
        Self { unit, started: Instant::now(), due, first: None, bar }
    }

    pub fn update(&mut self, done: u64, total: u64) {
        let elapsed = self.started.elapsed();
        if done == 0 {
            return;
        }
        let (since, before) = *self.first.get_or_insert((elapsed, done));
        if elapsed < self.due {
            return;
        }
        let share = done as f64 / total as f64;
        let mut status = format!("{:3.0}%", 100.0 * share);
        if done > before && (share >= TELLING_SHARE || elapsed >= since + TELLING_TIME) {
            let rate = (done - before) as f64 / (elapsed - since).as_secs_f64();
            status.extend(
                (!self.unit.is_empty()).then(|| format!(", {} {}/s", rounded_count(rate), self.unit)),
            );
            status += &format!(", {} left", duration(total.saturating_sub(done) as f64 / rate));
        }
        match &self.bar {
            Some(bar) => {
                bar.update(|state| {
                    state.set_len(total);
                    state.set_pos(done);
                });
                bar.set_message(status);
                self.due = elapsed + Duration::from_millis(100);
            }
            None => {
                note(status);
                // A log needs fewer lines as the job grows long.
                self.due = elapsed + (elapsed / 4).clamp(Duration::from_secs(2), Duration::from_secs(60));
            }
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// A builder that shows its progress until it is dropped.
pub fn builder() -> Builder<'static> {
    let mut progress = Progress::new("pairs");
    Builder::new().on_progress(move |now| progress.update(now.pairs_done, now.pairs_total))
}
