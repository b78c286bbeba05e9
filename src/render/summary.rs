//! Distributions as text: one board with a bar chart, or a row for each of several.

use anyhow::Result;
use tablewalk::{Cost, Stats};

use super::Distribution;
use super::bins::Bins;
use super::text::{aligned, csv_cell, grouped, labelled, printable, short_number};

const MOST_BARS: usize = 40;
const BAR_COLUMNS: f64 = 40.0;
const NO_VALUE: &str = "-";

pub fn text(boards: &[Distribution], bin_width: Option<Cost>, xy: bool) -> Result<String> {
    match boards {
        [board] => Ok(figures(board, xy) + &bar_chart(board, bin_width)?),
        _ => Ok(rows(boards)),
    }
}

fn figures(board @ Distribution { subject, stats, .. }: &Distribution, xy: bool) -> String {
    let (ends, centre) = board
        .landmarks(xy)
        .map(|[from, to, centre]| (format!(" (from {from} to {to})"), format!(" (at {centre})")))
        .unzip();
    let mut lines = vec![
        (if subject.is_graph() { "nodes" } else { "open squares" }, grouped(stats.squares)),
        ("components", grouped(stats.components)),
        ("reachable pairs", grouped(stats.reachable_pairs)),
        ("unreachable pairs", grouped(stats.unreachable_pairs)),
        ("diameter", format!("{}{}", stats.diameter, ends.unwrap_or_default())),
        ("radius", format!("{}{}", stats.radius, centre.unwrap_or_default())),
        ("mean", stats.mean.map_or(NO_VALUE.into(), short_number)),
        ("median", stats.median.map_or(NO_VALUE.into(), |median| median.to_string())),
        ("total", grouped(stats.total)),
        (
            "Wiener index",
            stats.wiener.map_or("none: some move cannot be reversed at the same cost".into(), grouped),
        ),
    ];
    if stats.start.is_some() {
        lines.retain(|(name, _)| !["radius", "Wiener index"].contains(name));
        lines.iter_mut().filter(|(name, _)| *name == "diameter").for_each(|line| line.0 = "eccentricity");
    }
    format!("{}\n\n{}", printable(&subject.title()), labelled(&lines))
}

fn bar_chart(Distribution { stats, .. }: &Distribution, bin_width: Option<Cost>) -> Result<String> {
    let bins = Bins::new(&stats.histogram, bin_width, MOST_BARS)?;
    let Some(tallest) = bins.bars.iter().map(|&(_, pairs)| pairs).max() else { return Ok(String::new()) };
    let mut rows = vec![["distance", "pairs", "share"].map(String::from).to_vec()];
    let share = |pairs: u64| match 100.0 * pairs as f64 / stats.reachable_pairs as f64 {
        percent if pairs > 0 && percent < 0.05 => "<0.1%".into(),
        percent => format!("{percent:.1}%"),
    };
    rows.extend(
        bins.bars.iter().map(|&(start, pairs)| vec![bins.label(start), grouped(pairs), share(pairs)]),
    );
    let bar = |pairs: u64| {
        let eighths = (8.0 * BAR_COLUMNS * pairs as f64 / tallest as f64).ceil() as usize;
        "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
    };
    let bars = [String::new()].into_iter().chain(bins.bars.iter().map(|&(_, pairs)| bar(pairs)));
    let table = aligned(&rows, 0);
    let lines =
        table.lines().zip(bars).map(|(line, bar)| format!("{line}  {bar}").trim_end().to_owned() + "\n");
    Ok(format!("\n{}", lines.collect::<String>()))
}

fn rows(boards: &[Distribution]) -> String {
    let header = "piece n squares components unreachable diameter radius mean median wiener";
    let mut rows = vec![header.split(' ').map(String::from).collect()];
    rows.extend(boards.iter().map(|Distribution { subject, stats, .. }| {
        vec![
            printable(&subject.series()),
            subject.size(),
            grouped(stats.squares),
            grouped(stats.components),
            grouped(stats.unreachable_pairs),
            stats.diameter.to_string(),
            stats.radius.to_string(),
            stats.mean.map_or(NO_VALUE.into(), |mean| format!("{mean:.3}")),
            stats.median.map_or(NO_VALUE.into(), |median| median.to_string()),
            stats.wiener.map_or(NO_VALUE.into(), grouped),
        ]
    }));
    aligned(&rows, 1)
}

/// A figure in CSV: empty if it does not exist.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

type Figure = (&'static str, fn(&Stats) -> Option<u32>);

/// The columns that CSV ends with only if some board has them.
pub struct LastColumns(Vec<Figure>);

impl LastColumns {
    pub fn of(boards: &[Distribution]) -> Self {
        let all: [Figure; 2] =
            [("floors", |stats| stats.numbering.floors()), ("component", |stats| stats.component)];
        Self(
            all.into_iter()
                .filter(|(_, value)| boards.iter().any(|board| value(&board.stats).is_some()))
                .collect(),
        )
    }

    pub fn header(&self) -> String {
        self.0.iter().map(|(name, _)| format!(",{name}")).collect()
    }

    pub fn cells(&self, board: &Distribution) -> String {
        self.0.iter().map(|(_, value)| format!(",{}", cell(value(&board.stats)))).collect()
    }
}

pub fn csv_header(last: &LastColumns) -> String {
    let always = "piece,rows,cols,squares,components,connected,reachable_pairs,unreachable_pairs,\
                  diameter,radius,mean,median,total,wiener,map,rules";
    format!("{always}{}\n", last.header())
}

pub fn csv(boards: &[Distribution]) -> String {
    let last = LastColumns::of(boards);
    [csv_header(&last)].into_iter().chain(boards.iter().map(|board| csv_row(board, &last))).collect()
}

/// A board's line, with an empty cell where a figure does not exist.
pub fn csv_row(board @ Distribution { subject, stats, .. }: &Distribution, last: &LastColumns) -> String {
    let [rows, cols] = board.size().map(cell);
    let cells = [
        csv_cell(&subject.piece),
        format!("{rows},{cols},{},{},{}", stats.squares, stats.components, stats.is_connected()),
        format!("{},{},{},{}", stats.reachable_pairs, stats.unreachable_pairs, stats.diameter, stats.radius),
        format!("{},{},{},{}", cell(stats.mean), cell(stats.median), stats.total, cell(stats.wiener)),
        cell(subject.map.as_deref().map(csv_cell)),
        csv_cell(&subject.series()),
    ];
    cells.join(",") + &last.cells(board) + "\n"
}
