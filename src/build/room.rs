//! Refusing a build that memory or the disk cannot hold.

use std::path::Path;

use super::planner::Planner;
use super::progress::Advance;
use super::sample::Effort;
use crate::error::Result;
use crate::fill::Algorithm;
use crate::rules::{AnyRules, Move, Rules};
use crate::{atomic, memory};

const UNREPORTED: Advance<'_> = &|_| Ok(());

impl<'r> Planner<'r> {
    /// Refuses to fill these boards' tiles in memory that cannot hold the work, and the tables too if they `are_kept`.
    pub(crate) fn check_memory(&self, tables: &[&'r AnyRules], are_kept: bool) -> Result<()> {
        let at_worst = || tables.iter().map(|rules| self.worst_case_bytes(rules)).sum::<f64>() as u64;
        if !self.might_lack_memory(tables) && (!are_kept || memory::check(at_worst()).is_ok()) {
            return Ok(());
        }
        let boards = self.sample_boards(tables, &Effort::ROUGH, UNREPORTED)?;
        let kept = if are_kept { boards.total(|sample| sample.least_bytes) as u64 } else { 0 };
        memory::check(boards.estimate().memory.saturating_sub(self.bytes()) + kept)
    }

    /// Refuses to write one of `shares` shares of these tables beside `path`, if it surely cannot be done.
    /// Each closer look is taken only if the last leaves a doubt.
    pub(super) fn check_room(&self, tables: &[&'r AnyRules], path: &Path, shares: u32) -> Result<()> {
        let free = atomic::free_space(path).unwrap_or(u64::MAX);
        let fits = |bytes: f64| bytes / f64::from(shares) <= free as f64;
        if fits(tables.iter().map(|rules| self.worst_case_bytes(rules)).sum())
            && !self.might_lack_memory(tables)
        {
            return Ok(());
        }
        let boards = self.sample_boards(tables, &Effort::ROUGH, UNREPORTED)?;
        memory::check(boards.estimate().memory.saturating_sub(self.bytes()))?;
        if fits(boards.total(|sample| sample.most_bytes)) {
            return Ok(());
        }
        // A rough look can be several times out, but not this many.
        let is_hopeless = !fits(boards.total(|sample| sample.least_bytes) / 16.0);
        let boards =
            if is_hopeless { boards } else { self.sample_boards(tables, &Effort::FULL, UNREPORTED)? };
        if fits(boards.total(|sample| sample.least_bytes)) {
            return Ok(());
        }
        let needed = boards.estimate().bytes / u64::from(shares);
        atomic::check_disk(path, needed, "free some space, or choose another disk with -o")
    }

    /// Whether memory would be short if nothing repeated, and so is worth measuring first.
    fn might_lack_memory(&self, tables: &[&AnyRules]) -> bool {
        let threads = rayon::current_num_threads() as u64;
        let at_worst = |rules: &&AnyRules| {
            let sites = rules.sites() as u64;
            let poses = u64::from(rules.numbering().headings());
            // A node has a few copies of a few bytes for each lane, unless it shares its pattern.
            let lanes = if self.surely_repeats(rules) { 256 } else { 4 * sites.isqrt() };
            threads * sites * poses * (100 + lanes * 8)
                + 2 * rules.graph_bytes() * threads.min(tables.len() as u64)
        };
        tables.iter().map(at_worst).max().is_some_and(|bytes| memory::check(bytes).is_err())
    }

    /// Somewhat more than the worst tables seen: those of long leapers, finely varied costs and random graphs.
    fn worst_case_bytes(&self, rules: &AnyRules) -> f64 {
        let bytes_a_pair = match rules {
            _ if self.surely_repeats(rules) => 0.005,
            AnyRules::Graph(_) => 10.0,
            AnyRules::Board(_) if rules.addition().is_some() => 4.0,
            AnyRules::Board(rules) if !rules.board().entries.is_empty() => 1.0,
            AnyRules::Board(rules) if rules.piece().moves().iter().any(|each| each.cost != 1.into()) => 1.0,
            AnyRules::Board(_) => 0.25,
        };
        rules.pairs() as f64 * bytes_a_pair + 80.0 * f64::from(rules.numbering().goals())
    }

    /// Whether these are a few short leaps on a large open board, whose sample would take much of the build's time.
    fn surely_repeats(&self, rules: &AnyRules) -> bool {
        let is_short = |each: &Move| each.reach() <= 2 && !each.slides() && each.cost == 1.into();
        let is_plain = |rules: &Rules| {
            let (board, moves) = (rules.board(), rules.piece().moves());
            board.walls.is_empty()
                && board.entries.is_empty()
                && moves.len() <= 8
                && moves.iter().all(is_short)
        };
        (self.algorithm == Algorithm::Auto && self.version.has_blocks)
            && (rules.sites() >= 1 << 18 && rules.addition().is_none())
            && rules.as_board().is_some_and(is_plain)
    }
}
