//! `tablewalk measures`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use tablewalk::{Cost, Measures};

use super::betweenness::BetweennessFlags;
use super::failure::usage;
use super::output::{self, extension};
use super::source::{Source, SourceFlags};
use crate::render::text::csv_cell;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk measures --piece knight -n 8 --within 2
  tablewalk measures --graph metro.csv --both-ways -o stations.json
  tablewalk measures city.twk --places jobs.csv --within 2000 --betweenness
  tablewalk show tables/den520d-grid4.twk --measure closeness -o closeness.png")]
pub struct Args {
    /// A table; or give rules, and nothing is stored
    table: Option<PathBuf>,

    /// Also count the others that are at most this far; repeatable
    #[arg(long, value_name = "LIMIT", allow_hyphen_values = true)]
    within: Vec<Cost>,

    #[command(flatten)]
    betweenness: BetweennessFlags,

    /// How the rows are printed [default: csv, or what -o's extension says]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Write them to a file, .csv or .json
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pub source: SourceFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    Json,
}

pub fn run(args: &Args) -> Result<()> {
    let path = args.output.as_deref().filter(|path| *path != "-");
    let format = match (args.format, path.map(extension).as_deref()) {
        (Some(format), _) => format,
        (None, None | Some("csv")) => Format::Csv,
        (None, Some("json")) => Format::Json,
        _ => {
            return Err(usage(
                "end -o with .csv or .json, or give --format; `show --measure` draws a picture",
            ));
        }
    };
    let inputs = args.source.inputs().chain(args.table.as_deref());
    let file = path.map(|path| output::create(path, inputs)).transpose()?;
    let source = args.source.open(args.table.as_deref())?;
    let measured = || {
        let betweenness = args.betweenness.find(&*source.rules()?, source.weights()?.as_deref())?;
        let mut measures = source.measures(&args.within)?;
        betweenness.inspect(|by_goal| measures.add_betweenness(by_goal));
        Ok(measures)
    };
    let measures = measured().map_err(source.blame())?;
    let Some((file, path)) = file.zip(path) else {
        return write(&source, &measures, format, &mut BufWriter::new(std::io::stdout().lock()));
    };
    let mut bytes = Vec::new();
    write(&source, &measures, format, &mut bytes)?;
    output::finish(file, path, &bytes)
}

/// JSON is a list of objects, with the keys of CSV's header.
fn write(source: &Source, measures: &Measures, format: Format, out: &mut impl Write) -> Result<()> {
    let (notation, columns) = (source.notation(), measures.columns());
    let place = if source.piece().is_none() { vec!["node"] } else { notation.axes().collect() };
    let names = Vec::from_iter(place.iter().copied().chain(columns.iter().map(|(name, _)| &**name)));
    let is_json = format == Format::Json;
    let before = |(index, name)| match (is_json, index) {
        (true, 0) => format!("{{\"{name}\":"),
        (true, _) => format!(",\"{name}\":"),
        (false, _) => if index == 0 { "" } else { "," }.into(),
    };
    let befores = Vec::from_iter(names.iter().enumerate().map(before));
    if is_json { write!(out, "[") } else { writeln!(out, "{}", names.join(",")) }?;
    for (index, &goal) in measures.goals.iter().enumerate() {
        out.write_all(if is_json && index > 0 { b",\n " } else { b"" })?;
        match source.numbering.square(goal) {
            Some(square) => notation
                .numbers(square)
                .zip(&befores)
                .try_for_each(|(number, before)| write!(out, "{before}{number}")),
            None if is_json => write!(out, "{}{}", befores[0], serde_json::Value::from(source.name(goal)?)),
            None => write!(out, "{}", csv_cell(&source.name(goal)?)),
        }?;
        for ((_, column), before) in columns.iter().zip(&befores[place.len()..]) {
            write!(out, "{before}{}", column.item(index))?;
        }
        out.write_all(if is_json { b"}" } else { b"\n" })?;
    }
    out.write_all(if is_json { b"]\n" } else { b"" })?;
    Ok(out.flush()?)
}
