//! A heat map as SVG. A small board is drawn square by square, with its numbers;
//! a large one is an embedded image, so that the file stays small and opens at once.

use anyhow::Result;
use tablewalk::Square;

use super::legend::{
    HATCHING, LINK_DASHES, SCALE_HEIGHT, goal_marker, legend, marker_style, start_marker, turn_marker,
};
use super::{Cell, HeatMap, Hexagons};
use crate::render::colour::{self, hex};
use crate::render::svg::{CHARACTER, INK, Point, Svg, ticks};

const MAX_SIDE: f64 = 640.0;
const MAX_SQUARE: f64 = 48.0;
const MAX_DRAWN_SQUARES: usize = 1600;
/// A longer path is drawn as an image. More links than this are not drawn.
const MAX_DRAWN_STEPS: usize = 20_000;
const LEFT: f64 = 56.0;
const TOP: f64 = 92.0;
const LEGEND_WIDTH: f64 = 150.0;
/// Beside a floor there is room for its rows' numbers, and above it for its name and its columns'.
const GAP: Point = (44.0, 52.0);

/// Where the squares are on the page.
#[derive(Clone, Copy)]
struct Layout {
    /// The top left corner, and the size, of the first floor.
    origin: Point,
    size: Point,
    /// The size of a square, or the distance between neighbouring hexagons.
    square: Point,
    hexagons: Option<Hexagons>,
    rows: u32,
    /// How many floors stand side by side, before more go under them.
    across: u32,
}

impl Layout {
    fn new(map: &HeatMap) -> Self {
        let (floors, hexagons) = (f64::from(map.floors.unwrap_or(1)), map.hexagons());
        let (width, height) = hexagons.map_or((map.cols.into(), map.rows.into()), Hexagons::size);
        let across = (2.0 * floors * height / width).sqrt().ceil().min(floors).max(floors.min(2.0));
        let room = if floors > 1.0 { (1.6 * MAX_SIDE / across).clamp(96.0, MAX_SIDE) } else { MAX_SIDE };
        let side = (room / width.max(height)).min(MAX_SQUARE);
        // Half a unit is one pixel of a PNG, and whole pixels keep every square the same size.
        let side = if side >= 1.0 { (2.0 * side).floor() / 2.0 } else { side };
        // A corridor is stretched to a visible thickness.
        let size = ((width * side).max(12.0), (height * side).max(12.0));
        let origin = (LEFT, TOP + if map.floors.is_some() { 16.0 } else { 0.0 });
        Self {
            origin,
            size,
            square: (size.0 / width, size.1 / height),
            hexagons,
            rows: map.rows,
            across: across as u32,
        }
    }

    /// The layout whose first floor is this one.
    fn floor(self, floor: u32) -> Self {
        let (right, down) = (f64::from(floor % self.across), f64::from(floor / self.across));
        Self {
            origin: (
                self.origin.0 + right * (self.size.0 + GAP.0),
                self.origin.1 + down * (self.size.1 + GAP.1),
            ),
            ..self
        }
    }

    fn centre(&self, Square { row, col }: Square) -> Point {
        let (origin, row) = (self.floor(row / self.rows).origin, row % self.rows);
        let (x, y) = self.hexagons.map_or((f64::from(col) + 0.5, f64::from(row) + 0.5), |hexagons| {
            hexagons.centre(Square { row, col })
        });
        (origin.0 + x * self.square.0, origin.1 + y * self.square.1)
    }

    /// An image over the first floor.
    fn image(&self, url: &str) -> String {
        let Self { origin: (x, y), size: (width, height), .. } = self;
        format!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" \
             image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" href=\"{url}\"/>",
        )
    }

    /// Paints that floor with `fill`, as strongly as the image `mask` is light.
    fn stencil(&self, svg: &mut Svg, id: &str, mask: &str, fill: &str) {
        svg.raw(&format!("<mask id=\"{id}\">{}</mask>", self.image(mask)));
        svg.rect(self.origin, self.size, &format!("fill=\"{fill}\" mask=\"url(#{id})\""));
    }
}

pub fn svg(map: &HeatMap) -> Result<String> {
    let layout = Layout::new(map);
    let right = layout.floor(layout.across - 1).origin.0 + layout.size.0;
    let bottom = layout.floor(map.floors.unwrap_or(1) - 1).origin.1 + layout.size.1;
    let keys = SCALE_HEIGHT + 22.0 * if map.terrain.is_some() { 9.0 } else { 7.0 };
    let mut svg = Svg::new((right + LEGEND_WIDTH).max(520.0), bottom.max(TOP + keys) + 20.0, &map.title);
    svg.text((20.0, 52.0), 12.0, "start", "#555555", &map.caption);
    if map.terrain.is_some() {
        svg.raw(HATCHING);
    }
    let is_small = map.cells.len() <= MAX_DRAWN_SQUARES;
    let is_long = map.path.squares.len() > MAX_DRAWN_STEPS;
    let floors = || (0..).map(|floor| layout.floor(floor)).zip(map.each_floor());
    for (number, (layout, floor)) in floors().enumerate() {
        let id = |name: &str| if number == 0 { name.into() } else { format!("{name}-{number}") };
        if is_small {
            squares(&mut svg, &floor, &layout);
        } else {
            svg.raw(&layout.image(&floor.data_url()?));
        }
        if let Some(terrain) = &floor.terrain {
            layout.stencil(
                &mut svg,
                &id("terrain"),
                &floor.mask_url(terrain.dear.iter().copied())?,
                "url(#hatch)",
            );
        }
        for (name, squares, colour) in
            [("path", &floor.path.squares, colour::PATH), ("turns", &floor.path.turns, colour::TURN)]
        {
            if is_long && !squares.is_empty() {
                layout.stencil(
                    &mut svg,
                    &id(name),
                    &floor.mask_url(squares.iter().map(|&square| (square, 200)))?,
                    &hex(colour),
                );
            }
        }
        if map.hex.is_none() {
            svg.rect(layout.origin, layout.size, "fill=\"none\" stroke=\"#777777\"");
        }
        axes(&mut svg, &floor, &layout);
    }
    let side = layout.square.0.min(layout.square.1);
    let font = is_small
        .then(|| (side * 0.85 / (CHARACTER * map.widest_label() as f64)).min(side * 0.42))
        .filter(|&font| font >= 6.5);
    path(&mut svg, map, &layout, font.is_some());
    if let Some(font) = font {
        floors().for_each(|(layout, floor)| numbers(&mut svg, &floor, &layout, font));
    }
    legend(&mut svg, map, (right + 24.0, TOP));
    Ok(svg.finish())
}

fn each_square(map: &HeatMap) -> impl Iterator<Item = Square> {
    (0..map.rows).flat_map(|row| (0..map.cols).map(move |col| Square { row, col }))
}

fn squares(svg: &mut Svg, map: &HeatMap, layout: &Layout) {
    svg.raw(if map.hex.is_some() {
        "<g stroke=\"#ffffff\" stroke-width=\"0.6\">"
    } else {
        "<g shape-rendering=\"crispEdges\">"
    });
    for square in each_square(map) {
        let (x, y) = layout.centre(square);
        let (width, height) = layout.square;
        let fill = hex(map.shade(square.row, square.col, (1, 1)).colour());
        let Some(hexagons) = layout.hexagons else {
            svg.rect((x - width / 2.0, y - height / 2.0), layout.square, &format!("fill=\"{fill}\""));
            continue;
        };
        let corners = hexagons
            .corners()
            .map(|(right, down)| format!("{:.1},{:.1}", x + right * width, y + down * height));
        svg.raw(&format!("<polygon points=\"{}\" fill=\"{fill}\"/>", corners.join(" ")));
    }
    svg.raw("</g>");
}

fn numbers(svg: &mut Svg, map: &HeatMap, layout: &Layout, font: f64) {
    for square @ Square { row, col } in each_square(map) {
        if let Cell::Value(_) = map.cell(row, col) {
            let is_marked =
                [&map.path.squares, &map.starts, &map.goals].iter().any(|squares| squares.contains(&square));
            let ink = if is_marked { [0; 3] } else { colour::ink_on(map.shade(row, col, (1, 1)).colour()) };
            svg.text(layout.centre(square), font, "middle", &hex(ink), &map.label(row, col));
        }
    }
}

fn axes(svg: &mut Svg, map: &HeatMap, layout: &Layout) {
    let (left, top) = layout.origin;
    if !map.title.is_empty() {
        svg.text((left, top - 28.0), 12.0, "start", INK, &map.title);
    }
    // A chess board names every file and rank that there is room for.
    let room = if map.is_algebraic { 16.0 } else { 44.0 };
    let along = |squares: u32, length: f64| {
        ticks(0.0, f64::from(squares - 1), (length / room).max(1.0), 1.0).map(|tick| tick as u32)
    };
    let mut label = |at, anchor, square, axis: usize| {
        svg.text(at, 10.0, anchor, "#555555", &map.axis_labels(square)[axis])
    };
    for square in along(map.cols, layout.size.0).map(|col| Square { row: 0, col }) {
        label((layout.centre(square).0, top - 11.0), "middle", square, 1);
    }
    for square in along(map.rows, layout.size.1).map(|row| Square { row, col: 0 }) {
        label((left - 6.0, layout.centre(square).1), "end", square, 0);
    }
}

/// With `numbered` squares, each square of the path gets a disc for its number to stand on.
fn path(svg: &mut Svg, map: &HeatMap, layout: &Layout, numbered: bool) {
    let side = layout.square.0.min(layout.square.1);
    let points = |squares: &[Square]| Vec::from_iter(squares.iter().map(|&square| layout.centre(square)));
    let width = (side / 12.0).clamp(1.8, 3.0);
    let is_long = map.path.squares.len() > MAX_DRAWN_STEPS;
    for stretch in map.path.stretches().filter(|stretch| !is_long && stretch.len() > 1).map(points) {
        svg.line(&stretch, "#ffffff", width + 2.0, "none");
        svg.line(&stretch, &hex(colour::PATH), width, "none");
    }
    for ends in map.path.link_ends().take(MAX_DRAWN_STEPS) {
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
    for (x, y) in points(if is_long { &[] } else { &map.path.turns }) {
        turn_marker(svg, (x + aside, y - aside), (side / 6.0).clamp(2.5, 5.0));
    }
}
