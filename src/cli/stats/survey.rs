//! The distributions of a list of tables, or of rules with nothing stored.

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use tablewalk::{AnyRules, Components, Stats};

use crate::cli::failure::in_file;
use crate::cli::progress::{self, Progress};
use crate::cli::rule_flags::RuleFlags;
use crate::cli::source::Source;
use crate::cli::tables;
use crate::render::Distribution;
use crate::render::subject::{Subject, tell_apart};

#[derive(clap::Args)]
pub struct Survey {
    /// Tables, or folders of them; or give rules, and nothing is stored
    #[arg(value_name = "TABLE | FOLDER")]
    tables: Vec<PathBuf>,

    #[command(flatten)]
    pub rules: RuleFlags,
}

impl Survey {
    /// Every file that will be read.
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        Ok(tables::expand(&self.tables)?.into_iter().chain(self.rules.inputs().map(Into::into)).collect())
    }

    /// Each board's distribution, by rising size. Eccentricities would fill memory over a long
    /// range, so only what `extra` makes of them is kept.
    pub fn boards<T: Send>(
        &self,
        extra: impl Fn(&AnyRules, &Stats) -> T + Sync,
    ) -> Result<Vec<(Distribution, T)>> {
        tables::either(!self.tables.is_empty(), self.rules.any_given())?;
        let keep = |rules: &AnyRules, mut stats: Stats| {
            let extra = extra(rules, &stats);
            stats.eccentricities = Vec::new();
            (Distribution::new(Subject::of(rules), rules, stats), extra)
        };
        let mut boards = if self.tables.is_empty() {
            progress::builder().map_any_stats(&self.rules.all()?, keep)?
        } else {
            let paths = tables::expand(&self.tables)?;
            let bytes = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
            let total = paths.iter().map(bytes).sum();
            let progress = std::sync::Mutex::new((0, Progress::new("bytes")));
            let of_table = |path: &PathBuf| {
                let table = tables::open(path)?;
                let board = table
                    .rules()
                    .map(std::borrow::Cow::into_owned)
                    .and_then(|rules| Ok(keep(&rules, table.stats()?)))
                    .map_err(in_file(path))?;
                if let Ok((done, progress)) = progress.lock().as_deref_mut() {
                    *done += bytes(path);
                    progress.update(*done, total);
                }
                Ok(board)
            };
            paths.par_iter().with_max_len(1).map(of_table).collect::<Result<_>>()?
        };
        arrange(&mut boards);
        Ok(boards)
    }

    /// The rules that were given, or those of the tables.
    fn all_rules(&self) -> Result<Vec<AnyRules>> {
        tables::either(!self.tables.is_empty(), self.rules.any_given())?;
        let stored = |path: &PathBuf| {
            tables::open(path)?.rules().map(std::borrow::Cow::into_owned).map_err(in_file(path))
        };
        match self.tables.is_empty() {
            true => self.rules.all(),
            false => tables::expand(&self.tables)?.iter().map(stored).collect(),
        }
    }

    /// The distribution from one start on each board.
    pub fn starting_at(&self, text: &str) -> Result<Vec<Distribution>> {
        let of_rules = |rules: AnyRules| {
            let (mut subject, source) = (Subject::of(&rules), Source::of_rules(rules, self.rules.xy())?);
            let centre =
                source.numbering.size().filter(|_| ["centre", "center"].contains(&&*text.to_lowercase()));
            let start = centre.map_or_else(
                || source.start(text),
                |(rows, cols)| {
                    let floor = source.numbering.floors().map(|floors| floors / 2);
                    source.numbering.start(source.numbering.on_floor(floor, (rows / 2, cols / 2))?)
                },
            );
            let stats = source.stats_from(start?)?;
            subject.narrow(&format!("from {text}"));
            Ok((Distribution::new(subject, &*source.rules()?, stats), ()))
        };
        let found: Vec<Result<_>> = self.all_rules()?.into_par_iter().with_max_len(1).map(of_rules).collect();
        let mut boards = found.into_iter().collect::<Result<Vec<_>>>()?;
        arrange(&mut boards);
        Ok(boards.into_iter().map(|(board, ())| board).collect())
    }

    /// The distribution for the largest component of each board, or for each component.
    pub fn components(&self, which: Components) -> Result<Vec<Distribution>> {
        let (all, mut boards) = (self.all_rules()?, Vec::new());
        for (rules, components) in all.iter().zip(progress::builder().component_stats(&all, which)?) {
            let mut subject = Subject::of(rules);
            if which == Components::Largest {
                subject.narrow("largest component");
            }
            boards.extend(
                components.into_iter().map(|stats| (Distribution::new(subject.clone(), rules, stats), ())),
            );
        }
        arrange(&mut boards);
        let numbered = |(mut board, ()): (Distribution, ())| {
            board.subject.component = board.stats.component.filter(|_| which == Components::Each);
            board
        };
        Ok(boards.into_iter().map(numbered).collect())
    }
}

fn arrange<T>(boards: &mut [(Distribution, T)]) {
    tell_apart(boards.iter_mut().map(|(board, _)| &mut board.subject));
    boards.sort_by_cached_key(|(Distribution { subject, stats, .. }, _)| {
        (stats.numbering.goals(), stats.rows, subject.series())
    });
}
