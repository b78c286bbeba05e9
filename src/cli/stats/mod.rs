//! `tablewalk stats`

mod formats;
mod survey;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
pub(super) use survey::Survey;
use tablewalk::{Components, Cost, Metric};

use super::failure::usage;
use super::output::{self, extension, print};
use crate::render::{Distribution, Picture, chart, formulas, summary};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk stats --piece knight -n 8
  tablewalk stats --piece zebra -n 10..100:10 -o zebra.svg
  tablewalk stats tables --format csv
  tablewalk stats --piece king -n 1..30 --format bfile --metric wiener
  tablewalk stats --piece knight -n 5..60 --from a1
  tablewalk stats --piece camel -n 5..60 --component largest --fit")]
pub struct Args {
    /// How the figures are printed [default: text, or what -o's extension says]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// With CSV, a row for each distance and not for each board
    #[arg(long)]
    histogram: bool,

    /// Count just the largest component, or each by itself
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    component: Option<Components>,

    /// Count only the distances from this square, pose or node, or from the `centre` of each board
    #[arg(long, value_name = "SQUARE", conflicts_with = "component")]
    from: Option<String>,

    /// Guess a formula for --metric over the range of n, as text or JSON
    #[arg(long, conflicts_with = "histogram")]
    fit: bool,

    /// The figure that a b-file lists, or that --fit is for [default: diameter]
    #[arg(long, ignore_case = true)]
    metric: Option<Metric>,

    /// The width of a bar in charts; the figures stay exact [default: chosen to fit]
    #[arg(long, value_name = "WIDTH")]
    bin_width: Option<Cost>,

    /// Write a chart (.svg, .png), or the figures (.csv, .json, .txt)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pub survey: Survey,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    Bfile,
}

pub fn run(args: &Args) -> Result<()> {
    let path = args.output.as_deref().filter(|path| *path != "-");
    let picture = path.and_then(|path| Picture::for_extension(&extension(path)));
    let format = format_of(args, path.filter(|_| picture.is_none()).map(extension).as_deref())?;
    let inputs = args.survey.inputs()?;
    let file = path.map(|path| output::create(path, inputs.iter().map(|path| &**path))).transpose()?;
    let boards: Vec<Distribution> = match args.component {
        Some(which) => args.survey.components(which)?,
        None if let Some(start) = &args.from => args.survey.starting_at(start)?,
        None => args.survey.boards(|_, _| ())?.into_iter().map(|(board, ())| board).collect(),
    };
    let figures = match format {
        _ if args.fit => fitted(&boards, args.metric.unwrap_or_default(), format)?,
        Format::Text => summary::text(&boards, args.bin_width, args.survey.rules.xy())?,
        Format::Csv if args.histogram => formats::histogram_csv(&boards),
        Format::Csv => summary::csv(&boards),
        Format::Json => formats::json(&boards, args.survey.rules.xy()),
        Format::Bfile => formats::bfile(&boards, args.metric.unwrap_or_default())?,
    };
    match (file.zip(path), picture) {
        (Some((file, path)), Some(picture)) => {
            output::finish(file, path, &picture.encode(chart::of(&boards, args.bin_width)?)?)?;
            print(&figures)
        }
        (Some((file, path)), None) => output::finish(file, path, figures.as_bytes()),
        (None, _) => print(&figures),
    }
}

/// In JSON, each series has a line.
fn fitted(boards: &[Distribution], metric: Metric, format: Format) -> Result<String> {
    let shown = |fit: Result<formulas::Fit, String>| match fit {
        Ok(fit) if format == Format::Json => Ok(format!("{}\n", fit.json())),
        Ok(fit) => Ok(fit.text()),
        Err(series) => Err(usage(format!(
            "--fit needs a board for each n, which {series} has not; give -n a range such as 4..60 or 3x4..60"
        ))),
    };
    formulas::fits(boards, metric).into_iter().map(shown).collect()
}

/// The format asked for, or else the one that the other flags imply.
fn format_of(args: &Args, extension: Option<&str>) -> Result<Format> {
    let format = match (args.format, extension) {
        (Some(format), _) => format,
        (None, Some("csv")) => Format::Csv,
        (None, Some("json")) => Format::Json,
        (None, None | Some("txt")) if args.metric.is_some() && !args.fit => Format::Bfile,
        (None, None | Some("txt")) if args.histogram => Format::Csv,
        (None, None | Some("txt")) => Format::Text,
        (None, Some(_)) => {
            return Err(usage("end -o with .svg, .png, .csv, .json or .txt, or give --format"));
        }
    };
    if args.fit && !matches!(format, Format::Text | Format::Json) {
        return Err(usage("--fit prints text or JSON; choose one of those"));
    }
    if args.metric.is_some() && format != Format::Bfile && !args.fit {
        return Err(usage("--metric chooses what a b-file lists; use it with --format bfile, or with --fit"));
    }
    if args.bin_width.is_some_and(|width| width <= Cost::ZERO) {
        return Err(usage("--bin-width must be above 0"));
    }
    Ok(format)
}
