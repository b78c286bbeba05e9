//! `tablewalk show`

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use tablewalk::internal::Notation;
use tablewalk::{Cost, Square};

use super::failure::usage;
use super::output::{self, extension, note, print};
use super::progress;
use super::rule_flags::RuleFlags;
use super::tables::Source;
use crate::render::Picture;
use crate::render::describe::Subject;
use crate::render::heat::{self, HeatMap};
use crate::render::text::counted;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk show --piece knight -n 8 --from a1
  tablewalk show tables/den520d-octile.twk --from 139,10 --to 40,180 -o path.png
  tablewalk show --piece zebra -n 40 --eccentricity -o zebra.svg")]
pub struct Args {
    /// A table; or give rules
    table: Option<PathBuf>,

    /// Show the distance from this square
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,

    /// Show the distance to this square; with --from, draw the path between them
    #[arg(long, value_name = "SQUARE")]
    to: Option<String>,

    /// Show each square's largest distance to another [default without a square]
    #[arg(long)]
    eccentricity: bool,

    /// Write a picture, .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Read and print squares as X,Y: the column first
    #[arg(long)]
    xy: bool,

    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let destination = args.output.as_deref().map(|path| {
        let picture =
            Picture::for_extension(&extension(path)).ok_or_else(|| usage("end -o with .svg or .png"))?;
        anyhow::Ok((output::create(path, args.rules.inputs().chain(args.table.as_deref()))?, path, picture))
    });
    let destination = destination.transpose()?;
    let source = Source::new(args.table.as_deref(), &args.rules)?;
    let notation = source.notation(args.xy);
    let [from, to] =
        [&args.from, &args.to].map(|text| text.as_deref().map(|text| notation.parse(text)).transpose());
    let (from, to) = (from?, to?);
    if args.eccentricity && from.is_some() != to.is_some() {
        return Err(usage(
            "--eccentricity takes no single square; give neither --from nor --to, or both for a path",
        ));
    }
    let map = heat_map(&source, from, to, args.eccentricity, notation).map_err(source.blame())?;
    match destination {
        Some((file, path, picture)) => output::finish(file, path, &picture.encode(heat::svg(&map)?)?),
        None if std::io::stdout().is_terminal() => print(&heat::terminal(&map, heat::Screen::detect())),
        None => {
            // Plain rows have no place for a path.
            note(&map.caption);
            print(&heat::plain(&map))
        }
    }
}

fn heat_map(
    source: &Source,
    from: Option<Square>,
    to: Option<Square>,
    eccentricity: bool,
    notation: Notation,
) -> tablewalk::Result<HeatMap> {
    let path = from.zip(to).map(|(from, to)| path_between(source, from, to)).transpose()?;
    let (what, values) = match (from.filter(|_| !eccentricity), to.filter(|_| !eccentricity), source) {
        (Some(from), _, Source::Table(table, _)) => ("Distance from", table.distances_from(from)?),
        (Some(from), _, Source::Search(search)) => ("Distance from", search.distances_from(from)?),
        (None, Some(to), Source::Table(table, _)) => ("Distance to", table.distances_to(to)?),
        (None, Some(to), Source::Search(search)) => ("Distance to", search.distances_to(to)?),
        (None, None, Source::Table(table, _)) => ("Eccentricity", table.stats()?.eccentricities),
        (None, None, Source::Search(search)) => {
            ("Eccentricity", progress::builder().stats(search.rules())?.eccentricities)
        }
    };
    let rules = match source {
        Source::Table(table, _) => &table.rules()?,
        Source::Search(search) => search.rules(),
    };
    let mut map = HeatMap::new(rules.board(), &values);
    let origin = from.or(to).filter(|_| !eccentricity).map(|square| format!(" {}", notation.text(square)));
    map.title = format!("{what}{}: {}", origin.unwrap_or_default(), Subject::of(rules).title());
    (map.start, map.goal) = (from, to);
    if let (Some(from), Some(to), Some(path)) = (from, to, path) {
        let ends = format!("from {} to {}", notation.text(from), notation.text(to));
        map.caption = match &path {
            Some((distance, squares)) => {
                format!("Path {ends}: distance {distance}, {}", counted(squares.len() as u64, "move"))
            }
            None => format!("No path {ends}"),
        };
        map.path = path.map_or(Vec::new(), |(_, squares)| [vec![from], squares].concat());
    }
    Ok(map)
}

/// The distance, and the square that each move lands on.
fn path_between(source: &Source, from: Square, to: Square) -> tablewalk::Result<Option<(Cost, Vec<Square>)>> {
    match source {
        Source::Table(table, _) => {
            let squares = |walk: tablewalk::Walk<'_>| {
                Ok((walk.distance(), walk.map(|step| Ok(step?.to)).collect::<tablewalk::Result<_>>()?))
            };
            table.walk(from, to)?.map(squares).transpose()
        }
        Source::Search(search) => Ok(search
            .route(from, to)?
            .map(|route| (route.distance, route.steps.iter().map(|step| step.to).collect()))),
    }
}
