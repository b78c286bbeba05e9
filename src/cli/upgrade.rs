//! `tablewalk upgrade`

use std::path::{Path, PathBuf};

use anyhow::Result;
use tablewalk::internal::human;

use super::failure::in_file;
use super::output::note;
use super::signals::clean_up_on_interrupt;
use super::{progress, tables};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk upgrade tables
  tablewalk upgrade tables/knight-200.twk")]
pub struct Args {
    /// Tables, or folders of them
    #[arg(required = true, value_name = "TABLE | FOLDER")]
    tables: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    clean_up_on_interrupt();
    tables::for_each(&tables::expand(&args.tables)?, upgrade)
}

fn upgrade(path: &Path) -> Result<()> {
    let before = tables::open(path)?.info().bytes;
    let file = progress::builder().upgrade(path).map_err(in_file(path))?;
    match file.kept {
        true => note(format_args!("kept {}, already in format {}", path.display(), file.format_version)),
        false => {
            note(format_args!("upgraded {}: {} to {}", path.display(), human(before), human(file.bytes)))
        }
    }
    Ok(())
}
