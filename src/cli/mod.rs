//! Arguments, progress and printing, with a file for each command.

mod allocator;
mod betweenness;
mod build;
mod change_flags;
mod completions;
mod exit;
mod export;
mod failure;
mod info;
mod measures;
mod merge;
mod output;
mod pieces;
mod progress;
mod query;

mod report;
mod rule_flags;
mod show;
mod signals;
mod solve;
mod source;
mod stats;
mod tables;
mod upgrade;
mod verify;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
pub use exit::exit_for;
use source::SourceFlags;
use stats::Survey;
use tablewalk::internal::THREADS;

/// Exact shortest paths between all squares of a board or nodes of a graph, from small precomputed tables
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  tablewalk build --piece red-knight -n 5..64
  tablewalk query tables/red-knight-7.twk 6,6 0,1
  tablewalk stats --piece knight -n 4..100
  tablewalk show --piece zebra -n 12 --from a1"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Worker threads [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = parse_threads, display_order = 100)]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    /// Build a table for each board
    Build(build::Args),
    /// Print the distance and the path between two squares or nodes
    Query(query::Args),
    /// Answer HackerRank's Red Knight's Shortest Path, from standard input
    Solve(solve::Args),
    /// Describe a table
    Info(info::Args),
    /// List the built-in pieces, or draw one piece's moves
    Pieces(pieces::Args),
    /// Check tables against their checksums, a textbook search or a scenario
    Verify(verify::Args),
    /// Print or chart the distribution of distances
    Stats(stats::Args),
    /// List closeness, eccentricity and other measures for each square or node
    Measures(measures::Args),
    /// Draw a board as a heat map of distance, or of a measure
    Show(show::Args),
    /// Write one HTML page for exploring distributions across sizes
    Report(report::Args),
    /// Write a table out for NumPy, a spreadsheet, C or Rust
    Export(export::Args),
    /// Join the parts that `build --shard` wrote
    Merge(merge::Args),
    /// Rewrite tables of an older format in the newest
    Upgrade(upgrade::Args),
    /// Print a shell's completion script
    #[command(after_help = "\
Examples:
  source <(tablewalk completions bash)
  tablewalk completions zsh > ~/.zfunc/_tablewalk
  tablewalk completions fish > ~/.config/fish/completions/tablewalk.fish")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

fn parse_threads(text: &str) -> Result<usize> {
    let threads = text.parse().ok().filter(|&threads| threads > 0).context("write a whole number from 1")?;
    THREADS.check(threads)?;
    Ok(threads as usize)
}

pub fn run() -> Result<()> {
    allocator::share_one_arena_under_a_limit();
    signals::prepare();
    let Cli { mut command, threads } = Cli::parse();
    match &mut command {
        Command::Build(build::Args { rules, .. })
        | Command::Query(query::Args { source: SourceFlags { rules, .. }, .. })
        | Command::Measures(measures::Args { source: SourceFlags { rules, .. }, .. })
        | Command::Show(show::Args { source: SourceFlags { rules, .. }, .. })
        | Command::Export(export::Args { source: SourceFlags { rules, .. }, .. })
        | Command::Stats(stats::Args { survey: Survey { rules, .. }, .. })
        | Command::Report(report::Args { survey: Survey { rules, .. }, .. }) => rules.resolve()?,
        _ => {}
    }
    // Starting threads would be most of the time of a single query.
    let is_brief = matches!(
        command,
        Command::Query(query::Args { batch: None, .. })
            | Command::Solve(_)
            | Command::Info(_)
            | Command::Pieces(_)
    );
    if !is_brief {
        let threads = threads.or_else(|| std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok()).unwrap_or(0);
        THREADS.check(threads as u64).context("RAYON_NUM_THREADS")?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build_global().context(
            "too little memory, or too many processes, to start the threads; ask for fewer with --threads",
        )?;
    }
    match command {
        Command::Build(args) => build::run(&args),
        Command::Query(args) => query::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Pieces(args) => pieces::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Measures(args) => measures::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Upgrade(args) => upgrade::run(&args),
        Command::Completions { shell } => completions::run(shell, Cli::command()),
    }
}
