//! `tablewalk verify`

mod scenario;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::failure::{in_file, usage};
use super::output::print;
use super::progress::Progress;
use super::tables;
use crate::render::text::{counted, printable};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk verify tables
  tablewalk verify --deep --sample 100 tables/knight-200.twk
  tablewalk verify tables/den520d-octile.twk --scen den520d.map.scen")]
pub struct Args {
    /// Tables, or folders of them
    #[arg(required = true, value_name = "TABLE | FOLDER")]
    tables: Vec<PathBuf>,

    /// Also compare every level and parent with a textbook search
    #[arg(long)]
    deep: bool,

    /// Search from N squares, not from all; implies --deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,

    /// Also compare with the lengths in a Moving AI scenario
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let paths = tables::expand(&args.tables)?;
    if args.scen.is_some() && paths.len() > 1 {
        return Err(usage("a scenario belongs to one map; give --scen a single table"));
    }
    tables::for_each(&paths, |path| verify(args, path))
}

fn verify(args: &Args, path: &Path) -> Result<()> {
    let table = tables::open(path)?;
    let checked = if args.deep || args.sample.is_some() {
        let sample = args.sample.map(|sample| sample as usize);
        let mut progress = Progress::new("searches");
        let searches = table
            .verify_deep_with_progress(sample, move |done, total| progress.update(done, total))
            .map_err(in_file(path))?;
        format!(
            ", and agrees with a textbook search to {}",
            counted(searches as u64, if table.piece().is_some() { "square" } else { "node" })
        )
    } else {
        table.verify().map_err(in_file(path))?;
        String::new()
    };
    print(&format!("{}: whole{checked}\n", printable(&path.to_string_lossy())))?;
    args.scen.as_deref().map_or(Ok(()), |scenario| {
        let board = table
            .try_into()
            .map_err(|_| usage("a scenario is about squares, and a graph has none; leave out --scen"))?;
        scenario::compare(&board, scenario)
    })
}
