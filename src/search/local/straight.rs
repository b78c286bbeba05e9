//! Pulling a shortest path straight.
//!
//! A **digital line** takes the two steps that lie either side of its direction, mixed as evenly as they can be. If each is legal,
//! and together they cost what a stretch of a shortest path does, the line can replace that stretch. A pass from one end draws
//! each line as far as it can, which takes it past the corner that it grazes. The next pass, from the other end, cuts it back.

use std::hint::select_unpredictable;

use super::overlay::Overlay;
use crate::error::{Error, Result};
use crate::graph::Level;
use crate::rules::{Move, Piece};
use crate::space::{AnyStep, BoardOutline, Hop, Mover};

/// The neighbours of a square, in order round it.
const RING: [(i32, i32); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

type Offset = (i64, i64);

fn cross(one: Offset, other: Offset) -> i64 {
    one.1 * other.0 - one.0 * other.1
}

/// A state of the path: the kind of step into it, and its offset and its level from the start.
#[derive(Clone, Copy, Default)]
struct Point {
    state: u32,
    kind: u32,
    offset: Offset,
    level: Level,
}

/// The steps of a piece that lines are drawn with.
pub(crate) struct Ruler<'a> {
    piece: &'a Piece,
    mover: &'a Mover,
    /// In order round the ring, each with its kind.
    directions: Vec<(Offset, u32)>,
}

impl<'a> Ruler<'a> {
    /// Fails unless each of the piece's moves is a single step.
    pub fn new(board: &'a BoardOutline) -> Result<Self> {
        let (piece, is_hex) = (&board.piece, board.topology.hex.is_some());
        let is_a_step = |each: &Move| {
            each.reach() == 1 && !each.slides && !(is_hex && (each.offset.0 + each.offset.1).abs() > 1)
        };
        if piece.has_headings() || !piece.moves().iter().all(is_a_step) {
            let problem = "straight paths are made of single steps with no heading, as those of grid4, octile or hex are; ask for the plain path";
            return Err(Error::invalid("piece for a straight path", piece.name(), problem));
        }
        let cheapest = |offset| {
            let moves =
                (0..).zip(piece.moves()).filter(|(_, each)| each.offset == offset && each.floors == 0);
            moves.map(|(kind, each)| (each.cost, kind)).min()
        };
        let direction = |(rows, cols): (i32, i32)| {
            let (cost, kind) = cheapest((rows, cols))?;
            let round = cheapest((rows, 0)).zip(cheapest((0, cols))).filter(|_| !is_hex);
            round
                .is_none_or(|(down, across)| cost <= down.0 + across.0)
                .then_some(((rows.into(), cols.into()), kind))
        };
        Ok(Self { piece, mover: &board.mover, directions: RING.into_iter().filter_map(direction).collect() })
    }

    /// A path that costs the same as this shortest one, and the states at the ends of its lines. `None` if the path is not legal.
    pub fn straighten(
        &self,
        overlay: &Overlay,
        start: u32,
        steps: &[AnyStep],
    ) -> Option<(Vec<AnyStep>, Vec<u32>)> {
        let mut path = vec![Point { state: start, ..Point::default() }];
        for step in steps {
            let last = path[path.len() - 1];
            path.push(self.after(last, overlay.out(last.state).of_kind(step.index)?));
        }
        // A link or a climb is kept, and no line crosses it.
        let is_flat =
            |point: &Point| self.piece.moves().get(point.kind as usize).is_some_and(|each| each.floors == 0);
        let (mut whole, mut waypoints) = (Vec::with_capacity(path.len()), Vec::new());
        for stretch in path.chunk_by(|_, next| is_flat(next)) {
            let (stretch, corners) = self.pulled(overlay, stretch.to_vec());
            waypoints.extend(corners.into_iter().map(|corner| stretch[corner].state));
            whole.extend(stretch.iter().map(|point| AnyStep { index: point.kind, hops: 1, to: point.state }));
        }
        Some((whole.split_off(1), waypoints))
    }

    #[inline(always)]
    fn after(&self, last: Point, hop: Hop) -> Point {
        let (rows, cols) = self.piece.moves().get(hop.kind as usize).map_or((0, 0), Move::offset);
        let offset = (last.offset.0 + i64::from(rows), last.offset.1 + i64::from(cols));
        Point { state: hop.state, kind: hop.kind, offset, level: last.level + hop.cost }
    }

    /// The path after a pass from each end, and the places of its corners.
    fn pulled(&self, overlay: &Overlay, mut path: Vec<Point>) -> (Vec<Point>, Vec<usize>) {
        let is_line = |from: Point, to: Point| self.line(overlay, from, to, |_| {});
        let mut corners = Vec::new();
        for is_forward in [true, false] {
            let last = path.len() - 1;
            let place = |count: usize| if is_forward { count } else { last - count };
            let mut reached = 0;
            corners = vec![place(0)];
            while reached < last {
                let sees = |length| {
                    let [near, far] = [reached, reached + length].map(place);
                    is_line(path[near.min(far)], path[near.max(far)])
                };
                reached += longest(last - reached, sees);
                corners.push(place(reached));
            }
            corners.sort_unstable();
            // A corner that its neighbours can do without is dropped.
            let mut kept = Vec::<usize>::with_capacity(corners.len());
            for &corner in &corners {
                while matches!(kept[..], [.., before, _] if is_line(path[before], path[corner])) {
                    kept.pop();
                }
                kept.push(corner);
            }
            (path, corners) = self.drawn(overlay, &path, &kept);
            if corners.len() <= 2 {
                break;
            }
        }
        (path, corners)
    }

    /// The path with a line between each two of these corners, and their places in it.
    fn drawn(&self, overlay: &Overlay, path: &[Point], corners: &[usize]) -> (Vec<Point>, Vec<usize>) {
        let (mut new, mut places) = (Vec::with_capacity(path.len()), vec![0]);
        new.push(path[0]);
        for &[from, to] in corners.array_windows() {
            if to == from + 1 {
                new.push(path[to]);
            } else {
                self.line(overlay, path[from], path[to], |hop| new.push(self.after(new[new.len() - 1], hop)));
            }
            places.push(new.len() - 1);
        }
        (new, places)
    }

    /// The two kinds of step that make an offset, each with its count.
    fn mix(&self, offset: Offset) -> Option<[(u32, i64); 2]> {
        let next = self.directions.iter().cycle().skip(1);
        self.directions.iter().zip(next).find_map(|(&(one, first), &(other, second))| {
            let (along, area) = (one.0 * offset.0 + one.1 * offset.1, cross(one, other));
            let [firsts, seconds] = [cross(offset, other), cross(one, offset)];
            match seconds {
                0 if along > 0 => Some([(first, offset.0.abs().max(offset.1.abs())), (first, 0)]),
                1.. if firsts > 0 && area > 0 && firsts % area == 0 => {
                    Some([(first, firsts / area), (second, seconds / area)])
                }
                _ => None,
            }
        })
    }

    /// Whether the line between two points is legal, and costs what the path between them does. `each` gets its hops.
    #[inline(always)]
    fn line(&self, overlay: &Overlay, from: Point, to: Point, mut each: impl FnMut(Hop)) -> bool {
        let mut follow = || {
            let [(first, firsts), (second, seconds)] =
                self.mix((to.offset.0 - from.offset.0, to.offset.1 - from.offset.1))?;
            let strides = [self.mover.stride(0, first as usize)?, self.mover.stride(0, second as usize)?];
            let (count, mut state) = (firsts + seconds, from.state);
            // What its steps may cost above the cheapest. Over dear ground that is soon spent.
            let mut slack = to.level - from.level - count * overlay.least_cost;
            let mut error = count / 2;
            for _ in 0..count {
                let is_second = error + seconds >= count;
                error += seconds - select_unpredictable(is_second, count, 0);
                let hop = overlay.out(state).of_kind(select_unpredictable(is_second, second, first))?;
                // Worked out and not read, so that the next step need not wait for this one.
                state = self.mover.hop(state, strides[usize::from(is_second)]);
                slack = Some(slack - (hop.cost - overlay.least_cost)).filter(|&left| left >= 0)?;
                each(hop);
            }
            Some(slack)
        };
        follow() == Some(0)
    }
}

/// The greatest length up to `most` that can be found to pass, by halving. A length of 1 always does.
fn longest(most: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut good, mut bad) = (most, most + 1);
    while good > 1 && !passes(good) {
        (good, bad) = (good / 2, good);
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *if passes(middle) { &mut good } else { &mut bad } = middle;
    }
    good
}
