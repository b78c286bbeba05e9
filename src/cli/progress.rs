//! Progress: a bar on a terminal, and plain lines now and then anywhere else.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use tablewalk::Builder;

use super::output::note;
use crate::render::text::{duration, rounded_count};

pub struct Progress {
    unit: &'static str,
    started: Instant,
    /// When to report next, counted from the start.
    due: Duration,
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
        Self { unit, started: Instant::now(), due, bar }
    }

    pub fn update(&mut self, done: u64, total: u64) {
        let elapsed = self.started.elapsed();
        if elapsed < self.due || done == 0 {
            return;
        }
        let rate = done as f64 / elapsed.as_secs_f64();
        let left = duration(total.saturating_sub(done) as f64 / rate);
        let percent = 100.0 * done as f64 / total as f64;
        let status = match self.unit {
            "" => format!("{percent:3.0}%, {left} left"),
            unit => format!("{percent:3.0}%, {} {unit}/s, {left} left", rounded_count(rate)),
        };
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
