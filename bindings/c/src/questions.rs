//! Questions about one start.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use tablewalk::{AnyRoute, AnyStep, Cost, Straight};

use crate::errors::guarded;
use crate::pointers::{fill, given, room};
use crate::table::Table;

/// `square | TW_ANY_HEADING` starts a piece with headings in its best one.
pub const TW_ANY_HEADING: u32 = 0x8000_0000;

/// No state: where there is no move to make.
pub const TW_NONE: u32 = 0xFFFF_FFFF;

/// One move.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Move {
    /// The state that it ends in.
    pub to: u32,
    /// The move's place among the piece's moves. The start's links, or a node's edges, follow those.
    pub index: u32,
    /// How many squares a slide goes, and otherwise 1.
    pub hops: u32,
}

impl From<Option<AnyStep>> for Move {
    fn from(step: Option<AnyStep>) -> Self {
        step.map_or(Self { to: TW_NONE, index: 0, hops: 0 }, |step| Self {
            to: step.to,
            index: step.index,
            hops: step.hops,
        })
    }
}

#[inline(always)]
pub(crate) fn or_infinity(distance: Option<Cost>) -> f64 {
    distance.map_or(f64::INFINITY, Cost::to_f64)
}

/// The cost of the shortest path. It takes a few reads.
#[unsafe(no_mangle)]
pub extern "C" fn tw_distance(
    table: Option<&Table>,
    from: u32,
    to: u32,
    distance: Option<&mut MaybeUninit<f64>>,
) -> c_int {
    guarded(|| {
        let (distance, table) = (given(distance, "distance")?, given(table, "table")?);
        distance.write(or_infinity(table.answerer.distance(from, to)?));
        Ok(())
    })
}

/// The states from start to goal. `*length` is the whole path's, even past `capacity`, and 0 for no path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_path(
    table: Option<&Table>,
    from: u32,
    to: u32,
    states: *mut u32,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let states = unsafe { room(states, capacity, "states") }?;
        let length = given(length, "length")?;
        length.write(given(table, "table")?.answerer.path_into(from, to, states)?);
        Ok(())
    })
}

/// As tw_path, for a shortest path of few straight lines. It serves a piece whose moves are single steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_straight_path(
    table: Option<&Table>,
    from: u32,
    to: u32,
    states: *mut u32,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    // SAFETY: the header's contract for arrays.
    unsafe {
        of_straight(table, (from, to), (states, capacity), length, |straight| {
            straight.route.states().collect()
        })
    }
}

/// As tw_straight_path, but just the ends of its lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waypoints(
    table: Option<&Table>,
    from: u32,
    to: u32,
    states: *mut u32,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    // SAFETY: the header's contract for arrays.
    unsafe { of_straight(table, (from, to), (states, capacity), length, |straight| straight.waypoints) }
}

/// `states` must be null, or have room for `capacity` items.
unsafe fn of_straight(
    table: Option<&Table>,
    (from, to): (u32, u32),
    (states, capacity): (*mut u32, usize),
    length: Option<&mut MaybeUninit<usize>>,
    part: fn(Straight<AnyRoute, u32>) -> Vec<u32>,
) -> c_int {
    guarded(|| {
        // SAFETY: the caller's promise.
        let (states, length) = (unsafe { room(states, capacity, "states") }?, given(length, "length")?);
        let found = given(table, "table")?.answerer.straight(from, to)?;
        length.write(fill(states, found.map(part).unwrap_or_default().into_iter()));
        Ok(())
    })
}

/// The square to head for when the goal may be a wall or cut off: of those that the start reaches, the nearest to it as the crow flies.
#[unsafe(no_mangle)]
pub extern "C" fn tw_closest(
    table: Option<&Table>,
    from: u32,
    to: u32,
    closest: Option<&mut MaybeUninit<u32>>,
) -> c_int {
    guarded(|| {
        given(closest, "closest")?.write(given(table, "table")?.answerer.closest(from, to)?);
        Ok(())
    })
}

/// The first move of the shortest path. It goes to TW_NONE if there is no path, or no need to move.
#[unsafe(no_mangle)]
pub extern "C" fn tw_next_move(
    table: Option<&Table>,
    from: u32,
    to: u32,
    next: Option<&mut MaybeUninit<Move>>,
) -> c_int {
    guarded(|| {
        given(next, "next")?.write(given(table, "table")?.answerer.next_move(from, to)?.into());
        Ok(())
    })
}

/// Every first move that is on a shortest path, in priority order. `*count` counts them even past `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_best_moves(
    table: Option<&Table>,
    from: u32,
    to: u32,
    moves: *mut Move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let moves = unsafe { room(moves, capacity, "moves") }?;
        let count = given(count, "count")?;
        count.write(fill(
            moves,
            given(table, "table")?.answerer.best_moves(from, to)?.into_iter().map(|step| Some(step).into()),
        ));
        Ok(())
    })
}

/// Each legal move from a state, and its cost. Both arrays have `capacity` items, and `*count` counts past that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_moves_from(
    table: Option<&Table>,
    from: u32,
    moves: *mut Move,
    costs: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let (moves, costs) = unsafe { (room(moves, capacity, "moves")?, room(costs, capacity, "costs")?) };
        let count = given(count, "count")?;
        let found = given(table, "table")?.answerer.moves_from(from)?;
        fill(costs, found.iter().map(|(_, cost)| cost.to_f64()));
        count.write(fill(moves, found.iter().map(|&(step, _)| Some(step).into())));
        Ok(())
    })
}
