//! `tablewalk solve`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tablewalk::{Board, Error, Piece, Rules, Table};

use super::failure::in_file;
use super::output::{note, open_lines};
use super::query::{Answers, Format};
use super::source::Source;
use tablewalk::internal::Numbers;

#[derive(clap::Args)]
#[command(after_help = "\
Each case is five numbers: n i_start j_start i_end j_end.

Examples:
  echo '7 6 6 0 1' | tablewalk solve
  tablewalk solve --tables tables < cases.txt")]
pub struct Args {
    /// The cases; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Where to look for red-knight-N.twk; a size with no table takes one search [default: tables]
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(folder) = args.tables.as_ref().filter(|folder| !folder.is_dir()) {
        note(format_args!("note: there is no folder {}, so each case takes one search", folder.display()));
    }
    let folder = args.tables.as_deref().unwrap_or("tables".as_ref());
    let piece = Piece::named("red-knight")?;
    let mut numbers = Numbers::new(open_lines(&args.file, None)?);
    let mut last: Option<Source> = None;
    for case in 1.. {
        let read: Vec<u32> = numbers
            .by_ref()
            .take(5)
            .collect::<Result<_, Error>>()
            .with_context(|| args.file.display().to_string())?;
        let [n, from_row, from_col, to_row, to_col] = read[..] else {
            if read.is_empty() && case > 1 {
                break;
            }
            bail!("case {case} has {} numbers; give five: n i_start j_start i_end j_end", read.len());
        };
        let context = || format!("case {case}");
        let source = match last.take().filter(|source| source.numbering.size() == Some((n, n))) {
            Some(source) => source,
            None => source_for(Rules::new(Board::open(n, n).with_context(context)?, piece.clone()), folder)?,
        };
        let mut answers = Answers::new(&source, Format::Text, true);
        let mut answer = || {
            answers.on_two_lines().answer(
                source.numbering.goal((from_row, from_col))?,
                source.numbering.goal((to_row, to_col))?,
            )
        };
        answer().map_err(source.blame()).with_context(context)?;
        answers.flush_to(&mut io::stdout())?;
        last = Some(source);
    }
    Ok(())
}

fn source_for(rules: Rules, folder: &Path) -> Result<Source> {
    let path = folder.join(format!("red-knight-{}.twk", rules.board().rows()));
    match Table::open(&path) {
        Ok(table) if table.is_for(&rules) => return Source::of_table(table.into(), &path, false),
        Ok(_) | Err(Error::NotABoard) => {
            note(format_args!("note: {} was built from other rules, so it is not used", path.display()))
        }
        Err(Error::NotFound { .. }) => {}
        Err(error) => return Err(in_file(&path)(error)),
    }
    Source::of_rules(rules.into(), false)
}
