//! Where hexagons lie on a page, with neighbours 1 apart.

use tablewalk::{Hex, Square};

use crate::render::svg::Point;

/// From the centre to a corner.
const RADIUS: f64 = 0.577_350_269_189_625_8;
/// From one of the rows or columns that are pushed to the next.
const PITCH: f64 = 1.5 * RADIUS;

#[derive(Clone, Copy)]
pub(super) struct Hexagons {
    pub layout: Hex,
    pub rows: u32,
    pub cols: u32,
}

impl Hexagons {
    /// All is worked out for pushed rows. Pushed columns are their mirror image.
    fn mirrored<T>(self, (across, down): (T, T)) -> (T, T) {
        if self.layout.pushes_rows() { (across, down) } else { (down, across) }
    }

    pub fn size(self) -> Point {
        let (places, lines) = self.mirrored((self.cols, self.rows));
        self.mirrored((f64::from(places) + 0.5, f64::from(lines - 1) * PITCH + 2.0 * RADIUS))
    }

    pub fn centre(self, Square { row, col }: Square) -> Point {
        let (place, line) = self.mirrored((col, row));
        let push = if self.layout.pushes(line) { 1.0 } else { 0.5 };
        self.mirrored((f64::from(place) + push, RADIUS + f64::from(line) * PITCH))
    }

    /// From the centre.
    pub fn corners(self) -> [Point; 6] {
        let half = RADIUS / 2.0;
        [(0.0, -RADIUS), (0.5, -half), (0.5, half), (0.0, RADIUS), (-0.5, half), (-0.5, -half)]
            .map(|corner| self.mirrored(corner))
    }

    /// The hexagon that a point lies in, if any.
    pub fn at(self, point: Point) -> Option<Square> {
        let (across, down) = self.mirrored(point);
        let above = ((down - RADIUS) / PITCH).floor();
        let [first, second] = [above, above + 1.0].map(|line| {
            let push = if self.layout.pushes((line + 2.0) as u32) { 1.0 } else { 0.5 };
            let place = (across - push).round();
            ((across - push - place).hypot(down - RADIUS - line * PITCH), (place, line))
        });
        let (col, row) = self.mirrored(if first.0 <= second.0 { first.1 } else { second.1 });
        let is_on_board = (0.0..self.rows.into()).contains(&row) && (0.0..self.cols.into()).contains(&col);
        is_on_board.then_some(Square { row: row as u32, col: col as u32 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hexagon_reaches_just_to_its_corners() {
        for layout in [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ] {
            let hexagons = Hexagons { layout, rows: 3, cols: 4 };
            for square in (0..12).map(|index| Square { row: index / 4, col: index % 4 }) {
                let (x, y) = hexagons.centre(square);
                for (right, down) in hexagons.corners() {
                    let towards = |share: f64| hexagons.at((x + share * right, y + share * down));
                    assert!(towards(0.99) == Some(square) && towards(1.01) != Some(square));
                }
            }
        }
    }
}
