//! The few SVG shapes that the pictures are made of.

use super::bins::round_step;
use super::text::{markup, short_number, shortened};

pub type Point = (f64, f64);

pub const INK: &str = "#222222";

/// The width of an average character, in units of the font size.
pub const CHARACTER: f64 = 0.6;

pub struct Svg(String);

impl Svg {
    /// A white page with a heading.
    pub fn new(width: f64, height: f64, title: &str) -> Self {
        let mut svg = Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" role=\"img\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
            markup(title)
        ));
        let room = (width - 40.0) / CHARACTER;
        let size = (room / title.chars().count() as f64).clamp(11.0, 16.0);
        svg.text((20.0, 28.0), size, "start", INK, &shortened(title, (room / size) as usize + 1));
        svg
    }

    pub fn raw(&mut self, element: &str) {
        self.0 += element;
        self.0.push('\n');
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, style: &str) {
        self.raw(&format!(
            "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" {style}/>"
        ));
    }

    pub fn line(&mut self, points: &[Point], colour: &str, width: f64, dashes: &str) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.raw(&format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.1}\" \
             stroke-dasharray=\"{dashes}\" stroke-linejoin=\"round\"/>",
            points.join(" ")
        ));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, style: &str) {
        self.raw(&format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {style}/>"));
    }

    /// Text whose vertical middle is at the point. `anchor` is "start", "middle" or "end".
    pub fn text(&mut self, (x, y): Point, size: f64, anchor: &str, colour: &str, text: &str) {
        let y = y + 0.35 * size;
        let text = markup(text);
        self.raw(&format!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" text-anchor=\"{anchor}\" fill=\"{colour}\">{text}</text>"));
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

/// About `count` round values from `low` to `high`, no closer than `least_step`.
pub fn ticks(low: f64, high: f64, count: f64, least_step: f64) -> impl Iterator<Item = f64> {
    let step = round_step((high - low) / count).max(least_step);
    let first = (low / step - 1e-9).ceil();
    (0..=2 * count as u32)
        .map(move |index| (first + f64::from(index)) * step)
        .take_while(move |&tick| tick <= high + step * 1e-9)
}

/// A round value in at most about six characters: `2500`, `2.5M`.
pub fn tick_label(value: f64) -> String {
    let prefixes = [(1e15, "P"), (1e12, "T"), (1e9, "G"), (1e6, "M")];
    let (unit, prefix) = prefixes.into_iter().find(|&(unit, _)| value.abs() >= unit).unwrap_or((1.0, ""));
    short_number(value / unit) + prefix
}
