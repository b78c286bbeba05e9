//! `tablewalk export`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tablewalk::internal::{Entry, Notation, Questions, check_disk, human};
use tablewalk::{Square, Table};

use super::failure::{in_file, usage};
use super::output::{self, extension, note, open_input};
use super::progress::Progress;
use super::tables;
use crate::export::{Array, Export, Format, Selection, What};

/// Compilers slow to a crawl on sources past this size.
const MAX_SOURCE_BYTES: u64 = 50_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk export tables/knight-8.twk -o knight.npy
  tablewalk export tables/knight-8.twk --name knight --what next-move -o knight.h
  tablewalk export tables/warehouse-grid4.twk --to 1,1 --to 9,28 -o goals.npy
  tablewalk export tables/knight-8.twk --from a1 --format csv -o -")]
pub struct Args {
    /// The table
    table: PathBuf,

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

    /// Export a board-shaped map for this goal, not the whole matrix; repeatable
    #[arg(long, value_name = "SQUARE")]
    to: Vec<String>,

    /// The same for each square of a list, or each goal of a .scen file
    #[arg(long, value_name = "FILE")]
    to_file: Option<PathBuf>,

    /// Export a board-shaped map for this source; repeatable
    #[arg(long, value_name = "SQUARE", conflicts_with_all = ["to", "to_file"])]
    from: Vec<String>,

    /// Read squares as X,Y: the column first
    #[arg(long)]
    xy: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let format = args.format.or(Format::for_extension(&extension(&args.output)));
    let format = format.ok_or_else(|| usage("end -o with .npy, .csv, .h or .rs, or give --format"))?;
    let table = tables::open(&args.table)?;
    let name = name_for(args, &table)?;
    let selection = selection(args, &table)?;
    if table.info().squares == 0 {
        bail!("{} has no open square, so there is nothing to export", args.table.display());
    }
    let array = Array::new(&table, args.what, selection).map_err(in_file(&args.table))?;
    let export = Export { array, format, name };
    let bytes = export.expected_bytes();
    if matches!(format, Format::C | Format::Rust) && bytes > MAX_SOURCE_BYTES {
        bail!(
            "the source would be up to {}, over the limit of {}; export .npy, choose goals with --to, \
             or embed the table itself with the library",
            human(bytes),
            human(MAX_SOURCE_BYTES)
        );
    }
    if args.output != *"-" {
        return write_files(args, &export);
    }
    if format == Format::Npy && io::stdout().is_terminal() {
        return Err(usage(".npy is binary; send it to a file or a pipe"));
    }
    let mut progress = (!io::stdout().is_terminal()).then(|| Progress::new("cells"));
    export
        .write(&mut io::stdout(), |done, total| {
            progress.iter_mut().for_each(|progress| progress.update(done, total))
        })
        .map(drop)
}

fn write_files(args: &Args, export: &Export<'_>) -> Result<()> {
    let (path, inputs) = (&args.output, || [&*args.table].into_iter().chain(args.to_file.as_deref()));
    check_disk(path, export.expected_bytes(), "choose goals with --to, or another disk")?;
    let mut file = output::create(path, inputs())?;
    let mut companions = Vec::new();
    for (suffix, bytes) in export.companions() {
        let path = path.with_extension(suffix);
        companions.push((output::create(&path, inputs())?, path, bytes));
    }
    let mut progress = Progress::new("cells");
    let written = export.write(&mut file, move |done, total| progress.update(done, total));
    let bytes =
        written.with_context(|| format!("cannot export {} to {}", args.table.display(), path.display()))?;
    file.commit()?;
    note(format_args!("wrote {} ({}): {}", path.display(), human(bytes), export.array.summary()));
    companions.into_iter().try_for_each(|(file, path, bytes)| output::finish(file, &path, &bytes))
}

fn name_for(args: &Args, table: &Table) -> Result<String> {
    let is_part = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_';
    let is_identifier =
        |name: &str| name.chars().all(is_part) && name.starts_with(|first: char| !first.is_ascii_digit());
    match &args.name {
        Some(name) if is_identifier(name) => Ok(name.clone()),
        Some(name) => Err(usage(format!(
            "--name {name:?} is not an identifier; use letters, digits and _, starting with a letter"
        ))),
        None => Ok(Some(table.piece().name().replace(|c| !is_part(c), "_"))
            .filter(|name| is_identifier(name))
            .unwrap_or("table".into())),
    }
}

fn selection(args: &Args, table: &Table) -> Result<Selection> {
    let notation = Notation { rows: tables::size_of(table).0, xy: args.xy };
    let parse =
        |texts: &[String]| texts.iter().map(|text| notation.parse(text)).collect::<Result<Vec<_>, _>>();
    let (sources, mut goals) = (parse(&args.from)?, parse(&args.to)?);
    if let Some(path) = &args.to_file {
        goals.extend(read_goals(path, table, notation)?);
    }
    Ok(match (sources.is_empty(), goals.is_empty()) {
        (true, true) => Selection::Matrix,
        (true, false) => Selection::Goals(goals),
        (false, _) => Selection::Sources(sources),
    })
}

/// The squares in order, repeats included, so that map i belongs to line i.
fn read_goals(path: &Path, table: &Table, notation: Notation) -> Result<Vec<Square>> {
    let (mut goals, size) = (Vec::new(), tables::size_of(table));
    let mut questions = Questions::new(open_input(path)?, path, notation).of_single_squares();
    while let Some((line, entry)) = questions.next(&mut || {}).map_err(in_file(path))? {
        let goal = match entry {
            Entry::Question(question) => {
                let fits = question.scenario.map_or(Ok(()), |scenario| scenario.check_size(size));
                fits.and_then(|()| {
                    table
                        .distance(question.to, question.to)
                        .map(|_| question.to)
                        .map_err(|error| error.to_string())
                })
            }
            Entry::Bad(problem) => Err(problem),
            Entry::Skipped(what) => {
                note(format_args!("note: {what}"));
                continue;
            }
        };
        goals.push(goal.map_err(|problem| anyhow::anyhow!("{}: line {line}: {problem}", path.display()))?);
    }
    if goals.is_empty() {
        bail!("{} lists no square; write one a line, such as 6,4", path.display());
    }
    Ok(goals)
}
