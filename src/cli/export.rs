//! `tablewalk export`

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tablewalk::export::{Export, Float, Format, Options, What};
use tablewalk::internal::{TableOnDemand, check_disk, human};
use tablewalk::{AnyTable, Error};

use super::failure::{check_stdin, usage};
use super::output::{self, extension, note};
use super::progress::{self, Progress};
use super::source::{Source, SourceFlags};

/// Compilers slow to a crawl on sources past this size.
const MAX_SOURCE_BYTES: u64 = 50_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk export tables/knight-8.twk -o knight.npy
  tablewalk export tables/knight-8.twk --name knight --what next-move -o knight.h
  tablewalk export tables/warehouse-grid4.twk --to 1,1 --to 9,28 -o goals.npy
  tablewalk export tables/knight-8.twk --from a1 --format csv -o -
  tablewalk export floor.twk --places docks.csv -o matrix.csv
  tablewalk export --graph roads.gr --from-file depots.txt --to-file stops.txt --dtype f32 -o m.npy")]
pub struct Args {
    /// A table; or give rules
    table: Option<PathBuf>,

    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The format [default: from the extension, .npy, .csv, .h or .rs]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// What each cell holds
    #[arg(long, default_value = "distance", ignore_case = true)]
    what: What,

    /// The prefix of the names in C or Rust [default: the piece's name]
    #[arg(long)]
    name: Option<String>,

    /// Name a graph's nodes in a header row and a first column of the CSV
    #[arg(long)]
    labels: bool,

    /// Write floats, with inf for no path [default: the narrowest type that fits]
    #[arg(long, value_name = "TYPE", ignore_case = true)]
    dtype: Option<Float>,

    /// Export a board-shaped map for this goal, not the whole matrix; repeatable
    #[arg(long, value_name = "SQUARE")]
    to: Vec<String>,

    /// As --to, for each square of a list, or each goal of a .scen file
    #[arg(long, value_name = "FILE")]
    to_file: Option<PathBuf>,

    /// Export a board-shaped map for this source; with goals too, a row of them; repeatable
    #[arg(long, value_name = "SQUARE")]
    from: Vec<String>,

    /// As --from, for each square of a list, or each start of a .scen file
    #[arg(long, value_name = "FILE")]
    from_file: Option<PathBuf>,

    #[command(flatten)]
    pub source: SourceFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let format = args.format.or(Format::for_extension(&extension(&args.output)));
    let format = format.ok_or_else(|| usage("end -o with .npy, .csv, .h or .rs, or give --format"))?;
    check_stdin(args.inputs())?;
    if output::is_stdout(&args.output) && format == Format::Npy && io::stdout().is_terminal() {
        return Err(usage(".npy is binary; send it to a file or a pipe"));
    }
    let source = args.source.open(args.table.as_deref())?;
    let mut options = Options::default();
    options.format = format;
    options.what = args.what;
    options.float = args.dtype;
    options.labels = args.labels;
    options.name = args.name.clone();
    options.sources = chosen(&source, &args.from, args.from_file.as_ref(), true)?;
    options.goals = chosen(&source, &args.to, args.to_file.as_ref(), false)?;
    if let Some(places) = &source.places {
        // A list that is not given is all the places. A square that is given goes by the name of its first place, if it has one.
        let name_of: HashMap<u32, &String> =
            places.goals().iter().copied().zip(places.names()).rev().collect();
        let name =
            |&goal: &u32| name_of.get(&goal).map_or_else(|| source.goal_name(goal), |&name| Ok(name.clone()));
        let named = |list: &mut Vec<u32>| match list.is_empty() {
            true => {
                list.extend(places.goals());
                Ok(places.names().into())
            }
            false => list.iter().map(name).collect::<Result<Vec<_>, _>>(),
        };
        options.names = Some([named(&mut options.sources)?, named(&mut options.goals)?]);
    }
    options.check(source.numbering)?;
    let file = (args.output != *"-").then(|| output::create(&args.output, args.inputs())).transpose()?;

    let is_to_disk = matches!(file, Some(output::Output::File(_)));
    let check_room = |bytes| {
        if matches!(format, Format::C | Format::Rust) && bytes > MAX_SOURCE_BYTES {
            bail!(
                "the source would be about {}, over the limit of {}; export .npy, choose goals with --to, \
                 or embed the table itself with the library",
                human(bytes),
                human(MAX_SOURCE_BYTES)
            );
        }
        let fix = "choose goals with --to, or another disk";
        Ok(if is_to_disk { check_disk(&args.output, bytes, fix) } else { Ok(()) }?)
    };
    if !source.is_stored() {
        check_room(options.least_bytes(&*source.rules()?))?;
    }

    // What a change closed is a wall to a table of the changed rules.
    let are_open =
        options.sources.iter().chain(&options.goals).all(|&goal| source.is_open(goal).unwrap_or(false));
    let built = if !source.is_stored() && are_open { table_if_quicker(&source, &options)? } else { None };
    let export =
        Export::new(built.as_ref().map_or(&*source, |table| table), &options).map_err(source.blame())?;
    check_room(export.expected_bytes())?;
    let mut progress = (file.is_some() || !io::stdout().is_terminal()).then(|| Progress::new("cells"));
    let report = move |done, total| progress.iter_mut().for_each(|progress| progress.update(done, total));
    let blame = |error| match error {
        Error::Io { cause, .. } if args.output == *"-" => cause.into(),
        Error::Io { cause, .. } => {
            anyhow::Error::new(cause).context(format!("cannot write {}", args.output.display()))
        }
        error => source.blame()(error),
    };
    let Some(mut file) = file else {
        return export.write(&mut io::stdout(), report).map(drop).map_err(blame);
    };

    let mut companions = Vec::new();
    if is_to_disk {
        for (suffix, bytes) in export.companions() {
            let path = args.output.with_extension(suffix);
            companions.push((output::create(&path, args.inputs())?, path, bytes));
        }
    }
    let bytes = export.write(&mut file.writer(), report).map_err(blame)?;
    file.commit()?;
    note(format_args!("wrote {} ({}): {export}", args.output.display(), human(bytes)));
    companions.into_iter().try_for_each(|(file, path, bytes)| output::finish(file, &path, &bytes))
}

impl Args {
    fn inputs(&self) -> impl Iterator<Item = &Path> {
        [&self.table, &self.to_file, &self.from_file]
            .into_iter()
            .filter_map(Option::as_deref)
            .chain(self.source.inputs())
    }
}

fn chosen(source: &Source, named: &[String], list: Option<&PathBuf>, are_sources: bool) -> Result<Vec<u32>> {
    let checked = |text: &String| source.goal(text).and_then(|goal| source.check(goal).map(|()| goal));
    let mut chosen: Vec<u32> = named.iter().map(checked).collect::<Result<_, _>>().map_err(source.blame())?;
    chosen.extend(list.map(|path| source.listed(path, are_sources)).transpose()?.into_iter().flatten());
    Ok(chosen)
}

/// A table in memory, if building one takes less time than the export's searches would.
fn table_if_quicker(source: &Source, options: &Options) -> Result<Option<AnyTable>> {
    let (firsts, poses) = if options.sources.is_empty() {
        (&options.goals, 1)
    } else {
        (&options.sources, source.numbering.headings())
    };
    let Some(&first) = firsts.first() else {
        return Ok(Some(progress::builder().to_any_table(&*source.rules()?)?));
    };
    // The first search also lists the steps, so the second is timed.
    let mut one_search = Duration::ZERO;
    for _ in 0..(firsts.len() - 1).min(2) {
        let started = Instant::now();
        source.distances_from(source.numbering.any_heading(first))?;
        one_search = started.elapsed();
    }
    // Distances are searched for once to choose their type, on all threads, and again to be written. Moves take longer still.
    let searching = one_search.mul_f64(
        firsts.len() as f64 * f64::from(poses) * if options.what == What::Distance { 1.5 } else { 4.0 },
    );
    Ok(TableOnDemand::new(source).within(searching, progress::builder)?)
}
