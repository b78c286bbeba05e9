//! Where a map lies in the world.

use super::{Square, Topology};
use crate::cost::Cost;
use crate::error::{Error, Result};

/// The place, the turn and the scale of a map, in metres. As in ROS, x runs right, y runs up, and yaw is anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The side of a square.
    pub(crate) side: Cost,
    /// From the map's bottom edge to its top.
    pub(crate) height: f64,
    /// The bottom left corner.
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) yaw: f64,
}

/// Every number is finite.
impl Eq for Frame {}

/// A point this close to a line between squares, in squares, is on it. Decimals such as 0.15 are not exact as floats.
const ON_A_LINE: f64 = 1e-9;

impl Frame {
    /// The centre of a square, on its own floor.
    pub(crate) fn point_of(self, square: Square) -> (f64, f64) {
        let side = self.side.to_f64();
        let right = (f64::from(square.col) + 0.5) * side;
        let up = self.height - (f64::from(square.row) + 0.5) * side;
        let (sin, cos) = libm::sincos(self.yaw);
        (self.x + right * cos - up * sin, self.y + right * sin + up * cos)
    }

    /// The row and the column that hold a point, which may be off the map. A square has its left and its bottom edge.
    pub(crate) fn row_and_col(self, point: (f64, f64)) -> (f64, f64) {
        let (sin, cos) = libm::sincos(self.yaw);
        let (x, y, side) = (point.0 - self.x, point.1 - self.y, self.side.to_f64());
        let (right, down) = ((x * cos + y * sin) / side, (self.height + x * sin - y * cos) / side);
        ((down - ON_A_LINE).ceil() - 1.0, (right + ON_A_LINE).floor())
    }

    /// The square of one floor that holds a point.
    pub(crate) fn square_at(self, board: Topology, point: (f64, f64)) -> Result<Square> {
        let (square, is_on_the_map) = board.nearest_to(self.row_and_col(point));
        let (x, y) = self.point_of(square);
        let problem = || format!("it is off the map, whose nearest square is at x {x:.3}, y {y:.3}");
        is_on_the_map
            .then_some(square)
            .ok_or_else(|| Error::invalid("point", &format!("x {}, y {}", point.0, point.1), problem()))
    }
}
