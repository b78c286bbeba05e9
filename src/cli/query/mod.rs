//! `tablewalk query`

mod answers;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(super) use answers::{Answers, Format};
use anyhow::{Result, bail};
use tablewalk::Paths;
use tablewalk::internal::{Form, TableOnDemand};

use super::failure::{check_stdin, in_file, usage};
use super::output::{extension, next_entry, note, with_flags};
use super::progress;
use super::source::{Source, SourceFlags};
use super::tables::either;
use crate::render::text::counted;

/// Answers are held back until there is this much, or until the next read of the input.
const FLUSH_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
#[command(
    override_usage = "tablewalk query (TABLE | RULES) (FROM TO | --batch FILE) [OPTIONS]",
    after_help = "\
Examples:
  tablewalk query tables/red-knight-7.twk 6,6 0,1
  tablewalk query --piece knight -n 8 a1 h8
  tablewalk query --piece knight -n 8 a1 h8 --count
  tablewalk query --piece robot -n 5 0,0,N 2,2
  tablewalk query depot.twk --close 2,4 --open 1,1 D P
  tablewalk query floor.twk --places docks.csv 'Dock 1' Packing
  tablewalk query --graph metro.csv --both-ways Harbour 'Old Town'
  tablewalk query tables/den520d-octile.twk --batch den520d.map.scen --format jsonl"
)]
pub struct Args {
    /// A table, unless rules are given; then two squares, each [FLOOR,]ROW,COL from 0 at the top left, or like e2;
    /// a start may add a heading, as in 3,4,E; a graph takes two names
    #[arg(value_name = "TABLE FROM TO")]
    words: Vec<PathBuf>,

    /// Answer a pair of squares a line, or a .scen file; - is standard input
    #[arg(long, value_name = "FILE")]
    pub batch: Option<PathBuf>,

    /// Leave the path out
    #[arg(long)]
    distance_only: bool,

    /// Print only how many shortest paths there are
    #[arg(long, conflicts_with_all = ["distance_only", "format"])]
    count: bool,

    /// Print the moves of every shortest path, a line each, in priority order
    #[arg(long, conflicts_with_all = ["distance_only", "format", "count", "batch"])]
    all: bool,

    /// Take a shortest path of few straight lines; JSON also gives their ends
    #[arg(long, conflicts_with_all = ["distance_only", "count", "all"])]
    straight: bool,

    /// If the goal is a wall or cut off, go to the square nearest to it that the start reaches
    #[arg(long)]
    or_closest: bool,

    /// How answers are printed
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,

    #[command(flatten)]
    pub source: SourceFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let squares = if args.batch.is_some() { 0 } else { 2 };
    let tables = usize::from(!args.source.rules.describe_more_than_changes());
    either(tables == 1 || args.words.first().is_some_and(|word| extension(word) == "twk"), tables == 0)?;
    if args.words.len() != tables + squares {
        let source = if tables == 1 { "a table, then " } else { "" };
        let given = args.words.len();
        let wanted = if squares == 0 {
            "no square beside --batch"
        } else {
            "two squares or nodes, each one word as in 6,6 or e2"
        };
        return Err(usage(format!(
            "expected {source}{wanted}, but found {}",
            counted(given as u64, "argument")
        )));
    }
    check_stdin(args.source.inputs().chain(args.batch.as_deref()))?;
    let source = args.source.open(args.words[..tables].first().map(|path| &**path))?;
    let mut answers = Answers::new(&source, args.format, !args.distance_only);
    (answers.counts, answers.is_straight, answers.or_closest) = (args.count, args.straight, args.or_closest);
    if let Some(path) = &args.batch {
        return batch(&source, path, answers);
    }
    let [from, to] = [tables, tables + 1].map(|index| args.words[index].to_string_lossy());
    if args.all {
        let paths = || {
            let from = source.start(&from)?;
            source.paths(from, answers.goal(from, source.goal(&to)?)?)
        };
        return all_paths(&source, paths().map_err(source.blame())?, answers);
    }
    let mut answer = || answers.on_two_lines().answer(source.start(&from)?, source.goal(&to)?);
    if !answer().map_err(source.blame())? && args.source.rules.has_default_piece() {
        note(
            "note: the piece is red-knight, which reaches about a quarter of the board; choose another with --piece",
        );
    }
    Ok(answers.flush_to(&mut io::stdout())?)
}

fn all_paths(source: &Source, paths: Paths, mut answers: Answers<'_>) -> Result<()> {
    let mut paths = paths.peekable();
    if paths.peek().is_none() {
        note("note: there is no path");
    }
    for route in paths {
        answers.moves_alone(&route.steps).map_err(source.blame())?;
        if answers.len() >= FLUSH_BYTES {
            answers.flush_to(&mut io::stdout())?;
        }
    }
    Ok(answers.flush_to(&mut io::stdout())?)
}

fn batch(source: &Source, path: &Path, mut answers: Answers<'_>) -> Result<()> {
    let mut questions = source.questions(path, Form::Pair)?;
    if path.is_file()
        && same_file::Handle::stdout()
            .is_ok_and(|stdout| same_file::Handle::from_path(path).is_ok_and(|file| file == stdout))
    {
        return Err(usage(
            "the answers would be added to the questions without end; send them to another file",
        ));
    }
    let mut stdout = io::stdout().lock();
    let (mut failures, mut searching, mut on_demand) = (0, Duration::ZERO, TableOnDemand::new(source));
    loop {
        let mut flushed = Ok(());
        let entry = next_entry(&mut questions, &mut || flushed = answers.flush_to(&mut stdout));
        flushed?;
        let Some((line, entry)) = entry.map_err(in_file(path))? else { break };
        let started = (!source.is_stored() && source.built.get().is_none()).then(Instant::now);
        if let Err(problem) =
            entry.and_then(|asked| answers.answer(asked.from, asked.to).map_err(|error| error.message()))
        {
            let problem = with_flags(&problem);
            failures += 1;
            note(format_args!("line {line}: {problem}"));
            answers.error(line, &problem);
        }
        if let Some(started) = started {
            searching += started.elapsed();
            on_demand
                .within(searching, progress::builder)?
                .into_iter()
                .for_each(|table| _ = source.built.set(table));
        }
        if answers.len() >= FLUSH_BYTES {
            answers.flush_to(&mut stdout)?;
        }
    }
    answers.flush_to(&mut stdout)?;
    stdout.flush()?;
    if failures > 0 {
        bail!("{} could not be answered", counted(failures, "line"));
    }
    Ok(())
}
