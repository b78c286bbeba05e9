//! The report: one HTML page that holds its data, its style and its script.

use anyhow::Result;
use tablewalk::{AnyRules, Cost, Stats};

use super::bins::Bins;
use super::colour::{self, hex};
use super::heat::HeatMap;
use super::json::{Json, array, object};
use super::text::grouped;
use super::{Distribution, summary};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
const SCRIPTS: [&str; 2] = [include_str!("charts.js"), include_str!("report.js")];

const MAX_THUMBNAIL_SIDE: u32 = 256;
const MOST_BARS: usize = 400;
const MOST_BINS: usize = 80;

/// A board's eccentricity map, small enough to keep for every board of a range.
pub struct Thumbnail {
    /// `None` for a graph.
    url: Option<String>,
    range: Option<(Cost, Cost)>,
    has_walls: bool,
    has_stuck_squares: bool,
}

impl Thumbnail {
    pub fn new(rules: &AnyRules, stats: &Stats) -> Result<Self> {
        let Some(board) = rules.as_board().map(|rules| rules.board()) else {
            return Ok(Self { url: None, range: None, has_walls: false, has_stuck_squares: false });
        };
        let map = HeatMap::new(board, &stats.eccentricities);
        let url = Some(map.data_url(MAX_THUMBNAIL_SIDE)?);
        Ok(Self { url, range: map.range, has_walls: map.has_walls, has_stuck_squares: map.has_unreachable })
    }
}

pub fn page(boards: &[Distribution], thumbnails: &[Thumbnail]) -> Result<String> {
    let colours =
        |colours: &mut dyn Iterator<Item = colour::Rgb>| array(colours.map(|rgb| Json::from(&*hex(rgb))));
    let data = object([
        ("boards", array(boards.iter().zip(thumbnails).map(board).collect::<Result<Vec<_>>>()?)),
        ("csv", summary::csv(boards).as_str().into()),
        ("scale", colours(&mut (0..=16).map(|step| colour::heat(f64::from(step) / 16.0)))),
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

fn board(
    (board @ Distribution { subject, stats, .. }, thumbnail): (&Distribution, &Thumbnail),
) -> Result<Json> {
    let is_whole = stats.histogram.iter().all(|(distance, _)| distance.to_integer().is_some());
    let bins = Bins::new(&stats.histogram, None, if is_whole { MOST_BARS } else { MOST_BINS })?;
    let landmarks = board.landmarks(false);
    Ok(object([
        ("series", subject.series().as_str().into()),
        ("n", subject.side().into()),
        ("isGraph", subject.is_graph().into()),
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
        ("image", thumbnail.url.as_deref().into()),
        ("range", thumbnail.range.map(|(least, most)| array([least, most])).into()),
        ("hasWalls", thumbnail.has_walls.into()),
        ("hasStuck", thumbnail.has_stuck_squares.into()),
    ]))
}
