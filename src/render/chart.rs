//! Charts of distributions: one board's histogram, or how the figures grow with n.

use anyhow::Result;
use tablewalk::{Cost, Stats};

use super::Distribution;
use super::bins::Bins;
use super::colour::series_colour;
use super::svg::{INK, Point, Svg, tick_label, ticks};
use super::text::{counted, short_number, shortened};

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 440.0;
const LEFT: f64 = 76.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 76.0;
const BOTTOM: f64 = HEIGHT - 56.0;
const MOST_BARS: usize = 120;

pub fn of(boards: &[Distribution], bin_width: Option<Cost>) -> Result<String> {
    match boards {
        [board] => histogram(board, bin_width),
        _ => Ok(growth(boards)),
    }
}

/// The ranges of a chart's two axes.
struct Frame {
    x: (f64, f64),
    y: (f64, f64),
}

impl Frame {
    fn place(&self, (x, y): Point) -> Point {
        let along = |value: f64, (low, high): (f64, f64)| (value - low) / (high - low);
        (LEFT + along(x, self.x) * (RIGHT - LEFT), BOTTOM - along(y, self.y) * (BOTTOM - TOP))
    }

    fn draw(&self, svg: &mut Svg, x_label: &str, least_x_step: f64, y_label: &str) {
        for tick in ticks(self.y.0, self.y.1, 7.0, 0.0) {
            let (_, y) = self.place((0.0, tick));
            svg.line(&[(LEFT, y), (RIGHT, y)], "#e4e4e4", 1.0, "none");
            svg.text((LEFT - 8.0, y), 12.0, "end", INK, &tick_label(tick));
        }
        for tick in ticks(self.x.0, self.x.1, 11.0, least_x_step) {
            let (x, _) = self.place((tick, 0.0));
            svg.line(&[(x, BOTTOM), (x, BOTTOM + 5.0)], INK, 1.0, "none");
            svg.text((x, BOTTOM + 16.0), 12.0, "middle", INK, &tick_label(tick));
        }
        svg.line(&[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], INK, 1.0, "none");
        svg.text(((LEFT + RIGHT) / 2.0, HEIGHT - 18.0), 13.0, "middle", INK, x_label);
        svg.raw(&format!("<g transform=\"translate(22 {}) rotate(-90)\">", (TOP + BOTTOM) / 2.0));
        svg.text((0.0, 0.0), 13.0, "middle", INK, y_label);
        svg.raw("</g>");
    }
}

fn histogram(Distribution { subject, stats, .. }: &Distribution, bin_width: Option<Cost>) -> Result<String> {
    let bins = Bins::new(&stats.histogram, bin_width, MOST_BARS)?;
    let mut svg = Svg::new(WIDTH, HEIGHT, &format!("Distances: {}", subject.title()));
    let (Some(&(first, _)), Some(&(last, _)), Some(mean)) = (bins.bars.first(), bins.bars.last(), stats.mean)
    else {
        svg.text((WIDTH / 2.0, HEIGHT / 2.0), 14.0, "middle", INK, "No square reaches another.");
        return Ok(svg.finish());
    };
    let figures = format!(
        "{}; mean {} (dashed), diameter {}",
        counted(stats.reachable_pairs, "pair"),
        short_number(mean),
        stats.diameter
    );
    svg.text((20.0, 52.0), 12.0, "start", "#555555", &figures);
    let percent = |pairs: u64| 100.0 * pairs as f64 / stats.reachable_pairs as f64;
    let tallest = bins.bars.iter().map(|&(_, pairs)| percent(pairs)).fold(0.0, f64::max);
    // A bar for one distance is centred on it; a bar for a range spans it.
    let shift = if bins.is_exact { bins.width / 2.0 } else { 0.0 };
    let gap = if bins.bars.len() > 200 { 0.0 } else { 0.08 * bins.width };
    let frame = Frame { x: (first - shift, last + bins.width - shift), y: (0.0, tallest * 1.05) };
    let x_label = if bins.is_exact {
        "distance".into()
    } else {
        format!("distance, in bins of {}", short_number(bins.width))
    };
    frame.draw(&mut svg, &x_label, 2.0 * shift, "share of pairs (%)");
    for &(start, pairs) in bins.bars.iter().filter(|&&(_, pairs)| pairs > 0) {
        let (left, top) = frame.place((start - shift + gap, percent(pairs)));
        let (right, _) = frame.place((start - shift + bins.width - gap, 0.0));
        // The least share still shows.
        let top = top.min(BOTTOM - 1.5);
        svg.rect((left, top), (right - left, BOTTOM - top), &format!("fill=\"{}\"", series_colour(0)));
    }
    svg.line(&[frame.place((mean, 0.0)), frame.place((mean, frame.y.1))], INK, 1.2, "5 4");
    Ok(svg.finish())
}

type Figure = (&'static str, &'static str, fn(&Stats) -> Option<f64>);

/// Each figure's name, dashes and value.
const FIGURES: [Figure; 3] = [
    ("diameter", "none", |stats| Some(stats.diameter.to_f64())),
    ("radius", "7 4", |stats| Some(stats.radius.to_f64())),
    ("mean", "2 3", |stats| stats.mean),
];

fn growth(boards: &[Distribution]) -> String {
    let mut names: Vec<String> = boards.iter().map(|board| board.subject.line()).collect();
    names.sort();
    names.dedup();
    let of = if let [only] = &names[..] { format!(": {only}") } else { String::new() };
    let mut svg = Svg::new(WIDTH, HEIGHT, &format!("Distance against board size{of}"));
    let span = |values: &mut dyn Iterator<Item = f64>| {
        values.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    };
    let x = span(&mut boards.iter().map(|board| board.subject.side.into()));
    let figures = boards.iter().flat_map(|board| FIGURES.map(|(_, _, value)| value(&board.stats)));
    let y = span(&mut figures.flatten().chain([0.0]));
    let margin = ((x.1 - x.0) * 0.02).max(0.5);
    let frame = Frame {
        x: (x.0 - margin, x.1 + margin),
        y: (y.0, if y.1 > y.0 { y.1 + (y.1 - y.0) * 0.05 } else { 1.0 }),
    };
    let all_connected = boards.iter().all(|board| board.stats.is_connected());
    let y_label = if all_connected { "distance" } else { "distance, over the pairs that have a path" };
    frame.draw(&mut svg, "n", 1.0, y_label);

    // One piece has a colour for each figure; several have a colour each, and dashes tell the figure.
    let colour = |series: usize, figure: usize| series_colour(if names.len() == 1 { figure } else { series });
    for (series, name) in names.iter().enumerate() {
        for (figure, (_, dashes, value)) in FIGURES.iter().enumerate() {
            let members = boards.iter().filter(|board| board.subject.line() == *name);
            let points: Vec<Point> = members
                .filter_map(|board| Some(frame.place((board.subject.side.into(), value(&board.stats)?))))
                .collect();
            svg.line(&points, &colour(series, figure), 1.8, dashes);
            for &point in points.iter().filter(|_| points.len() <= 30) {
                svg.circle(point, 2.6, &format!("fill=\"{}\"", colour(series, figure)));
            }
        }
    }
    for (figure, (name, dashes, _)) in FIGURES.iter().enumerate() {
        let colour = if names.len() == 1 { colour(0, figure) } else { INK.into() };
        key(&mut svg, (LEFT + 120.0 * figure as f64, 56.0), &colour, dashes, name);
    }
    for (series, name) in names.iter().enumerate().filter(|_| names.len() > 1) {
        let at = (LEFT + 14.0, TOP + 12.0 + 18.0 * series as f64);
        key(&mut svg, at, &colour(series, 0), "none", &shortened(name, 50));
    }
    svg.finish()
}

fn key(svg: &mut Svg, (x, y): Point, colour: &str, dashes: &str, name: &str) {
    svg.line(&[(x, y), (x + 28.0, y)], colour, 1.8, dashes);
    svg.text((x + 34.0, y), 12.0, "start", INK, name);
}
