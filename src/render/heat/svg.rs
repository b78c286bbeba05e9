//! A heat map as SVG. A small board is drawn square by square, with its numbers;
//! a large one is an embedded image, so that the file stays small and opens at once.

use anyhow::Result;
use tablewalk::Square;

use super::{Cell, HeatMap};
use crate::render::colour::{self, hex};
use crate::render::svg::{Anchor, CHARACTER, INK, Point, Svg, ticks};
use crate::render::text::short_number;

const MAX_SIDE: f64 = 640.0;
const MAX_SQUARE: f64 = 48.0;
const MAX_DRAWN_SQUARES: usize = 1600;
const MAX_IMAGE_SIDE: u32 = 1280;
const LEFT: f64 = 56.0;
const TOP: f64 = 92.0;
const LEGEND_WIDTH: f64 = 150.0;
const SCALE_HEIGHT: f64 = 200.0;
const LINK_DASHES: &str = "6 4";

/// Where the squares are on the page.
struct Layout {
    square: Point,
    size: Point,
}

impl Layout {
    fn centre(&self, Square { row, col }: Square) -> Point {
        (LEFT + (f64::from(col) + 0.5) * self.square.0, TOP + (f64::from(row) + 0.5) * self.square.1)
    }
}

pub fn svg(map: &HeatMap) -> Result<String> {
    let (rows, cols) = (f64::from(map.rows), f64::from(map.cols));
    let side = (MAX_SIDE / rows.max(cols)).min(MAX_SQUARE);
    // Half a unit is one pixel of a PNG, and whole pixels keep every square the same size.
    let side = if side >= 1.0 { (2.0 * side).floor() / 2.0 } else { side };
    // A corridor is stretched to a visible thickness.
    let size = ((cols * side).max(12.0), (rows * side).max(12.0));
    let layout = Layout { square: (size.0 / cols, size.1 / rows), size };
    let mut svg = Svg::new(
        (LEFT + size.0 + LEGEND_WIDTH).max(520.0),
        TOP + size.1.max(SCALE_HEIGHT + 154.0) + 20.0,
        &map.title,
    );
    svg.text((20.0, 52.0), 12.0, Anchor::Start, "#555555", &map.caption);
    let is_small = map.cells.len() <= MAX_DRAWN_SQUARES;
    if is_small {
        squares(&mut svg, map, &layout);
    } else {
        svg.raw(&format!(
            "<image x=\"{LEFT}\" y=\"{TOP}\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" \
             image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" href=\"{}\"/>",
            size.0,
            size.1,
            map.data_url(MAX_IMAGE_SIDE)?
        ));
    }
    svg.rect((LEFT, TOP), size, "fill=\"none\" stroke=\"#777777\"");
    axes(&mut svg, map, &layout);
    let font = is_small
        .then(|| (side * 0.85 / (CHARACTER * map.widest_label() as f64)).min(side * 0.42))
        .filter(|&font| font >= 6.5);
    path(&mut svg, map, &layout, font.is_some());
    if let Some(font) = font {
        numbers(&mut svg, map, &layout, font);
    }
    legend(&mut svg, map, LEFT + size.0 + 24.0);
    Ok(svg.finish())
}

fn each_square(map: &HeatMap) -> impl Iterator<Item = Square> {
    (0..map.rows).flat_map(|row| (0..map.cols).map(move |col| Square { row, col }))
}

fn squares(svg: &mut Svg, map: &HeatMap, layout: &Layout) {
    svg.raw("<g shape-rendering=\"crispEdges\">");
    for square in each_square(map) {
        let ((x, y), (width, height)) = (layout.centre(square), layout.square);
        let fill = hex(map.shade(square.row, square.col, (1, 1)).colour());
        svg.rect((x - width / 2.0, y - height / 2.0), layout.square, &format!("fill=\"{fill}\""));
    }
    svg.raw("</g>");
}

fn numbers(svg: &mut Svg, map: &HeatMap, layout: &Layout, font: f64) {
    for square @ Square { row, col } in each_square(map) {
        if let Cell::Value(_) = map.cell(row, col) {
            let is_marked =
                [&map.path.squares, &map.starts, &map.goals].iter().any(|squares| squares.contains(&square));
            let ink = if is_marked { [0; 3] } else { colour::ink_on(map.shade(row, col, (1, 1)).colour()) };
            svg.text(layout.centre(square), font, Anchor::Middle, &hex(ink), &map.label(row, col));
        }
    }
}

fn axes(svg: &mut Svg, map: &HeatMap, layout: &Layout) {
    let along = |squares: u32, length: f64| {
        ticks(0.0, f64::from(squares - 1), (length / 44.0).max(1.0), 1.0).map(|tick| tick as u32)
    };
    for col in along(map.cols, layout.size.0) {
        svg.text(
            (layout.centre((0, col).into()).0, TOP - 11.0),
            10.0,
            Anchor::Middle,
            "#555555",
            &col.to_string(),
        );
    }
    for row in along(map.rows, layout.size.1) {
        svg.text(
            (LEFT - 6.0, layout.centre((row, 0).into()).1),
            10.0,
            Anchor::End,
            "#555555",
            &row.to_string(),
        );
    }
}

/// With `numbered` squares, each square of the path gets a disc for its number to stand on.
fn path(svg: &mut Svg, map: &HeatMap, layout: &Layout, numbered: bool) {
    let side = layout.square.0.min(layout.square.1);
    let points = |squares: &[Square]| Vec::from_iter(squares.iter().map(|&square| layout.centre(square)));
    let width = (side / 12.0).clamp(1.8, 3.0);
    for stretch in map.path.stretches().filter(|stretch| stretch.len() > 1).map(points) {
        svg.line(&stretch, "#ffffff", width + 2.0, "none");
        svg.line(&stretch, &hex(colour::PATH), width, "none");
    }
    for ends in map.path.link_ends() {
        svg.line(&points(&ends), "#ffffff", width + 2.0, LINK_DASHES);
        svg.line(&points(&ends), &hex(colour::LINK), width, LINK_DASHES);
    }
    let radius = if numbered { side * 0.42 } else { 5.0 };
    map.path
        .squares
        .iter()
        .filter(|_| numbered)
        .for_each(|&square| svg.circle(layout.centre(square), radius, &marker_style(1.0)));
    map.starts.iter().for_each(|&start| start_marker(svg, layout.centre(start), radius));
    map.goals.iter().for_each(|&goal| goal_marker(svg, layout.centre(goal), radius));
    // Beside a number, a turn's mark stands at the corner of its disc.
    let aside = if numbered { 0.75 * radius } else { 0.0 };
    for (x, y) in points(&map.path.turns) {
        turn_marker(svg, (x + aside, y - aside), (side / 6.0).clamp(2.5, 5.0));
    }
}

fn turn_marker(svg: &mut Svg, centre: Point, radius: f64) {
    svg.circle(
        centre,
        radius,
        &format!("fill=\"{}\" stroke=\"{INK}\" stroke-width=\"0.8\"", hex(colour::TURN)),
    );
}

fn marker_style(stroke: f64) -> String {
    format!("fill=\"#fff\" stroke=\"{}\" stroke-width=\"{stroke}\"", hex(colour::PATH))
}

fn start_marker(svg: &mut Svg, centre: Point, radius: f64) {
    svg.circle(centre, radius, &marker_style(2.5));
}

fn goal_marker(svg: &mut Svg, (x, y): Point, radius: f64) {
    svg.rect((x - radius, y - radius), (2.0 * radius, 2.0 * radius), &marker_style(2.5));
}

fn legend(svg: &mut Svg, map: &HeatMap, x: f64) {
    let mut y = TOP + 7.0;
    let mut label = |svg: &mut Svg, name: &str| {
        svg.text((x + 22.0, y), 12.0, Anchor::Start, INK, name);
        y += 22.0;
        y - 22.0
    };
    let all_alike = map.range.filter(|(least, most)| least == most).map(|(value, _)| value.to_string());
    let swatches = [
        (all_alike.as_deref(), colour::heat(0.5)),
        (map.has_walls.then_some("wall"), colour::WALL),
        (map.has_unreachable.then_some("unreachable"), colour::UNREACHABLE),
    ];
    for (name, fill) in swatches.into_iter().filter_map(|(name, fill)| Some((name?, fill))) {
        let y = label(svg, name);
        svg.rect((x, y - 7.0), (14.0, 14.0), &format!("fill=\"{}\" stroke=\"#777777\"", hex(fill)));
    }
    if !map.starts.is_empty() {
        let y = label(svg, "start");
        start_marker(svg, (x + 7.0, y), 5.0);
    }
    if !map.path.turns.is_empty() {
        let y = label(svg, "turn");
        turn_marker(svg, (x + 7.0, y), 4.0);
    }
    if !map.path.links.is_empty() {
        let y = label(svg, "link");
        svg.line(&[(x, y), (x + 16.0, y)], &hex(colour::LINK), 2.0, LINK_DASHES);
    }
    if !map.goals.is_empty() {
        let y = label(svg, "goal");
        goal_marker(svg, (x + 7.0, y), 5.0);
    }
    if let Some((least, most)) = map.range.filter(|(least, most)| least != most) {
        let is_whole = least.to_integer().is_some() && most.to_integer().is_some();
        scale(svg, (x, y), least.to_f64(), most.to_f64(), is_whole);
    }
}

fn scale(svg: &mut Svg, (x, y): Point, least: f64, most: f64, is_whole: bool) {
    let stop = |step: u32| {
        format!(
            "<stop offset=\"{}\" stop-color=\"{}\"/>",
            f64::from(step) / 16.0,
            hex(colour::heat(f64::from(step) / 16.0))
        )
    };
    let stops: String = (0..=16).map(stop).collect();
    svg.raw(&format!(
        "<linearGradient id=\"scale\" x1=\"0\" y1=\"1\" x2=\"0\" y2=\"0\">{stops}</linearGradient>"
    ));
    svg.rect((x, y), (14.0, SCALE_HEIGHT), "fill=\"url(#scale)\"");
    // The two ends are always named, and round values keep clear of them.
    let clear = (most - least) * 0.08;
    let inner = ticks(least, most, 6.0, if is_whole { 1.0 } else { 0.0 })
        .filter(|&tick| tick > least + clear && tick < most - clear);
    for value in inner.chain([least, most]) {
        let at = y + SCALE_HEIGHT * (most - value) / (most - least);
        svg.line(&[(x + 14.0, at), (x + 18.0, at)], INK, 1.0, "none");
        svg.text((x + 22.0, at), 12.0, Anchor::Start, INK, &short_number(value));
    }
}
