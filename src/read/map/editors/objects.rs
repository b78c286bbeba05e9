//! The squares whose centres the objects of a Tiled map cover.

use super::element::Element;
use super::refusal;
use crate::error::{Result, excerpt};
use crate::read::limits::COVER_TESTS;
use crate::rules::Hex;

/// Pixels right and down.
type Point = [f64; 2];

/// How a map's squares are drawn.
pub(super) struct Screen {
    pub is_isometric: bool,
    /// By the editor's own rows and columns.
    pub hex: Option<Hex>,
    pub tile: Point,
    /// The length of a hexagon's sides that lie along an axis.
    pub hex_side: f64,
    /// The editor's row and column of square 0,0, and the board's size.
    pub corner: [i64; 2],
    pub size: (u32, u32),
}

impl Screen {
    /// Where a point of an object is drawn. An isometric map counts a tile's height along both of its axes.
    fn drawn(&self, [x, y]: Point) -> Point {
        if self.is_isometric { [(x - y) * self.tile[0] / self.tile[1] / 2.0, (x + y) / 2.0] } else { [x, y] }
    }

    fn undrawn(&self, [x, y]: Point) -> Point {
        let across = x * self.tile[1] / self.tile[0];
        if self.is_isometric { [y + across, y - across] } else { [x, y] }
    }

    /// From one column to the next, and from one row to the next, before they are drawn.
    fn pitch(&self) -> Point {
        let [width, height] = self.tile;
        match self.hex.map(Hex::pushes_rows) {
            None => [if self.is_isometric { height } else { width }, height],
            Some(true) => [width, (height + self.hex_side) / 2.0],
            Some(false) => [(width + self.hex_side) / 2.0, height],
        }
    }

    fn centre(&self, row: i64, col: i64) -> Point {
        let (pitch, size) = (self.pitch(), if self.is_isometric { self.pitch() } else { self.tile });
        let half = |rows, line: i64| {
            let is_pushed = self.hex.is_some_and(|hex| hex.pushes_rows() == rows && hex.pushes(line as u32));
            if is_pushed { 1.0 } else { 0.5 }
        };
        self.drawn([
            col as f64 * pitch[0] + half(true, row) * size[0],
            row as f64 * pitch[1] + half(false, col) * size[1],
        ])
    }

    /// Marks the squares under an object, whose layer is drawn `offset` away. A tile is `aligned` as its tileset says. `tests` counts the
    /// work. Returns whether it is a shape that can cover anything.
    pub fn cover(
        &self,
        object: &Element,
        (offset, aligned): (Point, &str),
        covered: &mut [bool],
        tests: &mut u64,
    ) -> Result<bool> {
        let is_tile = object.attributes.contains_key("gid");
        let Some(shape) = Shape::of(object, is_tile.then(|| self.anchor(aligned)))? else { return Ok(false) };
        let at = self.drawn([object.number("x")?, object.number("y")?]);
        let at = [at[0] + offset[0], at[1] + offset[1]];
        let (sin, cos) = libm::sincos(object.number::<f64>("rotation")?.to_radians());
        // A tile is a picture, and keeps its shape on an isometric map.
        let on_screen = |point: Point| {
            let [x, y] = if is_tile { point } else { self.drawn(point) };
            [at[0] + x * cos - y * sin, at[1] + x * sin + y * cos]
        };
        let in_object = |[x, y]: Point| {
            let [x, y] = [x - at[0], y - at[1]];
            let point = [x * cos + y * sin, y * cos - x * sin];
            if is_tile { point } else { self.undrawn(point) }
        };
        let corners = Vec::from_iter(shape.outline.iter().map(|&point| self.undrawn(on_screen(point))));
        let lines = |axis: usize, first: i64, count: u32| {
            let places = corners.iter().map(|corner| corner[axis] / self.pitch()[axis]);
            let (least, most) = (places.clone().fold(f64::MAX, f64::min), places.fold(f64::MIN, f64::max));
            ((least - 2.0) as i64).max(first)..((most + 2.0) as i64).min(first + i64::from(count))
        };
        let (rows, cols) = (lines(1, self.corner[0], self.size.0), lines(0, self.corner[1], self.size.1));
        *tests += (rows.size_hint().0 * cols.size_hint().0 * shape.outline.len()) as u64;
        COVER_TESTS.check(*tests)?;
        for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            let label = (row - self.corner[0]) * i64::from(self.size.1) + col - self.corner[1];
            covered[label as usize] |= shape.holds(in_object(self.centre(row, col)));
        }
        Ok(true)
    }

    /// The point of a tile that an object's place is that of, in shares of its width and height.
    fn anchor(&self, aligned: &str) -> Point {
        let share = |low, high| {
            if aligned.contains(low) {
                0.0
            } else if aligned.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        match aligned {
            "" | "unspecified" => [if self.is_isometric { 0.5 } else { 0.0 }, 1.0],
            _ => [share("left", "right"), share("top", "bottom")],
        }
    }
}

/// An object before it is turned and placed.
struct Shape {
    /// A polygon, or the box round the shape.
    outline: Vec<Point>,
    /// The two radii of the box's corners: as large as can be for an ellipse, and equal for a capsule.
    rounding: Option<Point>,
}

impl Shape {
    /// `None` for a point or some text.
    fn of(object: &Element, anchor: Option<Point>) -> Result<Option<Self>> {
        if let Some(drawn) = object.child("polygon").or(object.child("polyline")) {
            let numbers =
                drawn.text("points").split([' ', ',']).filter(|number| !number.is_empty()).map(str::parse);
            let numbers: Vec<f64> =
                numbers.collect::<Result<_, _>>().map_err(|error| object.damage(error))?;
            let outline = numbers.as_chunks().0.to_vec();
            if drawn.tag == "polyline" && outline.first() != outline.last() {
                let id = excerpt(object.text("id"));
                return Err(refusal(format!(
                    "the object {id} is an open line, which covers no square; draw it as a polygon, or move it to another layer"
                )));
            }
            return Ok(Some(Self { outline, rounding: None }));
        }
        let (width, height): (f64, f64) = (object.number("width")?, object.number("height")?);
        let [left, top] = anchor.map_or([0.0; 2], |[across, down]| [-across * width, -down * height]);
        let outline =
            vec![[left, top], [left + width, top], [left + width, top + height], [left, top + height]];
        let rounding = (object.child("ellipse").map(|_| [width / 2.0, height / 2.0]))
            .or(object.child("capsule").map(|_| [width.min(height) / 2.0; 2]));
        Ok((width * height != 0.0 && object.child("text").is_none()).then_some(Self { outline, rounding }))
    }

    /// A polygon holds a point if a ray from that crosses its sides an odd number of times.
    fn holds(&self, [x, y]: Point) -> bool {
        let sides = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let crosses = |&(&[x0, y0], &[x1, y1]): &(&Point, &Point)| {
            (y0 > y) != (y1 > y) && x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        };
        let is_in_corners = |radii: Point| {
            let past = |axis: usize, at: f64| {
                let (low, high) = (self.outline[0][axis] + radii[axis], self.outline[2][axis] - radii[axis]);
                (low - at).max(at - high).max(0.0) / radii[axis]
            };
            past(0, x).hypot(past(1, y)) <= 1.0
        };
        sides.filter(crosses).count() % 2 == 1 && self.rounding.is_none_or(is_in_corners)
    }
}
