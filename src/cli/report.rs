//! `tablewalk report`

use std::path::PathBuf;

use anyhow::Result;

use super::betweenness::BetweennessFlags;
use super::output::{self, print};
use super::stats::Survey;
use crate::render::report::{page, places};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk report tables -o report.html
  tablewalk report --piece zebra -n 5..100 -o zebra.html")]
pub struct Args {
    /// The page to write; - is standard output
    #[arg(short, long, value_name = "FILE.html", default_value = "report.html")]
    output: PathBuf,

    #[command(flatten)]
    betweenness: BetweennessFlags,

    #[command(flatten)]
    pub survey: Survey,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = args.survey.inputs()?;
    let file = (args.output != *"-")
        .then(|| output::create(&args.output, inputs.iter().map(|path| &**path)))
        .transpose()?;
    let html =
        page(args.survey.boards(|rules, stats| places(rules, stats, args.betweenness.find(rules, None)?))?)?;
    match file {
        Some(file) => output::finish(file, &args.output, html.as_bytes()),
        None => print(&html),
    }
}
