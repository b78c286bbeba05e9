//! A heat map's marks in SVG, and the legend that explains them.

use super::HeatMap;
use crate::render::colour::{self, hex};
use crate::render::svg::{INK, Point, Svg, ticks};
use crate::render::text::short_number;

pub(super) const SCALE_HEIGHT: f64 = 200.0;
pub(super) const LINK_DASHES: &str = "6 4";

/// Light and dark lines together show on every colour of the scale.
pub(super) const HATCHING: &str = "<pattern id=\"hatch\" width=\"5\" height=\"5\" patternUnits=\"userSpaceOnUse\" \
    patternTransform=\"rotate(45)\"><rect width=\"1\" height=\"5\" fill=\"#fff\" opacity=\"0.6\"/>\
    <rect x=\"1\" width=\"1.2\" height=\"5\" opacity=\"0.6\"/></pattern>";

pub(super) fn turn_marker(svg: &mut Svg, centre: Point, radius: f64) {
    svg.circle(
        centre,
        radius,
        &format!("fill=\"{}\" stroke=\"{INK}\" stroke-width=\"0.8\"", hex(colour::TURN)),
    );
}

pub(super) fn marker_style(stroke: f64) -> String {
    format!("fill=\"#fff\" stroke=\"{}\" stroke-width=\"{stroke}\"", hex(colour::PATH))
}

pub(super) fn start_marker(svg: &mut Svg, centre: Point, radius: f64) {
    svg.circle(centre, radius, &marker_style(2.5));
}

pub(super) fn goal_marker(svg: &mut Svg, (x, y): Point, radius: f64) {
    svg.rect((x - radius, y - radius), (2.0 * radius, 2.0 * radius), &marker_style(2.5));
}

pub(super) fn legend(svg: &mut Svg, map: &HeatMap, (x, top): Point) {
    let mut y = top + 7.0;
    let mut label = |svg: &mut Svg, name: &str| {
        svg.text((x + 22.0, y), 12.0, "start", INK, name);
        y += 22.0;
        y - 22.0
    };
    let all_alike = map.range.filter(|(least, most)| least == most).map(|(value, _)| value.to_string());
    let swatches = [
        (all_alike.as_deref(), colour::heat(0.5)),
        (map.has_walls.then_some("wall"), colour::WALL),
        (map.has_unreachable.then_some(map.unreachable_key()), colour::UNREACHABLE),
    ];
    for (name, fill) in swatches.into_iter().filter_map(|(name, fill)| Some((name?, fill))) {
        let y = label(svg, name);
        svg.rect((x, y - 7.0), (14.0, 14.0), &format!("fill=\"{}\" stroke=\"#777777\"", hex(fill)));
    }
    if let Some(terrain) = &map.terrain {
        let y = label(svg, &format!("costs over {}", short_number(terrain.least.to_f64())));
        svg.rect((x, y - 7.0), (14.0, 14.0), "fill=\"url(#hatch)\" stroke=\"#777777\"");
        label(svg, &format!("(at most {})", short_number(terrain.most.to_f64())));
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
        scale(svg, (x, y), least.to_f64(), most.to_f64(), is_whole, map.beyond());
    }
}

fn scale(svg: &mut Svg, (x, y): Point, least: f64, most: f64, is_whole: bool, beyond: [&str; 2]) {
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
    for (value, beyond) in inner.map(|tick| (tick, "")).chain([least, most].into_iter().zip(beyond)) {
        let at = y + SCALE_HEIGHT * (most - value) / (most - least);
        svg.line(&[(x + 14.0, at), (x + 18.0, at)], INK, 1.0, "none");
        svg.text((x + 22.0, at), 12.0, "start", INK, &format!("{beyond}{}", short_number(value)));
    }
}
