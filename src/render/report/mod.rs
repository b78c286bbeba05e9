//! The report: one HTML page that holds its data, its style and its script.

mod places;

use anyhow::Result;
pub use places::places;
use serde_json::{Value, json};
use tablewalk::Metric;

use super::bins::Bins;
use super::colour::{self, hex};
use super::formulas::{Fit, fits};
use super::summary::LastColumns;
use super::text::{exact, grouped};
use super::{Distribution, summary};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
/// They share one scope, and each uses only those before it.
const SCRIPTS: [&str; 12] = [
    include_str!("helpers.js"),
    include_str!("data.js"),
    include_str!("chart.js"),
    include_str!("figures.js"),
    include_str!("histogram.js"),
    include_str!("plan.js"),
    include_str!("map.js"),
    include_str!("nodes.js"),
    include_str!("growth.js"),
    include_str!("table.js"),
    include_str!("address.js"),
    include_str!("page.js"),
];

const MOST_BARS: usize = 400;
const MOST_BINS: usize = 100;

/// Each board comes with its `places`.
pub fn page(boards: Vec<(Distribution, Result<Value>)>) -> Result<String> {
    let (figures, maps): (Vec<_>, Vec<_>) = boards.into_iter().unzip();
    let last = LastColumns::of(&figures);
    let boards: Vec<Value> =
        figures.iter().zip(maps).map(|(figures, map)| board(figures, map?, &last)).collect::<Result<_>>()?;
    let found = [Metric::Diameter, Metric::Radius, Metric::Wiener, Metric::Mean]
        .into_iter()
        .flat_map(|metric| fits(&figures, metric));
    let data = json!({
        "boards": boards,
        "formulas": Value::from_iter(found.filter_map(|fit| formula(&fit.ok()?))),
        "csvHeader": summary::csv_header(&last),
        "scale": Vec::from_iter((0..=128).map(|step| hex(colour::heat(f64::from(step) / 128.0)))),
        "wall": hex(colour::WALL),
        "stuck": hex(colour::UNREACHABLE),
    });
    // No name can close the script element, and none is searched for the other placeholders.
    let data = data.to_string().replace('<', "\\u003c");
    Ok(PAGE
        .replace("/* style */", STYLE)
        .replace("/* script */", &SCRIPTS.concat())
        .replace("\"data goes here\"", &data))
}

fn formula(fit: &Fit) -> Option<Value> {
    let text = fit.formula.as_ref()?.to_string();
    Some(
        json!({ "series": fit.series, "figure": fit.figure(), "evidence": fit.evidence(), "lines": Vec::from_iter(text.lines().chain(fit.limit().as_deref())) }),
    )
}

fn board(
    board @ Distribution { subject, stats, .. }: &Distribution,
    places: Value,
    last: &LastColumns,
) -> Result<Value> {
    let mut bins = Bins::new(&stats.histogram, None, MOST_BARS)?;
    let landmarks = board.landmarks(false);
    if !bins.is_exact {
        bins = Bins::new(&stats.histogram, None, MOST_BINS)?;
    }
    Ok(json!({
        "series": subject.line(),
        "moves": subject.moves,
        "n": subject.side,
        "isGraph": subject.is_graph(),
        "hasHeadings": (stats.numbering.headings() > 1),
        "floors": stats.numbering.floors(),
        "hex": subject.hex.map(|hex| hex.to_string()),
        "rows": stats.rows,
        "cols": stats.cols,
        "squares": stats.squares,
        "components": stats.components,
        "reachable": stats.reachable_pairs,
        "unreachable": stats.unreachable_pairs,
        "diameter": exact(stats.diameter),
        "radius": exact(stats.radius),
        "mean": stats.mean,
        "median": stats.median.map(exact),
        // As text, since a script's numbers would round it.
        "wiener": stats.wiener.map(grouped),
        "farthest": landmarks.as_ref().map(|[from, to, _]| [from, to]),
        "centre": landmarks.as_ref().map(|[.., centre]| centre),
        "binStart": bins.bars.first().map_or(0.0, |&(start, _)| start),
        "binWidth": bins.width,
        "exact": bins.is_exact,
        "counts": Vec::from_iter(bins.bars.iter().map(|&(_, pairs)| pairs)),
        "binMiddle": bins.middle,
        "places": places,
        "csv": summary::csv_row(board, last),
    }))
}
