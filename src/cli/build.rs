//! `tablewalk build`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use tablewalk::internal::human;
use tablewalk::{Algorithm, AnyRules, Builder, Built, Layout, Rules, Shard};

use super::change_flags::ChangeFlags;
use super::failure::usage;
use super::output::{extension, note, print, refuse_input, shell_word};
use super::progress;
use super::rule_flags::RuleFlags;
use super::signals::clean_up_on_interrupt;
use super::source::Source;
use crate::render::text::{counted, duration, rounded_count};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk build --piece red-knight -n 5..64
  tablewalk build --map den520d.map --piece octile
  tablewalk build --moves 'R:0,1 D:1,0 dive:3,0@2.5' -n 40x60 -o dive.twk
  tablewalk build --map warehouse.map --piece robot --weights lanes.w
  tablewalk build --graph metro.csv --both-ways -o metro.twk
  tablewalk build --from depot.twk --changes today.txt -o today.twk
  tablewalk build --from depot.twk --layout compact -o small.twk
  tablewalk build --piece knight -n 1000 --dry-run")]
pub struct Args {
    /// A folder, or one file if it ends in .twk
    #[arg(short, long, value_name = "PATH", default_value = "tables")]
    output: PathBuf,

    /// Take the rules from this table, with any changes; give -o a .twk file
    #[arg(long, value_name = "TABLE")]
    from: Option<PathBuf>,

    /// Rebuild tables that are up to date, and replace files that are not tables
    #[arg(long)]
    force: bool,

    /// Print the expected size and time, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// The tuned engine, or a textbook method; all give the same table
    #[arg(long, default_value = "auto", ignore_case = true)]
    algorithm: Algorithm,

    /// Write the I-th of K parts of each table, for `merge` to join
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,

    #[command(flatten)]
    changes: ChangeFlags,

    #[command(flatten)]
    pub rules: RuleFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let started = Instant::now();
    let tables = destinations(args)?;
    let layout = args.rules.description().layout.unwrap_or_default();
    let mut builder = progress::builder().layout(layout).algorithm(args.algorithm).force(args.force);

    if args.dry_run {
        return dry_run(args, builder, tables);
    }
    clean_up_on_interrupt();
    if let Some(shard) = &args.shard {
        builder = builder.shard(shard.clone().made_by(&command_without_shard()));
    }
    let files = builder.to_any_files(&tables)?;
    drop(builder);
    summarise(args, &files, started.elapsed().as_secs_f64());
    suggest_next_step(args, &tables, &files);
    Ok(())
}

fn destinations(args: &Args) -> Result<Vec<(AnyRules, PathBuf)>> {
    let is_file = extension(&args.output) == "twk";
    let is_changed = args.from.is_some() || args.changes.any_given();
    if is_changed && !is_file {
        return Err(usage("name the new table: give -o a .twk file"));
    }
    let boards = match is_changed {
        true => {
            vec![Source::new(args.from.as_deref(), &args.rules, &args.changes, None)?.rules()?.into_owned()]
        }
        false => args.rules.all()?,
    };
    if matches!(&*extension(&args.output), "npy" | "csv" | "h" | "rs" | "json") && !args.output.is_dir() {
        return Err(usage(
            "give -o a folder or a .twk file; `tablewalk export` turns a table into other formats",
        ));
    }
    if is_file && boards.len() > 1 {
        return Err(usage(format!("{} tables cannot share one file; give -o a folder", boards.len())));
    }
    let place = |rules: AnyRules| {
        let path =
            if is_file { args.output.clone() } else { args.output.join(args.rules.file_name(&rules)?) };
        refuse_input(&path, args.rules.inputs().chain(args.changes.input()).chain(args.from.as_deref()))?;
        Ok((rules, path))
    };
    boards.into_iter().map(place).collect()
}

fn dry_run(args: &Args, builder: Builder<'_>, tables: Vec<(AnyRules, PathBuf)>) -> Result<()> {
    let boards: Vec<AnyRules> = tables.into_iter().map(|(rules, _)| rules).collect();
    let mut progress = progress::Progress::new("");
    let estimate = builder
        .on_progress(move |now| progress.update(now.pairs_done, now.pairs_total))
        .any_estimate(&boards)?;
    let shards = args.shard.as_ref().map_or(1, Shard::count);
    let share = if shards > 1 { format!(", one shard of {shards}") } else { String::new() };
    print(&format!(
        "{}{share}: about {} in about {} on {}, using about {} of memory, in {}\n",
        counted(boards.len() as u64, "table"),
        human(estimate.bytes / u64::from(shards)),
        duration((estimate.time / shards).as_secs_f64()),
        counted(rayon::current_num_threads() as u64, "thread"),
        human(estimate.memory),
        layouts(estimate.compact_tables, boards.len()),
    ))
}

/// Names the layouts of some tables.
fn layouts(compact: usize, all: usize) -> String {
    match compact {
        0 => "the full layout".into(),
        _ if compact == all => "the compact layout".into(),
        _ => format!("the compact layout for {compact} and the full for {}", all - compact),
    }
}

/// This command line, less the flags that would differ when a part is made again.
fn command_without_shard() -> String {
    let mut words = vec!["tablewalk".to_owned()];
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = given.next() {
        match &*word {
            "--shard" | "--threads" => drop(given.next()),
            "--force" => {}
            _ if word.starts_with("--shard=") || word.starts_with("--threads=") => {}
            _ => words.push(shell_word(&word)),
        }
    }
    words.join(" ")
}

fn summarise(args: &Args, files: &[Built], seconds: f64) {
    let noun = if args.shard.is_some() { "part" } else { "table" };
    let name = |files: &[&Built]| match files {
        [only] => only.path.display().to_string(),
        _ => format!("{} in {}", counted(files.len() as u64, noun), args.output.display()),
    };
    let (kept, written): (Vec<&Built>, Vec<&Built>) = files.iter().partition(|file| file.kept);
    if !kept.is_empty() {
        note(format_args!("kept {}, already up to date", name(&kept)));
    }
    let older: Vec<&Built> = kept.iter().copied().filter(|file| file.format_version == 1).collect();
    if let Some(first) = older.first() {
        let place = shell_word(&if older.len() == 1 { &first.path } else { &args.output }.to_string_lossy());
        note(format_args!(
            "note: format 1 is far larger than the newest; rewrite {} with: tablewalk upgrade {place}",
            counted(older.len() as u64, "table")
        ));
    }
    if !written.is_empty() {
        let bytes = human(written.iter().map(|file| file.bytes).sum());
        let shards = args.shard.as_ref().map_or(1, Shard::count);
        let pairs = written.iter().map(|file| file.pairs as f64).sum::<f64>() / f64::from(shards);
        let compact = written.iter().filter(|file| file.layout == Layout::Compact).count();
        let layout =
            if compact > 0 { format!(" in {}", layouts(compact, written.len())) } else { String::new() };
        let count = rounded_count(pairs);
        let rate = rounded_count(pairs / seconds);
        note(format_args!(
            "wrote {}: {bytes} for {count} pairs{layout}, in {} ({rate} pairs/s)",
            name(&written),
            duration(seconds)
        ));
    }
}

fn suggest_next_step(args: &Args, tables: &[(AnyRules, PathBuf)], files: &[Built]) {
    let (Some((rules, path)), Some(file)) = (tables.last(), files.last()) else { return };
    let word = |path: &std::path::Path| match path.to_string_lossy() {
        like_a_flag if like_a_flag.starts_with('-') => shell_word(&format!("./{like_a_flag}")),
        name => shell_word(&name),
    };
    if args.shard.is_some() && file.path != *path {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
        return note(format_args!("once every shard is done: tablewalk merge {}", word(folder)));
    }
    let of_graph = || {
        let graph = rules.as_graph()?;
        let (from, to, _) = graph.edges().next()?;
        let [from, to] = [from, to].map(|node| shell_word(&graph.node_name(node).unwrap_or_default()));
        Some(format!("{}{from} {to}", if from.starts_with('-') || to.starts_with('-') { "-- " } else { "" }))
    };
    if let Some(ends) = rules.as_board().and_then(example_squares).or_else(of_graph) {
        note(format_args!("try: tablewalk query {} {ends}", word(path)));
    }
}

/// The goal is two moves on, so that the example has a path to show.
fn example_squares(rules: &Rules) -> Option<String> {
    let from = rules.board().open_squares().next()?;
    let has_headings = rules.piece().has_headings();
    let onward = |at: tablewalk::Square| {
        let offsets = rules.piece().moves().iter().map(|each| each.offset());
        let facings = if has_headings { 4 } else { 1 };
        let offsets = offsets.flat_map(|(rows, cols)| {
            [(rows, cols), (cols, -rows), (-rows, -cols), (-cols, rows)].into_iter().take(facings)
        });
        let squares = offsets
            .filter_map(|(rows, cols)| at.row.checked_add_signed(rows).zip(at.col.checked_add_signed(cols)));
        squares.filter(|&square| rules.board().entry_cost(square).is_some()).max().map_or(at, Into::into)
    };
    let [from, to] = [from, onward(onward(from))]
        .map(|square| tablewalk::internal::Notation::of(rules.board()).text(square));
    Some(format!("{from}{} {to}", if has_headings { ",N" } else { "" }))
}
