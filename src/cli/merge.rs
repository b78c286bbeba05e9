//! `tablewalk merge`

use std::path::PathBuf;

use anyhow::{Result, bail};
use tablewalk::internal::human;
use tablewalk::merge;

use super::output::note;
use super::signals::clean_up_on_interrupt;
use super::tables;
use crate::render::text::counted;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk build --piece knight -n 300 --shard 1/2 -o tables
  tablewalk build --piece knight -n 300 --shard 2/2 -o tables
  tablewalk merge tables")]
pub struct Args {
    /// The folder that holds the parts
    folder: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    clean_up_on_interrupt();
    let sets = merge(&args.folder)?;
    if sets.is_empty() {
        // Tables and no parts is what a finished merge leaves; nothing at all is a wrong folder.
        if !args.folder.is_dir() || tables::expand(std::slice::from_ref(&args.folder)).is_err() {
            bail!("{} holds no parts; make them with `tablewalk build --shard I/K`", args.folder.display());
        }
        note(format_args!("nothing to merge in {}", args.folder.display()));
    }
    let mut bytes = 0;
    let mut failed = 0;
    for set in &sets {
        match &set.outcome {
            Ok(length) => bytes += length,
            Err(faults) => {
                failed += 1;
                faults.iter().for_each(note);
            }
        }
    }
    if sets.len() as u64 > failed {
        let merged = counted(sets.len() as u64 - failed, "table");
        note(format_args!("merged {merged} in {}: {}", args.folder.display(), human(bytes)));
    }
    if failed > 0 {
        bail!("{} could not be merged; none of those parts was deleted", counted(failed, "table"));
    }
    Ok(())
}
