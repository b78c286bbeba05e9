//! The report: one HTML page that holds its data, its style and its script.

mod eccentricities;

use anyhow::Result;
pub use eccentricities::eccentricities;

use super::bins::Bins;
use super::colour::{self, hex};
use super::json::{Json, array, object};
use super::text::grouped;
use super::{Distribution, summary};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
/// They share one scope, and each uses only those before it.
const SCRIPTS: [&str; 7] = [
    include_str!("data.js"),
    include_str!("chart.js"),
    include_str!("histogram.js"),
    include_str!("map.js"),
    include_str!("growth.js"),
    include_str!("table.js"),
    include_str!("page.js"),
];

const MOST_BARS: usize = 400;
const MOST_BINS: usize = 100;

/// Each board comes with its `eccentricities`.
pub fn page(boards: Vec<(Distribution, Result<Json>)>) -> Result<String> {
    let colours =
        |colours: &mut dyn Iterator<Item = colour::Rgb>| array(colours.map(|rgb| Json::from(&*hex(rgb))));
    let boards: Vec<Json> =
        boards.into_iter().map(|(figures, map)| board(&figures, map?)).collect::<Result<_>>()?;
    let data = object([
        ("boards", array(boards)),
        ("csvHeader", summary::CSV_HEADER.into()),
        ("scale", colours(&mut (0..=128).map(|step| colour::heat(f64::from(step) / 128.0)))),
        ("wall", hex(colour::WALL).as_str().into()),
        ("stuck", hex(colour::UNREACHABLE).as_str().into()),
    ]);
    // No name can close the script element, and none is searched for the other placeholders.
    let data = data.to_string().replace('<', "\\u003c");
    Ok(PAGE
        .replace("/* style */", STYLE)
        .replace("/* script */", &SCRIPTS.concat())
        .replace("\"data goes here\"", &data))
}

fn board(board @ Distribution { subject, stats, .. }: &Distribution, map: Json) -> Result<Json> {
    let mut bins = Bins::new(&stats.histogram, None, MOST_BARS)?;
    let landmarks = board.landmarks(false);
    if !bins.is_exact {
        bins = Bins::new(&stats.histogram, None, MOST_BINS)?;
    }
    Ok(object([
        ("series", subject.line().as_str().into()),
        ("moves", subject.moves.as_str().into()),
        ("n", subject.side().into()),
        ("isGraph", subject.is_graph().into()),
        ("hasHeadings", (stats.numbering.headings() > 1).into()),
        ("rows", stats.rows.into()),
        ("cols", stats.cols.into()),
        ("squares", stats.squares.into()),
        ("components", stats.components.into()),
        ("reachable", stats.reachable_pairs.into()),
        ("unreachable", stats.unreachable_pairs.into()),
        ("diameter", stats.diameter.into()),
        ("radius", stats.radius.into()),
        ("mean", stats.mean.into()),
        ("median", stats.median.into()),
        // As text, since a script's numbers would round it.
        ("wiener", stats.wiener.map(grouped).as_deref().into()),
        ("farthest", landmarks.as_ref().map(|[from, to, _]| array([&**from, to])).into()),
        ("centre", landmarks.as_ref().map(|[.., centre]| &**centre).into()),
        ("binStart", bins.bars.first().map_or(0.0, |&(start, _)| start).into()),
        ("binWidth", bins.width.into()),
        ("exact", bins.is_exact.into()),
        ("counts", array(bins.bars.iter().map(|&(_, pairs)| pairs))),
        ("binMiddle", bins.middle.into()),
        ("map", map),
        ("csv", summary::csv_row(board).as_str().into()),
    ]))
}
