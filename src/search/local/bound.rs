//! A lower bound on the cost of going by some offset, for any piece.
//!
//! Divide each step's offset by its cost, and take the convex hull of those points. Each side of the hull gives a linear
//! function of an offset that no step's cost is below. The highest of those is the bound: the octile distance for `octile`, the
//! Manhattan distance for `grid4`. Since each is linear, no step lowers the bound by more than it costs, as A* needs.

use crate::graph::Level;
use crate::rules::Topology;
use crate::sort::Sort;

/// Rows and columns, which on hexagons are axial. Floors are left out.
pub(super) type Offset = [i64; 2];
/// An offset and its cost, which stand for the one divided by the other.
type Point = [i128; 3];

const FRACTION_BITS: u32 = 8;
/// Each is worked out for each state that a search reaches.
const MOST_SIDES: usize = 16;

#[derive(Debug)]
pub(super) struct Bound {
    topology: Topology,
    /// What a row and a column add to each function, in fixed point.
    sides: Vec<[i64; 2]>,
}

impl Bound {
    /// From the least cost of each offset that a step can go by. `None` if that bounds nothing.
    pub fn new(topology: Topology, steps: impl Iterator<Item = (Offset, Level)>) -> Option<Self> {
        let point =
            |([rows, cols], cost): (Offset, Level)| (cost > 0).then(|| [rows, cols, cost].map(i128::from));
        let points = steps.filter(|(offset, _)| *offset != [0, 0]).chain([([0, 0], 1)]).map(point);
        let hull = hull(points.collect::<Option<_>>()?);
        let farthest = 2 * (i128::from(topology.rows) + i128::from(topology.cols));
        let side = |at: usize| {
            let [by_rows, by_cols, scale] = cross(hull[at], hull[(at + 1) % hull.len()]);
            let exact =
                [(-by_rows << FRACTION_BITS).checked_div(scale)?, (-by_cols << FRACTION_BITS) / scale];
            // Rounding may have tilted it past a step.
            let is_sound = |[rows, cols]: &[i128; 2]| {
                hull.iter().all(|point| rows * point[0] + cols * point[1] <= point[2] << FRACTION_BITS)
                    && (rows.abs() + cols.abs()) * farthest < 1 << 62
            };
            [32, 31, 28].into_iter().map(|share| exact.map(|part| part * share / 32)).find(is_sound)
        };
        let chosen = (0..hull.len()).step_by(hull.len().div_ceil(MOST_SIDES).max(1));
        let sides = Vec::from_iter(chosen.filter_map(side).map(|side| side.map(|part| part as i64)));
        (!sides.is_empty()).then_some(Self { topology, sides })
    }

    /// The bound from any label to one goal.
    pub fn towards(&self, goal: u32) -> impl Fn(u32) -> Level {
        let at = |label| self.topology.coordinates(self.topology.square(label));
        let [_, goal_row, goal_col] = at(goal);
        #[inline(always)]
        move |label| {
            let [_, row, col] = at(label);
            let functions =
                self.sides.iter().map(|[rows, cols]| rows * (goal_row - row) + cols * (goal_col - col));
            // Costs are whole, so it may be rounded up.
            (functions.fold(0, Level::max) + (1 << FRACTION_BITS) - 1) >> FRACTION_BITS
        }
    }
}

/// The line through two points.
fn cross(one: Point, other: Point) -> Point {
    std::array::from_fn(|at| {
        one[(at + 1) % 3] * other[(at + 2) % 3] - one[(at + 2) % 3] * other[(at + 1) % 3]
    })
}

/// The corners of the convex hull, in order, by Andrew's monotone chain.
fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.order_unstable_by(|one, other| {
        [one[0] * other[2], one[1] * other[2]].cmp(&[other[0] * one[2], other[1] * one[2]])
    });
    let half = |points: &mut dyn Iterator<Item = &Point>| {
        let mut chain: Vec<Point> = Vec::new();
        for &point in points {
            while let [.., before, last] = chain[..]
                && cross(before, last).iter().zip(point).map(|(line, point)| line * point).sum::<i128>() <= 0
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}
